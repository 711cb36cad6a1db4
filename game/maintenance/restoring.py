"""A backup is made ready in a draft, which then takes the database's place in one step."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction

from accounts_local import keys
from accounts_local.models import Profile, RecoveryKey
from freecell.config import database, folders
from freecell.server import schema
from freecell.server.sqlite3.queue import queue_of
from game.models import Chore, DailyDeal, Erasure
from game.player_data import erasing

from . import backups, damage, rotation, scratch
from .backups import Unusable
from .tables import replace_rows

_INCOMING = "incoming"  # the database alias of the draft
_SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def opened(path: Path) -> Iterator[Path]:
    """Gives the draft: a checked copy of the backup, brought up to this release."""
    with scratch.folder(folders.make_data_dir()) as folder:
        draft = folder / "draft"
        (backups.unpack if backups.is_packed(path) else shutil.copyfile)(path, draft)
        with draft.open("rb") as backup:
            if backup.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise Unusable("it is not a backup (a compressed one must be named .gz)")
        if (log := Path(f"{path}-wal")).exists():  # a database in use keeps its last moves there
            shutil.copyfile(log, f"{draft}-wal")
        if fault := damage.find_in(draft):
            raise Unusable(f"it is damaged ({fault})")
        with backups.attached(draft, DEFAULT_DB_ALIAS):
            if not schema.exists():
                raise Unusable("it is some other program's database")
            if schema.is_from_later_release():
                raise Unusable("it is from a later release; install that one first")
            _migrate()
            Chore.objects.update(started_at=None)  # a daily backup holds itself as unfinished
        yield draft


def is_in_use() -> bool:
    """Whether the present database holds anything."""
    models = (Profile, User, DailyDeal)
    return schema.exists() and any(model._base_manager.exists() for model in models)


class Since(NamedTuple):
    """What players have done that a restore must not undo, since no browser could do it again."""

    erasures: Sequence[Erasure] = ()
    rings: Sequence[keys.Ring] = ()


def read_since() -> Since:
    """From the present database. That may be of another release, so only the tables and columns
    that it has are read, and the others get their defaults."""
    table, introspection = Erasure._meta.db_table, connection.introspection
    tables = introspection.table_names() if schema.exists() else []
    if table not in tables:
        return Since()
    with connection.cursor() as cursor:
        columns = {column.name for column in introspection.get_table_description(cursor, table)}
    names = [field.attname for field in Erasure._meta.concrete_fields if field.column in columns]
    erasures = [Erasure(**row) for row in Erasure.objects.values(*names)]
    try:
        return Since(erasures, keys.rings() if RecoveryKey._meta.db_table in tables else ())
    except (DatabaseError, UnicodeError):  # damage to those tables must not bring players back
        return Since(erasures)


def repeat(draft: Path, since: Since) -> None:
    with backups.attached(draft, DEFAULT_DB_ALIAS):
        erasing.repeat(since.erasures)
        keys.repeat(since.rings)


def replace(draft: Path) -> None:
    """In one transaction."""
    if file := schema.sqlite_file():
        connection.close()
        queue = queue_of(str(file))
        queue.enter(database.PATIENCE)
        try:
            backups.copy_pages(draft, file)
        finally:
            queue.leave()
    else:
        with backups.attached(draft, _INCOMING), transaction.atomic():
            if schema.is_from_later_release():
                raise Unusable("the database is from a later release; restore into a new one")
            _migrate()
            replace_rows(apps, source=_INCOMING, target=DEFAULT_DB_ALIAS)


def keep_aside(file: Path) -> Path:
    """Copy a damaged database byte for byte. Moving it would leave an interrupted restore with no
    record of what players have deleted."""
    connection.close()
    path = rotation.new_path(rotation.DAMAGED)
    with scratch.folder(path.parent) as folder:
        for ending in ("-wal", ""):
            if (part := Path(f"{file}{ending}")).exists() and part.stat().st_size:
                (copy := folder / "draft").touch(mode=0o600)
                shutil.copyfile(part, copy)
                scratch.publish(copy, Path(f"{path}{ending}"))
    return path


def replace_damaged(draft: Path, file: Path) -> None:
    """SQLite will not write to a file that it cannot read, so a new one takes its name."""
    file = file.resolve()
    with scratch.folder(file.parent) as folder:  # which may be on another disk than the draft
        new, old = Path(shutil.move(draft, folder)), file.stat()
        shutil.copymode(file, new)
        with suppress(PermissionError):  # root may be restoring for the server's user
            os.chown(new, old.st_uid, old.st_gid)
        for ending in ("-wal", "-shm", "-journal"):  # or SQLite would apply them to the new file
            Path(f"{file}{ending}").unlink(missing_ok=True)
        scratch.publish(new, file)


def _migrate() -> None:
    call_command(schema.Migrate(), interactive=False, verbosity=0, skip_checks=True)
