"""Where a board may keep its cells and foundations, when no label that we know says so."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from freecell.engine.cards import DECK

from .board_grid import Grid, row_grids, sure_pitch, tight_grid
from .board_layout import Lines, by_labels, piles_of
from .board_lines import Line, Role
from .board_rows import WIDTH
from .board_sections import is_heading
from .board_top_row import Halves, bar_of, divide, shows_gaps

# How many lines they take above the cards in play, and how many below.
FORMS = {
    "a top row": (1, 0),
    "two lines on top": (2, 0),
    "a ninth line, or a row underneath": (0, 1),
    "a ninth and a tenth line": (0, 2),
    "foundations on top, and cells underneath": (1, 1),
}
_MOST_WORDS = 250  # cards and marks for empty places; the tallest board has fewer


class Parting(NamedTuple):
    """One way to part a board's cells and foundations from its cards in play."""

    board: list[Line]
    lines: Lines | None  # what the lines of the cards in play are, if that is settled
    top: tuple[Line, ...] = ()
    bottom: tuple[Line, ...] = ()
    halves: Halves = Halves()
    grid: Grid | None = None

    @property
    def taken(self) -> tuple[Line, ...]:
        return self.top + self.bottom

    @property
    def rest(self) -> list[Line]:
        """The board, with the lines that were taken left as headings."""
        taken = self.taken
        return [Line(x.number, Role.HEADING, []) if x in taken else x for x in self.board]

    @property
    def is_apart(self) -> bool:
        """Whether more lies between the lines taken and the rest than between lines of cards."""
        steps = [lower.number - upper.number for upper, lower in pairwise(piles_of(self.board))]
        top, bottom = len(self.top), len(self.bottom)
        edges = [top - 1] * bool(top) + [len(steps) - bottom] * bool(bottom)
        return all(0 <= edge < len(steps) and steps[edge] > min(steps) for edge in edges)

    @property
    def is_marked(self) -> bool:
        """Whether a space, a label or gaps show that the lines taken are not cards in play."""
        grid = self.grid
        return self.is_apart or all(x.label or (grid and shows_gaps(x, grid)) for x in self.taken)


def partings(board: list[Line], lines: Lines | None) -> Iterator[Parting]:
    """The board as it stands, and then in each of the forms."""
    yield Parting(board, lines)
    piles = piles_of(board)
    if len(piles) > len(DECK) or sum(len(line.words) for line in piles) > _MOST_WORDS:
        return
    for above, below in FORMS.values():
        top, bottom = piles[:above], piles[max(len(piles) - below, above) :]
        form = Parting(board, lines, tuple(top), tuple(bottom))
        if len(form.taken) == above + below and not _takes_a_pile(form):
            said = lines or by_labels(piles_of(form.rest))
            for way in ("rows", "columns"):
                if said in (None, way):
                    yield from _divided(form._replace(lines=way))


def _takes_a_pile(form: Parting) -> bool:
    """Whether a line taken has the label of a pile. A colon or a number on the ninth is none."""
    piles = piles_of(form.board)
    of_piles = {"row", "column", *(line.kind_of_label for line in piles_of(form.rest))} - {None, ""}
    return any(
        line.kind_of_label in of_piles or (line.label == "" and line in piles[:WIDTH])
        for line in form.taken
    )


def _divided(form: Parting) -> list[Parting]:
    found = [
        form._replace(halves=halves, grid=grid)
        for grid in _grids(form)
        for halves in _halves(form.taken, grid)
        if _fits_labels(form, halves)
    ]
    # Of grids that give the same cards, one on which the halves meet in the middle is right.
    on_grid = {each.halves.homes for each in found if each.halves.on_grid}
    return [each for each in found if each.halves.on_grid or each.halves.homes not in on_grid]


def _grids(form: Parting) -> list[Grid]:
    rest, top = form.rest, form.top
    if form.lines == "columns":
        grid = tight_grid([line.words for line in piles_of(rest) if line.cards])
        return [grid._replace(pitch=sure_pitch([line.words for line in form.taken]) or grid.pitch)]
    if len(top) != 1 or top[0].label or (top[0].delimited and bar_of(top[0]) is None):
        return row_grids(rest, [])[:1]
    bar = bar_of(top[0])
    return row_grids(rest, [word for word in top[0].words if bar is None or word.start < bar])


def _halves(taken: tuple[Line, ...], grid: Grid) -> Iterator[Halves]:
    """One line may hold both halves. Of two lines, each holds one."""
    if len(taken) == 1:
        yield from divide(taken[0], grid)
        return
    for one, other in (taken, taken[::-1]):
        for cells, homes in product(divide(one, grid), divide(other, grid)):
            if not cells.homes and not any(homes.cells):
                yield Halves(cells.cells, homes.homes)


def _fits_labels(form: Parting, halves: Halves) -> bool:
    """A half that has a label is there already, unless the label stands right over these lines."""
    shown = [line for line in form.board if line.role not in (Role.BLANK, Role.PROSE)]
    # "a b c d ♣ ♦ ♥ ♠" only names the places.
    shown = [line for line in shown if line.label or any(word.text[1:] for word in line.words)]
    over = [shown[at - 1] for at, line in enumerate(shown) if at and line in form.taken]
    labelled = {line.role for line in shown if not (is_heading(line) and line in over)}
    held = {Role.CELLS: any(halves.cells), Role.FOUNDATIONS: bool(halves.homes)}
    return not any(held.get(role) for role in labelled)
