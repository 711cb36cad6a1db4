"""Whether the database is known to be damaged.

A full check reads every page, so the health checks cannot make one. Whatever meets damage leaves a
file in the data folder instead, where every worker sees it whatever state the database is in.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

from freecell.config import database
from freecell.server import schema

_SQLITE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NOT_THE_FILES_FAULT = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)
_POSTGRESQL_CODES = ("XX001", "XX002")  # data_corrupted, index_corrupted


class Damaged(Exception):
    def __init__(self, finding: object) -> None:
        super().__init__(f"the database is damaged ({finding})")


def is_known() -> bool:
    return _note().exists()


def notice(error: BaseException) -> bool:
    """Whether an error from the site's database means damage. If so, that is remembered."""
    if not _means_damage(error):
        return False
    with suppress(OSError):  # the error at hand matters more
        _note().touch()
    return True


@contextmanager
def watching() -> Iterator[None]:
    """Notice any damage that the block meets, and raise it as `Damaged`."""
    try:
        yield
    except (DatabaseError, Damaged) as error:
        if notice(error) and not isinstance(error, Damaged):
            raise Damaged(str(error).partition("\n")[0]) from error
        raise


def forget() -> None:
    with suppress(OSError):
        _note().unlink()


def check() -> None:
    """Read the whole of a SQLite database, and raise `Damaged` unless it is sound."""
    file = schema.sqlite_file()
    if file and (fault := find_in(file)):
        raise Damaged(fault)
    forget()


def review() -> None:
    """Known damage may have been repaired by hand. PostgreSQL has no full check, so it is taken to
    be sound until it next says otherwise."""
    if is_known():
        with suppress(Damaged):
            check()


def find_in(path: Path) -> str:
    """What is wrong with a SQLite file, if anything."""
    try:
        with closing(sqlite3.connect(path, timeout=database.PATIENCE)) as file:
            (finding,) = file.execute("PRAGMA integrity_check(1)").fetchone()
    except (sqlite3.DatabaseError, UnicodeError) as error:  # its message may quote damaged text
        if _sqlite_code(error) in _NOT_THE_FILES_FAULT:
            raise DatabaseError(error) from error
        finding = str(error)
    return "" if finding == "ok" else " ".join(finding.split())


def _means_damage(error: BaseException | None) -> bool:
    """Django's errors have the driver's as their cause."""
    return error is not None and (
        isinstance(error, Damaged)
        or _sqlite_code(error) in _SQLITE_CODES
        or getattr(error, "sqlstate", "") in _POSTGRESQL_CODES
        or _means_damage(error.__cause__)
    )


def _sqlite_code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF  # the rest gives details


def _note() -> Path:
    return Path(settings.DATA_DIR, "database-is-damaged")
