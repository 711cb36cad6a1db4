"""Whether the lines of a board are its rows or its columns.

Labels settle it, and so does the shape of a fresh deal. Failing those, a reading that shows all
eight columns beats one that must assume some. What is left is for the writer to say.
"""

from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from freecell.engine.cards import DECK, Card
from freecell.engine.position import Pile

from .board_errors import LooseCard, WrongColumns
from .board_grid import Grid, row_grids, tight_grid
from .board_lines import Line, Role
from .board_rows import DEALT_ROWS, WIDTH, place

Lines = Literal["rows", "columns"]
Columns = tuple[Pile, ...]

DEALT_COLUMNS = [7, 7, 7, 7, 6, 6, 6, 6]
_MOST_WRAPPED_LINES = 3  # that a mail makes of a deck on one line


class Layout(NamedTuple):
    columns: Columns
    lines: Lines
    whole: bool = True  # whether the text shows all eight columns
    spaced: bool = False  # whether some line skips a place
    doubt: int = 0  # more for a layout that the text makes less likely


def piles_of(board: list[Line]) -> list[Line]:
    return [line for line in board if line.role is Role.CARDS]


def layouts(board: list[Line], lines: Lines | None) -> list[Layout]:
    """The readings of the cards in play: by rows, by columns, or both in that order."""
    piles = piles_of(board)
    deck = [card for line in piles for card in line.cards]
    if not deck:
        return [Layout(((),) * WIDTH, "columns")]
    if is_unbroken_deck(piles):
        return [layout for layout in _of_deck(deck) if lines in (None, layout.lines)]
    match lines or by_labels(piles) or _by_shape(piles):
        case "rows":
            return [by_rows(board)]
        case "columns":
            return by_columns(board)
    return _weigh(board, piles)


def is_unbroken_deck(piles: list[Line]) -> bool:
    """Whether all the cards stand on one line, or each on its own."""
    cards = sum(len(line.cards) for line in piles)
    return cards == len(DECK) and not _MOST_WRAPPED_LINES < len(piles) < len(DECK)


def _of_deck(deck: list[Card]) -> list[Layout]:
    """A deck in one line is dealt across the table, or else a column at a time."""
    ends = pairwise(accumulate(DEALT_COLUMNS, initial=0))
    return [
        Layout(tuple(tuple(deck[first::WIDTH]) for first in range(WIDTH)), "rows"),
        Layout(tuple(tuple(deck[start:end]) for start, end in ends), "columns"),
    ]


def by_labels(piles: list[Line]) -> Lines | None:
    labels = {line.label for line in piles}
    if not piles:
        return "columns"
    if "row" in labels:
        return "rows"
    # A bare colon marks a column, though people put one before full rows too.
    colons = all(line.label == "" and line.ordinal is None for line in piles)
    if "column" in labels or (colons and (len(piles) == WIDTH or len(piles[0].words) != WIDTH)):
        return "columns"
    return None


def _by_shape(piles: list[Line]) -> Lines | None:
    lengths = [len(line.cards) for line in piles]
    if lengths == DEALT_ROWS:
        return "rows"
    # A fresh deal of some other game is refused for its number of columns.
    other_game = sum(lengths) == len(DECK) and max(lengths) - min(lengths) <= 1
    if lengths == DEALT_COLUMNS or 0 in lengths or (other_game and len(piles) != WIDTH):
        return "columns"
    return None


def _weigh(board: list[Line], piles: list[Line]) -> list[Layout]:
    try:
        rows = by_rows(board)
    except (LooseCard, WrongColumns):
        if looks_like_rows(piles):
            raise
        return by_columns(board)
    with suppress(WrongColumns):
        columns = by_columns(board)
        # An empty field after the first line's cards may be an empty column 8.
        could_be_rows = rows.whole or rows.spaced or piles[0].padded
        if rows.whole and (rows.spaced or (not columns[0].whole and _mostly_full(board, piles))):
            doubt = 1 + any(line.role is Role.RULER for line in board)
            return [rows, *(layout._replace(doubt=doubt) for layout in columns)]
        return [rows._replace(doubt=int(columns[0].whole and not could_be_rows)), *columns]
    if rows.whole or rows.spaced or sum(map(len, rows.columns)) < len(DECK):
        return [rows]
    raise WrongColumns(len(piles))


def looks_like_rows(piles: list[Line]) -> bool:
    return len(piles[0].words) == WIDTH and (len(piles) > WIDTH or any(map(_skips_a_place, piles)))


def _mostly_full(board: list[Line], piles: list[Line]) -> bool:
    """One or two columns of eight cards come by chance, but hardly half of them."""
    full = 2 * sum(len(line.words) == WIDTH for line in piles) >= len(piles)
    return piles[0].label != "" and (full or any(line.role is Role.RULER for line in board))


def _skips_a_place(line: Line) -> bool:
    cards = [word for word in line.words if word.card]
    marked = any(left.is_gap and right.card for left, right in pairwise(line.words[1:]))
    spaces = [right.start - left.end for left, right in pairwise(cards)]
    return marked or (bool(spaces) and max(spaces) - min(spaces) > 2)


def by_rows(board: list[Line], grid: Grid | None = None) -> Layout:
    rows = [line for line in piles_of(board) if line.cards]
    ruler = next((line for line in board if line.role is Role.RULER), None)
    places = place(rows, ruler, grid or _grid(board, ruler))
    columns: list[list[Card]] = [[] for _ in range(WIDTH)]
    for row, row_places in zip(rows, places, strict=True):
        for card, column in zip(row.cards, row_places, strict=True):
            columns[column].append(card)
    return Layout(
        tuple(map(tuple, columns)),
        "rows",
        whole=bool(ruler or columns[-1]) or len(rows[0].words) == WIDTH,
        spaced=any(row_places[-1] >= len(row_places) for row_places in places),
    )


def _grid(board: list[Line], ruler: Line | None) -> Grid | None:
    if ruler is None or len(piles_of(board)[0].cards) == WIDTH:
        return row_grids(board, [])[0]
    pitch, *others = {right.start - left.start for left, right in pairwise(ruler.words)}
    if others or pitch < tight_grid([line.words for line in piles_of(board)]).pitch < 2 * pitch:
        return None  # the ruler is not spaced as the cards are
    return Grid(ruler.words[0].middle, pitch)


def by_columns(board: list[Line]) -> list[Layout]:
    """More than one, if there is a choice of blank lines to stand for the empty columns."""
    piles = piles_of(board)
    # The first line of a text often loses its indent.
    starts = [line.words[0].start for line in piles if line.cards and line.label is None]
    indented = len(starts) > 1 and max(starts) - min(starts[1:]) > 2
    marked = [line for line in piles if line.cards and line.words[-1].is_gap and line.label is None]
    spaced = indented or 0 < len(marked) <= 2 or any(map(_skips_a_place, piles))
    numbered = _numbered(piles)
    found = []
    for columns in [numbered] if numbered else _with_blanks(board, piles):
        # Empty columns may be left out, but not while the whole deck is still on the table.
        too_few = len(columns) < WIDTH and sum(map(len, columns)) == len(DECK)
        if too_few or len(columns) > WIDTH:
            raise WrongColumns(len(columns))
        padded = (*columns, *[()] * (WIDTH - len(columns)))
        found.append(Layout(padded, "columns", len(columns) == WIDTH, spaced))
    return found


def _numbered(piles: list[Line]) -> list[Pile] | None:
    """The columns in the order of their labels, if each has a number of its own."""
    numbered = {line.ordinal: tuple(line.cards) for line in piles}
    numbers = range(WIDTH) if 0 in numbered else range(1, WIDTH + 1)
    if len(numbered) < len(piles) or any(number not in numbers for number in numbered):
        return None
    return [numbered.get(n, ()) for n in numbers if n <= max(line.ordinal or 0 for line in piles)]


def _with_blanks(board: list[Line], piles: list[Line]) -> list[list[Pile]]:
    """The lines of cards, with each choice of blank lines that makes them up to eight."""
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
