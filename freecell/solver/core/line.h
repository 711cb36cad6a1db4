// The rules, stated plainly over a layout, and a line of moves written in our notation.
// The searches never play by these rules, so writing a line down is also a check of it.
#pragma once

#include "layout.h"

static void auto_play(Layout *layout) {
    for (Cards gone = ALL; gone;) {
        Cards leaving = safe_cards(layout->home) & next_cards(layout->home);
        gone = 0;
        for (int at = 0; at < MAX_CELLS; at++) {
            if (!has(leaving, layout->cells[at])) continue;
            gone |= bit(layout->cells[at]);
            layout->home[suit(layout->cells[at])]++;
            layout->cells[at] = IN_CELL;
        }
        for (int at = 0; at < COLUMNS; at++) {
            if (!layout->heights[at]) continue;
            int card = layout->columns[at][layout->heights[at] - 1];
            if (!has(leaving, card)) continue;
            gone |= bit(card);
            layout->home[suit(card)]++;
            layout->heights[at]--;
        }
    }
}

static int cell_holding(const Layout *layout, Card card) {
    for (int cell = 0; cell < layout->cell_count; cell++)
        if (layout->cells[cell] == card) return cell;
    return -1;
}

// How many cards the source could send to the target, if they fitted there.
static int longest_move(const Layout *layout, Move move) {
    if (move.source == CELL || move.target >= COLUMNS) return 1;
    int cells = 0, spare = 0, run = 1, height = layout->heights[move.source];
    const Card *column = layout->columns[move.source];
    for (int at = 0; at < layout->cell_count; at++) cells += layout->cells[at] == IN_CELL;
    for (int at = 0; at < COLUMNS; at++) spare += (layout->heights[at] == 0) & (at != move.target);
    while (run < height && fits(column[height - run], column[height - run - 1])) run++;
    return min(run, (1 + cells) << spare);
}

// Pick the cards up and return their pile's name, or 0 if they are not there.
static char take(Layout *layout, Move move, Card *cards) {
    if (move.source == CELL) {
        int cell = cell_holding(layout, move.card);
        if (cell < 0) return 0;
        cards[0] = move.card;
        layout->cells[cell] = IN_CELL;
        return 'a' + cell;
    }
    if (layout->heights[move.source] < move.count) return 0;
    int height = layout->heights[move.source] -= move.count;
    for (int at = 0; at < move.count; at++) cards[at] = layout->columns[move.source][height + at];
    return '1' + move.source;
}

// Put the cards down and return their pile's name, or 0 if it does not take them.
static char put(Layout *layout, Move move, const Card *cards) {
    if (move.target == HOME) {
        if (layout->home[suit(cards[0])] != rank(cards[0])) return 0;
        layout->home[suit(cards[0])]++;
        return 'h';
    }
    if (move.target == CELL) {
        int cell = cell_holding(layout, IN_CELL);
        if (cell < 0) return 0;
        layout->cells[cell] = cards[0];
        return 'a' + cell;
    }
    int height = layout->heights[move.target];
    if (height && !fits(cards[0], layout->columns[move.target][height - 1])) return 0;
    for (int at = 0; at < move.count; at++) layout->columns[move.target][height + at] = cards[at];
    layout->heights[move.target] += move.count;
    return '1' + move.target;
}

// Write a line, in up to 5 bytes a move. Return its end, or NULL unless it is legal and wins.
static char *write_line(Layout layout, const Move *line, int length, char *text) {
    Card cards[KING + 1] = {0};
    for (int step = 0; step < length; step++) {
        Move move = line[step];
        int longest = longest_move(&layout, move);
        bool counted = longest > 1 && layout.heights[move.target] == 0;
        if (move.count < 1 || move.count > longest || move.source == move.target) return NULL;
        if (step) *text++ = ' ';
        if (!(*text++ = take(&layout, move, cards))) return NULL;
        if (!(*text++ = put(&layout, move, cards))) return NULL;
        if (counted) {
            *text++ = 'v';
            *text++ = "0123456789abcd"[move.count];
        }
        auto_play(&layout);
    }
    return next_cards(layout.home) ? NULL : text;
}
