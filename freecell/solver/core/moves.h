// Finding a position's legal moves and queueing each by the score that it promises.
#pragma once

#include "search.h"

// A position, and what its moves share.
typedef struct {
    Search *search;
    const Scores *scores;
    const Board *board;
    uint32_t node;
    int origin;    // the score that the queue counts from
    int score;     // all but the score for room
    int cover[16]; // the cost of one more card over the next cards of these suits
    int last_source;
    Cards wanted;         // cards that fit on some column's free card
    Cards movable;        // cards that can be picked up; the arrays below are set for these alone
    Cards runs[SUPPORTS]; // in a column, the card and those on it
    uint8_t counts[SUPPORTS];
    uint8_t places[SUPPORTS]; // places[ON_TABLE] is the first empty column
} Turn;

INLINE void look_out(Turn *turn, Search *search, uint32_t node, int origin) {
    const Board *board = turn->board = &search->seen.nodes[node].board;
    turn->search = search;
    turn->scores = search->scores;
    turn->node = node;
    turn->origin = origin;
    turn->last_source = search->seen.nodes[node].move.source;
    turn->score = board->score - origin;
    turn->cover[0] = 0;
    for (int at = 0; at < 4; at++) {
        int weight = cover_weight(turn->scores, board, at);
        turn->score += board->cover[at] * weight;
        for (int others = 0; others < 1 << at; others++)
            turn->cover[(1 << at) + others] = turn->cover[others] + weight;
    }
}

INLINE void find_runs(Turn *turn, const Board *board) {
    Cards movable = board->exposed & ALL, wanted = 0, deeper = 0;
    __builtin_memset(turn->places, CELL, SUPPORTS);
    __builtin_memset(turn->counts, 1, SUPPORTS);
    for (int column = COLUMNS - 1; column >= 0; column--) {
        int card = board->top[column];
        turn->places[card] = column;
        turn->runs[card] = bit(card);
        wanted |= GUESTS[card];
        deeper |= GUESTS[board->under[card]] & bit(card);
    }
    while (deeper) {
        int card = take_lowest(&deeper), host = board->under[card];
        turn->places[host] = turn->places[card];
        turn->counts[host] = turn->counts[card] + 1;
        turn->runs[host] = turn->runs[card] | bit(host);
        movable |= bit(host);
        deeper |= GUESTS[board->under[host]] & bit(host);
    }
    turn->movable = movable;
    turn->wanted = wanted;
}

INLINE int hunch(const Turn *turn, Move move, Cards cards, bool full) {
    const NamedWeights *weights = &turn->scores->weights;
    const Board *board = turn->board;
    int left = board->under[move.card], host = host_at(board, move.target);
    int hidden = move.target == CELL ? move.card : host;
    Cards others = turn->movable & ~cards, guests = GUESTS[left] & others;
    Cards useful = (bit(left) & (board->next | turn->wanted)) | guests;
    return weights->frees_safe * has(board->safe, left) +
           weights->frees_next * has(board->next, left) +
           weights->frees_guest * has(turn->wanted, left) +
           weights->frees_host * (guests != 0) +
           weights->frees_cell * ((guests & board->pile[CELL]) != 0) +
           weights->nears_next * has(board->next, board->under[left]) +
           weights->nears_guest * has(turn->wanted, board->under[left]) +
           weights->same_column * (move.source == turn->last_source) +
           weights->takes_cell * ((move.source == CELL) & ((GUESTS[move.card] & others) != 0)) +
           weights->hides_host * ((GUESTS[hidden] & others) != 0) +
           weights->splits_run * has(HOSTS[move.card], left) +
           weights->dead_end * (full & (useful == 0)) +
           weights->goes_home * (move.target == HOME) +
           weights->goes_to_cell * (move.target == CELL) +
           weights->goes_to_empty * (host == ON_TABLE);
}

// The score after a move, but for its auto-play, without making it.
INLINE int foreseen_score(const Turn *turn, Move move) {
    const Scores *scores = turn->scores;
    const Board *board = turn->board;
    Cards cards = move.count == 1 ? bit(move.card) : turn->runs[move.card];
    int left = board->under[move.card], host = host_at(board, move.target);
    int freed = suits_of(board->next & column_cards(board, move.source) & ~cards);
    int buried = suits_of(board->next & column_cards(board, move.target));
    int cells = board->free_cells + (left == IN_CELL) - (move.target == CELL);
    int columns = board->empty_columns + (left == ON_TABLE) - (host == ON_TABLE);
    return turn->score + toll(scores, board, move) + change(scores, board, move, cards) +
           scores->room[cells][columns] + move.count * (turn->cover[buried] - turn->cover[freed]) +
           hunch(turn, move, cards, cells + columns == 0);
}

static int played_score(const Turn *turn, Move move) {
    Seen *seen = &turn->search->seen;
    const Board *after = &seen->nodes[seen->count].board;
    follow(seen, turn->scores, turn->node, move);
    if (!after->next) return -(BUCKETS << GRAIN); // ahead of everything
    return full_score(turn->scores, after) + turn->scores->weights.frees_safe - turn->origin;
}

// Queue a move. If `exact`, one that sends cards home is played out, not guessed at.
INLINE void offer(const Turn *turn, Move move, bool exact) {
    const Board *board = turn->board;
    Cards free_after = board->exposed | bit(board->under[move.card]);
    bool played = exact && (move.target == HOME || board->safe & free_after);
    int score = played ? played_score(turn, move) : foreseen_score(turn, move);
    push(&turn->search->queue, score, turn->node, move);
}

INLINE Move onto(const Turn *turn, int card, int host) {
    return (Move){card, turn->counts[card], turn->places[card], turn->places[host] & 7};
}

INLINE void queue_to_home(const Turn *turn, Cards cards, bool exact) {
    for (cards &= turn->board->exposed & turn->board->next; cards;) {
        int card = take_lowest(&cards);
        offer(turn, (Move){card, 1, turn->places[card], HOME}, exact);
    }
}

INLINE void queue_to_cards(const Turn *turn, Cards cards, bool exact) {
    const Board *board = turn->board;
    Cards tops = board->exposed & ~board->pile[CELL];
    int room = (1 + board->free_cells) << board->empty_columns;
    for (cards &= turn->wanted; cards;) {
        int card = take_lowest(&cards);
        for (Cards hosts = turn->counts[card] <= room ? HOSTS[card] & tops : 0; hosts;)
            offer(turn, onto(turn, card, take_lowest(&hosts)), exact);
    }
}

INLINE void queue_to_empty(const Turn *turn, Cards cards, bool exact) {
    const Board *board = turn->board;
    int room = (1 + board->free_cells) << (board->empty_columns - 1);
    while (cards) {
        int card = take_lowest(&cards);
        if ((turn->counts[card] <= room) & (board->under[card] != ON_TABLE))
            offer(turn, onto(turn, card, ON_TABLE), exact);
    }
}

INLINE void queue_to_cell(const Turn *turn, Cards cards, bool exact) {
    for (cards &= turn->board->exposed & ~turn->board->pile[CELL]; cards;) {
        int card = take_lowest(&cards);
        offer(turn, (Move){card, 1, turn->places[card] & 7, CELL}, exact);
    }
}

// Queue every legal move of a node, but for those of `barred` cards, and those that differ only in
// which cell or empty column is used. Their order settles ties, and so every line and par.
INLINE void queue_moves(Search *search, uint32_t node, int origin, Cards barred, bool exact) {
    Turn turn;
    look_out(&turn, search, node, origin);
    find_runs(&turn, turn.board);
    Cards cards = turn.movable & ~barred;
    queue_to_home(&turn, cards, exact);
    queue_to_cards(&turn, cards, exact);
    if (turn.board->empty_columns) queue_to_empty(&turn, cards, exact);
    if (turn.board->free_cells) queue_to_cell(&turn, cards, exact);
}
