"""The line of play that leads to a position, with undo and redo.

A *step* is a move and its auto-play, written so that it can be run backwards: three characters
for each shift of cards. They are source, target, and then the count in hex or, going home, the
suit. So `3a15hC` takes a card from column 3 to cell a, and then a club from column 5 home.
Each stack of steps is a single string, so a long game loads and saves as fast as a short one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from .autoplay import safe_move
from .cards import SUITS
from .moves import Move, carried, carry, check
from .position import HOME, Position
from .refusals import NothingToRedo, NothingToUndo, Refusal


class History(NamedTuple):
    position: Position
    depth: int = 0  # how many steps are done
    done: str = ""  # a space before each step; the latest is last
    undone: str = ""  # likewise; the next to redo is last

    def play(self, move: Move, *, auto: bool = True) -> "History | Refusal":
        checked = check(self.position, move)
        if isinstance(checked, Refusal):
            return checked
        position, step = carry(self.position, checked), _write(self.position, checked)
        while auto and (safe := safe_move(position)):
            position, step = carry(position, safe), step + _write(position, safe)
        return History(position, self.depth + 1, f"{self.done} {step}")

    def play_all(self, moves: Iterable[Move]) -> "History | None":
        """None, if any of them is not legal."""
        history = self
        for move in moves:
            if isinstance(after := history.play(move), Refusal):
                return None
            history = after
        return history

    def undo(self, steps: int = 1) -> "History | Refusal":
        return self.at(self.depth - steps) if 1 <= steps <= self.depth else NothingToUndo()

    def at(self, depth: int) -> "History":
        """This history taken back to an earlier depth."""
        done, *later = self.done.rsplit(" ", self.depth - depth)
        position, undone = self.position, [self.undone]
        for step in reversed(later):
            for shift in reversed(_shifts(step)):
                position = _take_back(position, shift)
            undone.append(step)
        return History(position, depth, done, " ".join(undone))

    def redo(self) -> "History | Refusal":
        if not self.undone:
            return NothingToRedo()
        undone, _, step = self.undone.rpartition(" ")
        position = self.position
        for shift in _shifts(step):
            position = carry(position, _read(shift))
        return History(position, self.depth + 1, f"{self.done} {step}", undone)

    @property
    def moves(self) -> list[Move]:
        """The player's own moves on the way here."""
        return [_read(step[:3]) for step in self.done.split()]


def _write(position: Position, move: Move) -> str:
    cards = carried(position, move)
    detail = SUITS[cards[0].suit] if move.target == HOME else f"{len(cards):x}"
    return move.source + move.target + detail


def _read(shift: str) -> Move:
    return Move(shift[0], shift[1], 1 if shift[1] == HOME else int(shift[2], 16))


def _shifts(step: str) -> list[str]:
    return [step[start : start + 3] for start in range(0, len(step), 3)]


def _take_back(position: Position, shift: str) -> Position:
    move = _read(shift)
    if move.target != HOME:
        return carry(position, Move(move.target, move.source, move.count))
    suit = SUITS.index(shift[2])
    card = position.foundation(suit)[-1]
    lowered = position.with_foundation(suit, card.rank - 1)
    return lowered.with_pile(move.source, (*position.pile(move.source), card))
