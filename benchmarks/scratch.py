import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from django.test.utils import setup_databases, teardown_databases

Span = tuple[float, float]  # seconds on the clock, and of CPU


@contextmanager
def scratch_database() -> Iterator[None]:
    """For Django's test client. With SQLite it is a file, as a real site's is."""
    settings.ALLOWED_HOSTS = ["testserver"]
    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        database["TEST"]["NAME"] = str(settings.DATA_DIR / "benchmark.sqlite3")
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    gc.freeze()  # as the server does
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)


def watch_transactions(lengths: list[Span]) -> None:
    """Time this thread's transactions, for which SQLite holds its write lock."""
    set_autocommit, began = connection.set_autocommit, (0.0, 0.0)

    def timed(autocommit: bool, **options: bool) -> None:
        nonlocal began
        set_autocommit(autocommit, **options)
        now = time.perf_counter(), time.thread_time()
        if autocommit:
            lengths.append((now[0] - began[0], now[1] - began[1]))
        began = now

    connection.set_autocommit = timed
