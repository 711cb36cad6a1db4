"""Solving for the command line: a larger budget, and lines as text.

The core replays each line against a plain statement of the rules as it writes it. That
stands in for the engine's replay, which takes far longer than the search.
"""

from contextlib import suppress

from freecell.engine.deals import LAST_SEED, deal
from freecell.engine.history import History
from freecell.engine.position import Position

from .advice import way_back
from .search import COMPLETE, PAR, THOROUGH, Verdict, find_short
from .searcher import Found

EXHAUSTIVE = 5_000_000  # positions, in up to 1.3 GB


def find(position: Position, *, short: bool = False) -> Found:
    found = find_short(position, PAR, THOROUGH) if short else COMPLETE.solve(position, THOROUGH)
    return _persist(position, found) if found[0] == Verdict.UNKNOWN else found


def find_deals(numbers: range, cells: int, *, short: bool = False) -> list[Found]:
    if short or numbers.stop - 1 > LAST_SEED:  # the core has only the shuffle of Windows
        return [find(deal(number, cells), short=short) for number in numbers]
    answers = zip(numbers, COMPLETE.solve_deals(numbers, cells, THOROUGH), strict=True)
    return [
        _persist(deal(number, cells), found) if found[0] == Verdict.UNKNOWN else found
        for number, found in answers
    ]


def find_way_back(history: History) -> int | None:
    with suppress(MemoryError):
        back = way_back(history)
        return way_back(history, budget=EXHAUSTIVE) if back is None else back
    return None


def _persist(position: Position, undecided: Found) -> Found:
    """Search again with the large budget. A machine without the memory keeps "unknown"."""
    with suppress(MemoryError):
        verdict, line, states = COMPLETE.solve(position, EXHAUSTIVE)
        return verdict, line, undecided[2] + states
    return undecided
