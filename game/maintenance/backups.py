"""A backup is one SQLite file, whichever database it came from or goes to."""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from freecell.config import database
from freecell.server import schema

from . import damage, scratch
from .tables import replace_rows

_OUTGOING = "outgoing"  # the database alias of the file being written


class Unusable(Exception):
    """`str()` says what is wrong with a backup."""


def write(path: Path) -> None:
    """Save the database as it is at one instant, compressed if the name ends in .gz. The file
    appears whole and checked, or not at all."""
    with scratch.folder(path.parent) as folder:
        draft, packed = folder / "draft", folder / "packed"
        draft.touch(mode=0o600)
        _copy_and_check(draft)
        if is_packed(path):
            _pack(draft, packed)
            unpack(packed, draft)  # which compares checksums
        scratch.publish(packed if is_packed(path) else draft, path)


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def unpack(packed: Path, plain: Path) -> None:
    try:
        with gzip.open(packed) as source, plain.open("wb") as target:
            shutil.copyfileobj(source, target, 2**20)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Unusable(f"it is damaged ({error})") from error


def copy_pages(source: Path, target: Path) -> None:
    """All in one step, which reads one snapshot and holds up no move; in several, it would start
    again after each move."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Python would retry for ever
            raise sqlite3.OperationalError("database is locked")

    try:
        with (
            closing(sqlite3.connect(source, timeout=database.PATIENCE)) as old,
            closing(sqlite3.connect(target, timeout=database.PATIENCE)) as new,
        ):
            old.backup(new, progress=give_up_if_locked)
    except sqlite3.Error as error:
        raise DatabaseError(error) from error


@contextmanager
def attached(file: Path, alias: str) -> Iterator[None]:
    """Make a SQLite file the database of this alias, for this thread alone."""
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": database.SQLITE, "NAME": str(file)}}
    usual = connections[alias] if alias == DEFAULT_DB_ALIAS else None
    settings = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    connections[alias] = DatabaseWrapper(settings, alias)
    try:
        with connections[alias].cursor() as cursor:  # a draft is thrown away after a crash
            cursor.execute("PRAGMA journal_mode=MEMORY")
            cursor.execute("PRAGMA synchronous=OFF")
        yield
    finally:
        connections[alias].close()
        del connections[alias]
        if usual:
            connections[alias] = usual


def _copy_and_check(draft: Path) -> None:
    with damage.watching():
        if not schema.exists():  # it may have been emptied under a running server
            raise damage.Damaged("it has no tables")
        if file := schema.sqlite_file():
            copy_pages(file, draft)
        else:
            _copy_postgresql(draft)
        if fault := damage.find_in(draft):
            raise damage.Damaged(fault)
    damage.forget()
    with closing(sqlite3.connect(draft)) as finished:
        finished.execute("PRAGMA journal_mode=DELETE")  # so that it needs no side files


def _copy_postgresql(draft: Path) -> None:
    """The draft gets the migrations that the database has, which may not be all of ours yet."""
    if schema.is_from_later_release():
        raise Unusable("the database is from a later release; back it up with that one")
    with attached(draft, _OUTGOING), transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        applied = set(MigrationLoader(connection).applied_migrations)
        executor = MigrationExecutor(connections[_OUTGOING])
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
        state = executor.migrate([], plan)
        replace_rows(state.apps, source=DEFAULT_DB_ALIAS, target=_OUTGOING)


def _pack(source: Path, target: Path) -> None:
    """Random ids are most of what is left, so harder work would save only a hundredth."""
    target.touch(mode=0o600)
    with source.open("rb") as plain, gzip.open(target, "wb", compresslevel=1) as packed:
        shutil.copyfileobj(plain, packed, 2**20)
