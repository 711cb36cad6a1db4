"""Puzzles, drills, and a player's progress in them."""

import json
import re

import pytest
from django.test import Client

from freecell import solver
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from freecell.formats import events
from game.models import Drill, Game, PuzzleResult
from tests import exports
from tests.dailies import at
from tests.data import careless_games
from tests.playing import Table, board_data, line_from, winning_line
from tests.solver.positions import history_of
from tests.training import CARELESS_DEAL, CARELESS_MOVES, THROWN_AWAY

pytestmark = pytest.mark.django_db
DRILL = {"deal": CARELESS_DEAL, "position": pack(THROWN_AWAY)}
DRILL_URL = f"/drills/{CARELESS_DEAL}/{pack(THROWN_AWAY)}/"


def report(client, puzzles=(), drills=(), ahead=0):
    """As the script does, from a clock that is so far ahead. Each result is later than the last."""
    now = events.now() + ahead
    timed = [
        json.dumps([{"at": now - len(some) + n, **each} for n, each in enumerate(some, 1)])
        for some in (puzzles, drills)
    ]
    return client.post("/train/results/", {"now": now, "puzzles": timed[0], "drills": timed[1]})


def puzzle(moves, seed, first_try=True, **more):
    return {"moves": moves, "seed": seed, "first_try": first_try, "solved": first_try, **more}


def figures(client):
    found = re.findall(r'data-stat="([\w.-]+)">(.*?)<', client.get("/train/").text)
    return {name: int(value) for name, value in found if value.isdigit()}


def search(client):
    while 'action="/train/drills/"' in client.get("/train/").text:
        client.post("/train/drills/")
    return list(Drill.objects.filter(profile=exports.profile(client)).order_by("pk"))


def careless(client):
    return Table(client, f"/deal/{CARELESS_DEAL}/").play(CARELESS_MOVES)


def test_a_puzzle_is_at_its_address_with_its_goal(client):
    data = board_data(client.get("/puzzles/3/1,007/"))
    assert data["goal"] == "3"
    assert json.loads(data["saved"])["state"]["position"] == pack(solver.make_puzzle(3, 1007)[0])


@pytest.mark.parametrize("path", ["1/1", "7/1", "3/-1", "3/2147483648", "x/1"])
def test_a_puzzle_that_does_not_exist_says_so(client, path):
    response = client.get(f"/puzzles/{path}/")
    assert (response.status_code, "There is no such puzzle" in response.text) == (404, True)


def test_todays_puzzle_is_the_same_for_all_and_turns_at_midnight(client):
    with at("2027-01-09 23:59"):
        report(client, [puzzle(2, n) for n in range(9)])
        assert client.get("/puzzles/today/").url == Client().get("/puzzles/today/").url
        report(client, [puzzle(4, 20270109, False, solved=True)])
        assert 'data-solved="true"' in client.get("/train/").text
    with at("2027-01-10 00:00"):
        assert client.get("/puzzles/today/").url == "/puzzles/4/20270110/"
        assert 'data-solved="false"' in client.get("/train/").text


def test_the_level_rises_with_first_tries_and_falls_with_misses(client):
    assert client.get("/puzzles/").url.startswith("/puzzles/2/")
    assert report(client, [puzzle(2, n) for n in range(3)]).json() == {"level": 4}
    assert client.get("/puzzles/").url.startswith("/puzzles/3/")
    assert report(client, [puzzle(2, 3), puzzle(4, 1, False)]).json() == {"level": 4}
    assert report(client, [puzzle(3, 1, False)]).json() == {"level": 3}
    assert report(client, [puzzle(6, n) for n in range(30)]).json() == {"level": 15}
    assert client.get("/puzzles/").url.startswith("/puzzles/6/")


@pytest.mark.sql
def test_only_the_first_try_at_a_puzzle_moves_the_level(client):
    report(client, [puzzle(2, 1), puzzle(2, 2), puzzle(2, 3, False)])
    assert figures(client)["puzzles.level"] == 2
    assert report(client, [puzzle(2, 3), puzzle(2, 1), puzzle(2, 2, False)]).json() == {"level": 2}
    assert figures(client)["puzzles.solved"] == 3


@pytest.mark.parametrize(
    "bad", [{"moves": 7}, {"seed": -1}, {"seed": "1"}, {"first_try": 1}, {"at": None}]
)
def test_a_result_that_cannot_be_read_keeps_none(client, bad):
    assert report(client, [puzzle(2, 1), puzzle(2, 2) | bad]).status_code == 400
    assert not PuzzleResult.objects.exists()


def test_too_many_results_at_once_are_refused(client):
    assert report(client, [puzzle(2, n) for n in range(201)]).status_code == 413


def test_training_counts_in_no_statistics_and_earns_nothing(client):
    report(client, [puzzle(2, 1)], [DRILL | {"passed": True}])
    assert (exports.tally(client).played, exports.badges(client)) == (0, set())
    assert not Game.objects.exists()


@pytest.mark.parametrize("ending", ["give-up", "undo give-up", "go-back:4 give-up", "undo win"])
def test_a_game_that_was_thrown_away_becomes_a_drill_whether_or_not_that_was_undone(client, ending):
    table = careless(client)
    assert search(client) == []  # while the game is in play, a drill would be a hint
    table.play(*ending.replace("win", " ".join(line_from(THROWN_AWAY))).split())
    assert [(each.deal, each.position) for each in search(client)] == [tuple(DRILL.values())]
    assert client.get("/drills/").url == DRILL_URL
    assert client.get("/drills/", {"after": DRILL["position"]}).url == "/train/"
    assert "Close" in re.search('id="next-lesson".*', client.get(DRILL_URL).text)[0]


def test_each_way_of_losing_one_game_is_found_once(client):
    other = next(g for g in careless_games() if g.get("back", 0) > 2)
    history, moves = history_of(other), other["moves"].split()
    table = Table(client, f"/deal/{other['deal']}/").play(*moves, "undo", moves[-1])
    table.play(f"go-back:{len(moves)}", *moves, "give-up")
    thrown = history.at(history.depth - other["back"]).position
    assert [each.position for each in search(client)] == [pack(thrown)]


def test_the_drills_of_many_games_are_the_solvers_ways_back(client):
    games = careless_games()[:30]
    for game in games:
        Table(client, f"/deal/{game['deal']}/").play(game["moves"], "give-up")
    lost = [(history_of(game), game["back"]) for game in games if game.get("back")]
    wanted = {pack(history.at(history.depth - back).position) for history, back in lost}
    while Game.objects.filter(awaits_drills=True).exists():
        client.post("/train/drills/")
    assert {each.position for each in Drill.objects.all()} == wanted != set()
    one_of_many = client.get("/drills/", follow=True).text
    assert "Next drill" in re.search('id="next-lesson".*', one_of_many)[0]


def test_no_move_or_win_waits_for_drills(client, monkeypatch):
    table, line = careless(client).play("undo"), line_from(THROWN_AWAY)
    monkeypatch.setattr("game.train.mistakes.thrown_away", None)
    monkeypatch.setattr(solver, "advise", None)
    assert table.play(*line).game.awaits_drills
    assert not Drill.objects.exists()


def test_a_game_with_no_move_undone_and_practice_are_not_searched(client):
    Table(client).win()
    Table(client, f"/practice/{pack(deal(CARELESS_DEAL))}/").play(CARELESS_MOVES, "give-up")
    Table(client, "/deal/11982/").play("1a", "give-up")
    assert not Game.objects.filter(awaits_drills=True).exists()


@pytest.mark.sql
def test_a_miss_comes_back_after_a_day_three_days_and_a_week(client):
    def tried(day, passed):
        with at(f"2027-01-{day:02} 12:00"):
            was_due = client.get("/drills/").url == DRILL_URL
            report(client, drills=[DRILL | {"passed": passed}] * 2, ahead=10**9)
            due_on = Drill.objects.get().due_on
            return was_due, due_on and due_on.day

    with at("2027-01-01 11:00"):
        careless(client).play("give-up")
        search(client)
    assert tried(1, False) == (True, 2)
    assert tried(1, True) == (False, 2)  # straight after the answer, a pass shows nothing
    assert tried(2, True) == (True, 5)
    assert tried(6, False) == (True, 7)
    assert tried(7, True) == (True, 10)
    assert tried(10, True) == (True, 17)
    assert tried(16, True) == (False, 17)
    assert tried(17, True) == (True, None)
    assert figures(client)["drills.learnt"] == 1


def test_a_drill_that_was_passed_from_the_review_is_not_set_again(client):
    table = careless(client).play("give-up")
    for _ in range(3):
        client.post(f"/games/{table.uid}/review/")
    assert f'href="{DRILL_URL}"' in client.get(f"/games/{table.uid}/review/").text
    report(client, drills=[DRILL | {"passed": True}])
    assert [each.due_on for each in search(client)] == [None]


def test_a_position_that_is_lost_is_no_drill(client):
    lost = careless(client).game.position
    assert client.get(f"/drills/1/{lost}/").status_code == 404
    assert report(client, drills=[DRILL | {"position": lost, "passed": False}]).status_code == 400


def test_practice_says_whether_the_game_can_still_be_won(client):
    url = f"/practice/{pack(THROWN_AWAY)}/"
    table = Table(client, url).play(line_from(THROWN_AWAY)[0])
    assert board_data(client.get(url))["message"] == "The game can still be won."
    table.play("undo", CARELESS_MOVES.split()[-1])
    assert board_data(client.get(url))["message"] == "This position can’t be won."
    client.post("/settings/", {"help": "none"})
    assert "message" not in board_data(client.get(url))


def trained(client):
    careless(client).play("give-up")
    report(client, [puzzle(2, 1), puzzle(2, 2), puzzle(2, 3, False)], [DRILL | {"passed": False}])
    return figures(client)


def test_progress_travels_in_the_export_and_importing_twice_changes_nothing(client):
    before, other = trained(client), Client()
    for _ in range(2):
        exports.take(other, exports.export(client))
        search(other)
        assert figures(other) == before
    assert exports.exported(other) == exports.exported(client)
    assert (before["puzzles.level"], before["drills.later"]) == (2, 1)


@pytest.mark.parametrize(
    ("key", "change", "part"),
    [
        ("puzzles", {"moves": 9}, "puzzles[0].moves = 9"),
        ("puzzles", {"at": 2**44}, "dated in the future: puzzles[0].at"),
        ("drills", {"position": "x"}, "drills[0].position"),
        ("drills", {"stage": 0}, "drills[0].stage = 0"),
    ],
)
def test_a_file_with_bad_progress_is_refused_with_the_cause(client, key, change, part):
    trained(client)
    data = exports.exported(client)
    data[key][0] |= change
    response = exports.upload(Client(), data)
    assert (response.status_code, part in response.text) == (400, True)
    assert PuzzleResult.objects.count() == 3


def test_years_of_puzzles_fit_in_a_file(client):
    rows = [puzzle(2, n, at=events.now() - n) for n in range(6_000)]
    exports.take(client, exports.exported(client) | {"puzzles": rows})
    assert len(exports.exported(client)["puzzles"]) == 6_000


@pytest.mark.sql
def test_two_profiles_merge_their_progress(client):
    phone = Client()
    with at("2027-01-01 12:00"):
        trained(client)
    with at("2027-01-02 12:00"):
        report(phone, [puzzle(2, 3), puzzle(2, 4)], [DRILL | {"passed": False}])
        phone.post(exports.invitation(client))
        found = figures(phone)
    assert (found["puzzles.level"], found["puzzles.solved"]) == (3, 4)
    assert [each.due_on.day for each in Drill.objects.all()] == [3]


def test_progress_is_deleted_with_the_rest_and_does_not_come_back(client):
    trained(client)
    Table(client).play(*winning_line(1))
    client.post("/settings/delete/")
    assert (PuzzleResult.objects.count(), Drill.objects.count()) == (0, 0)
    report(client, [puzzle(2, 8, at=events.now() - 60_000)])
    assert not PuzzleResult.objects.exists()
