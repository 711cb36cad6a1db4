// The exact search: the fewest moves to a win. It tries every legal move, to one more move's depth
// each time, and leaves a line only when `least_moves` proves it too long. It needs no memory.
#pragma once

#include "line.h"
#include "search.h"

enum { MAX_EXACT = 30 }; // moves; each takes a kilobyte of the stack

typedef struct {
    uint32_t states, budget;
    int length; // of the win
    Move line[MAX_EXACT];
} Exact;

// List the moves of one card, with the `count - 1` that lie on it. Return the list's new end.
COLD Move *list_targets(const Layout *layout, Move move, Move *end) {
    bool in_column = move.source != CELL;
    bool wants_empty = !in_column || move.count < layout->heights[move.source];
    for (move.target = 0; move.target < COLUMNS; move.target++) {
        int height = layout->heights[move.target];
        if (height ? !has(HOSTS[move.card], layout->columns[move.target][height - 1])
                   : !wants_empty)
            continue;
        wants_empty &= height > 0;
        if (move.count == 1 || move.count <= room(layout, move.target)) *end++ = move;
    }
    if (move.count > 1) return end;
    if (in_column && free_cells(layout)) *end++ = move;
    move.target = HOME;
    if (layout->home[suit(move.card)] == rank(move.card)) *end++ = move;
    return end;
}

// Every legal move, but for those that differ only in which cell or empty column is used.
COLD int list_moves(const Layout *layout, Move moves[MAX_MOVES]) {
    Move *end = moves;
    for (int source = 0; source < COLUMNS; source++) {
        const Card *column = layout->columns[source];
        for (int height = layout->heights[source], at = height - 1; at >= 0; at--) {
            end = list_targets(layout, (Move){column[at], height - at, source, 0}, end);
            if (at && !has(HOSTS[column[at]], column[at - 1])) break;
        }
    }
    for (int at = 0; at < MAX_CELLS; at++)
        if (layout->cells[at] < DECK)
            end = list_targets(layout, (Move){layout->cells[at], 1, CELL, 0}, end);
    return end - moves;
}

// No win is shorter than this. Auto-play never takes a card that lies over an earlier one of its
// suit or, unless it is a two, over a lower one of the other colour. The player must move such a
// card, and one move can be the first for two of them only if they lie in the same run.
static int least_moves(const Layout *layout) {
    int moves = 0;
    for (int at = 0; at < COLUMNS; at++) {
        Cards beneath = 0;
        bool is_counted = false; // the run that has been reached
        for (int depth = 0, host = ON_TABLE; depth < layout->heights[at]; depth++) {
            Card card = layout->columns[at][depth];
            Cards other_colour = rank(card) < 2 ? 0 : has(RED, card) ? BLACK : RED;
            is_counted &= has(HOSTS[card], host);
            if (!is_counted && beneath & (EARLIER[card] | (LOWER[card] & other_colour))) {
                is_counted = true;
                moves++;
            }
            beneath |= bit(host = card);
        }
    }
    return moves;
}

// Look for a win in `most` moves, of which `made` have led to the layout. EXHAUSTED: there is none.
COLD Outcome win_in(Exact *exact, const Layout *layout, int made, int most) {
    if (is_won(layout)) {
        exact->length = made;
        return WON;
    }
    if (made == most || made + least_moves(layout) > most) return EXHAUSTED;
    Move moves[MAX_MOVES];
    for (int at = 0, count = list_moves(layout, moves); at < count; at++) {
        if (exact->states == exact->budget) return GAVE_UP;
        exact->states++;
        Layout after = *layout;
        play_found(&after, exact->line[made] = moves[at]);
        Outcome outcome = win_in(exact, &after, made + 1, most);
        if (outcome != EXHAUSTED) return outcome;
    }
    return EXHAUSTED;
}

// A shortest win, if any has at most so many moves.
COLD Outcome find_shortest(Exact *exact, const Layout *layout, int most) {
    Outcome outcome = EXHAUSTED;
    for (int moves = 0; outcome == EXHAUSTED && moves <= most; moves++)
        outcome = win_in(exact, layout, 0, moves);
    return outcome;
}
