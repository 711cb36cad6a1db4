"""Which deal a day gets. It depends on the date alone, so every install agrees."""

from collections.abc import Container, Iterable, Iterator
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from freecell import solver
from freecell.engine.deals import LAST_DEAL
from freecell.solver import Difficulty, Rating

from .days import FIRST_DAY

WEEK = (  # from Monday
    Difficulty.VERY_EASY,
    Difficulty.EASY,
    Difficulty.EASY,
    Difficulty.MEDIUM,
    Difficulty.MEDIUM,
    Difficulty.HARD,
    Difficulty.VERY_HARD,
)
CANDIDATES = 250  # a day, so the million deals last 4,000 days before any is offered again
_SIDE = 1_000  # the square root of the number of deals
_ROUNDS = [
    [
        int.from_bytes(sha256(f"freecell daily {round_} {half}".encode()).digest()[:4])
        for half in range(_SIDE)
    ]
    for round_ in range(4)
]


class Choice(NamedTuple):
    deal: int
    rating: Rating


def candidates(day: date) -> list[int]:
    """The day's own stretch of one fixed shuffle of all the deals."""
    first = (day - FIRST_DAY).days * CANDIDATES % LAST_DEAL
    return [_shuffled(place) + 1 for place in range(first, first + CANDIDATES)]


def choose(day: date, taken: Container[int] = ()) -> Choice:
    """The first candidate that is as hard as the weekday asks."""
    free = [deal for deal in candidates(day) if deal not in taken]
    wanted = WEEK[day.weekday()]
    if choice := next(graded(free, wanted), None):
        return choice
    nearest = sorted(free, key=lambda deal: abs(estimate(deal) - wanted))
    return next(Choice(deal, rating) for deal in nearest if (rating := rate(deal)))


def graded(deals: Iterable[int], wanted: Difficulty) -> Iterator[Choice]:
    """Those of the deals that both a quick guess and a full rating give the wanted grade."""
    for deal in islice(deals, 4 * CANDIDATES):
        if estimate(deal) is wanted and (rating := rate(deal)) and rating.difficulty is wanted:
            yield Choice(deal, rating)


# Remembered, so that a deal can be rated before a transaction opens and used inside it.
@lru_cache(maxsize=512)
def rate(deal: int) -> Rating | None:
    return solver.rate(deal)


@lru_cache(maxsize=2_048)
def estimate(deal: int) -> Difficulty:
    return solver.estimate(deal)


def _shuffled(place: int) -> int:
    """A Feistel network: one-to-one, and with no pattern by which to guess the next day."""
    left, right = divmod(place, _SIDE)
    for scrambled in _ROUNDS:
        left, right = right, (left + scrambled[right]) % _SIDE
    return left * _SIDE + right
