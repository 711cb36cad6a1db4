"""The exact search and the puzzles, against a breadth-first search that uses only the engine."""

import pytest
from hypothesis import HealthCheck, given, settings

from freecell.engine.autoplay import play
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from freecell.solver import GLANCE, Verdict, judge, make_puzzle, solve, solve_exact
from freecell.solver.searcher import ask_rows
from tests.engine.drawing import board, seeded

from .positions import fewest_moves, small_positions, successors, wins
from .released import games

# 500 puzzles, in parts. With each move, the plain search takes ten times as long.
PARTS = [(moves, range(150)) for moves in (2, 3, 4)]
PARTS += [(5, range(first, first + 15)) for first in (0, 15, 30)]
PARTS += [(6, [seed]) for seed in (0, 1, 3, 4, 5)]


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "seeds"), PARTS)
def test_a_puzzle_is_won_in_its_moves_and_in_no_fewer(moves, seeds):
    for seed in seeds:
        position, line, _ = make_puzzle(moves, seed)
        assert (len(line), wins(position, line)) == (moves, True), seed
        assert fewest_moves(position, moves - 1) is None, seed


def obvious_wins(position, left):
    """By always making a move that sends most cards home."""
    if position.won or not left:
        return position.won
    after = list(successors(position).values())
    most = max((sum(each.foundations) for each in after), default=0)
    best = (each for each in after if sum(each.foundations) == most > sum(position.foundations))
    return any(obvious_wins(each, left - 1) for each in best)


@pytest.mark.parametrize("moves", range(2, 7))
def test_few_first_moves_work_and_the_obvious_ones_fail(moves):
    for seed in range(20):
        position = make_puzzle(moves, seed).position
        first = successors(position).values()
        verdicts = [solve_exact(each, moves - 1).verdict for each in first]
        assert len(verdicts) >= 10
        assert verdicts.count(Verdict.WINNABLE) in (1, 2)
        assert not obvious_wins(position, moves)


def test_a_puzzle_is_the_end_of_its_deal():
    """Cards that no move has touched still lie where they were dealt."""
    for seed in range(20):
        position, _, number = make_puzzle(6, seed)
        pairs = zip(position.columns, deal(number).columns, strict=True)
        assert any(ours[:2] == dealt[:2] for ours, dealt in pairs)


def test_every_move_of_a_puzzle_is_judged_as_the_plain_search_judges_it():
    for seed in range(6):
        for after in successors(make_puzzle(3, seed).position).values():
            assert (len(solve_exact(after, 2).line) or None) == fewest_moves(after, 2)


@settings(seeded(20), suppress_health_check=list(HealthCheck))
@given(small_positions())
def test_the_end_of_any_win_is_as_short_as_the_plain_search_finds(position):
    """With few cells, too."""
    for move in solve(position).line[:-4]:
        position = play(position, move)
    answer, fewest = solve_exact(position, 4), fewest_moves(position, 4)
    assert answer.verdict is (Verdict.LOST if fewest is None else Verdict.WINNABLE)
    assert len(answer.line) == (fewest or 0)


def test_a_two_over_an_ace_of_the_other_colour_goes_home_by_itself():
    position = board("""
        Foundations: H-A C-0 D-K S-K
        Freecells: - - - -
        : KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC 2H KH
        : QH JH TH 9H 8H 7H 6H 5H 4H 3H
        :
        :
        :
        :
        :
        :
    """)
    assert len(solve_exact(position).line) == fewest_moves(position, 1) == 1


def test_a_budget_that_runs_out_gives_unknown():
    assert solve_exact(deal(1), budget=1000).verdict is Verdict.UNKNOWN
    assert solve_exact(deal(1), budget=1000).states == 1000
    assert solve_exact(deal(1), 3).verdict is Verdict.LOST


def test_a_position_is_safe_only_if_every_move_keeps_the_win():
    found = set()
    for game in games()[::10]:
        verdicts = {judge(each, GLANCE) for each in successors(game.position).values()}
        [(risk, _, _)] = ask_rows(f"risk {GLANCE} position {pack(game.position)}")
        assert risk in (verdicts - {Verdict.WINNABLE} or verdicts or {Verdict.LOST})
        found.add(risk)
    assert found >= {"winnable", "lost"}


@pytest.mark.parametrize(("moves", "seed"), [(1, 1), (7, 1), (2, -1), (2, 2**31)])
def test_a_puzzle_that_does_not_exist_is_refused(moves, seed):
    with pytest.raises(ValueError, match=r"2 to 6 moves|a seed is a number from 0"):
        make_puzzle(moves, seed)
