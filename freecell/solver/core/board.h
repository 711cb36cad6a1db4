// A position as the searches hold it.
//
// `under` says what each card lies on. It alone identifies a position, so the order of columns and
// cells vanishes, and moving a run changes one byte. The other fields follow from it.
#pragma once

#include "layout.h"

enum { KEY_WORDS = 7 }; // the deck, padded to whole words

typedef struct {
    union {
        Card under[8 * KEY_WORDS];
        uint64_t key[KEY_WORDS];
    };
    Cards pile[COLUMNS + 1]; // each column's cards, and then the cells'
    Cards exposed;           // the free cards of columns and cells; bits past the deck mean nothing
    Cards next;              // the card that each foundation takes next
    Cards safe;              // those of them that go by themselves
    int32_t score;           // the part of the score that is kept up move by move
    uint8_t home[4];
    uint8_t cover[4];      // how many cards lie over each suit's next one
    Card top[COLUMNS + 1]; // each column's free card, or ON_TABLE; the last is padding for CELL
    uint8_t free_cells, empty_columns;
} Board;

// The column or CELL that holds a card, found without a branch to mispredict.
INLINE int place_of(const Board *board, int card) {
    int found = 0;
    for (int place = 1; place <= COLUMNS; place++) found += place * has(board->pile[place], card);
    return found;
}

// Bring up to date what depends on a suit's foundation.
INLINE void look_home(Board *board, int changed_suit) {
    int wanted = 4 * board->home[changed_suit] + changed_suit, cover = 0;
    board->next = next_cards(board->home);
    board->safe = board->next & safe_cards(board->home);
    if (has(ALL & ~board->exposed, wanted))
        for (int card = board->top[place_of(board, wanted)]; card != wanted; cover++)
            card = board->under[card];
    board->cover[changed_suit] = cover;
}

static void set_up(Board *board, const Layout *layout) {
    *board = (Board){0};
    for (int card = 0; card < 8 * KEY_WORDS; card++) board->under[card] = AT_HOME;
    for (int at = 0; at < COLUMNS; at++) {
        board->top[at] = ON_TABLE;
        for (int depth = 0; depth < layout->heights[at]; depth++) {
            Card card = layout->columns[at][depth];
            board->under[card] = board->top[at];
            board->top[at] = card;
            board->pile[at] |= bit(card);
        }
        board->exposed |= bit(board->top[at]);
        board->empty_columns += layout->heights[at] == 0;
    }
    for (int at = 0; at < layout->cell_count; at++) {
        Card card = layout->cells[at];
        board->free_cells += card == IN_CELL;
        if (card == IN_CELL) continue;
        board->under[card] = IN_CELL;
        board->pile[CELL] |= bit(card);
        board->exposed |= bit(card);
    }
    for (int at = 0; at < 4; at++) board->home[at] = layout->home[at];
    for (int at = 0; at < 4; at++) look_home(board, at);
}

INLINE Cards carried(const Board *board, Move move) {
    Cards cards = bit(move.card);
    for (int card = board->top[move.source], left = move.count - 1; left; left--) {
        cards |= bit(card);
        card = board->under[card];
    }
    return cards;
}

// The cards that one more at this place would bury: none in a cell or at home.
INLINE Cards column_cards(const Board *board, int place) {
    return board->pile[place & 7] & -(Cards)(place < COLUMNS);
}

// What a card would lie on at this place.
INLINE int host_at(const Board *board, int place) {
    return place == CELL ? IN_CELL : place == HOME ? AT_HOME : board->top[place];
}

// Make a move, without its auto-play.
INLINE void shift(Board *board, Move move, Cards cards) {
    int left = board->under[move.card], host = host_at(board, move.target), tip = lowest(cards);
    int freed = suits_of(board->next & column_cards(board, move.source) & ~cards);
    int buried = suits_of(board->next & column_cards(board, move.target));
    for (int at = 0; at < 4; at++)
        board->cover[at] += move.count * (has(buried, at) - has(freed, at));
    board->under[move.card] = host;
    board->pile[move.source] ^= cards;
    board->top[move.source] = left;
    board->exposed = (board->exposed | bit(left)) & ~bit(host);
    board->free_cells += (left == IN_CELL) - (host == IN_CELL);
    board->empty_columns += (left == ON_TABLE) - (host == ON_TABLE);
    if (move.target == HOME) {
        board->exposed ^= cards;
        board->home[suit(tip)]++;
        look_home(board, suit(tip));
    } else {
        board->pile[move.target] |= cards;
        board->top[move.target] = tip;
    }
}

INLINE uint32_t fingerprint(const Board *board) {
    uint64_t mixed = 0;
    for (int at = 0; at < KEY_WORDS; at++) {
        mixed = (mixed ^ board->key[at]) * 0x9E3779B97F4A7C15;
        mixed ^= mixed >> 32;
    }
    return mixed;
}

INLINE bool same_position(const Board *one, const Board *other) {
    uint64_t difference = 0;
    for (int at = 0; at < KEY_WORDS; at++) difference |= one->key[at] ^ other->key[at];
    return !difference;
}
