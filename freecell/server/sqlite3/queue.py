"""One writer at a time, over all the threads and processes that use a database file.

Before 3.51.3 (3.50.7, 3.44.6), SQLite can lose a committed write if one connection checkpoints
while another writes: "the WAL-reset bug" on its WAL page. A checkpoint runs at the end of a commit,
after SQLite's own write lock is let go, so this lock is held until the commit has returned. It also
wakes the next writer at once, where SQLite would have it sleep and try again.
"""

import fcntl
import os
import threading
from functools import cache

from django.db import OperationalError


class WriteQueue:
    def __init__(self, path: str) -> None:
        # Reading is enough to lock a file, so it does not matter which user made it.
        self._file = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
        self._threads = threading.Lock()  # a file's lock does not tell a process's threads apart

    def enter(self, patience: float) -> None:
        if not self._threads.acquire(timeout=patience):
            raise OperationalError("database is locked")
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX)  # the system lets go if its holder dies
        except BaseException:
            self._threads.release()
            raise

    def leave(self) -> None:
        fcntl.flock(self._file, fcntl.LOCK_UN)
        self._threads.release()


_opening = threading.Lock()


def queue_of(database: str) -> WriteQueue:
    with _opening:
        return _opened(database, os.getpid())


@cache
def _opened(database: str, process: int) -> WriteQueue:
    """For each process, since a file that was open before a fork shares its lock."""
    return WriteQueue(f"{os.path.realpath(database)}-queue")
