"""Puzzles, as core/puzzle.h makes them: positions that are won in so many moves, and no fewer."""

from typing import NamedTuple

from freecell.engine.moves import Move
from freecell.engine.packing import unpack
from freecell.engine.position import Position

from .search import winning_line
from .searcher import ask_json

LENGTHS = range(2, 7)
SEEDS = range(2**31)


class Puzzle(NamedTuple):
    position: Position
    line: tuple[Move, ...]  # one of the shortest wins
    deal: int  # the one that it is the end of


def make_puzzle(moves: int, seed: int) -> Puzzle:
    """The same on every machine, and in every release."""
    reply = ask_json(f"puzzle {moves} {seed}")
    position = unpack(reply["position"])
    return Puzzle(position, winning_line(position, reply["line"]), reply["deal"])
