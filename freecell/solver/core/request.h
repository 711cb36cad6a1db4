// What a host asks of the core. It is a line of text, so that no host need know a struct's layout.
//
//     solve BUDGET [weights W...] SUBJECT    the complete search, with its line
//     judge BUDGET [weights W...] SUBJECT    the same, without the line
//     beam WIDTH [weights W...] SUBJECT      the search for a short line
//
// A SUBJECT is `position WORD`, with a packed position, or `deals CELLS FIRST COUNT`.
// Weights are for tuning: one set, which takes the place of all the table's.
#pragma once

#include "layout.h"
#include "weights.h"

enum { MAX_BUDGET = 100000000, MAX_WIDTH = 100000, MAX_WEIGHT = 9999, LAST_SEED = 0x7FFFFFFF };

typedef struct {
    enum { SOLVE, JUDGE, BEAM } kind;
    int32_t size; // the budget or the width
    bool has_weights;
    Weights weights;
    int32_t count;             // of positions
    int32_t cells, first_deal; // if they are deals; else 0
    Layout layout;             // if it is not a deal
} Request;

// Step over a word if the text starts with it.
static bool read_word(const char **text, const char *word) {
    const char *at = *text;
    for (; *word; word++)
        if (*at++ != *word) return false;
    *text = at;
    return true;
}

// Step over a whole number within the bounds, and the space after it.
static bool read_number(const char **text, int32_t least, int32_t most, int32_t *number) {
    int sign = read_word(text, "-") ? -1 : 1;
    const char *start = *text;
    int64_t value = 0;
    for (; '0' <= **text && **text <= '9' && value <= INT32_MAX; ++*text)
        value = 10 * value + (**text - '0');
    if (*text == start || sign * value < least || sign * value > most) return false;
    *number = sign * value;
    return !**text || read_word(text, " ");
}

// This and the readers below return what is wrong with the text, or NULL.
static const char *read_search(Request *request, const char **text) {
    if (read_word(text, "beam ")) {
        request->kind = BEAM;
        bool read = read_number(text, 1, MAX_WIDTH, &request->size);
        return read ? NULL : "a beam is 1 to 100,000 positions wide";
    }
    if (read_word(text, "judge "))
        request->kind = JUDGE;
    else if (!read_word(text, "solve "))
        return "a request is to solve, judge or beam";
    bool read = read_number(text, 1, MAX_BUDGET, &request->size);
    return read ? NULL : "a budget is 1 to 100,000,000 positions";
}

static const char *read_weights(Request *request, const char **text) {
    request->has_weights = read_word(text, "weights ");
    for (int32_t row = 0, weight; request->has_weights && row < WEIGHT_COUNT; row++) {
        if (!read_number(text, -MAX_WEIGHT, MAX_WEIGHT, &weight))
            return "a set of weights has a number from -9,999 to 9,999 for each row";
        request->weights.rows[row] = weight;
    }
    return NULL;
}

static const char *read_subject(Request *request, const char *text) {
    if (read_word(&text, "position ")) return read_layout(&request->layout, text);
    if (!read_word(&text, "deals ")) return "a request names a position or deals";
    if (!read_number(&text, 0, MAX_CELLS, &request->cells)) return "a game has 0 to 4 cells";
    bool read = read_number(&text, 1, LAST_SEED, &request->first_deal) &&
                read_number(&text, 1, LAST_SEED - request->first_deal + 1, &request->count);
    return read && !*text ? NULL : "a deal is a number from 1 to 2,147,483,647";
}

static const char *read_request(Request *request, const char *text) {
    *request = (Request){.kind = SOLVE, .count = 1};
    const char *fault = read_search(request, &text);
    if (!fault) fault = read_weights(request, &text);
    return fault ? fault : read_subject(request, text);
}
