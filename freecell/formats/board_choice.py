"""Which of a board's readings to take, and when to ask its writer instead."""

from itertools import pairwise

from freecell.engine.position import Position

from .board_doubts import (
    doubt,
    impossible_columns,
    is_reachable,
    may_have_lost_spaces,
    must_confirm,
)
from .board_errors import AmbiguousBoard, LostSpaces, TooFewCells, UnbrokenDeck, UncertainBoard
from .board_layout import is_unbroken_deck
from .board_readings import Reading


def choose(sound: list[Reading], cells: int) -> Position:
    """Raises an `UncertainBoard` that offers the likely readings, unless one is certain."""
    offered = _shortlist(sound)
    fitting = [each for each in offered if each.position.used_cells <= cells]
    if not fitting:  # in a game with fewer cells, the foundations start further left
        alike = (each for each in sound if each.position.columns == offered[0].position.columns)
        fitting = [each for each in alike if each.position.used_cells <= cells] or offered
    chosen = {_with_cells(each.position, cells): each for each in fitting}
    (position, reading), *others = chosen.items()
    if not others and not must_confirm(reading):
        return position
    if not others and may_have_lost_spaces(reading):
        raise LostSpaces([position])
    by_lines = {each.layout.lines: at for at, each in chosen.items() if not each.inferred}
    if len(by_lines) == len(chosen) == 2:
        question = UnbrokenDeck if is_unbroken_deck(reading.piles) else AmbiguousBoard
        raise question(by_lines["rows"], by_lines["columns"])
    raise UncertainBoard(list(chosen))


def _shortlist(sound: list[Reading]) -> list[Reading]:
    """The readings that the text favours, and any other that looks more like a real game."""
    least = min(map(doubt, sound))
    best = [each for each in sound if doubt(each) == least]
    real = [each for each in best if is_reachable(each)]
    if real and any(each.inferred for each in best):
        best = real
    elif real:  # someone who sets out a puzzle may well make one column too long
        best = [each for each in best if impossible_columns(each.position) <= 1]
    most = max((_built(each.position) for each in real), default=-1)
    rivals = [each for each in sound if doubt(each) == least + 1 and is_reachable(each)]
    # The last of eight lines may be the cells, if an empty column has left no trace.
    may_be_cells = not best[0].in_rows and all(
        each.inferred and not (each.parting.is_marked or each.position.used_cells) for each in best
    )
    return best + [
        each
        for each in rivals
        if _built(each.position) > most
        or (may_be_cells and not each.in_rows and each.position.used_cells)
    ]


def _built(position: Position) -> int:
    """How many cards lie on a card that they fit, as play leaves them."""
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return sum(card.fits_on(beneath) for beneath, card in pairs)


def _with_cells(position: Position, cells: int) -> Position:
    places = position.cells
    if any(places[cells:]):
        places = tuple(filter(None, places))
        if len(places) > cells:
            raise TooFewCells(len(places), cells)
    return position._replace(cells=(*places, *[None] * cells)[:cells])
