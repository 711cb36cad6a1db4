"""A backup is one SQLite file, whichever database it came from or goes to."""

import gzip
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from freecell.config import database, folders
from freecell.server import schema
from freecell.server.sqlite3.queue import queue_of

from .tables import replace_rows

_INCOMING, _OUTGOING = "incoming", "outgoing"  # database aliases of the files being worked on
_SQLITE_HEADER = b"SQLite format 3\0"


class Unusable(Exception):
    """`str()` says what is wrong with a backup."""


def write(path: Path) -> None:
    """Save the database as it is at one instant. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        if file := schema.sqlite_file():
            _copy_pages(file, draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode=DELETE")  # so that it needs no side files
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """Check a copy of a backup and bring it up to this release, ready for `restore`."""
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=folders.make_data_dir()) as scratch:
        draft = Path(scratch, "draft")
        (unpack if path.suffix.lower() == ".gz" else shutil.copyfile)(path, draft)
        with draft.open("rb") as backup:
            if backup.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise Unusable("it is not a backup (a compressed one must be named .gz)")
        if (log := Path(f"{path}-wal")).exists():  # a database in use keeps its last moves there
            shutil.copyfile(log, f"{draft}-wal")
        check_integrity(draft)
        with _attached(draft, _INCOMING):
            _check_origin()
            executor = MigrationExecutor(connections[_INCOMING])
            executor.migrate(executor.loader.graph.leaf_nodes())
            yield


def unpack(packed: Path, plain: Path) -> None:
    try:
        with gzip.open(packed) as source, plain.open("wb") as target:
            shutil.copyfileobj(source, target, 2**20)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Unusable(f"it is damaged ({error})") from error


def restore() -> None:
    """Put the `opened` backup in the database's place, in one transaction."""
    file, draft = schema.sqlite_file(), schema.sqlite_file(_INCOMING)
    if file and draft:
        connection.close()
        queue = queue_of(str(file))
        queue.enter(database.PATIENCE)
        try:
            _copy_pages(draft, file)
        finally:
            queue.leave()
    else:
        schema.upgrade()
        replace_rows(apps, source=_INCOMING, target=DEFAULT_DB_ALIAS)
    # Nothing is left to migrate, but apps add their default rows when this ends.
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def check_integrity(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
            (finding,) = file.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        finding = str(error)
    if finding != "ok":
        raise Unusable(f"it is damaged ({' '.join(finding.split())})")


def _check_origin() -> None:
    if not schema.exists(_INCOMING):
        raise Unusable("it is some other program's database")
    if schema.is_from_later_release(_INCOMING):
        raise Unusable("it is from a later release; install that one first")


def _copy_pages(source: Path, target: Path) -> None:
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


def _copy_postgresql(draft: Path) -> None:
    """The draft gets the migrations that the database has, which may not be all of ours yet."""
    if schema.is_from_later_release():
        raise Unusable("the database is from a later release; back it up with that one")
    with _attached(draft, _OUTGOING), transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        applied = set(MigrationLoader(connection).applied_migrations)
        executor = MigrationExecutor(connections[_OUTGOING])
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
        state = executor.migrate([], plan)
        replace_rows(state.apps, source=DEFAULT_DB_ALIAS, target=_OUTGOING)


@contextmanager
def _attached(file: Path, alias: str) -> Iterator[None]:
    wanted = {DEFAULT_DB_ALIAS: {"ENGINE": database.SQLITE, "NAME": str(file)}}
    connections.settings[alias] = connections.configure_settings(wanted)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]
