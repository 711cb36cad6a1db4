import os

import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def two_workers(request, tmp_path_factory):
    """A real server, on the kind of database that the other tests are using."""
    database = {}
    if os.environ.get("DATABASE_URL", "").startswith("postgres"):
        database["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with Server(tmp_path_factory.mktemp("data"), workers=2, **database) as server:
        yield server
