"""Every position that a board's lines could stand for, and why the other readings fail."""

from collections.abc import Iterator
from typing import NamedTuple

from freecell.engine.cards import SUITS, Card
from freecell.engine.errors import Unreadable
from freecell.engine.position import MAX_CELLS, Position

from .board_checks import check_deck, check_labels, check_words
from .board_errors import LooseCard, NotACard, TooFewCells, WrongColumns
from .board_forms import Parting, partings
from .board_grid import tight_grid
from .board_layout import Layout, Lines, by_columns, by_rows, layouts, looks_like_rows, piles_of
from .board_lines import Line, Role

_FC_SOLVE_PITCH = 4  # the width of a cell, empty or not


class Reading(NamedTuple):
    position: Position
    parting: Parting
    layout: Layout

    @property
    def inferred(self) -> bool:
        """Whether it takes lines with no label that we know for cells or foundations."""
        return bool(self.parting.taken)

    @property
    def in_rows(self) -> bool:
        return self.layout.lines == "rows"

    @property
    def piles(self) -> list[Line]:
        return piles_of(self.parting.rest)


def readings(board: list[Line], lines: Lines | None) -> Iterator[Reading | Unreadable]:
    """The board as it stands comes first."""
    try:
        check_words(board)
    except NotACard as error:
        yield error
        return
    for parting in partings(board, lines):
        try:
            yield from _read(parting)
        except Unreadable as error:
            yield error


def _read(parting: Parting) -> Iterator[Reading]:
    board, halves = parting.rest, parting.halves
    piles, foundations = piles_of(board), _foundations(board, halves.homes)
    check_labels(piles)
    try:
        found = _layouts(parting)
    except (LooseCard, WrongColumns):
        # Only a likely form may blame the text for not fitting it.
        is_likely = (parting.lines == "rows") == looks_like_rows(piles) and not halves.off_centre
        if is_likely or not parting.taken:
            check_deck(board, halves.cells, foundations)
            raise
        return
    for layout in found:
        check_deck(board, halves.cells, foundations)
        if len(halves.cells) > MAX_CELLS:
            raise TooFewCells(len(halves.cells), MAX_CELLS)
        position = Position(layout.columns, _cells(board, halves.cells), foundations)
        yield Reading(position, parting, layout)


def _layouts(parting: Parting) -> list[Layout]:
    board = parting.rest
    filled = [bool(line.cards) for line in piles_of(board)]
    if not (parting.taken and any(filled)):
        return layouts(board, parting.lines)
    if parting.lines == "columns":
        return by_columns(board)
    return [by_rows(board, parting.grid)] if all(filled) else []


def _foundations(board: list[Line], homes: tuple[Card, ...]) -> tuple[int, ...]:
    tops = [(card.suit, card.rank) for card in homes]
    for line in board:
        if line.role is Role.FOUNDATIONS:
            tops += filter(None, (word.foundation for word in line.words))
    return tuple(
        max((rank for suit, rank in tops if suit == each), default=0) for each in range(len(SUITS))
    )


def _cells(board: list[Line], more: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
    lines = [line for line in board if line.role is Role.CELLS]
    if len(lines) > 1 and all(len(line.words) <= 1 for line in lines):  # a cell to a line
        return tuple(line.words[0].card if line.words else None for line in lines) + more
    return tuple(place for line in lines for place in _places(line, board)) + more


def _places(line: Line, board: list[Line]) -> list[Card | None]:
    """Spaces stand for empty cells in a top row, and after a label as fc-solve prints them."""
    words, places = line.words, list(range(len(line.words)))
    if line.label is None and len(line.cards) == len(words):
        beside = (each for each in board if each.number == line.number)
        homes = next(each.words for each in beside if each.role is Role.FOUNDATIONS)
        pitch = tight_grid([each.words for each in piles_of(board)]).pitch
        pitch = _FC_SOLVE_PITCH if "-" in homes[0].text else pitch
        if words[0].start < homes[0].start:
            places = [word.start // pitch for word in words]
    elif all(word.card and word.end % _FC_SOLVE_PITCH == 0 for word in words):
        places = [word.end // _FC_SOLVE_PITCH - 1 for word in words]
    cards = dict(zip(places, (word.card for word in words), strict=True))
    if len(cards) < len(words):
        return [word.card for word in words]
    return [cards.get(place) for place in range(max(cards, default=-1) + 1)]
