import pytest
from hypothesis import HealthCheck, assume, event, given, settings
from hypothesis import strategies as st

from freecell.engine.cards import DECK
from freecell.engine.deals import IMPOSSIBLE, LAST_SEED, deal
from freecell.engine.moves import is_stuck
from freecell.engine.notation import write_line
from freecell.engine.position import Position
from freecell.solver import GLANCE, QUICK, Answer, Verdict, judge, solve, solve_short
from freecell.solver.bulk import find, find_deals
from tests.data import careless_games, outside
from tests.engine.drawing import board, seeded

from .positions import history_of, reachable, small_positions, wins

WON = Position(((),) * 8, (None,) * 4, (13,) * 4)


def test_careless_games_get_their_known_verdicts():
    for game in careless_games():
        position = history_of(game).position
        verdict, line, _ = find(position)
        assert verdict == game["verdict"], game
        assert wins(position, line) == (verdict == Verdict.WINNABLE), game
        assert is_stuck(position) == game.get("stuck", False), game
        assert judge(position, GLANCE) in (verdict, Verdict.UNKNOWN), game


@pytest.mark.parametrize("number", sorted(IMPOSSIBLE))
def test_an_impossible_deal_is_proved_lost(number):
    answer = solve(deal(number))
    assert (answer.verdict, answer.line) == (Verdict.LOST, ())


def test_no_verdict_contradicts_the_published_fewest_cells():
    rows = outside("fewest-cells.txt").read_text().splitlines()
    for number, fewest in (map(int, row.split()) for row in rows[:40]):
        for cells in range(5):
            expected = Verdict.WINNABLE if cells >= fewest else Verdict.LOST
            assert find(deal(number, cells))[0] == expected, (number, cells)


@settings(seeded(60), suppress_health_check=list(HealthCheck))
@given(small_positions(), st.booleans())
def test_the_verdict_is_that_of_a_plain_search_with_or_without_auto_play(position, auto):
    assume(solve(position, 40).verdict is not Verdict.UNKNOWN)  # too large for the plain search
    reached = reachable(position, auto=auto, limit=100)
    assume(reached)
    winnable = any(each.won for each in reached)
    event("winnable", winnable)
    for answer in (solve(position), solve_short(position, QUICK)):
        assert answer.verdict == (Verdict.WINNABLE if winnable else Verdict.LOST)
        assert wins(position, answer.line) == winnable


def test_a_proof_of_loss_visits_every_position_that_the_engine_reaches():
    proofs = [(start, solve(start, 300)) for start in (deal(n, n % 3) for n in range(1, 120))]
    lost = [(start, answer) for start, answer in proofs if answer.verdict is Verdict.LOST]
    assert len(lost) > 30
    for start, answer in lost:
        assert answer.states == len(reachable(start, auto=True, limit=300))


@pytest.mark.parametrize("budget", [1, 2, 100, GLANCE])
def test_a_spent_budget_is_unknown_and_never_lost(budget):
    assert solve(deal(11982), budget) == Answer(Verdict.UNKNOWN, (), budget)


def test_a_won_position_has_an_empty_line():
    for answer in (solve(WON), solve_short(WON)):
        assert (answer.verdict, answer.line) == (Verdict.WINNABLE, ())


def test_safe_cards_wait_for_the_first_move():
    position = board("""
        Foundations: H-K C-K D-K S-J
        : KS QS
    """)
    position = position._replace(columns=(position.columns[0], *[()] * 7))
    for answer in (solve(position), solve_short(position)):
        assert len(answer.line) == 1
        assert wins(position, answer.line)


@pytest.mark.parametrize("cells", range(5))
@pytest.mark.parametrize("order", [DECK, DECK[::-1], DECK[::2] + DECK[1::2]])
def test_the_whole_deck_may_lie_in_one_column(order, cells):
    position = Position((order, *[()] * 7), (None,) * cells)
    answer = solve_short(position, QUICK)
    assert wins(position, answer.line) == (answer.verdict is Verdict.WINNABLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"columns": deal(1).columns[:7]}, "8 columns"),
        ({"cells": (None,) * 5}, "up to 4 cells"),
        ({"foundations": (14, 0, 0, 0)}, "0 to 13 cards"),
        ({"foundations": (1, 0, 0, 0)}, "each card once"),
        ({"columns": (DECK * 2,) * 8}, "each card once"),
        ({"columns": ((), *deal(1).columns[1:])}, "all 52 cards"),
    ],
)
def test_a_position_that_is_no_deck_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        judge(deal(1)._replace(**change), GLANCE)


@pytest.mark.parametrize("size", [0, -1, 10**12])
def test_a_senseless_budget_or_effort_is_refused(size):
    with pytest.raises(ValueError, match="a budget is 1 to"):
        solve(deal(1), size)
    with pytest.raises(ValueError, match="a beam is 1 to"):
        solve_short(deal(1), size)


@pytest.mark.parametrize("numbers", [range(1, 201), range(LAST_SEED - 20, LAST_SEED + 1)])
def test_the_compiled_code_deals_and_writes_as_the_engine_does(numbers):
    for number, (_, line, states) in zip(numbers, find_deals(numbers, 4), strict=True):
        answer = solve(deal(number))
        assert (line, states) == (write_line(deal(number), answer.line), answer.states)


@pytest.mark.parametrize(("line", "cause"), [("1h", "refuses"), ("1a", "does not win")])
def test_a_line_that_the_engine_cannot_win_with_is_never_returned(monkeypatch, line, cause):
    class Liar:
        def solve(self, position, budget):
            return "winnable", line, 1

    monkeypatch.setattr("freecell.solver.search.COMPLETE", Liar())
    with pytest.raises(RuntimeError, match=cause):
        solve(deal(1))
