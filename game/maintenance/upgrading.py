"""What comes before and after any change to the database's tables."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from freecell.server import schema

from . import backups, damage, rotation, scratch

_MARK = "has-held-a-site"  # a file in the data folder


@contextmanager
def guarded(*, afresh: bool) -> Iterator[None]:
    """Refuse a database that this release must not touch, or that is not the site's."""
    with schema.changing():
        for folder in (settings.DATA_DIR, settings.DATA_DIR / "backups"):
            scratch.clear(folder)
        try:
            with damage.watching():
                _refuse_the_wrong_database(afresh=afresh)
                damage.review()
                yield
        except damage.Damaged as error:
            raise ImproperlyConfigured(f"{error}: {rotation.remedy()}") from error
        mark_site()


def back_up() -> Path:
    try:
        path = rotation.save(rotation.BEFORE_UPGRADE)
        rotation.rotate(rotation.BEFORE_UPGRADE)
    except (OSError, DatabaseError, backups.Unusable) as error:
        cause = str(error).partition("\n")[0]
        raise ImproperlyConfigured(
            f"the database was not upgraded, because the backup before that failed: {cause}"
        ) from error
    return path


def mark_site() -> None:
    """Only once the tables are committed, so that a first start that is killed can be repeated."""
    with suppress(OSError):  # it is there already, or else the next start tries again
        (settings.DATA_DIR / _MARK).touch(exist_ok=False)


def _refuse_the_wrong_database(*, afresh: bool) -> None:
    if not schema.exists():
        if _has_held_a_site() and not afresh:
            raise ImproperlyConfigured(
                f"the database {connection.settings_dict['NAME']} is missing or empty, but"
                f" {settings.DATA_DIR} has held a site: check DATABASE_URL, or {rotation.remedy()},"
                " or start a new site with `freecell migrate --start-afresh`"
            )
    elif afresh:
        raise ImproperlyConfigured("--start-afresh deletes nothing, and the database holds a site")
    elif schema.is_from_later_release():
        raise ImproperlyConfigured(
            "the database is from a later release: install that one, or restore a backup"
        )


def _has_held_a_site() -> bool:
    """Earlier releases left no mark, but they left backups, and they prepared their static files
    once the database was ready."""
    static: Path = settings.COLLECTED_STATIC
    return (
        (settings.DATA_DIR / _MARK).exists()
        or any(map(rotation.copies, rotation.KINDS))
        or any(folder != static for folder in static.parent.glob("*"))
    )
