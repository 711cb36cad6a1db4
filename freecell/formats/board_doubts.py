"""What speaks against a reading of a board that holds the whole deck."""

from collections.abc import Callable
from itertools import pairwise

from freecell.engine.moves import run_length
from freecell.engine.position import Position

from .board_layout import DEALT_COLUMNS, by_labels
from .board_lines import Line, Role
from .board_readings import Reading
from .board_rows import WIDTH
from .board_top_row import is_wide

FAR_FETCHED = 2
_TALLEST = 19  # six dealt cards, and a run from king to ace

Signs = dict[str, Callable[[Reading], object]]

# Each of these adds one to a reading's doubt. First, of the lines taken for cells and foundations:
_OF_THE_HALVES: Signs = {
    "The spacing parts the halves elsewhere": lambda r: r.parting.halves.off_centre,
    "An ace in the right half is in a cell": lambda r: r.parting.halves.ace_on_the_right,
    "One of two lines is as wide as a whole row": lambda r: _has_a_wide_half(r),
    "They look just like the last rows": lambda r: (
        r.in_rows and r.parting.bottom and not r.parting.is_apart
    ),
    "The cells are on top and the foundations underneath": lambda r: (
        r.parting.top
        and r.parting.bottom
        and set(r.parting.top[0].cards) <= set(r.parting.halves.cells)
    ),
}
# Then, of the cards in play that are left:
_OF_THE_REST: Signs = {
    "They show fewer than eight columns": lambda r: (
        not (r.layout.whole or (r.in_rows and r.layout.spaced))
    ),
    "The other half has a label, and nothing sets this one apart": lambda r: (
        any(line.label for line in r.parting.rest if line.role is not Role.CARDS)
        and not (r.parting.is_marked or _is_a_whole_table(r))
    ),
}
# Any of these has a reading shown to its writer first, even if there is no other.
_TO_CONFIRM: Signs = {
    "It is far-fetched": lambda r: r.inferred and doubt(r) >= FAR_FETCHED,
    "Its cells may be a row that has slipped": lambda r: (
        r.inferred and not r.parting.halves.homes and _count(_OF_THE_HALVES, r)
    ),
    "A label that we don't know may be a column's": lambda r: (
        not r.layout.whole and not r.in_rows and any(line.label for line in r.parting.taken)
    ),
    "Several columns may have run together": lambda r: max(map(len, r.position.columns)) > _TALLEST,
    "Its columns look like rows": lambda r: (
        not (r.in_rows or r.parting.lines or by_labels(r.piles) or is_fresh(r.position))
        and (r.layout.spaced or (_are_full_rows(r.piles[1:]) and not is_reachable(r)))
    ),
}


def doubt(reading: Reading) -> int:
    """More for a reading that the text makes less likely."""
    gap_in_a_column = not reading.in_rows and reading.layout.spaced
    of_the_form = _count(_OF_THE_HALVES | _OF_THE_REST, reading) if reading.inferred else 0
    return reading.layout.doubt + FAR_FETCHED * gap_in_a_column + of_the_form


def must_confirm(reading: Reading) -> bool:
    return _count(_TO_CONFIRM, reading) > 0


def _count(signs: Signs, reading: Reading) -> int:
    return sum(bool(holds(reading)) for holds in signs.values())


def impossible_columns(position: Position) -> int:
    """How many columns are more than their dealt cards and then a run, which no game can reach."""
    heights = zip(position.columns, DEALT_COLUMNS, strict=True)
    return sum(len(column) - run_length(column) >= dealt for column, dealt in heights)


def is_reachable(reading: Reading) -> bool:
    return not impossible_columns(reading.position)


def is_fresh(position: Position) -> bool:
    """Whether the columns are as high as they are dealt."""
    return list(map(len, position.columns)) == DEALT_COLUMNS


def in_runs(position: Position) -> int:
    """How many cards lie in a run at a column's free end, on a card that they fit."""
    return sum(run_length(column) - 1 for column in position.columns if column)


def _has_a_wide_half(reading: Reading) -> bool:
    taken, grid = reading.parting.taken, reading.parting.grid
    return len(taken) == 2 and any(grid and is_wide(line, grid) for line in taken)


def _is_a_whole_table(reading: Reading) -> bool:
    """Whether the cards in play are rows with gaps, or columns on just eight lines."""
    if reading.in_rows:
        return reading.layout.spaced
    piles = reading.piles
    return bool(piles) and piles[-1].number - piles[0].number == WIDTH - 1


def _is_tapering(piles: list[Line]) -> bool:
    """Whether each line has no more cards than the one above, as rows do."""
    return all(a >= b for a, b in pairwise([WIDTH, *(len(line.cards) for line in piles)]))


def _are_full_rows(piles: list[Line]) -> bool:
    return _is_tapering(piles) and sum(len(line.cards) == WIDTH for line in piles) >= 3
