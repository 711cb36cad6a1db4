"""Keeps a restore and a running server apart, wherever their data folders are.

Servers share a lock on the database, and a restore needs it alone. The lock belongs to an open
file on SQLite and to a connection on PostgreSQL, so it ends with its holder, however that ends.
"""

import fcntl
import logging
import os
import select
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from freecell.config import database, folders

from . import repeating, schema

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"fcserver")
_PAUSE = 0.1  # seconds between tries
_RENEW_EVERY = 2  # seconds


class InUse(Exception):
    """Another process has the lock."""


class _FileLock:
    def __init__(self, file: Path) -> None:
        folders.make_data_dir()
        self._path = file.resolve().with_suffix(".serving")
        with self._explaining():
            self._file = folders.open_to_lock(self._path)

    def take(self, *, alone: bool) -> bool:
        with self._explaining():
            try:
                fcntl.flock(self._file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True

    def close(self) -> None:
        os.close(self._file)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ImproperlyConfigured(folders.cannot_lock(self._path, error)) from error


class _AdvisoryLock:
    """On a connection of its own, which Django does not know of and so never closes."""

    def __init__(self) -> None:
        with connection.wrap_database_errors:
            self._session = connection.get_new_connection(connection.get_connection_params())
            self._session.autocommit = True

    def take(self, *, alone: bool) -> bool:
        function = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
        with connection.wrap_database_errors:
            answer = self._session.execute(f"SELECT {function}(%s)", [_ADVISORY_LOCK])
            return bool(answer.fetchone()[0])

    def is_lost(self) -> bool:
        """An idle connection has nothing to read until PostgreSQL ends it. Only looking is safe
        in a worker, which shares the connection with the process that it was forked from."""
        socket = select.poll()
        socket.register(self._session.fileno(), select.POLLIN)
        return bool(socket.poll(0))

    def close(self) -> None:
        self._session.close()


_announced: list[_FileLock | _AdvisoryLock] = []  # the server's lock, which its workers inherit


def announce() -> None:
    """Hold restores off until this process and its workers end. Waits for one that has begun."""
    _announced[:] = [_shared()]


def keep_announcing() -> None:
    """Call it once in each worker, since a restart of PostgreSQL ends every lock."""

    def renew() -> None:
        if any(isinstance(lock, _AdvisoryLock) and lock.is_lost() for lock in _announced):
            announce()

    if not schema.sqlite_file():
        repeating.start("guard against restores", renew, _RENEW_EVERY)


@contextmanager
def visiting() -> Iterator[None]:
    """As `announce`, for the length of the block."""
    with closing(_shared()):
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Hold servers off for the length of the block, or raise `InUse`."""
    deadline = time.monotonic() + database.PATIENCE  # for a server that is just ending
    with closing(_lock()) as lock:
        while not lock.take(alone=True):
            if time.monotonic() > deadline:
                raise InUse
            time.sleep(_PAUSE)
        yield


def _shared() -> _FileLock | _AdvisoryLock:
    lock = _lock()
    if not lock.take(alone=False):
        logger.warning("Waiting for a restore to finish.")
        while not lock.take(alone=False):
            time.sleep(_PAUSE)
    return lock


def _lock() -> _FileLock | _AdvisoryLock:
    return _FileLock(file) if (file := schema.sqlite_file()) else _AdvisoryLock()
