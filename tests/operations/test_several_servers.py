from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests import postgres as postgresql
from tests.conftest import require
from tests.playing import Table, winning_line
from tests.servers import Server

from .tools import Visitor

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_two_servers_start_together_and_share_one_game(tmp_path, database, kind):
    settings = database(kind)
    folders = ("one", "two") if settings else ("one", "one")
    servers = [Server(tmp_path / folder, **settings) for folder in folders]
    with ExitStack() as running:
        for server in servers:
            running.callback(server.stop)
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))

        visitor = Visitor(servers[0].url)
        table, line = Table(visitor), winning_line(1)
        for number, move in enumerate(line):
            batch = [table.event(move)]
            for server in (servers[number % 2], servers[1 - number % 2]):  # the second is a retry
                visitor.url = server.url
                assert table.post(batch).status_code == 200
            table.version = int(table.data["version"])
    assert (table.data["state"], table.data["moves"]) == ("won", str(len(line)))


def test_no_request_fails_once_postgresql_is_back(tmp_path):
    require(postgresql.programs(), "PostgreSQL")
    with postgresql.Postgres() as postgres, Server(tmp_path, DATABASE_URL=postgres.url) as server:

        def statuses():  # many at once, so that many threads have a connection
            with ThreadPoolExecutor(8) as pool:
                replies = pool.map(lambda _: Visitor(server.url).get("/healthz"), range(40))
                return {reply.status_code for reply in replies}

        assert statuses() == {200}
        for mode in ("fast", "immediate"):
            postgres.restart(mode)
            assert statuses() == {200}
        postgres.stop()
        assert statuses() == {503}
        postgres.start()
        assert statuses() == {200}
