"""A random deal that the solver has proved winnable in the way that a player asked for."""

import random
from itertools import islice

from freecell import solver
from freecell.engine.deals import deal, random_deal
from freecell.engine.position import MAX_CELLS
from freecell.solver import Difficulty, Verdict

# Each test is dearer than the one before it, so fewer deals may reach it.
MAX_DRAWN = 12_000
MAX_ESTIMATED = 200
MAX_RATED = 12


def find_deal(
    cells: int, difficulty: Difficulty | None, chooser: random.Random | None = None
) -> int | None:
    """A deal's number, or None if the bounds are reached first. Call it with a `solver_permit`."""
    drawn = (random_deal(chooser) for _ in range(MAX_DRAWN))
    winnable = (number for number in drawn if _is_winnable(number, cells))
    if difficulty is None:
        return next(winnable, None)
    likely = (n for n in islice(winnable, MAX_ESTIMATED) if solver.estimate(n) is difficulty)
    for number in islice(likely, MAX_RATED):
        if (rating := solver.rate(number)) and rating.difficulty is difficulty:
            return number
    return None


def _is_winnable(number: int, cells: int) -> bool:
    if cells == MAX_CELLS:  # `random_deal` gives no other kind
        return True
    return solver.judge(deal(number, cells), solver.GLANCE) is Verdict.WINNABLE
