// The positions that a search has reached. They are compared whole, so "lost" is a proof and
// not a bet against a clash of hashes.
#pragma once

#include "score.h"

typedef struct {
    Board board;
    uint32_t parent;
    Move move; // from the parent
} Node;

typedef struct {
    uint32_t hash;
    uint32_t node; // its index + 1, or 0 in an unused slot
} Slot;

typedef struct {
    Node *nodes;
    uint32_t count;
    Slot *slots;
    uint32_t size; // of `slots`: a power of two, and at least twice the count
} Seen;

// Keep the node that lies just past the last, unless its position is known.
INLINE bool admit(Seen *seen) {
    const Board *board = &seen->nodes[seen->count].board;
    uint32_t hash = fingerprint(board), at = hash & (seen->size - 1);
    for (; seen->slots[at].node; at = (at + 1) & (seen->size - 1)) {
        Slot slot = seen->slots[at];
        if (slot.hash == hash && same_position(&seen->nodes[slot.node - 1].board, board))
            return false;
    }
    seen->slots[at] = (Slot){hash, ++seen->count};
    return true;
}

// Fill new slots from the nodes.
static void index_nodes(Seen *seen) {
    uint32_t count = seen->count;
    __builtin_memset(seen->slots, 0, seen->size * sizeof(Slot));
    for (seen->count = 0; seen->count < count;) admit(seen);
}

// Play a move into the node just past the last. Return whether auto-play took any card.
static bool follow(Seen *seen, const Scores *scores, uint32_t parent, Move move) {
    Node *node = &seen->nodes[seen->count];
    node->board = seen->nodes[parent].board;
    node->parent = parent;
    node->move = move;
    return play(scores, &node->board, move);
}

INLINE bool last_is_won(const Seen *seen) { return !seen->nodes[seen->count - 1].board.next; }

// How many moves lead to the last node.
static int line_length(const Seen *seen) {
    int length = 0;
    for (uint32_t node = seen->count - 1; node; node = seen->nodes[node].parent) length++;
    return length;
}

// List those moves, and return how many they are.
static int trace(const Seen *seen, Move *line) {
    int length = line_length(seen);
    for (uint32_t node = seen->count - 1, at = length; node; node = seen->nodes[node].parent)
        line[--at] = seen->nodes[node].move;
    return length;
}
