from statistics import fmean

import pytest

from freecell.engine.deals import deal
from freecell.solver import QUICK, Difficulty, Verdict, estimate, par, rate, solve, solve_short

from .positions import wins


def test_more_effort_gives_shorter_lines():
    starts = [deal(number) for number in range(1, 21)]
    first = fmean(len(solve(start).line) for start in starts)
    quick = fmean(len(solve_short(start, QUICK).line) for start in starts)
    assert fmean(map(par, range(1, 21))) < quick < first


def test_a_short_line_is_never_longer_than_the_first_found():
    for start in (deal(number, cells) for number in range(1, 30) for cells in (3, 4)):
        assert len(solve_short(start, QUICK).line) <= len(solve(start).line)


def test_the_complete_search_stands_behind_a_beam_that_misses():
    for start in map(deal, range(1, 30)):
        answer = solve_short(start, effort=1)
        assert answer.verdict is Verdict.WINNABLE
        assert wins(start, answer.line)


def test_a_deal_that_cannot_be_won_has_no_par_and_no_rating():
    assert par(11982) is None
    assert par(1, cells=2) is None
    assert rate(11982) is None
    assert estimate(11982) is Difficulty.VERY_HARD


def test_a_rating_carries_a_line_that_wins_in_par():
    rating = rate(617)
    assert wins(deal(617), rating.line)
    assert rating.par == len(rating.line) == par(617)
    assert solve(deal(617, rating.fewest_cells)).verdict is Verdict.WINNABLE
    assert solve(deal(617, rating.fewest_cells - 1)).verdict is Verdict.LOST


def test_a_deals_grade_follows_from_its_par_and_its_cells():
    for rating in map(rate, range(1, 9)):
        points = rating.par + 4 * rating.fewest_cells
        assert rating.difficulty == 1 + sum(points >= least for least in (38, 41, 44, 47))


def test_estimates_spread_over_every_grade():
    assert {estimate(number) for number in range(1, 60)} == set(Difficulty)


@pytest.mark.parametrize(
    ("number", "moves", "cells", "difficulty"),
    [
        (5, 39, 1, Difficulty.MEDIUM),
        (7, 36, 1, Difficulty.EASY),
        (25, 34, 3, Difficulty.HARD),
        (164, 33, 0, Difficulty.VERY_EASY),
        (1941, 35, 4, Difficulty.VERY_HARD),
    ],
)
def test_ratings_stay_as_they_are_because_the_daily_deals_follow_from_them(
    number, moves, cells, difficulty
):
    rating = rate(number)
    assert (rating.par, rating.fewest_cells, rating.difficulty) == (moves, cells, difficulty)
