"""The copies of the database that the data folder keeps, and which of them may go.

Every rule counts copies rather than days, so a clock that jumps cannot expire them all at once.
"""

import os
import shlex
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from freecell.server import schema

from . import backups, scratch

# Each kind of copy has a name in the data folder, with its time in place of the star.
DAILY = "backups/freecell-*Z.sqlite3.gz"
BEFORE_UPGRADE = "backups/before-upgrade-*Z.sqlite3.gz"
BEFORE_RESTORE = "before-restore-*Z.sqlite3"
DAMAGED = "damaged-*Z.sqlite3"
KINDS = (DAILY, BEFORE_UPGRADE, BEFORE_RESTORE, DAMAGED)

_WEEK, _MONTH = "%G-%V", "%Y-%m"
_WEEKS, _MONTHS = 4, 3  # whose first daily backup is kept
_OTHERS = 3  # copies of each other kind
_MUCH_LARGER = 2  # times
_GRACE = 2  # calendar weeks of backups, for a wrong clock to be put right
_ROOM = 2  # times the database: for its copy, the compressed file, and the players meanwhile


class Copy(NamedTuple):
    made: datetime
    path: Path
    size: int
    is_misdated: bool  # its name is in the future, so `made` is when that was first seen


def back_up() -> str:
    """The daily backup. Gives a sentence on what it did."""
    path = save(DAILY)
    for kind in KINDS:
        rotate(kind)
    return f"Saved and checked {path} ({path.stat().st_size / 1e3:,.0f} kB)."


def save(kind: str) -> Path:
    """Make a checked copy. Only then may older ones be rotated."""
    path = new_path(kind)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    scratch.clear(path.parent)  # which may make the room
    _check_room(path.parent)
    backups.write(path)
    return path


def new_path(kind: str) -> Path:
    _note_misdated()
    now = timezone.now()
    time = f"{now:%Y-%m-%dT%H%M%S}" + ("" if kind == DAILY else f".{now:%f}")
    return Path(settings.DATA_DIR, kind.replace("*", time))


def copies(kind: str) -> list[Copy]:
    """Newest first."""
    found, now, (before, after) = [], timezone.now(), Path(kind).name.split("*")
    for path in settings.DATA_DIR.glob(kind):
        with suppress(ValueError, FileNotFoundError):  # it is someone else's, or has just gone
            time = path.name.removeprefix(before).removesuffix(after)
            named, file = datetime.fromisoformat(time.replace("-", "") + "Z"), path.stat()
            seen = min(datetime.fromtimestamp(file.st_mtime, UTC), now)
            found.append(Copy(seen if named > now else named, path, file.st_size, named > now))
    return sorted(found, reverse=True)


def remedy() -> str:
    """What to do about a database that is lost or damaged, to end a sentence with."""
    usable = sorted(copies(DAILY) + copies(BEFORE_UPGRADE), reverse=True) or copies(BEFORE_RESTORE)
    if not usable:
        return "restore a backup from elsewhere with `freecell restore --replace FILE`"
    file = shlex.quote(str(usable[0].path))
    return f"restore the last backup with `freecell restore --replace {file}`"


def rotate(kind: str) -> None:
    found = copies(kind)
    for copy in set(found) - set(_worth_keeping(kind, found, copies(DAILY))):
        Path(f"{copy.path}-wal").unlink(missing_ok=True)
        copy.path.unlink(missing_ok=True)


def _worth_keeping(kind: str, found: list[Copy], dailies: list[Copy]) -> Iterator[Copy]:
    def dailies_since(copy: Copy) -> list[Copy]:
        return [daily for daily in dailies if daily.made > copy.made and not daily.is_misdated]

    dated = [copy for copy in found if not copy.is_misdated]
    if kind == DAILY:
        yield from dated[: settings.BACKUPS]
        yield from _first_of_each(dated, _WEEK)[:_WEEKS]
        yield from _first_of_each(dated, _MONTH)[:_MONTHS]
    else:  # they hold what players have since deleted, so they do not outlast the monthly ones
        for copy in dated[:_OTHERS]:
            if len(_first_of_each(dailies_since(copy), _MONTH)) < _MONTHS:
                yield copy
    for index, copy in enumerate(found):
        if copy.is_misdated:
            since = dailies_since(copy)
            if len(since) < settings.BACKUPS or len(_first_of_each(since, _WEEK)) <= _GRACE:
                yield copy
        # The last copy from before the database shrank may be all that is left of a site.
        if index and copy.size > _MUCH_LARGER * max(later.size for later in found[:index]):
            yield copy


def _first_of_each(found: list[Copy], period: str) -> list[Copy]:
    """The earliest copy of each week or month, as `strftime` names those. Newest first."""
    return list({copy.made.strftime(period): copy for copy in found}.values())


def _note_misdated() -> None:
    """A copy that is named in the future was made before the one that is about to be. Its file's
    time keeps that, and its name stays, in case it is today's clock that is wrong."""
    now = timezone.now()
    for copy in (copy for kind in KINDS for copy in copies(kind)):
        if copy.is_misdated and copy.made >= now:
            earlier = now.timestamp() - 1  # a daily backup's name has only whole seconds
            with suppress(PermissionError):  # another user's copy must not stop the backups
                os.utime(copy.path, (earlier, earlier))


def _check_room(folder: Path) -> None:
    """A backup that filled the disk would stop every player's moves."""
    needed, free = _ROOM * schema.size(), shutil.disk_usage(folder).free
    if free < needed:
        raise backups.Unusable(f"it needs {needed / 1e6:,.0f} MB free, and has {free / 1e6:,.0f}")
