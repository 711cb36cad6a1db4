"""The last few daily backups, compressed, in the data folder."""

import gzip
import os
import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from freecell.server import schema

from . import backups

_PATTERN = "freecell-*Z.sqlite3.gz"
_SCRATCH = ".unfinished-"
_ROOM = 2  # times the database: for its copy, the compressed file, and the players meanwhile


def back_up() -> str:
    """Older backups are deleted only once the new one has been unpacked and found sound."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    for left in folder.glob(f"{_SCRATCH}*"):  # by a process that was stopped
        shutil.rmtree(left)
    _check_room(folder)
    path = folder / f"freecell-{timezone.now():%Y-%m-%dT%H%M%SZ}.sqlite3.gz"
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch:
        plain, packed = Path(scratch, "plain"), Path(scratch, "packed")
        backups.write(plain)
        _compress(plain, packed)
        backups.unpack(packed, plain)
        backups.check_integrity(plain)
        packed.replace(path)
    others = sorted(set(folder.glob(_PATTERN)) - {path}, reverse=True)
    for old in others[settings.BACKUPS - 1 :]:
        old.unlink()
    return f"Saved and checked {path} ({path.stat().st_size / 1e3:,.0f} kB)."


def _check_room(folder: Path) -> None:
    """A backup that filled the disk would stop every player's moves."""
    file = schema.sqlite_file()
    needed, free = _ROOM * file.stat().st_size if file else 0, shutil.disk_usage(folder).free
    if free < needed:
        raise backups.Unusable(f"it needs {needed / 1e6:,.0f} MB free, and has {free / 1e6:,.0f}")


def _compress(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    with source.open("rb") as plain, target.open("wb") as file:
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6) as packed:
            shutil.copyfileobj(plain, packed, 2**20)
        file.flush()
        os.fsync(file.fileno())
