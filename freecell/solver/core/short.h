// The searches as the game uses them: a verdict with its line, and a short line.
#pragma once

#include "beam.h"
#include "best_first.h"
#include "line.h"

// As in freecell/solver/search.py, which says what they are for.
enum { GLANCE = 3000, THOROUGH = 240000, QUICK = 100, PAR = 1500 };

static Scores SCORES[SETS];

typedef struct {
    Outcome outcome;
    uint32_t states;
    Line line; // empty unless it is won
} Found;

// The complete search. A win whose line is too long to keep is as good as none.
COLD void solve(Search *search, const Layout *layout, uint32_t budget, Found *found) {
    found->states = found->line.length = 0;
    found->outcome = run_trials(search, layout, SCORES, budget, &found->states);
    found->states += search->seen.count;
    if (found->outcome != WON) return;
    if (line_length(&search->seen) > MAX_LINE)
        found->outcome = GAVE_UP;
    else
        found->line.length = trace(&search->seen, found->line.moves);
}

// The shorter of the beam's line and the complete search's, which also gives the verdict.
COLD void solve_short(Search *search, const Layout *layout, uint32_t width, uint32_t budget,
                        Found *found) {
    solve(search, layout, budget, found);
    if (found->outcome == EXHAUSTED || found->outcome == NO_MEMORY) return;
    Outcome outcome = beam(search, layout, &SCORES[SHORT], width);
    found->states += search->seen.count;
    if (outcome == GAVE_UP) return;
    if (outcome == WON && found->outcome == WON && line_length(&search->seen) > found->line.length)
        return;
    found->outcome = outcome;
    found->line.length = outcome == WON ? trace(&search->seen, found->line.moves) : 0;
}
