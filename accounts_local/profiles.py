"""Keeps a write from landing in a profile that has just been merged into another, or deleted."""

from datetime import date

from django.db.models import QuerySet

from .models import Device, Profile, RecoveryKey, Transfer

CLOSED = date.min  # as the day of the last visit


class Closed(Exception):
    """No device opens the profile any more. Ask again whose request this is."""


def lock(profile_id: int) -> None:
    """Hold the profile until the transaction ends. Raises `Closed`.

    Take it before any of its games, so that no two transactions wait for each other. `no_key`
    lets others add rows that refer to the profile.
    """
    profile = Profile.objects.filter(pk=profile_id).exclude(seen_on=CLOSED)
    if not profile.select_for_update(no_key=True).values_list("pk"):
        raise Closed


def close(profile_id: int, *, heir_id: int | None = None) -> None:
    """Take away every way into the profile. Its devices and keys open the heir's instead, if there
    is one. Call it in a transaction."""
    Profile.objects.filter(pk=profile_id).update(seen_on=CLOSED)
    Transfer.objects.filter(profile=profile_id).delete()
    for model in (Device, RecoveryKey):
        ways_in = model.objects.filter(profile=profile_id)
        if heir_id:
            ways_in.update(profile=heir_id)
        else:
            ways_in.delete()


def closed() -> QuerySet[Profile]:
    return Profile.objects.filter(seen_on=CLOSED)
