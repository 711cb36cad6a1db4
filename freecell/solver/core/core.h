// The core's face. It needs no library, and has no memory but the block that a host hands it.
//
// A host includes this file, defines `provide_memory` (search.h), and calls `prepare` once. After
// that any thread may call `read_request` and `reply`, each with a block of its own.
//
// The reply to a search has a row for each position: `VERDICT STATES MOVES`, with no moves unless
// it is won. One about many deals may stop short, so that a host is never kept long; it asks for
// the rest. Any other reply is JSON (replies.h).
// In place of a row or of JSON there may be `no-memory`, or `bad-line` if a search is at fault.
#pragma once

#include "replies.h"

enum {
    REPLY_ROOM = 1 << 17,  // the block's first bytes; the search has the rest
    REPLY_STATES = 100000, // no further deal is begun after this many positions
    // The least that a host must provide before `reply` asks for more.
    FIRST_BYTES = REPLY_ROOM + sizeof(Search),
};

COLD void prepare(void) {
    relate_cards();
    for (int set = 0; set < SETS; set++) spread(&SCORES[set], weights_of(set).named);
}

// The most memory that a request can need, for a host that reserves it beforehand.
static inline uint64_t request_bytes(const Request *request) {
    if (request->kind == EXACT) return FIRST_BYTES;
    bool finds_line = request->kind == ADVISE && request->question != LOOK;
    uint64_t complete = most_bytes(budget_limits(max(request->budget, finds_line ? THOROUGH : 0)));
    uint64_t beam = most_bytes(beam_limits(request->width));
    return REPLY_ROOM + (complete > beam ? complete : beam);
}

COLD char *write_row(char *start, const Layout *layout, Outcome outcome, uint32_t states,
                       const Move *line, int length) {
    char *end = write_text(write_number(write_text(start, VERDICTS[outcome]), " ", states), " ");
    if (line && outcome == WON) end = write_line(*layout, line, length, end);
    return end ? write_text(end, "\n") : write_text(start, "bad-line 0 \n");
}

static Outcome run_search(Search *search, const Layout *layout, const Request *request,
                          const Scores *tuned, uint32_t *spent) {
    if (request->kind == BEAM)
        return beam(search, layout, tuned ? tuned : &SCORES[SHORT], request->width);
    if (tuned) return best_first(search, layout, tuned, budget_limits(request->budget));
    return run_trials(search, layout, SCORES, request->budget, spent);
}

// Once a search is over its memory is free to use: the moves are listed where the slots were, and
// a long line may run on into the nodes.
static char *write_searches(char *block, Search *search, const Request *request) {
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
        Move *line = outcome == WON && request->kind != JUDGE ? (Move *)search->seen.slots : NULL;
        end = write_row(end, &layout, outcome, states, line, line ? trace(&search->seen, line) : 0);
    }
    return end;
}

COLD char *write_short(char *end, Search *search, const Request *request) {
    Found found;
    solve_short(search, &request->layout, request->width, request->budget, &found);
    const Line *line = &found.line;
    return write_row(end, &request->layout, found.outcome, found.states, line->moves, line->length);
}

COLD char *write_exact(char *end, const Request *request) {
    Exact exact = {.budget = request->budget};
    Outcome outcome = find_shortest(&exact, &request->layout, request->moves);
    return write_row(end, &request->layout, outcome, exact.states, exact.line, exact.length);
}

// The budget is for each move.
COLD char *write_risk(char *end, Search *search, const Request *request) {
    Move moves[MAX_MOVES];
    int count = list_moves(&request->layout, moves);
    Outcome outcome = count || is_won(&request->layout) ? WON : EXHAUSTED;
    uint32_t states = 0;
    for (int at = 0; outcome == WON && at < count; at++) {
        Layout after = request->layout;
        play_found(&after, moves[at]);
        uint32_t spent = 0;
        outcome = run_trials(search, &after, SCORES, request->budget, &spent);
        states += spent + search->seen.count;
    }
    return write_row(end, &request->layout, outcome, states, NULL, 0);
}

// Write the reply at the start of the block, which is aligned to 8 bytes, and return its length.
static size_t reply(const Request *request, char *block) {
    Search *search = (Search *)(block + REPLY_ROOM);
    char *end = request->kind == ADVISE    ? write_advice(block, search, request)
                : request->kind == REASON  ? write_reason(block, &request->layout, request->line)
                : request->kind >= RATE    ? write_rating(block, search, request)
                : request->kind == PUZZLE  ? write_puzzle(block, search, request)
                : request->kind == RISK    ? write_risk(block, search, request)
                : request->kind == EXACT   ? write_exact(block, request)
                : request->kind == SHORTEN ? write_short(block, search, request)
                                           : write_searches(block, search, request);
    return (end ? end : write_text(block, "bad-line")) - block;
}
