// The replies that are JSON. Each returns its end, or NULL if a search's line does not win.
#pragma once

#include "rating.h"
#include "reasons.h"
#include "request.h"

static const char *const VERDICTS[] = {"winnable", "lost", "unknown", "no-memory"};

// `{"difficulty", "cells", "line"}`. A deal with no win found has only the first: the hardest.
COLD char *write_rating(char *end, Search *search, const Request *request) {
    Found found;
    solve_short(search, &request->layout, request->width, request->budget, &found);
    int cells = found.outcome == WON ? fewest_cells(search, request->layout, request->budget) : 0;
    if (found.outcome == NO_MEMORY || cells < 0) return write_text(end, VERDICTS[NO_MEMORY]);
    int par = found.line.length - (request->kind == ESTIMATE ? QUICK_EXCESS : 0);
    end = write_number(end, "{\"difficulty\":", found.outcome == WON ? grade(par, cells) : GRADES);
    if (found.outcome != WON) return write_text(end, "}");
    end = write_text(write_number(end, ",\"cells\":", cells), ",\"line\":\"");
    end = write_line(request->layout, found.line.moves, found.line.length, end);
    return end ? write_text(end, "\"}") : NULL;
}

// `{"deal", "position", "line"}`
COLD char *write_puzzle(char *end, Search *search, const Request *request) {
    Puzzle puzzle;
    if (!make_puzzle(&puzzle, search, request->moves, request->seed))
        return write_text(end, VERDICTS[NO_MEMORY]);
    end = write_text(write_number(end, "{\"deal\":", puzzle.deal), ",\"position\":\"");
    end = write_text(write_layout(end, &puzzle.layout), "\",\"line\":\"");
    end = write_line(puzzle.layout, puzzle.exact.line, puzzle.exact.length, end);
    return end ? write_text(end, "\"}") : NULL;
}

COLD char *write_findings(char *end, const Game *game) {
    const Known *known = &game->known;
    end = write_text(write_text(end, "{\"verdict\":\""), VERDICTS[verdict_of(game)]);
    end = write_number(end, "\",\"known\":[", known->winnable_to);
    end = write_number(end, ",", known->lost_from);
    for (int at = 0; at < known->undecided_count; at++)
        end = write_number(end, ",", known->undecided[at]);
    end = write_text(end, "]");
    return way_back(game) == NOWHERE ? end : write_number(end, ",\"back\":", way_back(game));
}

// The advice's line, and a zero byte after its end.
COLD char *write_advised_line(char *end, const Advice *advice) {
    const Line *found = &advice->found.line;
    if (advice->safe_pile) {
        *end++ = advice->safe_pile;
        end = write_text(end, *advice->rest ? "h " : "h");
    }
    if (advice->rest) end = write_text(end, advice->rest);
    if (found->length) end = write_line(advice->layout, found->moves, found->length, end);
    if (end) *end = '\0';
    return end;
}

// `{"verdict", "known", "back", "patience", "from", "line", "reason", "plan"}`.
// The line, unless it is empty, wins from the position so many moves ago. It is the help that was
// asked for only if there is a `reason`, though that may be null. A new one makes the `plan`.
COLD char *write_advice(char *end, Search *search, const Request *request) {
    Advice advice = {.game = request->game, .patience = request->patience};
    advice.layout = request->layout;
    advise(&advice, search, request->question, request->budget);
    if (advice.found.outcome == NO_MEMORY) return write_text(end, VERDICTS[NO_MEMORY]);
    end = write_number(write_findings(end, &advice.game), ",\"patience\":", advice.patience);
    end = write_text(write_number(end, ",\"from\":", advice.from), ",\"line\":\"");
    char line[5 * MAX_LINE + sizeof "1h "];
    if (!write_advised_line(line, &advice)) return NULL;
    end = write_text(write_text(end, line), "\"");
    if (advice.is_answer) {
        end = write_text(end, ",\"reason\":");
        end = write_reason(end, &advice.layout, advice.safe_pile ? "" : line);
    }
    if (advice.is_answer && !advice.rest) {
        end = write_layout(write_text(end, ",\"plan\":\""), &advice.layout);
        end = write_text(write_text(write_text(end, ";"), line), "\"");
    }
    return write_text(end, "}");
}
