import gc
import os

import pytest

from tests import postgres as postgresql


def require(found, what):
    """Skip a test whose tool is missing, except in CI, where every test must run."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem(collector, name):
    """CI does not run what is marked `matrix`, so refuse a mark that would hide too much."""
    made = yield
    cases = made if isinstance(made, list) else []
    hidden = [case for case in cases if case.get_closest_marker("matrix")]
    if hidden and hidden == cases:
        raise collector.CollectError(f"{name}: every case is marked `matrix`, so none would run")
    if any({"language", "theme"}.isdisjoint(case.fixturenames) for case in hidden):
        raise collector.CollectError(f"{name}: `matrix` is only for a `language` or a `theme`")
    return made


def pytest_collection_finish():
    gc.freeze()  # or every full collection of garbage would look through all modules and tests


@pytest.fixture(scope="session")
def postgres():
    """Shared, so take a `new_database()`, and leave it running."""
    require(postgresql.programs(), "PostgreSQL")
    with postgresql.Postgres() as server:
        yield server
