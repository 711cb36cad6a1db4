"""Two coming days change places."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction

from game import world
from game.models import DailyDeal

from . import publishing
from .publishing import Refused

# `held` stays with the date, since it tells which dates devices have fetched.
_MOVED = ("deal", "line", "par", "difficulty", "note")


def swappable(day: date) -> DailyDeal:
    """The day's deal, if it may move. Raises `Refused`."""
    if day <= world.latest_day():
        raise Refused(f"{day} has begun, and only coming days can be swapped")
    if (daily := publishing.find(day)) is None:
        raise Refused(f"{day} is not published, so it has no deal to swap")
    if publishing.is_played(day):  # the server's clock has been put back
        raise Refused(f"{day} has been played, so its deal cannot change")
    return daily


@transaction.atomic
def swap(
    first: date, second: date, seen: Mapping[date, int], chosen_by: str
) -> tuple[DailyDeal, DailyDeal]:
    """Exchange two days' deals and notes, and return the days as they now are.

    `seen` has the deals that the page showed, so that a request sent twice does not swap back,
    and an old page moves no deal that was chosen since.
    """
    if first == second:
        raise Refused(f"{first} cannot be swapped with itself")
    list(DailyDeal.objects.filter(day__in=(first, second)).order_by("day").select_for_update())
    one, other = swappable(first), swappable(second)
    for daily in (one, other):
        if (deal := seen.get(daily.day, daily.deal)) != daily.deal:
            raise Refused(
                f"{daily} has deal {daily.deal} now, not {deal}, so nothing more was swapped"
            )
    for name in _MOVED:
        ours, theirs = getattr(one, name), getattr(other, name)
        setattr(one, name, theirs)
        setattr(other, name, ours)
    one.chosen_by = other.chosen_by = chosen_by
    DailyDeal.objects.bulk_update([one, other], [*_MOVED, "chosen_by"])
    for daily in (one, other):
        publishing.check_unused(daily.day, daily.deal)
    return one, other
