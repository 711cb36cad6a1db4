"""The one writer of games. conftest.py fails any test in which another module writes one."""

import pytest
from django.db import IntegrityError

from freecell.engine.log import Event, Kind
from freecell.engine.notation import read_move
from game.play import referee, store
from tests.playing import Table

pytestmark = [pytest.mark.django_db, pytest.mark.sql]


@pytest.fixture
def table(client):
    return Table(client).play("2a")


def read(table):
    return store.find(table.game.profile_id, table.uid)


def save_with(game, *events):
    store.save(game, referee.apply(game, events)[0])


def move(word):
    return Event(word, Kind.MOVE, 1, 1, True, read_move(word))


def test_any_column_that_was_changed_is_saved(table):
    game = read(table)
    game.imported, game.par, game.family = True, 7, "f"
    save_with(game, move("3b"))
    saved = table.game
    assert (saved.imported, saved.par, saved.family, saved.version) == (True, 7, "f", 2)


def test_a_move_keeps_what_others_have_changed_meanwhile(table):
    game = read(table)
    store.amend([game.pk], leftover=True)
    save_with(game, move("3b"))
    assert table.game.leftover


def test_nothing_is_saved_over_a_later_move(table):
    stale = read(table)
    table.play("3b")
    with pytest.raises(store.Overtaken):
        save_with(stale, move("4b"))
    assert table.game.length == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("more", [[], [move("4c")]])
def test_a_game_is_not_saved_if_its_log_refuses_an_event(table, more):
    [logged] = table.game.read_log()
    with pytest.raises(IntegrityError):
        save_with(read(table), move("3b")._replace(id=logged.id), *more)
    assert (table.game.length, table.game.read_log()) == (1, [logged])


def test_an_illegal_move_is_refereed_once(table, monkeypatch):
    calls, apply = [], referee.apply
    monkeypatch.setattr(referee, "apply", lambda *given: calls.append(given) or apply(*given))
    assert table.post([table.event("3a")]).status_code == 422
    assert len(calls) == 1


def test_logged_events_are_found_among_more_ids_than_one_query_takes(table):
    [event] = table.game.read_log()
    ids = [*(f"other{number}" for number in range(2_000)), event.id]
    assert store.find(table.game.profile_id, table.uid, ids).logged == {event.id}
