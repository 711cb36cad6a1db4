"""Verdicts and winning lines."""

from dataclasses import dataclass
from enum import StrEnum

from freecell.engine.autoplay import play_line
from freecell.engine.deals import deal
from freecell.engine.history import History
from freecell.engine.moves import Move
from freecell.engine.notation import read_moves
from freecell.engine.position import MAX_CELLS, Position

from .searcher import Found, Searcher, search_beam

# Budgets, in positions.
GLANCE = 3_000  # small enough for a move's own request
THOROUGH = 240_000  # fits in the 64 MB that the browser's solver may take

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


def par(number: int, cells: int = MAX_CELLS) -> int | None:
    """The length of a deal's short line, or None if no win is found."""
    return len(solve_short(deal(number, cells)).line) or None


def way_back(
    history: History,
    *,
    winnable_to: int = -1,
    lost_from: int | None = None,
    budget: int = THOROUGH,
    most_undecided: int = 2,
) -> int | None:
    """How many moves before a lost position the last winnable one lies.

    0 means that even the start is lost, and None that a budget ran out. `winnable_to` and
    `lost_from` are depths whose verdicts the caller already has.
    """
    winnable, lost = winnable_to, history.depth if lost_from is None else lost_from
    undecided: set[int] = set()
    while lost - winnable > 1:
        # A position that is too hard need not matter: its neighbours may settle the question.
        depths = [depth for depth in range(winnable + 1, lost) if depth not in undecided]
        if not depths or len(undecided) > most_undecided:
            return None
        depth = depths[len(depths) // 2]
        match judge(history.at(depth).position, budget):
            case Verdict.WINNABLE:
                winnable = depth
            case Verdict.LOST:
                lost = depth
            case Verdict.UNKNOWN:
                undecided.add(depth)
    return history.depth - winnable if winnable >= 0 else 0


def find_short(position: Position, effort: int, budget: int) -> Found:
    """The shorter of the beam's line and the complete search's, which also gives the verdict.

    static/js/solver/core.js makes the same choice.
    """
    verdict, line, states = COMPLETE.solve(position, budget)
    if verdict == Verdict.LOST:
        return verdict, line, states
    beam_verdict, beam_line, beam_states = search_beam(position, effort)
    if beam_verdict == Verdict.WINNABLE and (not line or beam_line.count(" ") <= line.count(" ")):
        verdict, line = beam_verdict, beam_line
    return verdict, line, states + beam_states


def _replayed(position: Position, found: Found) -> Answer:
    """The answer, once the engine agrees that its line wins."""
    verdict, text, states = found
    line = read_moves(text)
    steps = list(play_line(position, line))
    if len(steps) < len(line):
        raise RuntimeError(f"the engine refuses a move of the line {text}")
    if verdict == Verdict.WINNABLE and not (steps[-1].after if steps else position).won:
        raise RuntimeError(f"the line {text} does not win")
    return Answer(Verdict(verdict), tuple(step.move for step in steps), states)
