"""The cards in play, laid out in columns. Each of their lines is a column, or else a row."""

from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from freecell.engine.cards import DECK
from freecell.engine.moves import run_length
from freecell.engine.position import Pile, Position

from .errors import LooseCard, WrongColumns
from .lines import Line, Role, piles_of
from .rows import DEALT_ROWS, WIDTH, Grid, place

Lines = Literal["rows", "columns"]
Columns = tuple[Pile, ...]

DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
_MOST_WRAPPED_LINES = 3  # that a mail makes of a deck on one line


class Table(NamedTuple):
    columns: Columns
    lines: Lines
    is_whole: bool = True  # whether the text shows all eight columns
    has_gaps: bool = False  # whether some line skips a place
    grid: Grid | None = None  # of rows

    @property
    def is_narrow(self) -> bool:
        """Whether it needs empty columns that have left no trace."""
        return not (self.is_whole or (self.lines == "rows" and self.has_gaps))


def tables(board: list[Line], lines: Lines | None) -> list[Table]:
    """Every way to lay the cards out, rows first. Raises `LooseCard` or `WrongColumns` if none."""
    piles = piles_of(board)
    if not any(line.cards for line in piles):
        return [Table(((),) * WIDTH, "columns")]
    if is_unbroken_deck(piles):
        return [table for table in _dealt(piles) if lines in (None, table.lines)]
    if lines := lines or by_labels(piles) or _by_shape(piles):
        return _in_rows(board) if lines == "rows" else _in_columns(board)
    try:
        rows = _in_rows(board)
    except (LooseCard, WrongColumns):
        if len(piles[0].words) == WIDTH and (len(piles) > WIDTH or any(map(_skips_a_place, piles))):
            raise
        return _in_columns(board)
    # A column has no gaps, and does not stand under a ruler.
    has_edges = rows[0].is_whole or any(line.role is Role.TAKEN for line in board)
    if _has_ruler(board) or (has_edges and all(table.has_gaps for table in rows)):
        return rows
    try:
        return rows + _in_columns(board)
    except WrongColumns:
        if rows[0].is_narrow and _is_deck(rows[0].columns):
            raise
        return rows


def by_labels(piles: list[Line]) -> Lines | None:
    labels = {line.label for line in piles}
    if "row" in labels:
        return "rows"
    # A bare colon marks a column, though people put one before full rows too.
    colons = piles and all(line.has_bare_colon for line in piles)
    if "column" in labels or (colons and (len(piles) == WIDTH or len(piles[0].words) != WIDTH)):
        return "columns"
    return None


def _by_shape(piles: list[Line]) -> Lines | None:
    lengths = [len(line.cards) for line in piles]
    if lengths == DEALT_ROWS:
        return "rows"
    # A fresh deal of some other game is refused for its number of columns.
    other_game = sum(lengths) == len(DECK) and max(lengths) - min(lengths) <= 1
    return "columns" if lengths == DEALT_COLUMNS or 0 in lengths or other_game else None


def is_unbroken_deck(piles: list[Line]) -> bool:
    """Whether all the cards stand on one line, or each on its own."""
    cards = sum(len(line.cards) for line in piles)
    return cards == len(DECK) and not _MOST_WRAPPED_LINES < len(piles) < len(DECK)


def _is_deck(columns: Columns | list[Pile]) -> bool:
    return sum(map(len, columns)) == len(DECK)


def _dealt(piles: list[Line]) -> list[Table]:
    """A deck is dealt across the table, or else a column at a time."""
    deck = tuple(card for line in piles for card in line.cards)
    ends = pairwise(accumulate(DEALT_COLUMNS, initial=0))
    return [
        Table(tuple(deck[first::WIDTH] for first in range(WIDTH)), "rows"),
        Table(tuple(deck[start:end] for start, end in ends), "columns"),
    ]


def _has_ruler(board: list[Line]) -> bool:
    return any(line.role is Role.RULER for line in board)


def _in_rows(board: list[Line]) -> list[Table]:
    rows = [line for line in piles_of(board) if line.cards]
    found = []
    for places, grid in place(board):
        cards = [
            dict(zip(at, row.cards, strict=True)) for at, row in zip(places, rows, strict=True)
        ]
        columns = tuple(tuple(row[at] for row in cards if at in row) for at in range(WIDTH))
        # An empty field after the first line's cards may be an empty column 8.
        is_whole = bool(columns[-1]) or len(rows[0].words) == WIDTH or rows[0].padded
        is_whole |= _has_ruler(board)
        has_gaps = any(row[-1] >= len(row) for row in places)
        found.append(Table(columns, "rows", is_whole, has_gaps, grid))
    return found


def _in_columns(board: list[Line]) -> list[Table]:
    piles = piles_of(board)
    bare = [line for line in piles if line.cards and line.label is None]
    starts = [line.words[0].start for line in bare]
    # The first line of a text often loses its indent.
    is_indented = len(starts) > 1 and max(starts) - min(starts[1:]) > 2
    is_indented |= len({not line.words[0].text for line in bare}) > 1  # by an empty field
    ends_in_marks = 0 < sum(line.words[-1].is_gap for line in bare) <= 2
    has_gaps = is_indented or ends_in_marks or any(map(_skips_a_place, piles))
    found = []
    for columns in _numbered(piles) or _with_blanks(board):
        # Empty columns may be left out, but not while the whole deck is still on the table.
        if len(columns) > WIDTH or (len(columns) < WIDTH and _is_deck(columns)):
            raise WrongColumns(len(columns))
        padded = (*columns, *[()] * (WIDTH - len(columns)))
        found.append(Table(padded, "columns", len(columns) == WIDTH, has_gaps))
    return found


def _skips_a_place(line: Line) -> bool:
    cards = [word for word in line.words if word.card]
    marked = any(left.is_gap and right.card for left, right in pairwise(line.words[1:]))
    spaces = [right.start - left.end for left, right in pairwise(cards)]
    return marked or (bool(spaces) and max(spaces) - min(spaces) > 2)


def _numbered(piles: list[Line]) -> list[list[Pile]]:
    """The columns in the order of their labels, if each has a number of its own."""
    numbered = {line.ordinal: tuple(line.cards) for line in piles}
    numbers = range(WIDTH) if 0 in numbered else range(1, WIDTH + 1)
    if len(numbered) < len(piles) or any(number not in numbers for number in numbered):
        return []
    last = max(line.ordinal or 0 for line in piles)
    return [[numbered.get(number, ()) for number in numbers if number <= last]]


def _with_blanks(board: list[Line]) -> list[list[Pile]]:
    """The lines of cards, with each choice of blank lines that makes them up to eight."""
    piles = piles_of(board)
    plain = [tuple(line.cards) for line in piles]
    if len(piles) >= WIDTH or any(line.label is not None or not line.cards for line in piles):
        return [plain]
    first, last = board.index(piles[0]), board.index(piles[-1])
    between = board[first : last + 1]
    inner = [tuple(line.cards) for line in between if line.role in (Role.CARDS, Role.BLANK)]
    before, after = _blanks(board[:first][::-1]), _blanks(board[last + 1 :])
    wanted = WIDTH - len(inner)
    counts = [count for count in range(wanted + 1) if count <= before and wanted - count <= after]
    choices: list[list[Pile]] = [[*[()] * n, *inner, *[()] * (wanted - n)] for n in counts]
    return choices or [inner if wanted > 0 else plain]


def _blanks(lines: list[Line]) -> int:
    """How many of these lines are blank before the first that is not."""
    return next((at for at, line in enumerate(lines) if line.role is not Role.BLANK), len(lines))


def impossible_columns(position: Position) -> int:
    """How many columns are more than their dealt cards and then a run, which no game can reach."""
    heights = zip(position.columns, DEALT_COLUMNS, strict=True)
    return sum(len(column) - run_length(column) >= dealt for column, dealt in heights)


def is_fresh(position: Position) -> bool:
    """Whether the columns are as high as they are dealt."""
    return list(map(len, position.columns)) == DEALT_COLUMNS


def in_runs(position: Position) -> int:
    """How many cards lie in a run at a column's free end, on a card that they fit."""
    return sum(run_length(column) - 1 for column in position.columns if column)
