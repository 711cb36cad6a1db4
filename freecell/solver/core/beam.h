// The search for short lines: one move deeper at a time, keeping only the best positions of each
// depth. It can miss a win, so it never proves a loss.
#pragma once

#include "moves.h"

enum {
    BEAM_DEPTH = 96, // a line that needs more is left to the complete search
    MOVES_EACH = 32, // room in the queue for each position of a depth
};

static Limits beam_limits(uint32_t width) {
    return (Limits){.nodes = 1 + BEAM_DEPTH * width, .entries = 2 * MAX_MOVES + MOVES_EACH * width};
}

// Queue the moves of the nodes from `first` on, which lie best first. False if there is no memory.
static bool rank_moves(Search *search, uint32_t first) {
    int origin = full_score(search->scores, &search->seen.nodes[first].board);
    clear(&search->queue);
    for (uint32_t node = first; node < search->seen.count && !queue_is_full(search); node++) {
        if (!make_room(search)) return false;
        queue_moves(search, node, origin, 0, true);
    }
    return true;
}

static Outcome beam(Search *search, const Layout *layout, const Scores *scores, uint32_t width) {
    Seen *seen = &search->seen;
    if (!begin(search, layout, scores, beam_limits(width))) return NO_MEMORY;
    if (last_is_won(seen)) return WON;
    for (uint32_t depth = 0, first = 0; depth < BEAM_DEPTH && first < seen->count; depth++) {
        if (!rank_moves(search, first)) return NO_MEMORY;
        first = seen->count;
        for (Entry entry; seen->count < first + width && pop(&search->queue, &entry);) {
            if (!make_room(search)) return NO_MEMORY;
            follow(seen, scores, entry.parent, entry.move);
            if (admit(seen) && last_is_won(seen)) return WON;
        }
    }
    return GAVE_UP;
}
