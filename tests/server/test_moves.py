"""The script's batches: retries, other tabs, forks, and what ends a game."""

import json
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test import Client

from accounts_local.models import Profile
from freecell.engine.moves import Move
from freecell.formats import events
from game.models import Event, Game
from game.play import store
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


def logged(game):
    return [str(row) for row in game.events.order_by("number")]


def batch_of(table, words):
    return [table.event(word) for word in words.split()]


def test_a_deal_can_be_won(client):
    table = Table(client).win()
    assert table.data["state"] == "won"
    assert table.game.counts
    assert table.game.moves == len(winning_line(1))


@pytest.mark.parametrize("before", ["", "1c"])
@pytest.mark.parametrize("words", ["2a", "2a 3b undo", "hint", "hint 2a", "give-up"])
def test_a_retry_changes_nothing(client, before, words):
    table = Table(client).play(before)
    batch = batch_of(table, words)
    first = table.post(batch).text
    state = table.game.state
    assert table.post(batch).status_code == 200
    assert (table.response.text, table.game.state) == (first, state)
    assert table.game.length == len(f"{before} {words}".split())


def test_a_retry_may_carry_further_moves(client):
    table = Table(client)
    batch = batch_of(table, "2a 3b 4c")
    table.post(batch[:2])
    assert table.post(batch).status_code == 200
    assert logged(table.game) == ["move 2a", "move 3b", "move 4c"]


def test_a_late_original_does_not_undo_its_longer_retry(client):
    table = Table(client)
    batch = batch_of(table, "2a 3b")
    table.post(batch)
    table.post(batch[:1])
    assert logged(table.game) == ["move 2a", "move 3b"]


@pytest.mark.parametrize("word", ["3b", "undo"])
def test_an_acknowledged_event_sent_again_is_skipped(client, word):
    table = Table(client).play("1c 2a")
    event = table.event(word)
    table.post([event])
    assert table.post([event, table.event("4d")], version=3).status_code == 200
    assert table.game.version == 4


def test_an_event_twice_in_a_batch_is_applied_once(client):
    table = Table(client).play("2a 3b")
    undo = table.event("undo")
    assert table.post([undo, undo]).status_code == 200
    assert table.game.depth == 1


def test_a_retry_of_a_win_counts_it_once(client):
    table = Table(client)
    batch = batch_of(table, " ".join(winning_line(1)))
    assert [table.post(batch).status_code for _ in range(2)] == [200, 200]
    assert 'data-stat="all.won">1<' in client.get("/statistics/").text.replace(" >", ">")


@pytest.mark.parametrize("before", ["", "1c"])
def test_a_stale_tab_is_shown_the_game_as_it_stands(client, before):
    first = Table(client).play(before)
    second = Table(client)
    first.play("2a")
    assert second.post(batch_of(second, "3a")).status_code == 409
    assert json.loads(second.data["saved"])["id"] == first.uid
    assert Game.objects.get().history.moves[-1] == Move("2", "a", 1)


def test_a_hint_in_one_tab_leaves_the_other_fresh(client):
    first = Table(client).play("2a")
    second = Table(client)
    first.play("hint", ask="hint")
    assert second.play("3b").game.version == 2


def test_a_batch_for_another_deal_is_not_applied(client):
    table = Table(client).play("2a")
    assert table.post(batch_of(table, "3b"), start="deal:2:4").status_code == 409
    assert table.game.length == 1


@pytest.mark.parametrize("before", ["", "1c"])
def test_an_illegal_move_says_why_and_keeps_those_before_it(client, before):
    table = Table(client).play(before)
    assert table.post(batch_of(table, "2a 3a 4b")).status_code == 422
    assert table.data["message"] == "That free cell is taken."
    assert logged(table.game)[-1] == "move 2a"


def test_a_won_game_is_final(client):
    table = Table(client).win()
    assert table.post(batch_of(table, "undo")).status_code == 422
    assert table.game.is_won


@pytest.mark.sql
@pytest.mark.parametrize(
    "change", [{"move": "9z"}, {"kind": "cheat"}, {"id": "a\0"}, {"clock": -1}, {"auto": 1}]
)
def test_a_malformed_event_changes_nothing(client, change):
    table = Table(client).play("2a")
    batch = [table.event("3b"), table.event("4c") | change]
    assert table.post(batch).status_code == 422
    assert (table.data["message"], table.game.length) == ("That move could not be read.", 1)


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs something once, just after a request has read its game."""

    def arrange(interruption):
        find = store.find

        def interrupted(*arguments):
            monkeypatch.setattr(store, "find", find)
            game = find(*arguments)
            interruption()
            return game

        monkeypatch.setattr(store, "find", interrupted)

    return arrange


@pytest.mark.sql
@pytest.mark.parametrize("before", ["", "1c"])
@pytest.mark.parametrize("already", [0, 1])
def test_a_retry_that_races_its_original_is_answered_in_full(client, meanwhile, before, already):
    table = Table(client).play(before)
    batch = batch_of(table, "2a ab bd")
    table.post(batch[:already])
    meanwhile(lambda: table.post(batch[:2]))
    assert table.post(batch).status_code == 200
    assert int(table.data["version"]) == table.game.length == table.version + 3


@pytest.mark.sql
@pytest.mark.parametrize("before", ["", "1c"])
def test_of_two_tabs_that_move_at_once_one_wins(client, meanwhile, before):
    first = Table(client).play(before)
    second = Table(client)
    meanwhile(lambda: first.play("2a"))
    assert second.post(batch_of(second, "3a")).status_code == 409
    assert logged(Game.objects.get())[-1] == "move 2a"


@pytest.mark.sql
@pytest.mark.django_db(transaction=True)
def test_single_events_race_safely_outside_a_transaction(client, meanwhile):
    """As at a real server, where the test's own transaction does not wrap each write."""
    first = Table(client).play("1c")
    second, hint = Table(client), first.event("hint") | {"clock": None}
    assert [first.post([hint]).status_code for _ in range(2)] == [200, 200]
    meanwhile(lambda: first.play("2a"))
    assert second.post(batch_of(second, "3a")).status_code == 409
    assert logged(first.game) == ["move 1c", "hint", "move 2a"]
    assert (first.game.length, first.game.hints) == (3, 1)


def test_a_move_in_another_deal_ends_no_game(client):
    first = Table(client).play("2a")
    second = Table(client, "/deal/2/")
    assert not first.game.is_over
    second.play("1a")
    assert not first.game.is_over
    assert client.get("/play/").url == "/deal/2/"


def test_an_illegal_move_in_another_deal_begins_no_game(client):
    first = Table(client).play("2a")
    second = Table(client, "/deal/2/")
    assert second.post(batch_of(second, "a1")).status_code == 422
    assert Game.objects.get().uid == first.uid
    assert not first.game.is_over


@pytest.mark.parametrize(
    ("url", "words", "counts"),
    [
        ("/deal/1/", "2a give-up", True),
        ("/deal/1/", "2a undo give-up", True),
        ("/deal/1/", "hint give-up", False),
        ("/deal/11982/", "1a give-up", False),
        ("/deal/1/?cells=1", "1a give-up", False),  # deal 1 needs two cells
        ("/deal/1/?cells=3", "1a give-up", True),
    ],
)
def test_giving_up_is_a_loss_after_a_move_in_a_deal_that_can_be_won(client, url, words, counts):
    assert Table(client, url).play(words).game.counts is counts


def diverge(client):
    """A tab that won offline from move 3 on, while another tab played otherwise."""
    line = winning_line(1)
    offline = Table(client).play(*line[:3], "hint")
    other = Table(client).play("undo")
    batch = batch_of(offline, " ".join(line[3:]))
    assert offline.post(batch).status_code == 409
    return offline, other, batch


def test_a_diverged_win_is_kept_as_a_game_of_its_own_with_the_hints_of_other_tabs(client):
    offline, other, batch = diverge(client)
    assert offline.send_whole(batch, "").status_code == 200
    assert (offline.game.is_won, offline.game.hints) == (True, 1)
    assert offline.game.moves == len(winning_line(1))
    assert (other.game.outcome, other.game.depth, Game.objects.count()) == ("open", 2, 2)


def test_a_branch_may_arrive_in_parts(client):
    offline, other, batch = diverge(client)
    assert offline.send_whole(batch[:5], "").status_code == 200
    assert offline.post(batch[5:]).status_code == 200
    assert (offline.game.is_won, other.game.leftover) == (True, True)


def test_a_branch_cannot_copy_another_players_game(client):
    offline, _, batch = diverge(client)
    offline.client = Client()
    assert offline.send_whole(batch, "").status_code == 409
    assert Game.objects.count() == 1


def test_restart_is_not_led_to_an_older_game_of_the_deal(client):
    older, current = Table(client), Table(client)
    older.play("1a")
    current.play(*winning_line(1)[:5], "give-up")
    again = Table(Client())
    again.client = client
    assert again.play("2a").game.version == 1


def test_a_page_of_another_release_is_told_to_reload_and_changes_nothing(client, settings):
    table = Table(client).play("2a", release=settings.RELEASE)
    response = table.post(batch_of(table, "3b"), release="earlier")
    assert (response.status_code, table.game.length) == (412, 1)
    assert "Reload" in response.text


def test_a_game_that_the_server_has_lost_is_dealt_afresh(client):
    table = Table(client).play("2a")
    Game.objects.all().delete()
    assert table.post(batch_of(table, "3b")).status_code == 409
    assert (table.data["version"], Event.objects.count()) == ("0", 0)


def test_a_day_that_has_not_come_cannot_be_played(client):
    table = Table(client)
    assert table.post(batch_of(table, "2a"), start="day:2999-01-01:1").status_code == 409
    assert not Game.objects.exists()


def test_a_question_alone_makes_no_profile(client):
    Table(client).play(ask="look")
    assert not Profile.objects.exists()


@pytest.mark.parametrize("skew", [-(10**10), 0, 10**10])
def test_times_are_put_on_the_servers_clock(client, time_machine, skew):
    time_machine.move_to(1_800_000_000, tick=False)
    table, now = Table(client), events.now()
    ages = {"2a": 5_000, "3b": 9_000, "4c": -60_000}  # the second is out of order, the last ahead
    table.post([table.event(w) | {"at": now + skew - a} for w, a in ages.items()], now=now + skew)
    assert [now - event.at for event in table.game.read_log()] == [5_000, 5_000, 0]


@pytest.mark.parametrize(
    ("last_clock", "timed"), [(5_000, True), (None, False), (1, False), (3_600_000, False)]
)
def test_an_unknown_or_impossible_time_sets_no_record(client, last_clock, timed):
    table = Table(client)
    batch = batch_of(table, " ".join(winning_line(1)))
    batch[-1] |= {"clock": last_clock, "at": events.now()}
    table.post(batch)
    assert (table.game.is_won, table.game.timed) == (True, timed)


@pytest.mark.sql
def test_a_move_takes_at_most_four_queries(client, django_assert_num_queries):
    table = Table(client).play("2a")
    with django_assert_num_queries({"sqlite": 4, "postgresql": 3}[connection.vendor]):
        table.play("3b")


def test_a_game_that_never_holds_still_is_answered_as_busy(client, monkeypatch):
    table = Table(client).play("2a")
    monkeypatch.setattr(store, "save", Mock(side_effect=store.Overtaken))
    assert table.post(batch_of(table, "3b")).status_code == 429
    assert table.game.length == 1
