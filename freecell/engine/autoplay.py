"""Cards that go home by themselves, because nothing left in play could need them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .cards import Card
from .moves import Move, carried, carry, check
from .position import CELLS, COLUMNS, HOME, Position
from .refusals import Refusal


class Step(NamedTuple):
    before: Position
    move: Move
    after: Position

    @property
    def card(self) -> Card:
        return carried(self.before, self.move)[0]

    @property
    def onto(self) -> Card | None:
        """The card that it is put on."""
        column = self.before.pile(self.move.target) if self.move.target in COLUMNS else ()
        return column[-1] if column else None


def is_safe(position: Position, card: Card) -> bool:
    if not position.is_next_home(card):
        return False
    clubs, diamonds, hearts, spades = position.foundations
    other_colour = min(clubs, spades) if card.red else min(diamonds, hearts)
    return card.rank <= max(2, other_colour + 1)


def safe_move(position: Position) -> Move | None:
    """The next move that auto-play would make: cells first, then columns, from the left."""
    for name, card in zip(CELLS, position.cells, strict=False):
        if card and is_safe(position, card):
            return Move(name, HOME, 1)
    for name, column in zip(COLUMNS, position.columns, strict=True):
        if column and is_safe(position, column[-1]):
            return Move(name, HOME, 1)
    return None


def auto_play(position: Position) -> Position:
    """The position once every safe card is home."""
    while move := safe_move(position):
        position = carry(position, move)
    return position


def play(position: Position, move: Move, *, auto: bool = True) -> Position | Refusal:
    """The position after a move and its auto-play, or why the move is not legal."""
    checked = check(position, move)
    if isinstance(checked, Refusal):
        return checked
    after = carry(position, checked)
    return auto_play(after) if auto else after


def play_line(position: Position, line: Iterable[Move]) -> Iterator[Step]:
    """Each move with its count and its auto-play, for as long as the moves are legal."""
    for move in line:
        checked = check(position, move)
        if isinstance(checked, Refusal):
            return
        step = Step(position, checked, auto_play(carry(position, checked)))
        yield step
        position = step.after
