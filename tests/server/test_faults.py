"""A real server, with players at it, meets a fault. No move is lost, and none is applied twice."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests import faults
from tests.bare_client import Browser
from tests.crowd import Crowd, query
from tests.servers import Server

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the faults are made through /proc"),
    pytest.mark.slow,
]


def run(coroutine):
    """In a thread of its own: after a browser test, this one has Playwright's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def site(request, tmp_path_factory):
    """The server, and its PostgreSQL if it has one."""
    folder = tmp_path_factory.mktemp("faults")
    if request.param == "SQLite":
        with Server(folder, workers=2) as server:
            yield server, None
    else:
        with (
            faults.own_postgres() as postgres,
            Server(folder, 2, DATABASE_URL=postgres.url) as server,
        ):
            yield server, postgres


def outlast(server, fault):
    report = run(faults.play_through(server, fault, players=6))
    assert report.wrong_games == 0
    assert "Traceback" not in server.log.read_text()
    return report


@pytest.mark.parametrize("fault", [faults.workers_killed, faults.everything_killed])
def test_no_acknowledged_move_is_lost_to_sigkill(site, fault):
    server, _ = site
    assert set(outlast(server, partial(fault, server)).failures) == {0}


def test_a_locked_database_is_told_as_such_and_pages_still_open(site):
    server, _ = site
    report = outlast(server, partial(faults.database_locked, server))
    assert (set(report.failures), report.page_status) == ({503}, 200)


def test_storage_that_fails_and_comes_back_loses_nothing(site):
    server, postgres = site
    if postgres:
        report = outlast(server, partial(faults.postgres_stopped, postgres, "immediate"))
    else:
        report = outlast(server, partial(faults.writes_refused, server))
    assert (set(report.failures), report.page_status) == ({503}, 503 if postgres else 200)


def test_a_batch_sent_many_times_at_once_makes_one_profile_and_one_log(site):
    server, _ = site

    async def send_copies():
        async with Crowd(server, 1) as crowd:
            [player] = crowd.players
            player.deal(1)
            [game], tabs = player.games, [Browser(server.port) for _ in range(6)]
            for tab in tabs:
                tab.cookies = player.browser.cookies
            while len(game.made) < len(game.words):
                for _ in game.words[len(game.made) :][:7]:
                    game.make_move()
                sending = [
                    tab.request(f"/games/{game.uid}/", game.form(game.outbox)) for tab in tabs
                ]
                replies = {(r.status, r.data("version")) for r in await asyncio.gather(*sending)}
                assert replies == {(200, str(len(game.made)))}
                game.outbox.clear()
            for tab in tabs:
                tab.close()
            return crowd.audit()

    profiles = "SELECT count(*) FROM accounts_local_profile"
    [(before,)] = query(server, profiles)
    assert run(send_copies()) == 0
    assert query(server, profiles) == [(before + 1,)]
