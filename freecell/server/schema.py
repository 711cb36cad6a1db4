"""Keeping a database's tables in step with this release."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from freecell.config import folders

_ADVISORY_LOCK = int.from_bytes(b"freecell")


def sqlite_file(alias: str = DEFAULT_DB_ALIAS) -> Path | None:
    database = connections[alias]
    return Path(database.settings_dict["NAME"]) if database.vendor == "sqlite" else None


def exists(alias: str = DEFAULT_DB_ALIAS) -> bool:
    """Whether the database is one of ours. Asking does not create it."""
    if (file := sqlite_file(alias)) and not (file.exists() and file.stat().st_size):
        return False
    return "game_game" in connections[alias].introspection.table_names()


def is_from_later_release(alias: str = DEFAULT_DB_ALIAS) -> bool:
    loader = MigrationLoader(connections[alias])
    known = set(loader.disk_migrations)
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    return any(key[0] in loader.migrated_apps for key in set(loader.applied_migrations) - known)


def is_behind() -> bool:
    executor = MigrationExecutor(connections[DEFAULT_DB_ALIAS])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def size() -> int:
    """The database's, in bytes."""
    if file := sqlite_file():
        return sum(path.stat().st_size for path in (file, Path(f"{file}-wal")) if path.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def upgrade() -> None:
    """Create or migrate the database, with all the care of the game's own `migrate` command."""
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


class Migrate(migrate.Command):
    """Django's command, all or nothing. Left to itself, it commits each migration, the record of
    that migration, and the apps' default rows separately."""

    def handle(self, *arguments: Any, **options: Any) -> None:
        # SQLite's migrations need foreign keys off, which cannot be asked for in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            super().handle(*arguments, **options)
            _run_deferred_checks()

    def migration_progress_callback(self, action: str, *details: Any, **more: Any) -> None:
        _run_deferred_checks()
        super().migration_progress_callback(action, *details, **more)


def _run_deferred_checks() -> None:
    """They would wait for the commit, and until then PostgreSQL would not alter their tables."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def _check_writable() -> None:
    """SQLite opens a read-only file without complaint, and would fail at the first move."""
    folders.make_data_dir()
    if file := sqlite_file():
        for path in (file.parent, *file.parent.glob(f"{file.name}*")):
            if not os.access(path, os.W_OK) and (path == file.parent or path.exists()):
                raise ImproperlyConfigured(f"the database cannot be written: no access to {path}")


@contextmanager
def changing() -> Iterator[None]:
    """For an upgrade or a restore. Processes that start together take turns."""
    _check_writable()
    if file := sqlite_file():
        with folders.locked(file.with_suffix(".lock")):
            yield
        return
    database = connections[DEFAULT_DB_ALIAS]
    try:
        with database.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        yield
    finally:
        database.close()  # which ends the lock and the setting
