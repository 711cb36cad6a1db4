"""Boards written a row to a line: each card lies under a card of the row above."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, pairwise
from operator import sub
from typing import NamedTuple

from freecell.engine.position import COLUMNS

from .errors import LooseCard, WrongColumns
from .lines import Line, piles_of
from .words import Word

WIDTH = len(COLUMNS)
DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_NARROWEST = 3  # a card and a space
_PITCHES = (4, 3, *range(5, 11))  # the commonest first
_USUAL_MARGINS = (0, 4)

Places = list[list[int]]  # for each row, the column of each of its cards
Edges = Callable[[list[Word]], list[int]]


def _with_short_tens(words: list[Word]) -> list[int]:
    extra = accumulate((max(len(word.text) - 2, 0) for word in words), initial=0)
    return [word.start - more for word, more in zip(words, extra, strict=False)]


# Cards line up by their left or right edges, or as they would if no ten pushed them along.
_EDGES: list[Edges] = [
    lambda words: [word.start for word in words],
    lambda words: [word.end for word in words],
    _with_short_tens,
]


class Grid(NamedTuple):
    left: int  # where the first place starts
    pitch: int  # from one place to the next

    def places(self, words: list[Word]) -> list[int]:
        """The place of each word. Spaces are counted, since a ten may push the rest along."""
        skips = (1 + (right.start - left.end) // self.pitch for left, right in pairwise(words))
        first = round((words[0].start - self.left) / self.pitch) if words else 0
        return list(accumulate(skips, initial=first))[: len(words)]


def pitch_of(rows: list[list[Word]]) -> int:
    """The pitch that most words keep to, with the first row on the table."""

    def misfit(pitch: int) -> tuple[bool, int]:
        last = Grid(rows[0][0].start, pitch).places(rows[0])[-1]
        return last >= WIDTH > len(rows[0]), min(
            sum(step % pitch > 0 for step in each) for each in steps
        )

    edges = ([x for words in rows for x in edge(words)] for edge in _EDGES)
    steps = [[b - a for a, b in pairwise(xs)] for xs in edges]
    return min(_PITCHES, key=misfit)


def place(board: list[Line]) -> list[tuple[Places, Grid]]:
    """Each way that the rows may lie, with its grid. Raises `LooseCard` or `WrongColumns`."""
    rows = [line for line in piles_of(board) if line.cards]
    cards, counted = [row.card_words for row in rows], _are_counted(rows)
    start, pitch = cards[0][0].start, pitch_of(cards)
    found = []
    for first in [_fields(rows[0])] if counted[0] else _first_rows(board, cards[0], pitch):
        grid = Grid(start - first[0] * pitch, pitch)
        exact: list[Places] = []
        for edges in _EDGES:
            with suppress(LooseCard, WrongColumns):
                exact.append(_lined_up(rows, counted, first, edges))
        # A fresh deal is likelier than one that is a move old, unless the cards line up exactly.
        if not exact and list(map(len, cards)) == DEALT_ROWS:
            exact = [[list(range(length)) for length in DEALT_ROWS]]
        found += [(each, grid) for each in exact or [_lined_up(rows, counted, first, grid.places)]]
    return [each for at, each in enumerate(found) if each not in found[:at]]


def _are_counted(rows: list[Line]) -> list[bool]:
    """For each row, whether every place has a word or a field, so that spaces mean nothing.

    A stray comma or dash in rows that are lined up by spaces must not close their gaps.
    """
    several = [row for row in rows if len(row.words) > 1]
    if any(row.delimited for row in rows) and 2 * sum(r.delimited for r in several) >= len(several):
        return [True] * len(rows)
    margin = min(row.words[0].start for row in rows)
    usual = min((space for row in rows for space in _spaces(row.words)), default=1)
    pitch = max(usual + 2, _NARROWEST)
    return [
        len(row.cards) < len(row.words)
        and row.words[0].start - margin < pitch
        and max(_spaces(row.words)) < pitch + usual
        for row in rows
    ]


def _spaces(words: list[Word]) -> list[int]:
    return [right.start - left.end for left, right in pairwise(words)]


def _fields(row: Line) -> list[int]:
    return [column for column, word in enumerate(row.words) if word.card]


def _first_rows(board: list[Line], words: list[Word], pitch: int) -> Places:
    """Where the first row may lie. Space to its left is a margin, or empty columns, or both."""
    columns = Grid(words[0].start, pitch).places(words)
    if columns[-1] >= WIDTH:
        return [list(range(len(words)))]
    start, spare = words[0].start, range(WIDTH - columns[-1])
    least = min(line.words[0].start for line in board if line.cards)
    shown = [line.indent for line in board if line.shows_margin]
    # A card that is set flush right starts a little way into its place.
    usual = [
        empty
        for margin in _USUAL_MARGINS
        for empty in spare
        if margin <= least and 0 <= start - margin - empty * pitch <= min(pitch - _NARROWEST, 1)
    ]
    if shown or not usual:
        empty = round((start - (shown[-1] if shown else least)) / pitch)
        usual = [empty if empty in spare else 0]
    return [[column + empty for column in columns] for empty in usual]


def _lined_up(rows: list[Line], counted: list[bool], first: list[int], edges: Edges) -> Places:
    """The columns of each row's cards, if each has its edge just where a card above has."""
    places = [first]
    for (upper, row), is_counted in zip(pairwise(rows), counted[1:], strict=True):
        above, xs = edges(upper.card_words), edges(row.card_words)
        if is_counted:
            columns = _fields(row)
        elif len(xs) == len(above) and (len(xs) == WIDTH or len(set(map(sub, xs, above))) == 1):
            columns = places[-1]  # one of the two may have lost its indent
        else:
            columns = [places[-1][above.index(x)] if x in above else -1 for x in xs]
        for card, (before, column) in zip(row.cards, pairwise([-1, *columns]), strict=True):
            if column not in places[-1] or column <= before:
                raise LooseCard(row.number, card)
        places.append(columns)
    # A spreadsheet may have empty fields to the left of the board.
    margin = min(first[0], max(0, first[-1] + 1 - WIDTH))
    if (width := first[-1] + 1 - margin) > WIDTH:
        raise WrongColumns(width)
    return [[column - margin for column in columns] for columns in places]
