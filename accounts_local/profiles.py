"""Keeps a write from landing in a profile that has just been merged into another, or deleted."""

from datetime import date

from .models import Profile

# As the day of the last visit, so that pruning takes the profile if nothing else does.
CLOSED = date.min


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


def close(profile_id: int) -> None:
    """Call it in the transaction that takes the profile's devices away."""
    Profile.objects.filter(pk=profile_id).update(seen_on=CLOSED)
