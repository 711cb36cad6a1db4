// Help in a game: its verdict, the way back by bisection, and the line that hints follow.
//
// An answer may take many searches. Each request makes one, so that a host can stop between them.
// The host asks again, with the reply's `known` and `patience`, until no patience is left.
#pragma once

#include "game.h"
#include "short.h"

COLD Outcome verdict_of(const Game *game) {
    const Known *known = &game->known;
    if (game->depth <= known->winnable_to) return WON;
    return known->lost_from != NOWHERE && game->depth >= known->lost_from ? EXHAUSTED : GAVE_UP;
}

// How many moves back a lost game could be won; 0 if never; NOWHERE if not lost, or not known.
COLD int32_t way_back(const Game *game) {
    const Known *known = &game->known;
    if (verdict_of(game) != EXHAUSTED || known->lost_from != known->winnable_to + 1) return NOWHERE;
    return known->lost_from ? game->depth - known->winnable_to : 0;
}

COLD bool is_undecided(const Known *known, int32_t depth) {
    for (int at = 0; at < known->undecided_count; at++)
        if (known->undecided[at] == depth) return true;
    return false;
}

// The depth to search next: the game's own, and if that is lost, the middle of those still in
// doubt. One that is too hard is passed over, since its neighbours may settle the question.
COLD int32_t next_depth(const Game *game) {
    const Known *known = &game->known;
    Outcome verdict = verdict_of(game);
    if (verdict == GAVE_UP && !is_undecided(known, game->depth)) return game->depth;
    if (verdict != EXHAUSTED) return NOWHERE;
    int32_t open = 0, first = known->winnable_to + 1;
    for (int32_t depth = first; depth < known->lost_from; depth++)
        open += !is_undecided(known, depth);
    for (int32_t depth = first, before = open / 2; depth < known->lost_from; depth++)
        if (!is_undecided(known, depth) && before-- == 0) return depth;
    return NOWHERE;
}

COLD void note(Known *known, int32_t depth, Outcome outcome) {
    if (outcome == WON) known->winnable_to = max(known->winnable_to, depth);
    if (outcome == EXHAUSTED) known->lost_from = depth;
    if (outcome != GAVE_UP) return;
    if (known->undecided_count == MAX_UNDECIDED) known->undecided_count = 0; // they only save time
    known->undecided[known->undecided_count++] = depth;
}

// What one request comes to.
typedef struct {
    Game game;
    int32_t patience; // how many more positions may prove too hard; 0 once there is no more to do
    bool is_answer;   // the line is the help that was asked for, and not just a verdict's proof
    int32_t from;     // the line begins so many moves ago,
    Layout layout;    // in this position.
    char safe_pile;   // It sends this pile's card home, if any,
    const char *rest; // and follows the plan, if there is one;
    Found found;      // or else it is what a search found.
} Advice;

// With auto-play off, the plan waits until the safe cards have gone.
COLD bool follow_plan(Advice *advice, bool may_wait) {
    if ((advice->rest = rest_of_plan(advice->game.plan, &advice->layout))) return true;
    char pile = safe_pile(&advice->layout);
    if (!may_wait || !pile) return false;
    Layout later = advice->layout;
    auto_play(&later);
    advice->rest = is_won(&later) ? "" : rest_of_plan(advice->game.plan, &later);
    if (advice->rest) advice->safe_pile = pile;
    return advice->rest;
}

COLD void go_back(Advice *advice, int32_t moves) {
    take_back(&advice->layout, &advice->game, advice->from = moves);
}

typedef enum { LOOK, HINT, WAY } Question;

// How many moves ago the help that was asked for begins; NOWHERE if there is none to give.
COLD int32_t help_from(const Game *game, Question question) {
    if (question != LOOK && verdict_of(game) == WON) return 0;
    return question == WAY && way_back(game) ? way_back(game) : NOWHERE;
}

// Take the next step. The budget is for verdicts: a hint's line is the same whatever it is.
COLD void advise(Advice *advice, Search *search, Question question, uint32_t budget) {
    Game *game = &advice->game;
    int32_t depth = next_depth(game), from = help_from(game, question);
    if (question == HINT && follow_plan(advice, true)) {
        note(&game->known, game->depth, WON);
        advice->is_answer = true;
    } else if (depth != NOWHERE) {
        go_back(advice, game->depth - depth);
        solve(search, &advice->layout, budget, &advice->found);
        note(&game->known, depth, advice->found.outcome);
        advice->patience -= advice->found.outcome == GAVE_UP;
        if (next_depth(game) != NOWHERE || help_from(game, question) != NOWHERE) return;
    } else if (from != NOWHERE) {
        go_back(advice, from);
        if (!follow_plan(advice, false))
            solve_short(search, &advice->layout, QUICK, THOROUGH, &advice->found);
        advice->is_answer = advice->rest || advice->found.line.length;
    }
    advice->patience = 0;
}
