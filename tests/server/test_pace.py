"""Fewer, lighter requests: a receipt in place of the board, and a pace once the server is busy."""

from unittest.mock import Mock

import pytest
from django.db import connection

from freecell import solver
from game.limits.pace import Pacer
from game.play import store
from game.views import batches
from tests.data import careless_games
from tests.playing import Table, winning_line

STUCK = next(game for game in careless_games() if game.get("stuck"))


@pytest.fixture(autouse=True)
def _with_a_quiet_server(monkeypatch):
    monkeypatch.setattr(batches, "pacer", Pacer())


def send(table, *words, **fields):
    batch = [table.event(word) for word in " ".join(words).split()]
    return table.post(batch, drawn="true", **fields)


@pytest.mark.django_db
class TestAnswers:
    def test_a_table_that_has_drawn_its_moves_gets_a_receipt_and_no_search(
        self, client, monkeypatch
    ):
        table = Table(client).play("8a")
        monkeypatch.setattr(solver, "judge", Mock(side_effect=AssertionError))
        answer = send(table, "18 undo hint")
        assert answer.text == '<b id="moves">3</b>'
        assert (answer["FreeCell-Game"], answer["HX-Retarget"]) == (f"{table.uid}.3", "#moves")
        assert table.game.length == 4
        assert "FreeCell-Pace" not in answer

    @pytest.mark.parametrize("fields", [{}, {"drawn": "false"}, {"drawn": "true", "ask": "look"}])
    def test_any_other_gets_the_board(self, client, fields):
        assert Table(client).play("8a", **fields).data["verdict"] == "winnable"

    @pytest.mark.parametrize(
        ("deal", "words", "status", "part"),
        [
            (1, winning_line(1), 200, 'data-box="won"'),
            (1, ["8a give-up"], 200, 'data-box="given-up"'),
            (STUCK["deal"], [STUCK["moves"]], 200, 'data-box="stuck"'),
            (1, ["8a 1a"], 422, "data-message="),
        ],
    )
    def test_the_board_comes_when_there_is_more_to_show(self, client, deal, words, status, part):
        answer = send(Table(client, f"/deal/{deal}/"), *words)
        assert (answer.status_code, "HX-Retarget" in answer) == (status, False)
        assert part in answer.text

    def test_and_to_tell_that_a_game_counts_for_nothing(self, client):
        table = Table(client).play("8a")
        store.amend([table.game.pk], leftover=True)
        assert 'data-leftover="true"' in send(table, "18").text

    def test_a_crowded_server_says_how_long_to_gather(self, client):
        for other in range(3_000):
            batches.pacer.after_batch(f"other {other}", 0.002)
        assert send(Table(client), "8a")["FreeCell-Pace"] == "10"


def pace_for(pacer, tables, took):
    return [pacer.after_batch(table % tables, took) for table in range(5_000)][-1]


@pytest.mark.parametrize(
    ("tables", "took", "pace"),
    [
        (1, 0.002, 0),
        (20, 60, 0),
        (200, 0.002, 0),
        (500, 0.002, 3),
        (500, 0.005, 8),
        (3_000, 0.002, 10),
    ],
)
def test_the_pace_follows_the_crowd_and_the_machines_speed(tables, took, pace):
    assert pace_for(Pacer(lambda: 0), tables, took) == pace


def test_tables_that_have_gone_quiet_stop_counting():
    clock = Mock(return_value=0)
    pacer = Pacer(clock)
    assert pace_for(pacer, 3_000, 0.002) == 10
    clock.return_value = 12
    assert pacer.after_batch("another", 0.002) == 10
    clock.return_value = 16
    assert pacer.after_batch("another", 0.002) == 0


@pytest.mark.sql
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("is_busy", "keeps_log", "before", "words", "is_synced"),
    [
        (True, "true", "8a", "18 undo", False),
        (False, "true", "8a", "18", True),
        (True, "", "8a", "18", True),
        (True, "true", "", "8a", True),
        (True, "true", "hint", "8a", True),
        (True, "true", "8a", "18 hint", True),
        (True, "true", "8a", "give-up", True),
        (True, "true", winning_line(1)[0], " ".join(winning_line(1)[1:]), True),
    ],
)
def test_only_a_busy_server_answers_before_the_disk_has_moves_that_would_be_sent_again(
    client, monkeypatch, is_busy, keeps_log, before, words, is_synced
):
    table, levels = Table(client).play(before), []
    monkeypatch.setattr(batches, "pacer", Mock(is_busy=is_busy, after_batch=lambda *_: 0))

    def note_level(execute, sql, *rest):
        result = execute(sql, *rest)
        if "INSERT INTO game_event" in sql:
            levels.append(waits_for_the_disk() and "'synchronous_commit', 'off'" not in sql)
        return result

    with connection.execute_wrapper(note_level):
        assert send(table, words, keeps_log=keeps_log).status_code == 200
    assert levels == [is_synced]
    assert table.game.length == len(f"{before} {words}".split())
    assert waits_for_the_disk()


def waits_for_the_disk():
    asking = "PRAGMA synchronous" if connection.vendor == "sqlite" else "SHOW synchronous_commit"
    return connection.connection.execute(asking).fetchone()[0] in (2, "on")
