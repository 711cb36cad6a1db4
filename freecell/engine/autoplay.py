"""Cards that go home by themselves, because nothing left in play could need them."""

from .cards import Card
from .moves import Move, carry, check
from .position import CELLS, COLUMNS, HOME, Position
from .refusals import Refusal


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
