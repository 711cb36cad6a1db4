// Cards are numbered as in the engine's deck (AC AD AH AS 2C ...), and a set of them is 52 bits.
// Ranks count from 0 here, so a foundation's height is also the rank that it takes next.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each kind of move gets its own copy of the scoring, with what it cannot need folded away.
#define INLINE static inline __attribute__((always_inline))

// Browsers fetch the module, so what is no part of a search is compiled for size there. Natively,
// gcc would take the searches that such a function calls for cold too.
#ifdef __wasm__
#define COLD static __attribute__((minsize, noinline))
#else
#define COLD static
#endif

typedef uint8_t Card;
typedef uint64_t Cards;

enum { DECK = 52, KING = 12, COLUMNS = 8, MAX_CELLS = 4 };
// What a card lies on, when that is no card.
enum { ON_TABLE = DECK, IN_CELL, AT_HOME, SUPPORTS };
// Where a move starts or ends, when that is no column.
enum { CELL = COLUMNS, HOME };

static const Cards ALL = 0xFFFFFFFFFFFFF, CLUBS = 0x1111111111111;
static const Cards RED = 0x6666666666666, BLACK = 0x9999999999999;

typedef struct {
    Card card; // the deepest of those that move
    uint8_t count, source, target;
} Move;

static Cards GUESTS[SUPPORTS];  // the cards that fit on this one
static Cards HOSTS[SUPPORTS];   // the cards that this one fits on
static Cards LOWER[SUPPORTS];   // the cards of lower rank
static Cards EARLIER[SUPPORTS]; // those of them in the same suit

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

INLINE Cards bit(int card) { return (Cards)1 << card; }
INLINE int has(Cards cards, int card) { return (cards >> card) & 1; }
INLINE int lowest(Cards cards) { return __builtin_ctzll(cards); }
INLINE int rank(int card) { return card >> 2; }
INLINE int suit(int card) { return card & 3; }

INLINE int take_lowest(Cards *cards) {
    int card = lowest(*cards);
    *cards &= *cards - 1;
    return card;
}

INLINE bool fits(int card, int host) {
    return rank(card) + 1 == rank(host) && has(RED, card) != has(RED, host);
}

// A bit for each suit among cards of different suits: the product adds up all the ranks.
INLINE int suits_of(Cards cards) { return (cards * CLUBS >> 48) & 15; }

// The card that each foundation takes next.
INLINE Cards next_cards(const uint8_t home[4]) {
    return ALL & (bit(4 * home[0]) | bit(4 * home[1] + 1) | bit(4 * home[2] + 2) |
                  bit(4 * home[3] + 3));
}

// The cards that auto-play takes home as soon as they are free and next in their suit.
INLINE Cards safe_cards(const uint8_t home[4]) {
    int black = max(1, min(home[1], home[2])), red = max(1, min(home[0], home[3]));
    return (BLACK & (bit(4 * black + 4) - 1)) | (RED & (bit(4 * red + 4) - 1));
}

COLD void relate_cards(void) {
    for (int card = 0; card < DECK; card++) {
        LOWER[card] = bit(4 * rank(card)) - 1;
        EARLIER[card] = LOWER[card] & (CLUBS << suit(card));
        for (int other = 0; other < DECK; other++) {
            if (!fits(card, other)) continue;
            HOSTS[card] |= bit(other);
            GUESTS[other] |= bit(card);
        }
    }
}
