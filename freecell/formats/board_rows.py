"""Boards written a row to a line: which column each card lies in."""

from itertools import accumulate, pairwise
from math import ceil

from freecell.engine.position import COLUMNS

from .board_errors import LooseCard, WrongColumns
from .board_grid import Grid
from .board_lines import Line
from .board_words import Word

WIDTH = len(COLUMNS)
DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_NARROWEST = 3  # a card and a space

Places = list[list[int]]  # for each row, the column of each of its cards


def place(rows: list[Line], ruler: Line | None, grid: Grid | None = None) -> Places:
    """By the grid, if the cards keep to it. Otherwise each goes under the nearest card above."""
    if grid and not any(_are_counted(rows)):
        cards = [[word for word in row.words if word.card] for row in rows]
        places = list(map(grid.snapped(cards).places, cards))
        on_table = places[0][0] >= 0 and places[0][-1] < WIDTH
        if on_table and all(set(lower) <= set(upper) for upper, lower in pairwise(places)):
            return places
    dealt = [len(row.cards) for row in rows] == DEALT_ROWS
    try:
        # A fresh deal is likelier than one that is a move old, unless the cards line up exactly.
        return _place(rows, ruler, slack=0.5 if dealt else 1.5)
    except (LooseCard, WrongColumns):
        if dealt:
            return [list(range(length)) for length in DEALT_ROWS]
        raise


def _place(rows: list[Line], ruler: Line | None, slack: float) -> Places:
    places: Places = []
    above: dict[int, Word] = {}
    for row, is_counted in zip(rows, _are_counted(rows), strict=True):
        words = [word for word in row.words if word.card]
        if is_counted:
            columns = [column for column, word in enumerate(row.words) if word.card]
        elif above:
            columns = _under(words, above, slack)
        else:
            columns = _first_row(words, ruler)
        for column, card in zip(columns, row.cards, strict=True):
            if above and column not in above:
                raise LooseCard(row.number, card)
        above = dict(zip(columns, words, strict=True))
        places.append(columns)
    # A spreadsheet may have empty fields to the left of the board.
    margin = min(places[0][0], max(0, places[0][-1] + 1 - WIDTH))
    if (width := places[0][-1] + 1 - margin) > WIDTH:
        raise WrongColumns(width)
    return [[column - margin for column in columns] for columns in places]


def _are_counted(rows: list[Line]) -> list[bool]:
    """For each row, whether every place has a word or a field, so that spaces mean nothing.

    A stray comma or dash in rows that are lined up by spaces must not close their gaps.
    """
    several = [row for row in rows if len(row.words) > 1]
    if any(row.delimited for row in rows) and 2 * sum(r.delimited for r in several) >= len(several):
        return [True] * len(rows)
    margin = min(row.words[0].start for row in rows)
    usual = min((space for row in rows for space in _spaces(row)), default=1)
    pitch = max(usual + 2, _NARROWEST)
    return [
        len(row.cards) < len(row.words)
        and row.words[0].start - margin < pitch
        and max(_spaces(row)) < pitch + usual
        for row in rows
    ]


def _spaces(row: Line) -> list[int]:
    return [right.start - left.end for left, right in pairwise(row.words)]


def _first_row(words: list[Word], ruler: Line | None) -> list[int]:
    """With fewer than eight cards, the spaces show which columns are empty."""
    if len(words) >= WIDTH:
        return list(range(len(words)))
    if ruler and -1 not in (columns := _under(words, dict(enumerate(ruler.words)), 1.5)):
        return columns
    pitch = ceil(min(_steps(words), default=_NARROWEST))  # a ten shifts the middle by a half
    columns = list(accumulate((round(step / pitch) for step in _steps(words)), initial=0))
    # Space on the left is a margin, unless it is just as wide as the columns that are left over.
    left_over = WIDTH - 1 - columns[-1]
    indent = left_over if abs(words[0].start - left_over * pitch) <= 1 else 0
    return [column + max(indent, 0) for column in columns]


def _under(words: list[Word], above: dict[int, Word], slack: float) -> list[int]:
    """The column of the word above each of these, or -1 where there is none."""
    tops = list(above.values())
    if len(words) == len(tops) or (len(words) < len(tops) and _is_flush(words, tops)):
        return list(above)[: len(words)]
    columns = [-1]
    for word in words:
        distance, column = min((abs(top.middle - word.middle), at) for at, top in above.items())
        columns.append(column if distance <= slack and column > columns[-1] else -1)
    return columns[1:]


def _is_flush(words: list[Word], tops: list[Word]) -> bool:
    """Whether a row starts where the one above does and skips no place. Tens make rows drift."""
    aligned = abs(words[0].start - tops[0].start) <= 1
    return aligned and max(_steps(words), default=0) <= 1.5 * min(_steps(tops))


def _steps(words: list[Word]) -> list[float]:
    return [right.middle - left.middle for left, right in pairwise(words)]
