// How far a position looks from a win; lower is better. weights.def says what each term means.
// All of it is in integers, so that a search takes the same path on every machine.
#pragma once

#include "board.h"
#include "weights.h"

enum { LAGS = 4 }; // a suit is 0, 1, 2, or more ranks ahead of the lowest foundation

// A set of weights, spread into tables.
typedef struct {
    int16_t lying[DECK][64];                  // a card, by what it lies on
    int16_t burying[2][4];                    // by whether it fits there, and `lower` in `burden`
    int16_t room[MAX_CELLS + 1][COLUMNS + 1]; // by free cells and empty columns
    int16_t cover[LAGS];
    NamedWeights weights;
} Scores;

// A weight that is in quarters, so many times. It rounds down, where C's division would round to 0.
static int quarters(int weight, int times) { return weight * times >> 2; }

COLD void weigh_cards(Scores *scores, const NamedWeights *weights) {
    for (int card = 0; card < DECK; card++) {
        int16_t *lying = scores->lying[card];
        int away = weights->card;
        int broken = away + weights->break_ + quarters(weights->break_rank, rank(card));
        for (int host = 0; host < DECK; host++) {
            int on_lower = weights->break_on_lower * (rank(host) < rank(card));
            lying[host] = fits(card, host) ? away : broken + on_lower;
        }
        lying[ON_TABLE] = away + quarters(weights->bottom_rank, KING - rank(card)) +
                          weights->bottom_king * (rank(card) == KING);
        lying[IN_CELL] = away + weights->cell + quarters(weights->cell_rank, rank(card));
    }
    scores->burying[false][1] = weights->break_over_lower;
    scores->burying[false][2] = weights->break_over_lower + weights->break_over_suit;
    scores->burying[true][1] = weights->run_over_lower;
    scores->burying[true][2] = weights->run_over_lower + weights->run_over_suit;
}

COLD void weigh_room(Scores *scores, const NamedWeights *weights) {
    int tight[] = {weights->places_0, weights->places_1, weights->places_2, weights->places_3, 0};
    for (int cells = 0; cells <= MAX_CELLS; cells++)
        for (int columns = 0; columns <= COLUMNS; columns++)
            scores->room[cells][columns] = tight[min(cells + columns, 4)] +
                                           weights->empty_column * columns +
                                           weights->first_empty_column * (columns > 0);
}

COLD void spread(Scores *scores, NamedWeights weights) {
    *scores = (Scores){
        .cover = {weights.cover_0, weights.cover_1, weights.cover_2, weights.cover_3},
        .weights = weights,
    };
    weigh_cards(scores, &weights);
    weigh_room(scores, &weights);
}

INLINE int burden(const Scores *scores, int card, int host, Cards beneath) {
    int lower = ((beneath & LOWER[card]) != 0) + ((beneath & EARLIER[card]) != 0);
    return scores->lying[card][host] + scores->burying[has(HOSTS[card], host)][lower];
}

// What a move adds to the burdens of the cards that it carries. No other card's changes.
INLINE int change(const Scores *scores, const Board *board, Move move, Cards cards) {
    Cards before = column_cards(board, move.source) & ~cards;
    Cards after = column_cards(board, move.target);
    int total = burden(scores, move.card, host_at(board, move.target), after) -
                burden(scores, move.card, board->under[move.card], before);
    for (int left = move.count - 1; left; left--) {
        int card = take_lowest(&cards), host = board->under[card];
        total += burden(scores, card, host, after) - burden(scores, card, host, before);
    }
    return total;
}

// The cost of making a move at all.
INLINE int toll(const Scores *scores, const Board *board, Move move) {
    int early = (move.target == HOME) & !has(board->safe, move.card);
    return scores->weights.move + scores->weights.early_home * early;
}

// Make a move and its auto-play, keeping the score. Return whether auto-play took any card.
INLINE bool play(const Scores *scores, Board *board, Move move) {
    Cards cards = carried(board, move);
    board->score += toll(scores, board, move) + change(scores, board, move, cards);
    shift(board, move, cards);
    bool auto_played = board->safe & board->exposed;
    while (board->safe & board->exposed) {
        int card = lowest(board->safe & board->exposed);
        Move home = {card, 1, place_of(board, card), HOME};
        board->score += change(scores, board, home, bit(card));
        shift(board, home, bit(card));
    }
    return auto_played;
}

INLINE int cover_weight(const Scores *scores, const Board *board, int at) {
    int least = min(min(board->home[0], board->home[1]), min(board->home[2], board->home[3]));
    return scores->cover[min(board->home[at] - least, LAGS - 1)];
}

INLINE int full_score(const Scores *scores, const Board *board) {
    int score = board->score + scores->room[board->free_cells][board->empty_columns];
    for (int at = 0; at < 4; at++) score += board->cover[at] * cover_weight(scores, board, at);
    return score;
}
