"""The solver: whether a position can be won, how, and how hard a deal is."""

from .advice import Advice, Known, Reason, advise, reason_for, way_back
from .puzzles import Puzzle, make_puzzle
from .rating import Difficulty, Rating, estimate, rate
from .search import (
    GLANCE,
    PAR,
    QUICK,
    THOROUGH,
    Answer,
    Verdict,
    judge,
    par,
    solve,
    solve_exact,
    solve_short,
)
