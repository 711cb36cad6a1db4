"""A player's results at puzzles, and the level that follows from them.

The browser's solver judges each move and reports the result. static/js/train/level.js has the same
rules for the level, so that it moves with no connection.
"""

import random
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from freecell import solver
from freecell.solver.puzzles import LENGTHS
from game.models import PuzzleResult
from game.portions import portions
from game.prepared import prepared

LEVELS_EACH = 3  # for each length of puzzle
TOP_LEVEL = LEVELS_EACH * len(LENGTHS)
DAILY_MOVES = 4
_RANDOM_SEEDS = 10_000_000  # a day's seed has eight digits, so it is never drawn
_AT_ONCE = 500

make = lru_cache(256)(solver.make_puzzle)


class Progress(NamedTuple):
    level: int = 1
    tried: int = 0
    solved: int = 0


def moves_at(level: int) -> int:
    return LENGTHS[(level - 1) // LEVELS_EACH]


def level_after(level: int, moves: int, first_try: bool) -> int:
    """A shorter puzzle than the level's can't raise it, and a longer one can't lower it."""
    if first_try:
        return min(level + (moves >= moves_at(level)), TOP_LEVEL)
    return max(level - (moves <= moves_at(level)), 1)


def random_seed() -> int:
    return random.randrange(_RANDOM_SEEDS)


def seed_of(day: date) -> int:
    return int(f"{day:%Y%m%d}")


def progress(profile_id: int | None) -> Progress:
    level, rows = 1, _in_order(profile_id) if profile_id else []
    for moves, first_try, _ in rows:
        level = level_after(level, moves, first_try)
    return Progress(level, len(rows), sum(solved for _, _, solved in rows))


def result(profile_id: int | None, moves: int, seed: int) -> PuzzleResult | None:
    return next(iter(_result(profile_id, moves, seed)), None) if profile_id else None


def take(profile_id: int, results: Iterable[PuzzleResult]) -> None:
    """Keep results from a browser, a file or another profile. Call it with the profile locked."""
    for some in portions(results, _AT_ONCE):
        stored = PuzzleResult.objects.filter(profile=profile_id, seed__in=[r.seed for r in some])
        PuzzleResult.objects.bulk_create(
            _combined(profile_id, [*stored, *some]),
            update_conflicts=True,
            unique_fields=["profile", "seed", "moves"],
            update_fields=["at", "first_try", "solved"],
        )


def _combined(profile_id: int, results: Sequence[PuzzleResult]) -> Iterable[PuzzleResult]:
    """One for each puzzle. The earliest is its first try."""
    found = dict[tuple[int, int], PuzzleResult]()
    for each in sorted(results, key=lambda each: (each.at, each.first_try)):
        first = found.setdefault((each.moves, each.seed), each)
        first.pk, first.profile_id, first.solved = None, profile_id, first.solved or each.solved
    return found.values()


@prepared
def _in_order(profile_id: int) -> QuerySet[PuzzleResult, tuple[int, bool, bool]]:
    results = PuzzleResult.objects.filter(profile=profile_id).order_by("at", "seed", "moves")
    return results.values_list("moves", "first_try", "solved")


@prepared
def _result(profile_id: int, moves: int, seed: int) -> QuerySet[PuzzleResult]:
    return PuzzleResult.objects.filter(profile=profile_id, moves=moves, seed=seed)
