"""The core's help in a game: the way back, and the plan that hints keep to."""

import pytest

from freecell.engine.autoplay import safe_move
from freecell.engine.deals import deal
from freecell.engine.history import History
from freecell.engine.packing import pack
from freecell.solver import QUICK, THOROUGH, Known, Verdict, advice, advise, solve_short, way_back
from freecell.solver.bulk import find_way_back
from freecell.solver.searcher import ask_json
from tests.data import careless_games

from .positions import history_of

LOST = [game for game in careless_games() if game["verdict"] == "lost"]
FAR_BACK = max(LOST, key=lambda game: game["back"])
LONG = history_of(FAR_BACK)
TURN = LONG.depth - FAR_BACK["back"]  # its last winnable depth


@pytest.fixture
def searched(monkeypatch):
    """For each request that is made, how many moves ago its position was."""
    ago = []

    def ask(request):
        reply = ask_json(request)
        ago.append(reply["from"])
        return reply

    monkeypatch.setattr(advice, "ask_json", ask)
    return ago


def test_lost_games_go_back_their_known_number_of_moves():
    assert [find_way_back(history_of(game)) for game in LOST] == [game["back"] for game in LOST]


@pytest.mark.parametrize("moves", ["", "1a 2b 3c"])
def test_an_impossible_deal_has_no_way_back(moves):
    assert way_back(history_of({"deal": 11982, "moves": moves})) == 0


def test_a_spent_budget_gives_no_answer():
    assert way_back(history_of({"deal": 11982, "moves": "1a"}), budget=100) is None


def test_the_search_for_a_way_back_ends_after_three_positions_that_are_too_hard(searched):
    assert way_back(history_of({"deal": 1, "moves": "1a ab ba ab ba ab"}), budget=1) is None
    assert len(set(searched)) == len(searched) == 3


def test_known_verdicts_are_not_searched_again(searched):
    assert advise(LONG, "look", Known(TURN - 1, TURN + 2)).back == FAR_BACK["back"]
    assert sorted(LONG.depth - ago for ago in searched) == [TURN, TURN + 1]


@pytest.mark.parametrize(("too_hard", "back"), [(TURN + 2, FAR_BACK["back"]), (TURN + 1, None)])
def test_a_position_that_is_too_hard_matters_only_at_the_turning_point(too_hard, back):
    game = f"position {pack(LONG.position)};{LONG.done};{TURN} {TURN + 3} {too_hard};"
    reply = ask_json(f"look {THOROUGH} 3 {game}")
    assert (reply["patience"], reply.get("back")) == (0, back)


def test_hints_keep_to_their_plan_after_an_undo_too():
    start = History(deal(617))
    first = advise(start, "hint")
    assert first.line == solve_short(start.position, QUICK).line
    for made in (*range(len(first.line)), 3):
        later = advise(start.play_all(first.line[:made]), "hint", plan=first.plan, budget=1)
        assert (later.line, later.plan) == (first.line[made:], first.plan)


def test_with_cards_sent_home_by_hand_the_plan_waits_for_them():
    history = History(deal(1))
    first = advise(history, "hint")
    for move in first.line:
        history = history.play(move, auto=False)
        while safe := safe_move(history.position):
            waiting = advise(history, "hint", plan=first.plan)
            assert (waiting.line[0], waiting.reason, waiting.plan) == (safe, None, first.plan)
            history = history.play(safe, auto=False)
    assert history.position.won


@pytest.mark.parametrize("line", ["", "1a", "1a 11", "1a  2b", '1a"'])
def test_a_plan_that_does_not_win_is_passed_over(line):
    start = History(deal(1))
    assert advise(start, "hint", plan=f"{pack(start.position)};{line}") == advise(start, "hint")


def test_a_lost_game_has_no_hint_but_a_way():
    hint, way = advise(LONG, "hint"), advise(LONG, "way")
    assert (hint.verdict, hint.back, hint.line) == (Verdict.LOST, FAR_BACK["back"], ())
    assert LONG.undo(way.back).play_all(way.line).position.won


@pytest.mark.parametrize(("line", "cause"), [("1h", "refuses"), ("1a", "does not win")])
def test_a_line_that_the_engine_cannot_win_with_is_never_advised(monkeypatch, line, cause):
    monkeypatch.setattr(advice, "ask_json", lambda request: ask_json(request) | {"line": line})
    with pytest.raises(RuntimeError, match=cause):
        advise(History(deal(1)), "hint")
