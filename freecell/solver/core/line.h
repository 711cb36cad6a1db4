// Lines of moves in our notation: writing those that a search found, and playing those of a host.
#pragma once

#include "rules.h"

enum { MAX_LINE = 2048 }; // many times the longest that the built-in weights have given

typedef struct {
    int length;
    Move moves[MAX_LINE];
} Line;

// Write a line, in up to 5 bytes a move. Return its end, or NULL unless it is legal and wins.
COLD char *write_line(Layout layout, const Move *line, int length, char *text) {
    for (int step = 0; step < length; step++) {
        Move move = line[step];
        int longest = longest_move(&layout, move);
        bool counted = longest > 1 && layout.heights[move.target] == 0;
        int from = move.source == CELL ? cell_holding(&layout, move.card) : 0;
        int to = move.target == CELL ? cell_holding(&layout, IN_CELL) : 0;
        if (move.count < 1 || move.count > longest || from < 0 || to < 0) return NULL;
        if (step) *text++ = ' ';
        char source = *text++ = pile_name(move.source, from);
        char target = *text++ = pile_name(move.target, to);
        if (!make_move(&layout, source, target, move.count)) return NULL;
        if (counted) {
            *text++ = 'v';
            *text++ = count_digit(move.count);
        }
        auto_play(&layout);
    }
    return is_won(&layout) ? text : NULL;
}

// Play a legal move that a search has found, and its auto-play.
COLD void play_found(Layout *layout, Move move) {
    char source = pile_name(move.source, move.source == CELL ? cell_holding(layout, move.card) : 0);
    char target = pile_name(move.target, move.target == CELL ? cell_holding(layout, IN_CELL) : 0);
    make_move(layout, source, target, move.count);
    auto_play(layout);
}

// Play a written move and its auto-play, and step over it. False if there is no legal move to read.
COLD bool play_written(Layout *layout, const char **text, Move *move) {
    const char *word = *text;
    int source = place_named(layout, word[0]);
    int target = source < 0 ? -1 : place_named(layout, word[1]);
    if (target < 0 || source == HOME) return false;
    int tip = free_card(layout, word[0]);
    if (tip >= DECK) return false;
    *move = (Move){tip, 1, source, target};
    int longest = longest_move(layout, *move);
    int onto = target < COLUMNS ? free_card(layout, word[1]) : ON_TABLE;
    bool counted = word[2] == 'v';
    int count = counted ? read_count(word[3]) : onto < DECK ? rank(onto) - rank(tip) : longest;
    if (count < 1 || count > longest) return false;
    move->count = count;
    if (source != CELL) move->card = layout->columns[source][layout->heights[source] - count];
    if (!make_move(layout, word[0], word[1], count)) return false;
    auto_play(layout);
    *text += counted ? 4 : 2;
    read_word(text, " ");
    return true;
}
