"""One writer at a time, over all the threads and processes that use a database file.

Before 3.51.3 (3.50.7, 3.44.6), SQLite can lose a committed write if one connection checkpoints
while another writes: "the WAL-reset bug" on its WAL page. A checkpoint runs at the end of a commit,
after SQLite's own write lock is let go, so this lock is held until the commit has returned. It also
wakes the next writer at once, where SQLite would have it sleep and try again.
"""

import fcntl
import os
import threading
import time
from concurrent.futures import Future
from functools import cache

from django.db import OperationalError

from freecell.config.folders import cannot_lock, open_to_lock


class WriteQueue:
    def __init__(self, path: str) -> None:
        self._path = path
        self._file = open_to_lock(path)
        self._threads = threading.Lock()  # a file's lock does not tell a process's threads apart

    def enter(self, patience: float) -> None:
        """Wait for the turn, for at most so many seconds."""
        deadline = time.monotonic() + patience
        if not self._threads.acquire(timeout=patience):
            raise OperationalError("database is locked")
        try:
            if self._lock_file(fcntl.LOCK_NB):
                return
            turn = self._lock_file_in_background()
        except BaseException:
            self._threads.release()
            raise
        try:
            turn.result(deadline - time.monotonic())
        except BaseException as error:
            turn.add_done_callback(lambda _: self.leave())  # nobody wants it when it comes
            if isinstance(error, TimeoutError):
                raise OperationalError("database is locked") from None
            raise

    def leave(self) -> None:
        try:
            fcntl.flock(self._file, fcntl.LOCK_UN)
        finally:
            self._threads.release()

    def _lock_file(self, flags: int = 0) -> bool:
        try:
            fcntl.flock(self._file, fcntl.LOCK_EX | flags)  # the system lets go if its holder dies
        except BlockingIOError:
            return False
        except OSError as error:
            raise OperationalError(cannot_lock(self._path, error)) from error
        return True

    def _lock_file_in_background(self) -> Future[bool]:
        """`flock` has no timeout, and to poll it would leave the database idle between writers."""
        turn = Future[bool]()

        def wait() -> None:
            try:
                turn.set_result(self._lock_file())
            except OperationalError as error:
                turn.set_exception(error)

        threading.Thread(target=wait, name="write queue", daemon=True).start()
        return turn


_opening = threading.Lock()


def queue_of(database: str) -> WriteQueue:
    with _opening:
        return _opened(database, os.getpid())


@cache
def _opened(database: str, process: int) -> WriteQueue:
    """For each process, since a file that was open before a fork shares its lock."""
    return WriteQueue(f"{os.path.realpath(database)}-queue")
