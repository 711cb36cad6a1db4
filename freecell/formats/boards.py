"""Boards as people and programs write them."""

from collections import Counter

from freecell.engine.cards import DECK, SUITS, Card, card_of
from freecell.engine.position import MAX_CELLS, Position

from .board_errors import (
    AmbiguousBoard,
    LooseCard,
    NoCards,
    NotACard,
    TooFewCells,
    WrongCards,
    WrongColumns,
)
from .board_layout import Lines, arrange
from .board_lines import Line, Role, classify
from .text import TooLong, plain_lines

__all__ = [
    "MAX_BOARD_CHARS",
    "AmbiguousBoard",
    "Lines",
    "LooseCard",
    "NoCards",
    "NotACard",
    "TooFewCells",
    "TooLong",
    "WrongCards",
    "WrongColumns",
    "read_board",
]

MAX_BOARD_CHARS = 10_000
_CELL_WIDTH = 4  # as fc-solve prints a cell, empty or not


def read_board(text: str, cells: int = MAX_CELLS, lines: Lines | None = None) -> Position:
    """Read a board, or raise an `Unreadable`. `lines` answers an `AmbiguousBoard`."""
    if not 0 <= cells <= MAX_CELLS:
        raise ValueError(f"a game has 0 to {MAX_CELLS} cells, not {cells}")
    # The last line end closes a line: it does not open a blank one.
    *closed, last = plain_lines(text, MAX_BOARD_CHARS)
    board = list(classify([*closed, last] if last else closed))
    _check_words(board)
    _check_labels([line for line in board if line.role is Role.CARDS])
    foundations = _foundations(board)
    _check_deck(board, foundations)
    held = _cells(board, cells)
    position, *others = (Position(columns, held, foundations) for columns in arrange(board, lines))
    if others:
        raise AmbiguousBoard(rows=position, columns=others[0])
    return position


def _check_words(board: list[Line]) -> None:
    """Titles and notes may stand above and below the cards, but not among them."""
    piles = [line.number for line in board if line.role is Role.CARDS]
    for line in board:
        among_cards = line.role is Role.PROSE and piles and piles[0] < line.number < piles[-1]
        if among_cards or line.role in (Role.CARDS, Role.CELLS, Role.FOUNDATIONS):
            for word in line.words:
                if word.is_stray and not (line.role is Role.FOUNDATIONS and word.foundation):
                    raise NotACard(line.number, word.text)


def _check_labels(piles: list[Line]) -> None:
    """A label that we don't know might mean the cells, unless every line has it."""
    unknown = [line for line in piles if line.label not in (None, "", "row", "column")]
    names = [(line.label or "").lower() for line in piles]
    if unknown and len({"a" if len(name) == 1 else name for name in names}) > 1:
        odd = min(unknown, key=lambda line: names.count((line.label or "").lower()))
        raise NotACard(odd.number, odd.label or "")


def _foundations(board: list[Line]) -> tuple[int, ...]:
    reached = [0] * len(SUITS)
    for line in board:
        if line.role is Role.FOUNDATIONS:
            for suit, rank in filter(None, (word.foundation for word in line.words)):
                reached[suit] = max(reached[suit], rank)
    return tuple(reached)


def _check_deck(board: list[Line], foundations: tuple[int, ...]) -> None:
    found = Counter(
        card_of(rank + 1, suit) for suit, top in enumerate(foundations) for rank in range(top)
    )
    for line in board:
        if line.role in (Role.CARDS, Role.CELLS):
            found.update(line.cards)
    if not found:
        raise NoCards
    missing = tuple(card for card in DECK if not found[card])
    repeated = {card: found[card] for card in DECK if found[card] > 1}
    if missing or repeated:
        raise WrongCards(missing, repeated)


def _cells(board: list[Line], cells: int) -> tuple[Card | None, ...]:
    places = [place for line in board if line.role is Role.CELLS for place in _places(line)]
    if any(places[cells:]):
        places = [card for card in places if card]
        if len(places) > cells:
            raise TooFewCells(len(places), cells)
    return (*places, *[None] * cells)[:cells]


def _places(line: Line) -> list[Card | None]:
    if all(word.card and word.end % _CELL_WIDTH == 0 for word in line.words):
        cards = {word.end // _CELL_WIDTH - 1: word.card for word in line.words}
        return [cards.get(place) for place in range(max(cards, default=-1) + 1)]
    return [word.card for word in line.words]
