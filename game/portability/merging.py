"""Merges one profile into another, all or nothing.

Logs are compared with no transaction open. The write only hands games over, and goes ahead only
if neither profile has played meanwhile; if one has, the comparison is made again.
"""

from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.db.models import Count, Sum

from accounts_local import profiles, transfers
from accounts_local.models import Profile
from game import families, limits, records, themes
from game.daily import crowns
from game.models import Game

from . import plans
from .erasing import erase
from .plans import Arrival
from .shelf import Shelf

_ATTEMPTS = 5
_AT_ONCE = 900  # under SQLite's oldest limit on a query's parameters


class _Overtaken(Exception):
    pass


def join(guest_id: int, token: str) -> None:
    """Accept an invitation, and bring the guest's records along. Raises `DeadLink`."""
    host_id = transfers.host_of(token)

    def move_in() -> None:
        transfers.accept(token, guest_id=guest_id, host_id=host_id)
        profiles.close(guest_id)
        records.inherit(host_id, guest_id)

    if host_id != guest_id:
        merge(guest_id, host_id, first=move_in)
        erase(guest_id)


def merge(source_id: int, target_id: int, *, first: Callable[[], None] = lambda: None) -> int:
    """Returns how many games the target gained or had carried on. The source keeps the rest.

    `first` is called in the transaction, and cancels the merge if it raises.
    """
    for _ in range(_ATTEMPTS):
        source, target = Shelf(source_id), Shelf(target_id)
        arrivals = plans.plan(source, target)
        try:
            with transaction.atomic():
                _hold({source_id: source, target_id: target})
                first()
                _move_games(arrivals, target_id)
                families.keep_one_result_each(target_id)
                crowns.hand_over(source_id, target_id)
                crowns.rebuild(target_id)
                _merge_preferences(source_id, target_id)
                _recount(source_id, target_id, target, arrivals)
        except (_Overtaken, IntegrityError):
            continue
        except profiles.Closed:
            break
        return len(arrivals)
    raise limits.Busy


def _hold(shelves: dict[int, Shelf]) -> None:
    """Lock the profiles and their unfinished games, which must be as they were when shelved."""
    for profile_id in sorted(shelves):
        profiles.lock(profile_id)
    unfinished = Game.objects.filter(profile__in=shelves, hand__isnull=False)
    list(unfinished.select_for_update().order_by("pk").values_list("pk"))
    for profile_id, shelf in shelves.items():
        now = Game.objects.filter(profile=profile_id).aggregate(
            games=Count("pk"), events=Sum("length", default=0)
        )
        if now != {"games": len(shelf.entries), "events": sum(e.length for e in shelf.entries)}:
            raise _Overtaken


def _move_games(arrivals: list[Arrival], target_id: int) -> None:
    for arrival in arrivals:
        if arrival.replaces:
            Game.objects.filter(pk=arrival.replaces.pk).delete()
    unchanged = [arrival.entry.pk for arrival in arrivals if arrival.is_unchanged]
    for start in range(0, len(unchanged), _AT_ONCE):
        Game.objects.filter(pk__in=unchanged[start : start + _AT_ONCE]).update(profile=target_id)
    for arrival in arrivals:
        if not arrival.is_unchanged:
            game = Game.objects.filter(pk=arrival.entry.pk)
            game.update(profile=target_id, uid=arrival.uid, hand=arrival.hand)


def _merge_preferences(source_id: int, target_id: int) -> None:
    """The source fills in the settings that were never chosen at the target."""
    offered = Profile.objects.get(pk=source_id).preferences
    if offered.get("theme") not in themes.available(target_id):
        offered.pop("theme", None)
    target = Profile.objects.get(pk=target_id)
    target.preferences = offered | target.preferences
    target.save(update_fields=["preferences"])


def _recount(source_id: int, target_id: int, target: Shelf, arrivals: list[Arrival]) -> None:
    ours, theirs = records.last_reset(target_id), records.last_reset(source_id)
    cut_off = plans.cut_off(ours.cut_off, theirs.cut_off, target, arrivals)
    reset = records.Reset(max(ours.at, theirs.at), cut_off)
    if reset == ours:
        records.recount(target_id)
    else:
        records.repeat_reset(target_id, reset)
