"""Moves and boards as we write them: `3a`, `35v2`, and the board format of fc-solve."""

import re
from collections.abc import Iterable

from .autoplay import auto_play
from .cards import RANKS, SUITS
from .errors import Unreadable, excerpt
from .moves import Move, carry, check
from .position import COLUMNS, Position
from .refusals import Refusal

_MOVE = re.compile(r"([1-8a-dh])([1-8a-dh])(?:v([1-9a-d]))?")


class NotAMove(Unreadable):
    def __init__(self, text: str, number: int | None = None) -> None:
        self.text, self.number = excerpt(text), number
        where = "" if number is None else f"move {number}: "
        super().__init__(f"{where}'{self.text}' is not a move; moves look like 3a, 1h or 35v2")


def read_move(text: str, number: int | None = None) -> Move:
    match = _MOVE.fullmatch(text.strip().lower())
    if not match:
        raise NotAMove(text, number)
    source, target, count = match.groups()
    return Move(source, target, int(count, 16) if count else None)


def read_moves(text: str) -> list[Move]:
    """Read moves parted by spaces, line ends, commas or semicolons."""
    words = re.findall(r"[^\s,;\ufeff]+", text)
    return [read_move(word, number) for number, word in enumerate(words, 1)]


def spell(move: Move) -> str:
    """The move just as it is, with its count if it has one."""
    return move.source + move.target + (f"v{move.count:x}" if move.count else "")


def write_move(position: Position, move: Move) -> str:
    """A legal move, with a count exactly where several counts are legal."""
    bare = Move(move.source, move.target)
    if move.target in COLUMNS and not position.pile(move.target):
        longest = check(position, bare)
        if isinstance(longest, Move) and longest.count != 1:
            return spell(move if move.count else longest)
    return spell(bare)


def write_line(position: Position, moves: Iterable[Move]) -> str:
    """Legal moves in a row, with auto-play on."""
    words = []
    for move in moves:
        checked = check(position, move)
        if isinstance(checked, Refusal):
            raise ValueError(f"{spell(move)} is not legal: {checked}")
        words.append(write_move(position, checked))
        position = auto_play(carry(position, checked))
    return " ".join(words)


def write_board(position: Position) -> str:
    reached = dict(zip(SUITS, position.foundations, strict=True))
    foundations = [f"{suit}-{('0' + RANKS)[reached[suit]]}" for suit in "HCDS"]
    lines = [
        ["Foundations:", *foundations],
        ["Freecells:", *(card.code if card else "-" for card in position.cells)],
        *([":", *(card.code for card in column)] for column in position.columns),
    ]
    return "".join(" ".join(line) + "\n" for line in lines)
