"""Every write waits in the queue, from the start of its transaction to the end of its commit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from .queue import WriteQueue, queue_of

_READS = ("SELECT", "EXPLAIN")


class Cursor(base.SQLiteCursorWrapper):
    database: "DatabaseWrapper"
    # With no transaction, a write commits only when its last row is read. So they are read at once.
    _rows: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        return self._run(query, partial(super().execute, query, params))

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._run(query, partial(super().executemany, query, param_list))

    def _run(self, query: str, statement: Callable[[], Any]) -> Any:
        self._rows = None
        if self.database.queue or query.startswith(_READS):
            return statement()
        with self.database.queued():
            statement()
            self._rows = iter(super().fetchall())
        return self

    def fetchone(self) -> Any:
        return super().fetchone() if self._rows is None else next(self._rows, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return super().fetchmany(size) if self._rows is None else list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self._rows is None else list(self._rows)

    def __iter__(self) -> Any:
        return super().__iter__() if self._rows is None else self._rows


class DatabaseWrapper(base.DatabaseWrapper):
    queue: WriteQueue | None = None  # while it is this connection's turn

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    @contextmanager
    def queued(self) -> Iterator[None]:
        """The turn lasts beyond the block if that begins a transaction."""
        try:
            queue = queue_of(str(self.settings_dict["NAME"]))
        except OSError as error:
            raise OperationalError(f"cannot queue for the database: {error}") from error
        queue.enter(self.settings_dict["OPTIONS"].get("timeout", 5))
        self.queue = queue
        with self._then_leave():
            yield

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits in the block reach the disk only with the next that is synced, by any connection.
        Use it outside a transaction."""
        self.connection.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            if self.connection:  # a failure may have closed it, and a new one is synced
                self.connection.execute("PRAGMA synchronous=FULL")

    @contextmanager
    def _then_leave(self, *, is_closing: bool = False) -> Iterator[None]:
        try:
            yield
        finally:
            if self.queue and (is_closing or not self.connection.in_transaction):
                queue, self.queue = self.queue, None
                queue.leave()

    def _commit(self) -> None:
        with self._then_leave():
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        with self._then_leave():
            super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        with self._then_leave(is_closing=True):
            super()._close()  # type: ignore[misc]
