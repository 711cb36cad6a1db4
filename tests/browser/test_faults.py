"""When the server can't save, the player is told, plays on, and loses nothing."""

import sys
from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect

from tests import faults
from tests.crowd import query
from tests.servers import Server

from .table import board, card, play, saved

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the faults are made through /proc"),
]


@pytest.fixture(params=["full disk", "locked database", "PostgreSQL restarted"])
def failing(request, tmp_path):
    """A server, and the fault that it is to meet."""
    with ExitStack() as stack:
        if request.param == "PostgreSQL restarted":
            postgres = stack.enter_context(faults.own_postgres())
            server = stack.enter_context(Server(tmp_path, DATABASE_URL=postgres.url))
            yield server, partial(faults.postgres_stopped, postgres)
        else:
            server = stack.enter_context(Server(tmp_path))
            fault = (
                faults.writes_refused if request.param == "full disk" else faults.database_locked
            )
            yield server, partial(fault, server)


def test_moves_are_not_saved_yet_and_then_arrive(new_page, failing):
    server, fault = failing
    page = new_page(on=server)
    page.goto("/deal/1/")
    play(page, "1a")
    expect(board(page)).to_have_attribute("data-moves", "1")
    saved(page)
    with fault():
        play(page, "2b")
        expect(page.locator("#message")).to_contain_text("can’t reach its saved games")
        expect(page.locator("#unsaved")).to_be_visible()
        play(page, "3c 4d")
        expect(board(page)).to_have_attribute("data-pending", "3")
        expect(card(page, "6H")).to_have_attribute("data-pile", "d")
    saved(page)
    expect(page.locator("#unsaved")).to_be_hidden()
    moves = query(server, "SELECT move FROM game_event ORDER BY number")
    assert [move[:2] for (move,) in moves] == ["1a", "2b", "3c", "4d"]


def test_the_table_explains_a_limit_and_keeps_its_moves(new_page, own_server):
    first, page = new_page(on=own_server), new_page(on=own_server)
    first.goto("/deal/1/")
    play(first, "1a")
    expect(board(first)).to_have_attribute("data-moves", "1")
    saved(first)
    page.goto("/deal/1/")
    query(own_server, "UPDATE accounts_local_allowance SET whole_at = whole_at + 7200000")
    play(page, "1a 2b")
    expect(page.locator("#message")).to_contain_text("Wait a little")
    query(own_server, "DELETE FROM accounts_local_allowance")
    page.reload()  # rather than wait as long as it was told to
    expect(board(page)).to_have_attribute("data-moves", "2")
    saved(page)
    assert query(own_server, "SELECT version FROM game_game ORDER BY id") == [(1,), (2,)]
