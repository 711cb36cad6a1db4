// What a host asks of the core. It is a line of text, so that no host need know a struct's layout.
//
//     solve BUDGET [weights W...] SUBJECT    the complete search, with its line
//     judge BUDGET [weights W...] SUBJECT    the same, without the line
//     beam WIDTH [weights W...] SUBJECT      the search for a short line
//     short WIDTH BUDGET position WORD       both searches, and the shorter line
//     exact MOVES BUDGET position WORD       a shortest win; `lost` if none has so few moves
//     risk BUDGET position WORD              `winnable` if every move keeps the win
//     puzzle MOVES SEED                      a position that is won in so many moves, and no fewer
//     rate position WORD                     a deal's difficulty
//     estimate position WORD                 a quick guess at it
//     reason position WORD;LINE              why the line makes its first move
//     look BUDGET PATIENCE GAME              a game's verdict, and if it is lost, the way back
//     hint BUDGET PATIENCE GAME              that, and the line that a hint here follows
//     way BUDGET PATIENCE GAME               that, and a line from where the game was last winnable
//
// A SUBJECT is `position WORD`, with a packed position, or `deals CELLS FIRST COUNT`.
// Weights are for tuning: one set, which takes the place of all the table's.
// A GAME is `position WORD;STEPS;KNOWN;PLAN` (game.h). With nothing known and no plan, it ends
// `;-1 -1;`. The search for a way back ends once PATIENCE positions have been too hard to decide.
#pragma once

#include "advice.h"
#include "puzzle.h"

enum { MAX_BUDGET = 100000000, MAX_WIDTH = 100000, MAX_WEIGHT = 9999, LAST_SEED = 0x7FFFFFFF };

typedef struct {
    enum { SOLVE, JUDGE, BEAM, SHORTEN, EXACT, RISK, PUZZLE, RATE, ESTIMATE, REASON, ADVISE } kind;
    int32_t budget, width; // 0 for a search that is not made
    int32_t moves, seed;   // of an exact search or a puzzle
    bool has_weights;
    Weights weights;
    int32_t count;             // of positions
    int32_t cells, first_deal; // if they are deals; else 0
    Layout layout;             // if it is not a deal
    const char *line;          // of a reason. This and `game` point into the request's text.
    Question question;
    int32_t patience;
    Game game;
} Request;

enum { GIVEN = -1 }; // in the request

static const struct {
    const char *word;
    int kind, width, budget, question;
} KINDS[] = {
    {"solve ", SOLVE, 0, GIVEN, 0},       {"judge ", JUDGE, 0, GIVEN, 0},
    {"beam ", BEAM, GIVEN, 0, 0},         {"short ", SHORTEN, GIVEN, GIVEN, 0},
    {"rate ", RATE, PAR, THOROUGH, 0},    {"estimate ", ESTIMATE, QUICK, GLANCE, 0},
    {"reason ", REASON, 0, 0, 0},         {"look ", ADVISE, 0, GIVEN, LOOK},
    {"hint ", ADVISE, QUICK, GIVEN, HINT}, {"way ", ADVISE, QUICK, GIVEN, WAY},
    {"exact ", EXACT, 0, GIVEN, 0},       {"risk ", RISK, 0, GIVEN, 0},
    {"puzzle ", PUZZLE, PUZZLE_WIDTH, 0, 0},
};

// This and the readers below return what is wrong with the text, or NULL.
COLD const char *read_search(Request *request, const char **text) {
    size_t at = 0;
    while (!read_word(text, KINDS[at].word))
        if (++at == sizeof KINDS / sizeof *KINDS) return "there is no such request";
    request->kind = KINDS[at].kind;
    request->question = KINDS[at].question;
    request->width = KINDS[at].width;
    request->budget = KINDS[at].budget;
    if (request->kind == EXACT && !read_number(text, 0, MAX_EXACT, &request->moves))
        return "an exact search is for 0 to 30 moves";
    if (request->width == GIVEN && !read_number(text, 1, MAX_WIDTH, &request->width))
        return "a beam is 1 to 100,000 positions wide";
    if (request->budget == GIVEN && !read_number(text, 1, MAX_BUDGET, &request->budget))
        return "a budget is 1 to 100,000,000 positions";
    if (request->kind == ADVISE && !read_number(text, 1, MAX_UNDECIDED, &request->patience))
        return "patience is for 1 to 32 positions";
    return NULL;
}

COLD const char *read_weights(Request *request, const char **text) {
    request->has_weights = request->kind <= BEAM && read_word(text, "weights ");
    for (int32_t row = 0, weight; request->has_weights && row < WEIGHT_COUNT; row++) {
        if (!read_number(text, -MAX_WEIGHT, MAX_WEIGHT, &weight))
            return "a set of weights has a number from -9,999 to 9,999 for each row";
        request->weights.rows[row] = weight;
    }
    return NULL;
}

COLD const char *read_position(Request *request, const char *text) {
    const char *fault = read_layout(&request->layout, &text);
    if (fault) return fault;
    if (request->kind < REASON) return *text ? "nothing follows the position" : NULL;
    if (!read_word(&text, ";")) return "moves follow the position";
    request->line = text;
    return request->kind == ADVISE ? read_game(&request->game, request->layout, text) : NULL;
}

COLD const char *read_puzzle(Request *request, const char *text) {
    if (!read_number(&text, SHORTEST_PUZZLE, LONGEST_PUZZLE, &request->moves))
        return "a puzzle has 2 to 6 moves";
    bool read = read_number(&text, 0, LAST_SEED, &request->seed);
    return read && !*text ? NULL : "a seed is a number from 0 to 2,147,483,647";
}

COLD const char *read_subject(Request *request, const char *text) {
    if (request->kind == PUZZLE) return read_puzzle(request, text);
    if (read_word(&text, "position ")) return read_position(request, text);
    if (request->kind > BEAM || !read_word(&text, "deals "))
        return "a request names a position or deals";
    if (!read_number(&text, 0, MAX_CELLS, &request->cells)) return "a game has 0 to 4 cells";
    bool read = read_number(&text, 1, LAST_SEED, &request->first_deal) &&
                read_number(&text, 1, LAST_SEED - request->first_deal + 1, &request->count);
    return read && !*text ? NULL : "a deal is a number from 1 to 2,147,483,647";
}

// The text must last as long as the request.
COLD const char *read_request(Request *request, const char *text) {
    *request = (Request){.count = 1};
    const char *fault = read_search(request, &text);
    if (!fault) fault = read_weights(request, &text);
    return fault ? fault : read_subject(request, text);
}
