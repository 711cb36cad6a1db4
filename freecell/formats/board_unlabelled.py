"""Which of a board's first and last lines may be its cells and foundations, with no label."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from freecell.engine.cards import DECK

from .board_grid import Grid, row_grids, sure_pitch, tight_grid
from .board_layout import Lines, by_labels, piles_of
from .board_lines import Line, Role
from .board_rows import WIDTH
from .board_sections import is_heading
from .board_top_row import Halves, bar_of, divide, is_wide, shows_gaps

# How many lines are taken from the top, and how many from the bottom.
_FORMS = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]
_MOST_WORDS = 250  # cards and marks for empty places; the tallest board has fewer


class Parting(NamedTuple):
    """One way to part the cells and foundations from the cards in play."""

    rest: list[Line]  # the board, with the lines that were taken left as headings
    lines: Lines
    grid: Grid
    halves: Halves
    marked: bool  # whether gaps or a space set the lines apart from the cards in play
    spaced: bool  # whether they have a run of spaces, which shows that none were closed up


def partings(board: list[Line], lines: Lines | None) -> Iterator[Parting]:
    piles = piles_of(board)
    if len(piles) > len(DECK) or sum(len(line.words) for line in piles) > _MOST_WORDS:
        return
    for above, below in _FORMS:
        top, bottom = piles[:above], piles[max(len(piles) - below, above) :]
        taken = top + bottom
        if len(taken) < above + below or any(line.label is not None for line in top):
            continue
        # A colon or a number before every line doesn't make a ninth line a column.
        if any(line.label or (line.label == "" and line in piles[:WIDTH]) for line in bottom):
            continue
        rest = [Line(line.number, Role.HEADING, []) if line in taken else line for line in board]
        body = piles_of(rest)
        said = lines or (by_labels(body) if body else "columns")
        for way in ("rows", "columns"):
            if said in (None, way):
                yield from _read(board, rest, way, top, bottom)


def _read(
    board: list[Line], rest: list[Line], way: Lines, top: list[Line], bottom: list[Line]
) -> Iterator[Parting]:
    taken, apart = top + bottom, _is_apart(board, top, bottom)
    spaced = any("  " in line.text for line in taken)
    found = []
    for grid in _grids(rest, way, top, taken):
        marked = apart or all(shows_gaps(line, grid) for line in taken)
        # The last row of a board looks just like a line of cells.
        doubt = int(way == "rows" and bool(bottom) and not apart)
        for halves in _together(taken, grid):
            # Cells above the cards and foundations below them is a form that nobody uses.
            upside_down = bool(top and bottom) and set(top[0].cards) <= set(halves.cells)
            if _fits_labels(board, taken, halves):
                halves = halves._replace(doubt=halves.doubt + doubt + upside_down)
                found.append(Parting(rest, way, grid, halves, marked, spaced))
    # Of grids that give the same cards, one on which the halves meet in the middle is right.
    on_grid = {each.halves.homes for each in found if each.halves.on_grid}
    yield from (each for each in found if each.halves.on_grid or each.halves.homes not in on_grid)


def _grids(rest: list[Line], way: Lines, top: list[Line], taken: list[Line]) -> list[Grid]:
    if way == "columns":
        grid = tight_grid([line.words for line in piles_of(rest) if line.cards])
        return [grid._replace(pitch=sure_pitch([line.words for line in taken]) or grid.pitch)]
    if len(top) != 1 or (top[0].delimited and bar_of(top[0]) is None):
        return row_grids(rest, [])[:1]
    bar = bar_of(top[0])
    return row_grids(rest, [word for word in top[0].words if bar is None or word.start < bar])


def _together(taken: list[Line], grid: Grid) -> Iterator[Halves]:
    """One line may hold both halves. Of two lines, each holds one."""
    if len(taken) == 1:
        yield from divide(taken[0], grid)
        return
    for one, other in (taken, taken[::-1]):
        for cells, homes in product(divide(one, grid), divide(other, grid)):
            if not cells.homes and not any(homes.cells):
                # A line that reaches the right half of the table is a whole top row, or a row.
                wide = any(is_wide(line, grid) for line in taken)
                yield Halves(cells.cells, homes.homes, int(wide))


def _is_apart(board: list[Line], top: list[Line], bottom: list[Line]) -> bool:
    """Whether more lies between these lines and the rest than between most lines of cards."""
    numbers = [line.number for line in piles_of(board)]
    steps = [lower - upper for upper, lower in pairwise(numbers)]
    edges = [len(top) - 1] * bool(top) + [len(steps) - len(bottom)] * bool(bottom)
    return all(0 <= edge < len(steps) and steps[edge] > min(steps) for edge in edges)


def _fits_labels(board: list[Line], taken: list[Line], halves: Halves) -> bool:
    """A half that has a label is there already, unless the label stands right over these lines."""
    shown = [line for line in board if line.role not in (Role.BLANK, Role.PROSE)]
    # "a b c d ♣ ♦ ♥ ♠" only names the places.
    shown = [line for line in shown if line.label or any(word.text[1:] for word in line.words)]
    over = [shown[at - 1] for at, line in enumerate(shown) if at and line in taken]
    labelled = {line.role for line in shown if not (is_heading(line) and line in over)}
    held = {Role.CELLS: any(halves.cells), Role.FOUNDATIONS: bool(halves.homes)}
    return not any(held.get(role) for role in labelled)
