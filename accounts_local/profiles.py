"""Keeps a write from landing in a profile that has just been merged into another, or deleted."""

from datetime import date

from django.db import connection
from django.db.models import QuerySet

from .models import Device, Profile, RecoveryKey, Transfer

CLOSED = date.min  # as the day of the last visit
# Every game asks this twice while other writers wait, and the ORM takes ten times as long.
_IS_OPEN = "SELECT 1 FROM accounts_local_profile WHERE id = %s AND seen_on <> %s"


class Closed(Exception):
    """No device opens the profile any more. Ask again whose request this is."""


def lock(profile_id: int) -> None:
    """Hold the profile until the transaction ends. Raises `Closed`.

    Take it before any of its games, so that no two transactions wait for each other. `NO KEY`
    lets others add rows that refer to the profile. On SQLite, a transaction holds everything.
    """
    with connection.cursor() as cursor:
        holding = " FOR NO KEY UPDATE" if cursor.db.vendor == "postgresql" else ""
        assert cursor.db.in_atomic_block
        cursor.execute(_IS_OPEN + holding, [profile_id, CLOSED])
        if not cursor.fetchone():
            raise Closed


def close(*profile_ids: int, heir_id: int | None = None) -> None:
    """Take away every way into the profiles. Their devices and keys open the heir's instead, if
    there is one. Call it in a transaction."""
    Profile.objects.filter(pk__in=profile_ids).update(seen_on=CLOSED)
    Transfer.objects.filter(profile__in=profile_ids).delete()
    for model in (Device, RecoveryKey):
        ways_in = model.objects.filter(profile__in=profile_ids)
        if heir_id:
            ways_in.update(profile=heir_id)
        else:
            ways_in.delete()


def closed() -> QuerySet[Profile]:
    return Profile.objects.filter(seen_on=CLOSED)
