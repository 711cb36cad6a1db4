// Why a winning line makes its first move, read from the moves that follow it.
#pragma once

#include "line.h"

enum { HORIZON = 5 }; // a reason comes true within so many moves, its own among them

// What the line goes on to do.
//     room     the run from the card moves, which is too long to move now
//     reach    the card, which the move digs towards, goes home or comes into play
//     empty    the column is emptied
//     place    the card is put on those that have moved
//     cell     the card takes the last empty cell
typedef struct {
    const char *aim; // NULL if the next few moves show none
    int card;        // but for `empty`, whose column is the first move's source
} Reason;

// The first few moves of a line. Move `at` leads from layout `at` to the next.
typedef struct {
    int length;
    Move moves[HORIZON];
    Layout layouts[HORIZON + 1];
} Opening;

// It stops short at a move that is not legal.
COLD void play_opening(Opening *opening, const Layout *start, const char *line) {
    Layout layout = opening->layouts[0] = *start;
    int made = 0;
    while (made < HORIZON && play_written(&layout, &line, &opening->moves[made]))
        opening->layouts[++made] = layout;
    opening->length = made;
}

// The card that a move puts its own on, or ON_TABLE if there is none.
COLD int host_in(const Opening *opening, int at) {
    int target = opening->moves[at].target;
    return target < COLUMNS ? free_card(&opening->layouts[at], '1' + target) : ON_TABLE;
}

// What becomes of the cards under those that move first.
COLD Reason digging(const Opening *opening) {
    const Layout *start = opening->layouts, *end = start + opening->length;
    Move first = opening->moves[0];
    if (first.source == CELL) return (Reason){0};
    Cards covered = 0;
    for (int depth = 0; depth < start->heights[first.source] - first.count; depth++)
        covered |= bit(start->columns[first.source][depth]);
    for (int card = 0; card < DECK; card++)
        if (has(covered, card) && rank(card) < end->home[suit(card)])
            return (Reason){"reach", card};
    for (const Layout *after = start + 1; after <= end; after++)
        if (!after->heights[first.source]) return (Reason){"empty", ON_TABLE};
    for (int at = 1; at < opening->length; at++) {
        Move move = opening->moves[at];
        if (has(covered, host_in(opening, at))) return (Reason){"reach", host_in(opening, at)};
        if (has(covered, move.card) && move.count == 1 && move.target < COLUMNS)
            return (Reason){"reach", move.card};
    }
    return (Reason){0};
}

// The most telling reason comes first.
COLD Reason reason_for(const Opening *opening) {
    const Layout *layouts = opening->layouts;
    const Move *moves = opening->moves;
    for (int at = 1; at < opening->length; at++) {
        int count = moves[at].count;
        bool made_room = room(&layouts[0], HOME) < count && count <= room(&layouts[1], HOME);
        if (made_room && host_in(opening, at) < DECK) return (Reason){"room", moves[at].card};
    }
    Reason dug = digging(opening);
    if (dug.aim) return dug;
    int tip = moves[0].source == CELL ? moves[0].card : free_card(layouts, '1' + moves[0].source);
    for (int at = 1; at < opening->length; at++)
        if (moves[0].target < COLUMNS && host_in(opening, at) == tip)
            return (Reason){"place", moves[at].card};
    for (int at = 1; at < opening->length; at++)
        if (moves[0].source == CELL && moves[at].target == CELL && free_cells(&layouts[at]) == 1)
            return (Reason){"cell", moves[at].card};
    return (Reason){0};
}

// Write the reason for a written line's first move, as JSON: null if there is none.
COLD char *write_reason(char *end, const Layout *layout, const char *line) {
    Opening opening;
    play_opening(&opening, layout, line);
    Reason reason = opening.length ? reason_for(&opening) : (Reason){0};
    if (!reason.aim) return write_text(end, "null");
    end = write_text(write_text(end, "{\"aim\":\""), reason.aim);
    if (reason.card < DECK) return write_text(write_number(end, "\",\"card\":", reason.card), "}");
    return write_text(write_number(end, "\",\"column\":\"", 1 + opening.moves[0].source), "\"}");
}
