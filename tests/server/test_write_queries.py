"""What moves, wins and exports ask of the database. Change a count only on purpose."""

import json
from contextlib import contextmanager

import pytest
from django.db import connection

from game.models import Highlights
from game.play import store
from game.player_data import exporting
from game.records import totals
from tests.careers import Player
from tests.dailies import at, open_day, store_day
from tests.playing import Table, winning_line

pytestmark = [pytest.mark.django_db, pytest.mark.sql]


@contextmanager
def asking(count, *, is_one_move=False):
    """PostgreSQL saves one more move of a game in one statement, and SQLite in two."""
    made = []

    def note(execute, sql, *rest):
        made.extend([] if "SAVEPOINT" in sql else [sql])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield
    assert len(made) == count - (is_one_move and connection.vendor == "postgresql"), made


def all_but_won(table, deal):
    *opening, last = winning_line(deal)
    table.play(*opening)
    return lambda: table.play(last).response.text


def test_a_new_players_first_move_and_the_next(client):
    table = Table(client, "/deal/5/")
    with asking(15):
        table.play("1a")
    with asking(4, is_one_move=True):
        table.play("2b")


def test_the_first_move_of_a_later_game(client):
    Table(client, "/deal/1/").win()
    table = Table(client, "/deal/5/")
    with asking(10):
        table.play("1a")


def test_a_players_first_win(client):
    win = all_but_won(Table(client, "/deal/5/"), 5)
    with asking(16, is_one_move=True):
        assert "First win" in win()


def test_a_win_that_earns_nothing(client):
    for deal in (5, 10, 20):
        Table(client, f"/deal/{deal}/").win()
    win = all_but_won(Table(client, "/deal/30/"), 30)
    with asking(13, is_one_move=True):
        assert "You won!" in win()
    assert Highlights.objects.latest("pk").streak == 4


def test_the_move_that_wins_a_first_daily_deal(client):
    with at("2026-12-23 12:00"):
        store_day("2026-12-23")
        win = all_but_won(open_day(client, "2026-12-23"), 1)
        with asking(25, is_one_move=True):
            assert "Theme unlocked" in win()


@pytest.mark.parametrize("ending", ["won", "given up"])
@pytest.mark.parametrize("place", [1, 4])
def test_a_game_that_arrives_late_is_counted_without_a_recount(monkeypatch, ending, place):
    player = Player()
    games = player.plays("LWWWLW", clock=1000)
    with monkeypatch.context() as patched:
        patched.delattr(totals, "_results")
        player.finish(ending=ending, ended=games[place].played_at + 5000, clock=1000)
        counted = totals.read(player.id)
    totals.recount(player.id)
    assert counted == totals.read(player.id)
    assert counted.career.played == 7


def test_an_export_reads_the_logs_of_many_games_at_once():
    player = Player()
    games = player.plays("WLWLWL")
    with asking(13):
        exported = json.loads("".join(exporting.export(player.id)))["games"]
    assert [each["log"] for each in exported] == [store.log_as_text(game.pk) for game in games]
