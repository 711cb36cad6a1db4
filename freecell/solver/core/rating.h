// How hard a deal is: the longer its par and the more cells it needs, the harder.
#pragma once

#include "short.h"

enum {
    GRADES = 5,
    CELL_POINTS = 4,  // needing one more cell counts as much as this many moves
    QUICK_EXCESS = 2, // quick searches find longer lines and miss some wins: so many points in all
};

static const int GRADE_POINTS[GRADES - 1] = {38, 41, 44, 47}; // where each after the first begins

// From 1 to GRADES.
COLD int grade(int par, int cells) {
    int reached = 0;
    while (reached < GRADES - 1 && GRADE_POINTS[reached] <= par + CELL_POINTS * cells) reached++;
    return 1 + reached;
}

// The fewest cells with which a winnable layout is found to be so; or -1 if there is no memory.
COLD int fewest_cells(Search *search, Layout layout, uint32_t budget) {
    while (layout.cell_count && layout.cells[layout.cell_count - 1] == IN_CELL) {
        uint32_t spent = 0;
        layout.cell_count--;
        Outcome outcome = run_trials(search, &layout, SCORES, budget, &spent);
        if (outcome != WON) return outcome == NO_MEMORY ? -1 : layout.cell_count + 1;
    }
    return layout.cell_count;
}
