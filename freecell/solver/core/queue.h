// Moves waiting to be tried, lowest score first and, among equals, newest first.
// Scores are small integers, so there is a list for each and no heap.
#pragma once

#include "cards.h"

enum {
    BUCKETS = 8192,
    WORDS = BUCKETS / 64,
    GRAIN = 2,           // a bucket holds scores that differ only in this many low bits
    START_BUCKET = 5120, // scores count from the first position's, and mostly fall
};

typedef struct {
    uint32_t next; // 0 ends a list
    uint32_t parent;
    Move move;
} Entry;

typedef struct {
    Entry *entries;
    uint32_t used;
    uint32_t spare;         // the list of entries to use again
    int first_word;         // no earlier word has a bit set
    uint64_t filled[WORDS]; // which buckets hold a list; the heads of the others mean nothing
    uint32_t heads[BUCKETS];
} Queue;

static void clear(Queue *queue) {
    for (int word = 0; word < WORDS; word++) queue->filled[word] = 0;
    queue->used = 1;
    queue->spare = 0;
    queue->first_word = WORDS;
}

INLINE void push(Queue *queue, int score, uint32_t parent, Move move) {
    int bucket = max(0, min(START_BUCKET + (score >> GRAIN), BUCKETS - 1)), word = bucket >> 6;
    uint32_t rest = queue->heads[bucket] & -has(queue->filled[word], bucket & 63);
    uint32_t entry = queue->spare;
    if (entry)
        queue->spare = queue->entries[entry].next;
    else
        entry = queue->used++;
    queue->entries[entry] = (Entry){rest, parent, move};
    queue->heads[bucket] = entry;
    queue->filled[word] |= bit(bucket & 63);
    queue->first_word = min(queue->first_word, word);
}

INLINE bool pop(Queue *queue, Entry *best) {
    int word = queue->first_word;
    while (word < WORDS && !queue->filled[word]) word++;
    if (word == WORDS) return false;
    uint32_t bucket = 64 * word + lowest(queue->filled[word]), entry = queue->heads[bucket];
    *best = queue->entries[entry];
    queue->heads[bucket] = best->next;
    queue->filled[word] ^= (uint64_t)(best->next == 0) << (bucket & 63);
    queue->entries[entry].next = queue->spare;
    queue->spare = entry;
    queue->first_word = word;
    return true;
}
