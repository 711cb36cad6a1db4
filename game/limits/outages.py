"""Keeps a locked database from using up a worker's threads.

A write waits some seconds for a lock. Once one has failed, only one write at a time may wait, and
the others fail at once until it succeeds. Reads are never held back, so pages still open.

SQLite's transactions always wait one at a time. It has no queue, but lets each waiter sleep ever
longer between tries, so in a crowd an unlucky one would time out while newcomers went ahead.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

from freecell.config.database import PATIENCE

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE", "WITH")


class WriteBreaker:
    """For `connection.execute_wrapper`."""

    def __init__(self) -> None:
        self._is_failing = False
        self._trying = threading.RLock()

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: object) -> Any:
        if not sql.startswith(_WRITES):
            return execute(sql, *arguments)
        if not self._is_failing and not sql.startswith("BEGIN"):  # only SQLite's passes this way
            return self._write(execute, sql, *arguments)
        if not self._trying.acquire(timeout=0 if self._is_failing else PATIENCE):
            raise OperationalError("an earlier write is still waiting")
        try:
            return self._write(execute, sql, *arguments)
        finally:
            self._trying.release()

    def _write(self, execute: Callable[..., Any], sql: str, *arguments: object) -> Any:
        try:
            result = execute(sql, *arguments)
        except OperationalError:
            self._is_failing = True
            raise
        self._is_failing = False
        return result
