"""Every position that a board's lines could stand for, and why the other readings fail."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from freecell.engine.cards import DECK, SUITS, Card, card_of
from freecell.engine.errors import Unreadable
from freecell.engine.moves import run_length
from freecell.engine.position import MAX_CELLS, Position

from .board_errors import LooseCard, NoCards, NotACard, TooFewCells, WrongCards, WrongColumns
from .board_grid import tight_grid
from .board_layout import (
    DEALT_COLUMNS,
    Layout,
    Lines,
    by_columns,
    by_labels,
    by_rows,
    layouts,
    looks_like_rows,
    piles_of,
)
from .board_lines import Line, Role
from .board_rows import WIDTH
from .board_top_row import Halves
from .board_unlabelled import Parting, partings

_FAR_FETCHED = 2  # the doubt of, say, columns with gaps in them
_FC_SOLVE_PITCH = 4  # the width of a cell, empty or not


class Reading(NamedTuple):
    position: Position
    lines: Lines
    doubt: int  # more for a reading that the text makes less likely
    inferred: bool  # whether it takes unlabelled lines for cells or foundations
    suspect: bool  # whether it must be confirmed even if there is no other
    marked: bool = False  # whether gaps or a space set the unlabelled lines apart


def impossible_columns(position: Position) -> int:
    """How many columns are more than their dealt cards and then a run, which no game can reach."""
    heights = zip(position.columns, DEALT_COLUMNS, strict=True)
    return sum(len(column) - run_length(column) >= dealt for column, dealt in heights)


def is_reachable(position: Position) -> bool:
    return not impossible_columns(position)


def readings(board: list[Line], lines: Lines | None) -> Iterator[Reading | Unreadable]:
    """The board as it stands comes first."""
    try:
        _check_words(board)
        _check_labels(piles_of(board))
    except NotACard as error:
        yield error
        return
    try:
        yield from _as_it_stands(board, lines)
    except Unreadable as error:
        yield error
    for parting in partings(board, lines):
        try:
            yield from _parted(parting)
        except Unreadable as error:
            yield error


def _as_it_stands(board: list[Line], lines: Lines | None) -> Iterator[Reading]:
    cells, foundations, piles = _cells(board), _foundations(board), piles_of(board)
    _check_deck(board, Halves(), foundations)
    for layout in layouts(board, lines):
        position = Position(layout.columns, cells, foundations)
        odd = not (lines or is_reachable(position) or by_labels(piles))
        if layout.lines == "rows":
            suspect = odd and _may_have_lost_spaces(piles, layout)
        else:
            suspect = odd and (layout.spaced or _taper_like_rows(piles))
        gappy = layout.lines == "columns" and layout.spaced
        yield Reading(position, layout.lines, layout.doubt + _FAR_FETCHED * gappy, False, suspect)


def _parted(parting: Parting) -> Iterator[Reading]:
    board, halves = parting.rest, parting.halves
    foundations = _foundations(board, halves.homes)
    for layout in _layouts(parting):
        _check_deck(board, halves, foundations)
        if len(halves.cells) > MAX_CELLS:
            raise TooFewCells(len(halves.cells), MAX_CELLS)
        position = Position(layout.columns, _cells(board, halves.cells), foundations)
        doubt, is_real = halves.doubt + _doubt(parting, layout), is_reachable(position)
        lost_spaces = not parting.spaced and _may_have_lost_spaces(piles_of(board), layout)
        suspect = doubt >= _FAR_FETCHED or lost_spaces
        suspect |= halves.doubt > 0 and not halves.homes  # it may be a row that has slipped
        if is_real or doubt < _FAR_FETCHED:
            yield Reading(position, layout.lines, doubt, True, suspect, parting.marked)


def _doubt(parting: Parting, layout: Layout) -> int:
    """How much in the cards in play speaks against taking the other lines from them."""
    piles = piles_of(parting.rest)
    if layout.lines == "rows":
        doubt, is_plain = int(not (layout.whole or layout.spaced)), layout.spaced
    else:
        doubt = (not layout.whole) + _FAR_FETCHED * layout.spaced
        is_plain = bool(piles) and piles[-1].number - piles[0].number == WIDTH - 1
    # Someone who labels one half would label the other, unless it is plain to see.
    labelled = any(line.label for line in parting.rest if line.role is not Role.CARDS)
    return doubt + (labelled and not (parting.marked or is_plain))


def _layouts(parting: Parting) -> list[Layout]:
    board, piles = parting.rest, piles_of(parting.rest)
    if not any(line.cards for line in piles):
        return layouts(board, None)
    try:
        if parting.lines == "columns":
            return by_columns(board)
        return [by_rows(board, parting.grid)] if all(line.cards for line in piles) else []
    except (LooseCard, WrongColumns):
        if (parting.lines == "rows") == looks_like_rows(piles) and parting.halves.doubt == 0:
            _check_deck(board, parting.halves, _foundations(board, parting.halves.homes))
            raise
        return []


def _taper_like_rows(piles: list[Line]) -> bool:
    """Whether, under a first line, several have eight cards and the rest have ever fewer."""
    lengths = [len(line.cards) for line in piles[1:]]
    return lengths[:3] == [WIDTH] * 3 and lengths == sorted(lengths, reverse=True)


def _may_have_lost_spaces(piles: list[Line], layout: Layout) -> bool:
    """Whether these could be rows whose gaps a web page has closed, moving cards to the left."""
    heights = [len(column) for column in layout.columns]
    shows_gaps = any(
        line.delimited or "  " in line.text or len(line.words) > len(line.cards) for line in piles
    )
    ragged = any(left > right > 0 for left, right in pairwise(heights))
    flush = layout.lines == "rows" and not (shows_gaps or layout.spaced)
    return flush and ragged and heights != DEALT_COLUMNS


def _check_words(board: list[Line]) -> None:
    """Titles and notes may stand above and below the cards, but not among them."""
    piles = [line.number for line in piles_of(board) if line.cards or line.label is not None]
    homes = [line for line in board if line.role is Role.FOUNDATIONS and _holds_cards(line)]
    if len(homes) > 1 and (extra := next((line for line in homes if not line.label), None)):
        raise NotACard(extra.number, extra.words[0].text)
    for line in board:
        among_cards = line.role is Role.PROSE and piles and piles[0] < line.number < piles[-1]
        if among_cards or line.role in (Role.CARDS, Role.CELLS, Role.FOUNDATIONS):
            for word in line.words:
                if word.is_stray and not (line.role is Role.FOUNDATIONS and word.foundation):
                    raise NotACard(line.number, word.text)


def _holds_cards(line: Line) -> bool:
    return any(home[1] for word in line.words if (home := word.foundation))


def _check_labels(piles: list[Line]) -> None:
    """A label that we don't know might mean the cells, unless every labelled line has it."""
    unknown = [line for line in piles if line.label not in (None, "", "row", "column")]
    names = [line.label.lower() for line in piles if line.label is not None]
    if len(names) < len(piles) - 2 or len(unknown) == 1 < len(piles):
        names.append("")
    if unknown and len({"a" if len(name) == 1 else name for name in names}) > 1:
        odd = min(unknown, key=lambda line: names.count((line.label or "").lower()))
        raise NotACard(odd.number, odd.label or "")


def _foundations(board: list[Line], homes: tuple[Card, ...] = ()) -> tuple[int, ...]:
    tops = [(card.suit, card.rank) for card in homes]
    for line in board:
        if line.role is Role.FOUNDATIONS:
            tops += filter(None, (word.foundation for word in line.words))
    return tuple(
        max((rank for suit, rank in tops if suit == each), default=0) for each in range(len(SUITS))
    )


def _check_deck(board: list[Line], halves: Halves, foundations: tuple[int, ...]) -> None:
    found = Counter(
        card_of(rank + 1, suit) for suit, top in enumerate(foundations) for rank in range(top)
    )
    found.update(filter(None, halves.cells))
    for line in board:
        if line.role in (Role.CARDS, Role.CELLS):
            found.update(line.cards)
    if not found:
        raise NoCards
    missing = tuple(card for card in DECK if not found[card])
    repeated = {card: found[card] for card in DECK if found[card] > 1}
    if missing or repeated:
        shows_home = any(foundations) or any(line.role is Role.FOUNDATIONS for line in board)
        raise WrongCards(missing, repeated, shows_home=shows_home)


def _cells(board: list[Line], more: tuple[Card | None, ...] = ()) -> tuple[Card | None, ...]:
    lines = [line for line in board if line.role is Role.CELLS]
    if len(lines) > 1 and all(len(line.words) <= 1 for line in lines):  # a cell to a line
        return tuple(line.words[0].card if line.words else None for line in lines) + more
    return tuple(place for line in lines for place in _places(line, board)) + more


def _places(line: Line, board: list[Line]) -> list[Card | None]:
    """Spaces stand for empty cells in a top row, and after a label as fc-solve prints them."""
    words, places = line.words, list(range(len(line.words)))
    if line.label is None and len(line.cards) == len(words):
        homes = next(
            each.words
            for each in board
            if each.number == line.number and each.role is Role.FOUNDATIONS
        )
        pitch = tight_grid([each.words for each in piles_of(board)]).pitch
        pitch = _FC_SOLVE_PITCH if "-" in homes[0].text else pitch
        places = (
            [word.start // pitch for word in words] if words[0].start < homes[0].start else places
        )
    elif all(word.card and word.end % _FC_SOLVE_PITCH == 0 for word in words):
        places = [word.end // _FC_SOLVE_PITCH - 1 for word in words]
    cards = dict(zip(places, (word.card for word in words), strict=True))
    if len(cards) < len(words):
        return [word.card for word in words]
    return [cards.get(place) for place in range(max(cards, default=-1) + 1)]
