from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests import postgres as postgresql
from tests import races
from tests.conftest import require
from tests.playing import Table, invitation_in, winning_line
from tests.servers import Server
from tests.waiting import until

from .tools import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(params=["sqlite", "postgresql"])
def servers(request, tmp_path, database):
    """Two, which start at the same moment on one database."""
    settings = database(request.param)
    folders = ("one", "two") if settings else ("one", "one")
    servers = [Server(tmp_path / folder, **settings) for folder in folders]
    with ExitStack() as running:
        for server in servers:
            running.callback(server.stop)
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, servers))
        yield servers


def test_two_servers_share_one_game(servers):
    visitor = Visitor(servers[0].url)
    table, line = Table(visitor), winning_line(1)
    for number, move in enumerate(line):
        batch = [table.event(move)]
        for server in (servers[number % 2], servers[1 - number % 2]):  # the second is a retry
            visitor.url = server.url
            assert table.post(batch).status_code == 200
        table.version = int(table.data["version"])
    assert (table.data["state"], table.data["moves"]) == ("won", str(len(line)))


def test_racers_who_win_at_once_at_two_servers_get_a_place_each(servers):
    racers = {f"Racer {number}": Visitor(servers[number % 2].url) for number in range(6)}
    maker = racers["Racer 0"]
    maker.get("/races/")
    lobby = maker.post("/races/", {"nickname": "Racer 0", "difficulty": "1"})
    for nickname, racer in list(racers.items())[1:]:
        racer.get(invitation_in(lobby))
        racer.post(invitation_in(lobby), {"nickname": nickname})
    maker.post(f"{lobby.path}start/", {})
    until(lambda: maker.get(lobby.path).path != lobby.path)

    tables = [Table(racer, lobby.path) for racer in racers.values()]
    [deal] = {table.data["deal"] for table in tables}
    *line, last = winning_line(int(deal))
    for table in tables:
        table.play(*line)
    with ThreadPoolExecutor(len(tables)) as pool:
        list(pool.map(lambda table: table.play(last), tables))

    results = [races.places(racer.get(lobby.path)) for racer in racers.values()]
    assert sorted(results[0].values()) == [1, 2, 3, 4, 5, 6]
    assert all(result == results[0] for result in results)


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
