"""Export and import, with good files."""

import json
from copy import deepcopy
from datetime import UTC, date, datetime

import pytest
import time_machine
from django.db import connection
from django.test import Client

from accounts_local.models import Profile
from accounts_local.players import COOKIE
from freecell.engine import deals
from freecell.engine.packing import pack
from freecell.formats import events
from game.daily import seasons
from game.models import Crown, DailyDeal, Season
from game.models.starts import Start
from game.play import referee
from game.player_data import importing, merging, plans, scanner
from game.records import totals
from tests.exports import badges, export, exported, games, profile, take, tally
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
HALLOWEEN = date(2026, 10, 31)


@pytest.fixture(autouse=True)
def _november():
    with time_machine.travel(datetime(2026, 11, 10, 12, tzinfo=UTC)):
        yield


@pytest.fixture
def other():
    return Client()


def publish(day=HALLOWEEN, deal=1):
    details = {"deal": deal, "line": " ".join(winning_line(deal)), "par": 40, "difficulty": 1}
    DailyDeal.objects.update_or_create(day=day, defaults=details)
    return f"/daily/{day}/"


def outcomes(client):
    return sorted(games(client).values_list("deal", "outcome"))


def facts(client):
    return {g.uid: (g.start, g.state, g.counts, g.read_log()) for g in games(client)}


@pytest.mark.sql
def test_everything_comes_back_from_the_file(client, other):
    Table(client, publish()).win()
    Table(client, "/deal/2/").win()
    Table(client, "/deal/1/?cells=2").play("1a give-up")
    Table(client).play("1a 2b undo redo hint go-back:2 show-me:3a").play("4b", auto=False)
    untimed = Table(client, Start.practice(pack(deals.deal(5))).url())
    untimed.post([untimed.event("1a") | {"clock": None}])
    client.post("/settings/", {"theme": "halloween", "clock": "hidden"})

    assert take(other, export(client)) == 5
    assert facts(other) == facts(client)
    assert export(other) == export(client)
    assert totals.read(profile(other).pk) == totals.read(profile(client).pk)
    assert badges(other) == badges(client) != set()
    assert profile(other).preferences == {"theme": "halloween", "clock": "hidden"}
    assert all(game.imported for game in games(other))
    assert Profile.objects.count() == 2


def test_the_file_holds_no_secret_and_nobody_elses_game(client, other):
    mine, theirs = Table(client).win(), Table(other, "/deal/2/").play("1a")
    text = export(client).decode()
    assert mine.uid in text
    for private in (theirs.uid, mine.game.share_token, client.cookies[COOKIE].value):
        assert private not in text


def test_a_new_visitor_exports_an_empty_file_that_imports(client, other):
    assert exported(client)["games"] == []
    assert not Profile.objects.exists()
    assert take(other, export(client)) == 0


def test_importing_twice_changes_nothing(client, other):
    Table(client).win()
    Table(client, "/deal/2/").play("1a")
    Table(other, "/deal/3/").play("1a")
    client.post("/settings/", {"theme": "dark"})
    take(other, export(client))
    other.post("/settings/", {"theme": "contrast"})
    once = export(other), list(games(other).values())
    assert take(other, export(client)) == 0
    assert (export(other), list(games(other).values())) == once


def test_a_players_own_file_leaves_their_games_as_played_here(client):
    token = Table(client).win().game.share_token
    assert take(client, export(client)) == 0
    assert list(games(client).values_list("imported", "share_token")) == [(False, token)]


def test_a_longer_log_carries_a_game_on_and_a_shorter_one_does_not_take_it_back(client, other):
    line = winning_line(1)
    table = Table(client).play(*line[:3])
    early = export(client)
    take(other, early)
    table.play(*line[3:])
    Table(client, "/deal/2/").play("1a")
    assert take(other, export(client)) == 2
    assert take(other, early) == 0
    assert facts(other) == facts(client)


def test_a_game_that_went_two_ways_is_kept_twice_however_often_files_cross(client, other):
    line = winning_line(1)
    table = Table(client).play(*line[:3])
    take(other, export(client))
    table.play(*line[3:])
    Table(other).play("undo give-up")
    assert take(other, export(client)) == 1
    assert take(client, export(other)) == 1
    assert (take(other, export(client)), take(client, export(other))) == (0, 0)
    assert outcomes(client) == outcomes(other) == [(1, "given-up"), (1, "won")]


def test_a_branch_gets_the_same_id_wherever_it_is_made(client):
    Table(client).play("1a give-up")
    one = exported(client)
    two = deepcopy(one)
    two["games"][0]["log"][0] = one["games"][0]["log"][0].replace(" 1a ", " 2a ")
    ids = []
    for player in (Client(), Client()):
        assert (take(player, one), take(player, two)) == (1, 1)
        ids.append({game.uid for game in games(player)})
    assert ids[0] == ids[1]


def test_a_second_unfinished_game_is_listed_and_can_still_be_won(client, other):
    line = winning_line(1)
    theirs = Table(client).play(*line[:3])
    mine = Table(other, "/deal/2/").play("1a")
    take(other, export(client))
    assert Table(other, "/play/").uid == mine.uid
    assert tally(other).played == 0
    assert f'href="/deal/1/?game={theirs.uid}"' in other.get("/").text

    Table(other, f"/deal/1/?game={theirs.uid}").play(*line[3:])
    assert outcomes(other) == [(1, "won"), (2, "open")]


def test_a_pumpkin_survives_a_server_whose_seasons_differ(client, other):
    Table(client, publish()).win()
    seasons.store_defaults()
    Season.objects.filter(slug="halloween").update(first_month=11, first_day=1)
    take(other, export(client))
    crown = Crown.objects.get(profile=profile(other))
    assert (crown.day, crown.season, crown.first_moves) == (HALLOWEEN, "halloween", None)


def test_a_crown_stays_a_crown_on_a_server_where_its_day_is_in_a_season(client, other):
    Table(client, publish(date(2026, 11, 5))).win()
    seasons.store_defaults()
    Season.objects.filter(slug="halloween").update(last_day=8)
    take(other, export(client))
    assert Crown.objects.get(profile=profile(other)).season == ""
    assert export(other) == export(client)


@pytest.mark.parametrize("name", ["Halloween", " HALLOWEEN\u00a0", "hallo ween", "Hallowe'en."])
def test_a_season_is_read_whatever_its_case_and_spacing(client, other, name):
    Table(client, publish()).win()
    client.post("/settings/", {"theme": "halloween"})
    seasons.store_defaults()
    Season.objects.filter(slug="halloween").update(first_month=11, first_day=1)
    respelt = {"seasons": {f" {HALLOWEEN} ": name}, "preferences": {"theme": name}}
    take(other, exported(client) | respelt)
    assert export(other) == export(client)


def test_a_prize_that_an_earlier_import_missed_comes_with_the_next(client, other):
    Table(client, publish()).win()
    seasons.store_defaults()
    Season.objects.filter(slug="halloween").update(first_month=11, first_day=1)
    take(other, exported(client) | {"seasons": {}})
    assert take(other, export(client)) == 0
    assert Crown.objects.get(profile=profile(other)).season == "halloween"


def test_a_file_cannot_claim_what_its_games_did_not_win(client, other):
    Table(client, publish()).play("1a")
    claims = {"seasons": {str(HALLOWEEN): "halloween"}, "totals": {"won": 99}}
    claims |= {"crowns": ["2026-11-05"], "achievements": ["wins-1", "fast"]}
    claims["preferences"] = {"theme": "halloween", "speed": ["x"], "new": "y", "tap": " Pick"}
    take(other, exported(client) | claims)
    assert not Crown.objects.exists()
    assert not badges(other)
    assert (tally(other).won, profile(other).preferences) == (0, {"tap": "pick"})


def test_an_unfinished_daily_game_of_another_deal_goes_on_as_an_ordinary_one(client, other):
    Table(client, publish()).play("1a")
    file, url = export(client), publish(deal=2)
    assert (take(other, file), take(other, file)) == (1, 0)
    assert games(other).get().start == Start(1)
    assert Table(other, url).version == 0


def test_a_streak_earns_its_badge_though_a_loss_here_falls_inside_it(client, other):
    Table(client, pace=0).win()
    Table(other, pace=0).play("1a give-up")
    Table(client, pace=0).win()
    Table(client, pace=0).win()
    take(other, export(client))
    assert tally(other).longest == 2
    assert "streak-3" in badges(other)

    third = Client()  # whose file's games show no such streak
    take(third, export(other))
    assert badges(third) == badges(other)


def test_a_reset_travels_with_the_file_and_an_old_file_does_not_undo_it(client, other):
    Table(client).win()
    before = export(client)
    client.post("/settings/reset/")
    take(client, before)
    take(other, export(client))
    assert tally(client).played == tally(other).played == 0
    assert "wins-1" in badges(other)


def test_a_files_reset_hides_no_game_that_was_played_here(client, other):
    Table(client, "/deal/2/", pace=0).play("1a give-up")
    Table(other, pace=0).win()
    client.post("/settings/reset/")
    for _ in range(2):
        take(other, export(client))
        assert (tally(other).played, tally(other).won) == (1, 1)


def test_a_clock_that_ran_a_little_ahead_is_corrected(client, other):
    Table(client).play("1a give-up")
    file = exported(client)
    file["games"][0]["log"][1] = "an-hour-later give-up 3600000 200"
    assert (take(other, file), take(other, file)) == (1, 0)
    assert games(other).get().played_at <= events.now()


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: json.dumps(data).encode("utf-8-sig"),
        lambda data: json.dumps(data, indent=4).replace("\n", "\r\n").encode(),
        lambda data: json.dumps(data, indent="\t").replace("\n", "\r").encode(),
        lambda data: json.dumps(data, sort_keys=True, separators=(",", ":")).encode(),
        lambda data: json.dumps(data, indent=2).encode("utf-16"),
        lambda data: json.dumps(data).encode("utf-16-be"),
        lambda data: json.dumps(data | {"version": 1.0, "statistics_after": 0.0}).encode(),
        lambda data: f"\ufeff\ufeff\n\n{json.dumps(data)}\n\n\x1a".encode(),
    ],
    ids=["bom", "crlf", "cr-tabs", "sorted", "utf-16", "utf-16-unmarked", "floats", "padded"],
)
def test_a_file_that_was_saved_again_imports_the_same(client, other, monkeypatch, resave):
    for number in range(1, 13):
        Table(client, f"/deal/{number}/").play("1a 2b give-up")
    monkeypatch.setattr(scanner, "_BLOCK", 41)  # so that values are split, as in a large file
    monkeypatch.setattr(importing, "_GAMES_AT_ONCE", 5)
    take(other, resave(exported(client)))
    assert export(other) == export(client)


@pytest.mark.sql
def test_a_long_history_arrives_in_parts_and_a_second_import_mends_one_that_was_stopped(
    client, other, monkeypatch
):
    for number in range(1, 8):
        Table(client, f"/deal/{number}/").win()
    Table(other, "/deal/9/").play("1a")
    monkeypatch.setattr(merging, "_GAMES_AT_ONCE", 2)
    with monkeypatch.context() as stopping:
        stopping.setattr(merging, "_move_in_parts", lambda *given: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            take(other, export(client))
    assert tally(other).won == 2
    assert take(other, export(client)) == 5
    assert tally(other) == tally(client)


def test_games_are_replayed_with_no_transaction_open(client, other, monkeypatch):
    Table(client).win()
    outside, depths, apply = len(connection.atomic_blocks), [], referee.apply

    def watched(*arguments):
        depths.append(len(connection.atomic_blocks))
        return apply(*arguments)

    monkeypatch.setattr(referee, "apply", watched)
    take(other, export(client))
    assert depths == [outside]


@pytest.mark.sql
def test_a_move_made_during_the_import_is_not_overwritten(client, other, monkeypatch):
    table = Table(client).play("1a")
    take(other, export(client))
    table.play("2b give-up")
    plan, interruptions = plans.plan, ["3b"]

    def interrupted(*shelves):
        while interruptions:
            Table(other).play(interruptions.pop())
        return plan(*shelves)

    monkeypatch.setattr(merging.plans, "plan", interrupted)
    take(other, export(client))
    logs = sorted([str(row) for row in game.events.order_by("number")] for game in games(other))
    assert logs == [["move 1a", "move 2b", "give-up"], ["move 1a", "move 3b"]]
