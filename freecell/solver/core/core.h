// The core's face. It needs no library, and has no memory but the block that a host hands it.
//
// A host includes this file, defines `provide_memory` (search.h), and calls `prepare` once. After
// that any thread may call `read_request` and `reply`, each with a block of its own.
//
// A reply has a line for each position: `VERDICT STATES MOVES`, with no moves unless it is won.
// In place of a verdict there may be `no-memory`, or `bad-line` if the search itself is at fault.
// A reply about many deals may stop short, so that a host is never kept long; it asks for the rest.
#pragma once

#include "beam.h"
#include "best_first.h"
#include "line.h"
#include "request.h"

enum {
    REPLY_ROOM = 1 << 17,  // the block's first bytes; the search has the rest
    REPLY_STATES = 100000, // no further deal is begun after this many positions
    // The least that a host must provide before `reply` asks for more.
    FIRST_BYTES = REPLY_ROOM + sizeof(Search),
};

static Scores SCORES[SETS];

static void prepare(void) {
    relate_cards();
    for (int set = 0; set < SETS; set++) spread(&SCORES[set], weights_of(set).named);
}

// The most memory that a request can need, for a host that reserves it beforehand.
static inline uint64_t request_bytes(const Request *request) {
    uint32_t size = request->size;
    return REPLY_ROOM + most_bytes(request->kind == BEAM ? beam_limits(size) : budget_limits(size));
}

static char *write_text(char *end, const char *text) {
    while (*text) *end++ = *text++;
    return end;
}

static char *write_number(char *end, uint32_t number) {
    if (number >= 10) end = write_number(end, number / 10);
    *end = '0' + number % 10;
    return end + 1;
}

// Write one line of a reply, and return its end. The search is over, so its memory is free to use:
// the moves are listed where the slots were, and a long line may run on into the nodes.
static char *write_answer(char *start, Search *search, const Layout *layout, Outcome outcome,
                          uint32_t states, bool with_line) {
    static const char *const VERDICTS[] = {"winnable ", "lost ", "unknown ", "no-memory "};
    Move *line = (Move *)search->seen.slots;
    int length = with_line ? trace(&search->seen, line) : 0;
    char *end = write_text(write_number(write_text(start, VERDICTS[outcome]), states), " ");
    if (with_line) end = write_line(*layout, line, length, end);
    return end ? write_text(end, "\n") : write_text(start, "bad-line 0 \n");
}

static Outcome run_search(Search *search, const Layout *layout, const Request *request,
                          const Scores *tuned, uint32_t *spent) {
    uint32_t size = request->size;
    if (request->kind == BEAM) return beam(search, layout, tuned ? tuned : &SCORES[SHORT], size);
    if (tuned) return best_first(search, layout, tuned, budget_limits(size));
    return run_trials(search, layout, SCORES, size, spent);
}

// Write the reply at the start of the block, which is aligned to 8 bytes, and return its length.
static size_t reply(const Request *request, char *block) {
    Search *search = (Search *)(block + REPLY_ROOM);
    Layout layout = request->layout;
    Scores tuned;
    if (request->has_weights) spread(&tuned, request->weights.named);
    char *end = block;
    for (int32_t at = 0, total = 0; at < request->count; at++) {
        if (total >= REPLY_STATES || end >= block + REPLY_ROOM) break;
        if (request->first_deal) deal_layout(&layout, request->first_deal + at, request->cells);
        uint32_t states = 0;
        Outcome outcome =
            run_search(search, &layout, request, request->has_weights ? &tuned : NULL, &states);
        states += search->seen.count;
        total += states;
        bool with_line = outcome == WON && request->kind != JUDGE;
        end = write_answer(end, search, &layout, outcome, states, with_line);
    }
    return end - block;
}
