// The rules, stated plainly over a layout, whose piles are named as in our notation.
// Only the exact search plays by these rules, so playing another's line by them is also a check.
#pragma once

#include "layout.h"

INLINE bool is_won(const Layout *layout) { return !next_cards(layout->home); }

INLINE char pile_name(int place, int cell) {
    return place == HOME ? 'h' : place == CELL ? 'a' + cell : '1' + place;
}

// A column, CELL or HOME; or -1 if the layout has no pile of that name.
COLD int place_named(const Layout *layout, char name) {
    if ('1' <= name && name < '1' + COLUMNS) return name - '1';
    if ('a' <= name && name < 'a' + layout->cell_count) return CELL;
    return name == 'h' ? HOME : -1;
}

// Of a cell or a column. If it is empty, this is IN_CELL or ON_TABLE.
static int free_card(const Layout *layout, char name) {
    if (name >= 'a') return layout->cells[name - 'a'];
    int height = layout->heights[name - '1'];
    return height ? layout->columns[name - '1'][height - 1] : ON_TABLE;
}

static int cell_holding(const Layout *layout, Card card) {
    for (int cell = 0; cell < layout->cell_count; cell++)
        if (layout->cells[cell] == card) return cell;
    return -1;
}

static int free_cells(const Layout *layout) {
    int cells = 0;
    for (int at = 0; at < layout->cell_count; at++) cells += layout->cells[at] == IN_CELL;
    return cells;
}

// The longest run that could reach a place one card at a time.
static int room(const Layout *layout, int target) {
    int spare = 0;
    for (int at = 0; at < COLUMNS; at++) spare += (layout->heights[at] == 0) & (at != target);
    return (1 + free_cells(layout)) << spare;
}

// How many cards the source could send to the target, if they fitted there.
COLD int longest_move(const Layout *layout, Move move) {
    if (move.source == CELL || move.target >= COLUMNS) return 1;
    int run = 1, height = layout->heights[move.source];
    const Card *column = layout->columns[move.source];
    while (run < height && fits(column[height - run], column[height - run - 1])) run++;
    return min(run, room(layout, move.target));
}

// Pick cards up from a cell or a column. False if it has too few.
static bool take(Layout *layout, char name, int count, Card *cards) {
    if (name >= 'a') {
        cards[0] = layout->cells[name - 'a'];
        layout->cells[name - 'a'] = IN_CELL;
        return count == 1 && cards[0] != IN_CELL;
    }
    if (layout->heights[name - '1'] < count) return false;
    int height = layout->heights[name - '1'] -= count;
    for (int at = 0; at < count; at++) cards[at] = layout->columns[name - '1'][height + at];
    return true;
}

// Put cards down in a cell or a column, whether they fit or not. False if it has no room for them.
static bool put(Layout *layout, char name, int count, const Card *cards) {
    if (name >= 'a') {
        if (count != 1 || layout->cells[name - 'a'] != IN_CELL) return false;
        layout->cells[name - 'a'] = cards[0];
        return true;
    }
    for (int at = 0; at < count; at++)
        layout->columns[name - '1'][layout->heights[name - '1']++] = cards[at];
    return true;
}

// Move no more cards than `longest_move` allows. False, with the layout spoilt, if it is not legal.
static bool make_move(Layout *layout, char source, char target, int count) {
    Card cards[KING + 1] = {0};
    if (source == target || !take(layout, source, count, cards)) return false;
    if (target == 'h') return layout->home[suit(cards[0])]++ == rank(cards[0]);
    int onto = free_card(layout, target);
    return (onto >= DECK || fits(cards[0], onto)) && put(layout, target, count, cards);
}

// The pile whose card auto-play would take next: cells first, then columns. 0 if there is none.
static char safe_pile(const Layout *layout) {
    Cards leaving = safe_cards(layout->home) & next_cards(layout->home);
    for (int at = 0; at < MAX_CELLS; at++)
        if (has(leaving, layout->cells[at])) return 'a' + at;
    for (int at = 0; at < COLUMNS; at++)
        if (layout->heights[at] && has(leaving, layout->columns[at][layout->heights[at] - 1]))
            return '1' + at;
    return 0;
}

static void auto_play(Layout *layout) {
    Card card;
    for (char pile; (pile = safe_pile(layout)) && take(layout, pile, 1, &card);)
        layout->home[suit(card)]++;
}
