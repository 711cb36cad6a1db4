// Puzzles: the end of a deal's short win, where no shorter win exists and the way is hard to see.
// Shared links name a puzzle by its length and seed alone, so nothing here may change the choice.
#pragma once

#include "exact.h"
#include "short.h"

enum {
    SHORTEST_PUZZLE = 2,
    LONGEST_PUZZLE = 6,
    PUZZLE_WIDTH = 30,      // of the beam that wins the deal
    PUZZLE_STATES = 300000, // for all the searches of one position
    LAST_DEAL = 1000000,
    FEWEST_CARDS = 16,
    FEWEST_CHOICES = 10, // first moves
    MOST_RIGHT = 2,      // of them that work
};

typedef struct {
    int32_t deal;
    Layout layout;
    Exact exact; // a win
} Puzzle;

COLD int cards_home(const Layout *layout) {
    return layout->home[0] + layout->home[1] + layout->home[2] + layout->home[3];
}

// Whether it is won in so many moves by always making the obvious one: any of those that send most
// cards home. Where no move sends a card home, none is obvious.
COLD bool obvious_wins(const Layout *layout, int left) {
    if (is_won(layout) || !left) return is_won(layout);
    Move moves[MAX_MOVES];
    int best = cards_home(layout) + 1;
    bool wins = false;
    for (int at = 0, count = list_moves(layout, moves); at < count; at++) {
        Layout after = *layout;
        play_found(&after, moves[at]);
        if (cards_home(&after) < best) continue;
        wins = (wins && cards_home(&after) == best) || obvious_wins(&after, left - 1);
        best = cards_home(&after);
    }
    return wins;
}

// Whether it has many first moves, of which few win in so many.
COLD bool few_moves_work(Exact exact, const Layout *layout, int length) {
    Move moves[MAX_MOVES];
    int count = list_moves(layout, moves), right = 0;
    if (count < FEWEST_CHOICES) return false;
    for (int at = 0; at < count; at++) {
        Layout after = *layout;
        play_found(&after, moves[at]);
        Outcome outcome = win_in(&exact, &after, 1, length);
        if (outcome == GAVE_UP || (right += outcome == WON) > MOST_RIGHT) return false;
    }
    return true;
}

COLD bool is_good_puzzle(Puzzle *puzzle, int length) {
    const Layout *layout = &puzzle->layout;
    Exact *exact = &puzzle->exact;
    *exact = (Exact){.budget = PUZZLE_STATES};
    return DECK - cards_home(layout) >= FEWEST_CARDS && !obvious_wins(layout, length) &&
           find_shortest(exact, layout, length) == WON && exact->length == length &&
           few_moves_work(*exact, layout, length);
}

// Try the seed's deals in turn, until one ends in a good puzzle. False if there is no memory.
COLD bool make_puzzle(Puzzle *puzzle, Search *search, int length, uint32_t seed) {
    for (uint64_t draw = 8 * (uint64_t)seed + length;;) {
        draw = draw * 6364136223846793005 + 1442695040888963407;
        draw ^= draw >> 29;
        puzzle->deal = 1 + (uint32_t)(draw >> 32) % LAST_DEAL;
        deal_layout(&puzzle->layout, puzzle->deal, MAX_CELLS);
        Outcome outcome = beam(search, &puzzle->layout, &SCORES[SHORT], PUZZLE_WIDTH);
        if (outcome == NO_MEMORY) return false;
        if (outcome != WON) continue;
        Move line[BEAM_DEPTH];
        for (int at = 0, end = trace(&search->seen, line) - length; at < end; at++)
            play_found(&puzzle->layout, line[at]);
        if (is_good_puzzle(puzzle, length)) return true;
    }
}
