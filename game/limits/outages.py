"""Keeps a locked database from using up a worker's threads.

A write waits some seconds for a lock. Once one has failed, only one write at a time may wait, and
the others fail at once until it succeeds. Reads are never held back, so pages still open.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE", "WITH")


class WriteBreaker:
    """For `connection.execute_wrapper`."""

    def __init__(self) -> None:
        self._is_failing = False
        self._trying = threading.RLock()

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: object) -> Any:
        if not sql.startswith(_WRITES):
            return execute(sql, *arguments)
        if not self._is_failing:
            return self._write(execute, sql, *arguments)
        if not self._trying.acquire(blocking=False):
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
