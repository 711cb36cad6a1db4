"""Verdicts and winning lines."""

from dataclasses import dataclass
from enum import StrEnum

from freecell.engine.autoplay import auto_play
from freecell.engine.deals import deal
from freecell.engine.moves import Move, carry, check
from freecell.engine.notation import read_moves
from freecell.engine.packing import pack
from freecell.engine.position import MAX_CELLS, Position

from .searcher import Found, Searcher, ask_rows

# Budgets, in positions.
GLANCE = 3_000  # small enough for a move's own request
THOROUGH = 240_000  # fits in the 64 MB that the browser's solver may take
EXACT = 3_000_000  # for the exact search, which needs no memory

MAX_EXACT = 30  # moves

# Efforts: how many positions the search for a short line keeps at each depth.
QUICK = 100
PAR = 1_500

COMPLETE = Searcher()


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"  # proved by a complete search
    UNKNOWN = "unknown"  # the budget ran out


@dataclass(frozen=True, slots=True)
class Answer:
    verdict: Verdict
    line: tuple[Move, ...]  # wins with auto-play on; empty unless the verdict is WINNABLE
    states: int  # how many positions the search reached


def judge(position: Position, budget: int) -> Verdict:
    """The verdict alone, which spares writing and replaying the line."""
    return Verdict(COMPLETE.judge(position, budget))


def solve(position: Position, budget: int = THOROUGH) -> Answer:
    return _replayed(position, COMPLETE.solve(position, budget))


def solve_short(position: Position, effort: int = PAR) -> Answer:
    """Like `solve`, but slower and with a line near the shortest."""
    return _replayed(position, find_short(position, effort, THOROUGH))


def solve_exact(position: Position, moves: int = MAX_EXACT, budget: int = EXACT) -> Answer:
    """A shortest win. Here LOST proves only that no win has at most so many moves."""
    return _replayed(position, ask_rows(f"exact {moves} {budget} position {pack(position)}")[0])


def par(number: int, cells: int = MAX_CELLS) -> int | None:
    """The length of a deal's short line, or None if no win is found."""
    return len(solve_short(deal(number, cells)).line) or None


def find_short(position: Position, effort: int, budget: int) -> Found:
    """The shorter of the beam's line and the complete search's, which also gives the verdict."""
    return ask_rows(f"short {effort} {budget} position {pack(position)}")[0]


def winning_line(position: Position, text: str) -> tuple[Move, ...]:
    """A line from the core, with each move's count, once the engine agrees that it wins."""
    line = []
    for move in read_moves(text):
        checked = check(position, move)
        if not isinstance(checked, Move):
            raise RuntimeError(f"the engine refuses a move of the line {text}")
        line.append(checked)
        position = auto_play(carry(position, checked))
    if not position.won:
        raise RuntimeError(f"the line {text} does not win")
    return tuple(line)


def _replayed(position: Position, found: Found) -> Answer:
    verdict, text, states = found
    line = winning_line(position, text) if verdict == Verdict.WINNABLE else ()
    return Answer(Verdict(verdict), line, states)
