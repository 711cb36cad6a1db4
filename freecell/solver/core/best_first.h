// The complete search. Every legal move is queued, so running out of moves proves a loss.
// A move is scored when it is queued but made only when its turn comes, and most never are.
#pragma once

#include "moves.h"

enum { SMALL_QUEUE = 1000000 }; // up to here a queue is generous; past it, 4 entries a position

static Limits budget_limits(uint32_t budget) {
    int generous = min((min(budget, SMALL_QUEUE) + 1) * MAX_MOVES, SMALL_QUEUE);
    return (Limits){.nodes = budget, .entries = max(4 * budget, generous)};
}

static Outcome best_first(Search *search, const Layout *layout, const Scores *scores,
                          Limits limits) {
    Seen *seen = &search->seen;
    if (!begin(search, layout, scores, limits)) return NO_MEMORY;
    for (Cards barred = 0; !last_is_won(seen);) {
        if (seen->count >= limits.nodes || queue_is_full(search)) return GAVE_UP;
        if (!make_room(search)) return NO_MEMORY;
        queue_moves(search, seen->count - 1, 0, barred, false);
        Entry entry;
        bool auto_played;
        do {
            if (!pop(&search->queue, &entry)) return EXHAUSTED;
            auto_played = follow(seen, scores, entry.parent, entry.move);
        } while (!admit(seen));
        // Wherever a lone card could go next, it could have gone at once, and that move is queued.
        barred = auto_played || entry.move.count > 1 ? 0 : bit(entry.move.card);
    }
    return WON;
}

// Short trials with different weights, then one search to the budget's end. A deal that leads one
// set of weights astray is usually easy for another. `spent` counts all but the final search.
static Outcome run_trials(Search *search, const Layout *layout, const Scores sets[SETS],
                          uint32_t budget, uint32_t *spent) {
    Limits limits = budget_limits(budget);
    // A proof of loss needs one long search, so most of the budget is kept for it.
    for (int at = 0; at < TRIAL_COUNT && *spent + TRIAL_BUDGETS[at] <= budget / 3; at++) {
        limits.nodes = TRIAL_BUDGETS[at];
        Outcome outcome = best_first(search, layout, &sets[at], limits);
        if (outcome != GAVE_UP) return outcome;
        *spent += search->seen.count;
    }
    limits.nodes = budget - *spent;
    return best_first(search, layout, &sets[LAST], limits);
}
