import os
import re
import traceback

import pytest
import time_machine
from django.db import connection

from tests import clock
from tests.dailies import at, store_day
from tests.servers import NoonServer

WRITES_A_GAME = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?game_(game|event)\b')
GAME_CODE = re.compile(r"game\.(?!migrations|management\.commands\.migrate)")


@pytest.fixture(autouse=True)
def _on_the_tests_clock():
    with time_machine.travel(clock.now()):
        yield


@pytest.fixture(autouse=True)
def _only_the_store_writes_games():
    def check(execute, sql, *rest):
        if WRITES_A_GAME.match(sql):
            callers = [frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None)]
            in_the_game = any(GAME_CODE.match(name) for name in callers)
            assert "game.play.store" in callers or not in_the_game, sql
        return execute(sql, *rest)

    with connection.execute_wrapper(check):
        yield


@pytest.fixture(scope="session")
def two_workers(request, tmp_path_factory):
    """A real server, on the kind of database that the other tests are using."""
    database = {}
    if os.environ.get("DATABASE_URL", "").startswith("postgres"):
        database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with NoonServer(tmp_path_factory.mktemp("data"), workers=2, **database) as server:
        yield server


@pytest.fixture
def on_a_wednesday():
    with at("2026-11-11 12:00"):
        store_day("2026-11-11")
        yield
