// A position as a player sees it, with named cells: dealt from a number, or read from its word.
#pragma once

#include "text.h"

enum { WORD_ROOM = 72 }; // for a packed position

typedef struct {
    Card columns[COLUMNS][DECK];
    uint8_t heights[COLUMNS];
    Card cells[MAX_CELLS]; // IN_CELL where there is no card
    uint8_t cell_count;
    uint8_t home[4];
} Layout;

static const Layout EMPTY_LAYOUT = {.cells = {IN_CELL, IN_CELL, IN_CELL, IN_CELL}};

// The shuffle of Windows FreeCell.
static void deal_layout(Layout *layout, uint32_t seed, int cells) {
    Card deck[DECK];
    *layout = EMPTY_LAYOUT;
    layout->cell_count = cells;
    for (int card = 0; card < DECK; card++) deck[card] = card;
    for (uint32_t drawn = 0; drawn < DECK; drawn++) {
        seed = (seed * 214013 + 2531011) & 0x7FFFFFFF;
        uint32_t index = (seed >> 16) % (DECK - drawn), column = drawn % COLUMNS;
        layout->columns[column][layout->heights[column]++] = deck[index];
        deck[index] = deck[DECK - 1 - drawn];
    }
}

// The card that a letter stands for, added to `found`; or -1 if it is no card or was found before.
COLD int read_card(char letter, Cards *found) {
    int card = 'A' <= letter && letter <= 'Z'   ? letter - 'A'
               : 'a' <= letter && letter <= 'z' ? letter - 'a' + 26
                                                : -1;
    if (card < 0 || has(*found, card)) return -1;
    *found |= bit(card);
    return card;
}

COLD char card_letter(int card) {
    return card == IN_CELL ? '-' : card < 26 ? 'A' + card : 'a' + card - 26;
}

// Read a word of freecell/engine/packing.py. Return what is wrong with it, or NULL.
COLD const char *read_layout(Layout *layout, const char **text) {
    const char *word = *text;
    const char *misshapen = "a position has 8 columns, up to 4 cells and 4 foundations";
    const char *repeated = "a position holds each card once";
    Cards found = 0;
    *layout = EMPTY_LAYOUT;
    for (int at = 0; at < 4; at++) {
        int height = read_count(*word++);
        if (height < 0) return "a foundation holds 0 to 13 cards";
        layout->home[at] = height;
        found |= (CLUBS << at) & (bit(4 * height) - 1);
    }
    if (*word++ != '.') return misshapen;
    for (; !field_ends(word) && *word != '.'; word++) {
        if (layout->cell_count == MAX_CELLS) return misshapen;
        int card = *word == '-' ? IN_CELL : read_card(*word, &found);
        if (card < 0) return repeated;
        layout->cells[layout->cell_count++] = card;
    }
    for (int at = 0; at < COLUMNS; at++) {
        if (*word++ != '.') return misshapen;
        for (; !field_ends(word) && *word != '.'; word++) {
            int card = read_card(*word, &found);
            if (card < 0) return repeated;
            layout->columns[at][layout->heights[at]++] = card;
        }
    }
    *text = word;
    return !field_ends(word) ? misshapen : found == ALL ? NULL : "a position holds all 52 cards";
}

COLD char *write_layout(char *end, const Layout *layout) {
    for (int at = 0; at < 4; at++) *end++ = count_digit(layout->home[at]);
    *end++ = '.';
    for (int at = 0; at < layout->cell_count; at++) *end++ = card_letter(layout->cells[at]);
    for (int at = 0; at < COLUMNS; at++) {
        *end++ = '.';
        for (int depth = 0; depth < layout->heights[at]; depth++)
            *end++ = card_letter(layout->columns[at][depth]);
    }
    return end;
}

COLD bool same_layout(const Layout *one, const Layout *other) {
    char word[WORD_ROOM] = {0}, other_word[WORD_ROOM] = {0};
    write_layout(word, one);
    write_layout(other_word, other);
    const char *rest = word;
    return read_word(&rest, other_word) && !*rest;
}
