// A game that a host asks about: its line of play, what is known of it, and the plan for its hints.
#pragma once

#include "line.h"

enum { NOWHERE = -1, MAX_UNDECIDED = 32 };

// Along one line of play, every position before a winnable one is winnable, and every position
// after a lost one is lost. So two depths hold all the verdicts. Either may be NOWHERE.
typedef struct {
    int32_t winnable_to, lost_from;
    int undecided_count;
    int32_t undecided[MAX_UNDECIDED]; // depths that the budget was too small for
} Known;

typedef struct {
    int32_t depth;
    const char *steps, *steps_end; // as in freecell/engine/history.py
    Known known;
    const char *plan; // a packed position, a semicolon, and a line that wins from there
} Game;

// Run one shift of a step backwards. False if the cards are not where it left them.
COLD bool take_back_shift(Layout *layout, const char *shift) {
    int source = place_named(layout, shift[0]), target = place_named(layout, shift[1]);
    if (source < 0 || source == HOME || target < 0) return false;
    Card cards[KING + 1] = {0};
    if (target != HOME) {
        int count = read_count(shift[2]);
        return count > 0 && take(layout, shift[1], count, cards) &&
               put(layout, shift[0], count, cards);
    }
    for (int at = 0; at < 4; at++)
        if (shift[2] == "CDHS"[at] && layout->home[at]) {
            cards[0] = 4 * --layout->home[at] + at;
            return put(layout, shift[0], 1, cards);
        }
    return false;
}

// Take the game's last so many steps back. False if they did not lead to the layout.
COLD bool take_back(Layout *layout, const Game *game, int32_t steps) {
    for (const char *end = game->steps_end; steps; steps--, end--)
        for (; end[-1] != ' '; end -= 3)
            if (end - game->steps <= 3 || !take_back_shift(layout, end - 3)) return false;
    return true;
}

// Read `STEPS;WINNABLE_TO LOST_FROM UNDECIDED...;PLAN`. Return what is wrong with it, or NULL.
COLD const char *read_game(Game *game, Layout layout, const char *text) {
    for (game->steps = text; !field_ends(text); text++) game->depth += *text == ' ';
    game->steps_end = text;
    if (!take_back(&layout, game, game->depth)) return "a game's steps lead to its position";
    Known *known = &game->known;
    bool read = read_word(&text, ";") &&
                read_number(&text, NOWHERE, INT32_MAX - 1, &known->winnable_to) &&
                read_number(&text, NOWHERE, INT32_MAX, &known->lost_from);
    while (read && !field_ends(text) && known->undecided_count < MAX_UNDECIDED)
        read = read_number(&text, 0, INT32_MAX, &known->undecided[known->undecided_count++]);
    if (!read || !read_word(&text, ";")) return "what is known of a game is 2 to 34 depths";
    game->plan = text;
    return NULL;
}

// The rest of the plan, if it passes through the layout and wins; or NULL. Keeping to one line is
// what stops hints from looping: two fresh searches could each lead to the other's start.
COLD const char *rest_of_plan(const char *plan, const Layout *wanted) {
    Layout layout;
    if (read_layout(&layout, &plan) || !read_word(&plan, ";")) return NULL;
    const char *rest = NULL;
    Move move;
    for (int made = 0; *plan; made++) {
        if (!rest && same_layout(&layout, wanted)) rest = plan;
        if (made == MAX_LINE || !play_written(&layout, &plan, &move)) return NULL;
    }
    return is_won(&layout) ? rest : NULL;
}
