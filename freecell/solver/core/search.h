// What both searches work with, and where it lies in the one block of memory that the host gives.
//
// A WebAssembly memory can only grow at its end, so the block is laid out as
//     the Search | nodes | slots | the queue's entries
// The entries grow in place. When the nodes fill up, the slots double and the entries move up.
#pragma once

#include "queue.h"
#include "seen.h"

// Each host defines this: make sure that all memory below `start + size` can be used.
static bool provide_memory(void *start, uint64_t size);

enum {
    MAX_MOVES = 80,     // 4 home, 8 to a cell, 16 onto a card, and any card to an empty column
    FIRST_SLOTS = 1024, // most searches end before the slots double, so they are quick to clear
    ENTRY_STEP = 4096,  // the host is asked for this many entries at a time
};

typedef enum {
    WON, // the last node is the win
    EXHAUSTED,
    GAVE_UP,
    NO_MEMORY,
} Outcome;

// The most that a search may hold. It gives up at these, however much memory there is.
typedef struct {
    uint32_t nodes, entries;
} Limits;

typedef struct {
    const Scores *scores;
    Limits limits;
    uint32_t entry_room; // how many entries the host has provided for
    Seen seen;
    Queue queue;
} Search;

// One more than may be kept, since a move is tried out in the node past the last.
static uint32_t node_room(Limits limits, uint32_t slots) {
    return min(limits.nodes, slots / 2) + 1;
}

static uint64_t bytes_for(uint64_t nodes, uint64_t slots, uint64_t entries) {
    return sizeof(Search) + nodes * sizeof(Node) + slots * sizeof(Slot) + entries * sizeof(Entry);
}

static uint64_t most_bytes(Limits limits) {
    uint32_t slots = FIRST_SLOTS;
    while (slots <= 2 * limits.nodes) slots *= 2;
    return bytes_for(node_room(limits, slots), slots, limits.entries);
}

// Arrange the block for so many slots, and for some more entries than are used.
static bool arrange(Search *search, uint32_t slots) {
    Seen *seen = &search->seen;
    uint32_t nodes = node_room(search->limits, slots), used = search->queue.used;
    search->entry_room = min(used + ENTRY_STEP, search->limits.entries);
    if (!provide_memory(search, bytes_for(nodes, slots, search->entry_room))) return false;
    if (slots == seen->size) return true;
    seen->slots = (Slot *)(seen->nodes + nodes);
    seen->size = slots;
    Entry *entries = (Entry *)(seen->slots + slots);
    if (seen->count) __builtin_memmove(entries, search->queue.entries, used * sizeof(Entry));
    search->queue.entries = entries;
    index_nodes(seen);
    return true;
}

// Whether one more position's moves might pass the limit.
INLINE bool queue_is_full(const Search *search) {
    return search->queue.used + MAX_MOVES > search->limits.entries;
}

// Make room for one more node, and for one position's moves. Return false if there is no memory.
INLINE bool make_room(Search *search) {
    uint32_t slots = search->seen.size;
    if (2 * search->seen.count >= slots) return arrange(search, 2 * slots);
    return search->queue.used + MAX_MOVES <= search->entry_room || arrange(search, slots);
}

// Start afresh from a layout. Return false if there is no memory.
static bool begin(Search *search, const Layout *layout, const Scores *scores, Limits limits) {
    search->scores = scores;
    search->limits = limits;
    search->seen = (Seen){.nodes = (Node *)(search + 1)};
    clear(&search->queue);
    if (!arrange(search, FIRST_SLOTS)) return false;
    Node *first = search->seen.nodes;
    set_up(&first->board, layout);
    first->parent = 0;
    first->move = (Move){AT_HOME, 0, HOME, HOME};
    return admit(&search->seen);
}
