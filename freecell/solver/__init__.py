"""The solver: whether a position can be won, how, and how hard a deal is."""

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
    solve_short,
    way_back,
)
