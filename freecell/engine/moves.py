"""Which moves are legal, and what they do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from . import refusals
from .cards import KING
from .position import CELLS, COLUMNS, HOME, Pile, Position
from .refusals import Refusal


@dataclass(frozen=True, slots=True)
class Move:
    source: str
    target: str
    count: int | None = None  # None: the run that fits, or the longest


def run_length(pile: Pile) -> int:
    """How many cards at the pile's free end descend in alternating colours."""
    for length, (card, beneath) in enumerate(pairwise(reversed(pile)), 1):
        if not card.fits_on(beneath):
            return length
    return len(pile)


def room(position: Position, target: str) -> int:
    """The longest run that could reach the target column one card at a time."""
    return _room_with(position, position.columns.count(()) - (not position.pile(target)))


def longest_run(position: Position) -> int:
    """How many cards could move together onto another card."""
    return min(_room_with(position, position.columns.count(())), KING)


def _room_with(position: Position, spare_columns: int) -> int:
    return (1 + position.free_cells) << spare_columns


def check(position: Position, move: Move) -> Move | Refusal:
    """The move with its count filled in, or why it is not legal."""
    source, target, count = move.source, move.target, move.count
    if source == HOME:
        return refusals.StaysHome()
    for name in (source, target):
        if name in CELLS and name not in position.cell_names:
            return refusals.NoSuchCell(name)
    if source == target:
        return refusals.SamePile()
    cards = position.pile(source)
    if not cards:
        return refusals.NothingThere()
    if count is not None and not 1 <= count <= run_length(cards):
        return refusals.NotARun()
    check_target = _check_onto_column if target in COLUMNS else _check_one_card
    return check_target(position, move, cards)


def _check_one_card(position: Position, move: Move, cards: Pile) -> Move | Refusal:
    source, target = move.source, move.target
    if move.count not in (None, 1):
        return refusals.OneCardOnly()
    if target == HOME and not position.is_next_home(cards[-1]):
        return refusals.NotNextHome(cards[-1])
    if target != HOME and position.pile(target):
        return refusals.CellTaken()
    return Move(source, target, 1)


def _check_onto_column(position: Position, move: Move, cards: Pile) -> Move | Refusal:
    source, target, count = move.source, move.target, move.count
    column, run, limit = position.pile(target), run_length(cards), room(position, target)
    if count is None and column:
        fitting = column[-1].rank - cards[-1].rank
        count = fitting if 1 <= fitting <= run else 1
    elif count is None:
        count = min(run, limit)
    if column and not cards[-count].fits_on(column[-1]):
        return refusals.DoesNotFit(cards[-count], column[-1])
    if count > limit:
        return refusals.RunTooLong(wanted=count, room=limit)
    return Move(source, target, count)


def carried(position: Position, move: Move) -> Pile:
    """The cards that a checked move carries."""
    return position.pile(move.source)[-(move.count or 1) :]


def carry(position: Position, move: Move) -> Position:
    """Shift the cards of a move without asking the rules."""
    cards = carried(position, move)
    lifted = position.with_pile(move.source, position.pile(move.source)[: -len(cards)])
    if move.target == HOME:
        return lifted.with_foundation(cards[0].suit, cards[0].rank)
    return lifted.with_pile(move.target, position.pile(move.target) + cards)


def legal_moves(position: Position) -> Iterator[Move]:
    """Every legal move, with each count that an empty column takes."""
    piles = position.cell_names + COLUMNS
    for target in (HOME, *piles):
        for source in piles:
            move = check(position, Move(source, target))
            if isinstance(move, Move):
                yield move
                if target in COLUMNS and not position.pile(target):
                    yield from (Move(source, target, n) for n in range(1, move.count or 1))


def is_stuck(position: Position) -> bool:
    """Whether cards are left and no move is."""
    if position.won or position.free_cells or () in position.columns:
        return False
    return next(legal_moves(position), None) is None
