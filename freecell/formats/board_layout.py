"""Whether the lines of a board are its rows or its columns.

Labels settle it, and so does the shape of a fresh deal. Failing those, a reading that shows all
eight columns beats one that must assume some. What is left is for the writer to say.
"""

from itertools import pairwise
from typing import Literal, NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.position import Pile

from .board_errors import LooseCard, WrongColumns
from .board_lines import Line, Role
from .board_rows import DEALT_ROWS, WIDTH, place

Lines = Literal["rows", "columns"]
Columns = tuple[Pile, ...]

_DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]


class _Layout(NamedTuple):
    columns: Columns
    whole: bool  # whether the text shows all eight columns
    spaced: bool = False  # whether some row skips a column


def arrange(board: list[Line], lines: Lines | None) -> list[Columns]:
    """The one reading of the cards in play, or else that by rows and then that by columns."""
    piles = [line for line in board if line.role is Role.CARDS]
    if not any(line.cards for line in piles):
        return [((),) * WIDTH]
    match lines or _declared(piles):
        case "rows":
            return [_by_rows(board, piles).columns]
        case "columns":
            return [_by_columns(board, piles).columns]
    return _weigh(board, piles)


def _declared(piles: list[Line]) -> Lines | None:
    labels = {line.label for line in piles}
    lengths = [len(line.cards) for line in piles]
    if "row" in labels:
        return "rows"
    if "column" in labels or lengths == _DEALT_COLUMNS:
        return "columns"
    if lengths == DEALT_ROWS:
        return "rows"
    if sum(lengths) == len(DECK) and max(lengths) - min(lengths) <= 1 and len(piles) != WIDTH:
        return "columns"  # a fresh deal of some other game, which is then refused
    # A bare colon marks a column, though people put one before full rows too.
    colons = all(line.label == "" and line.ordinal is None for line in piles)
    if 0 in lengths or (colons and (len(piles) == WIDTH or len(piles[0].words) != WIDTH)):
        return "columns"
    return None


def _weigh(board: list[Line], piles: list[Line]) -> list[Columns]:
    drawn = len(piles) > WIDTH or any(map(_skips_a_place, piles))
    try:
        rows = _by_rows(board, piles)
    except (LooseCard, WrongColumns):
        if drawn and len(piles[0].words) == WIDTH:
            raise
        return [_by_columns(board, piles).columns]
    try:
        columns = _by_columns(board, piles)
    except WrongColumns:
        if rows.whole or rows.spaced or sum(map(len, rows.columns)) < len(DECK):
            return [rows.columns]
        raise
    if rows.whole and (rows.spaced or (not columns.whole and _like_rows(board, piles))):
        return [rows.columns]
    # An empty field after the first line's cards may be an empty column 8.
    could_be_rows = rows.whole or rows.spaced or piles[0].padded
    if rows.columns == columns.columns or (columns.whole and not could_be_rows):
        return [columns.columns]
    return [rows.columns, columns.columns]


def _like_rows(board: list[Line], piles: list[Line]) -> bool:
    """One or two columns of eight cards come by chance, but hardly half of them."""
    full = 2 * sum(len(line.words) == WIDTH for line in piles) >= len(piles)
    return piles[0].label != "" and (full or any(line.role is Role.RULER for line in board))


def _skips_a_place(line: Line) -> bool:
    cards = [word for word in line.words if word.card]
    marked = any(left.is_gap and right.card for left, right in pairwise(line.words[1:]))
    spaces = [right.start - left.end for left, right in pairwise(cards)]
    return marked or (bool(spaces) and max(spaces) - min(spaces) > 2)


def _by_rows(board: list[Line], piles: list[Line]) -> _Layout:
    rows = [line for line in piles if line.cards]
    ruler = next((line for line in board if line.role is Role.RULER), None)
    places = place(rows, ruler)
    columns: list[list[Card]] = [[] for _ in range(WIDTH)]
    for row, row_places in zip(rows, places, strict=True):
        for card, column in zip(row.cards, row_places, strict=True):
            columns[column].append(card)
    return _Layout(
        tuple(map(tuple, columns)),
        whole=bool(ruler or columns[-1]) or len(rows[0].words) == WIDTH,
        spaced=any(row_places[-1] >= len(row_places) for row_places in places),
    )


def _by_columns(board: list[Line], piles: list[Line]) -> _Layout:
    columns = _numbered(piles) or [tuple(line.cards) for line in _with_blanks(board, piles)]
    # Empty columns may be left out, but not while the whole deck is still on the table.
    too_few = len(columns) < WIDTH and sum(map(len, columns)) == len(DECK)
    if too_few or len(columns) > WIDTH:
        raise WrongColumns(len(columns))
    return _Layout((*columns, *[()] * (WIDTH - len(columns))), whole=len(columns) == WIDTH)


def _numbered(piles: list[Line]) -> list[Pile] | None:
    """The columns in the order of their labels, if each has a number of its own."""
    numbered = {line.ordinal: tuple(line.cards) for line in piles}
    numbers = range(WIDTH) if 0 in numbered else range(1, WIDTH + 1)
    if len(numbered) < len(piles) or any(number not in numbers for number in numbered):
        return None
    return [numbered.get(n, ()) for n in numbers if n <= max(line.ordinal or 0 for line in piles)]


def _with_blanks(board: list[Line], piles: list[Line]) -> list[Line]:
    """The lines of cards, and such blank lines as stand for empty columns."""
    if len(piles) >= WIDTH or any(line.label is not None or not line.cards for line in piles):
        return piles
    first, last = board.index(piles[0]), board.index(piles[-1])
    inner = [line for line in board[first : last + 1] if line.role in (Role.CARDS, Role.BLANK)]
    before, after = _blanks(board[:first][::-1]), _blanks(board[last + 1 :])
    for lines in (inner, before + inner + after, before + inner, inner + after):
        if len(lines) == WIDTH:
            return lines
    return inner if len(inner) < WIDTH else piles


def _blanks(lines: list[Line]) -> list[Line]:
    """The blank lines with which these begin."""
    ends = (at for at, line in enumerate(lines) if line.role is not Role.BLANK)
    return lines[: next(ends, len(lines))]
