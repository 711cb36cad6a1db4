"""How hard a deal is, as core/rating.h grades it."""

from dataclasses import dataclass
from enum import IntEnum

from freecell.engine.deals import deal
from freecell.engine.moves import Move
from freecell.engine.packing import pack

from .search import winning_line
from .searcher import ask_json


class Difficulty(IntEnum):
    VERY_EASY = 1
    EASY = 2
    MEDIUM = 3
    HARD = 4
    VERY_HARD = 5


@dataclass(frozen=True, slots=True)
class Rating:
    par: int
    line: tuple[Move, ...]  # wins in par with four cells
    fewest_cells: int  # the fewest with which a win was found
    difficulty: Difficulty


def rate(number: int) -> Rating | None:
    """A deal's rating, or None unless it is proved winnable with four cells."""
    start = deal(number)
    reply = ask_json(f"rate position {pack(start)}")
    if "line" not in reply:
        return None
    line = winning_line(start, reply["line"])
    return Rating(len(line), line, reply["cells"], Difficulty(reply["difficulty"]))


def estimate(number: int) -> Difficulty:
    """A quick guess at `rate`'s grade, for choosing which deals to rate."""
    return Difficulty(ask_json(f"estimate position {pack(deal(number))}")["difficulty"])
