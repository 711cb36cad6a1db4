"""Merges one profile into another, all or nothing.

Logs are compared with no transaction open. The write only hands games over, and goes ahead only
if neither profile has played meanwhile; if one has, the comparison is made again.
"""

from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.db.models import Count, Sum

from accounts_local import profiles, transfers
from accounts_local.models import Profile
from game import limits, records
from game.daily import crowns
from game.deals import elsewhere
from game.groups import group_data
from game.models import Game
from game.play import endings, store
from game.preferences import themes

from . import plans
from .erasing import erase
from .inventory import Inventory
from .plans import Arrival

_ATTEMPTS = 5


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
        source, target = Inventory(source_id), Inventory(target_id)
        arrivals = plans.plan(source, target)
        try:
            with transaction.atomic():
                _lock({source_id: source, target_id: target})
                first()
                _move_games(arrivals, target_id)
                crowns.hand_over(source_id, target_id)
                elsewhere.hand_over(source_id, target_id)
                group_data.hand_over(source_id, target_id)
                endings.count_results(target_id)
                _merge_preferences(source_id, target_id)
                _merge_resets(source_id, target_id, target, arrivals)
        except (store.Overtaken, IntegrityError):
            continue
        except profiles.Closed:
            break
        return len(arrivals)
    raise limits.Busy


def _lock(inventories: dict[int, Inventory]) -> None:
    """Lock the profiles and their unfinished games, which must be as they were when listed."""
    for profile_id in sorted(inventories):
        profiles.lock(profile_id)
    unfinished = Game.objects.filter(profile__in=inventories, hand__isnull=False)
    list(unfinished.select_for_update().order_by("pk").values_list("pk"))
    for profile_id, listed in inventories.items():
        now = Game.objects.filter(profile=profile_id).aggregate(
            games=Count("pk"), events=Sum("length", default=0)
        )
        if now != {"games": len(listed.entries), "events": sum(e.length for e in listed.entries)}:
            raise store.Overtaken


def _move_games(arrivals: list[Arrival], target_id: int) -> None:
    for arrival in arrivals:
        if arrival.replaces:
            store.delete([arrival.replaces.pk])
    store.amend([each.entry.pk for each in arrivals if each.is_unchanged], profile=target_id)
    for arrival in arrivals:
        if not arrival.is_unchanged:
            store.amend([arrival.entry.pk], profile=target_id, uid=arrival.uid, hand=arrival.slot)


def _merge_preferences(source_id: int, target_id: int) -> None:
    """The source fills in the settings that were never chosen at the target."""
    offered = Profile.objects.get(pk=source_id).preferences
    if offered.get("theme") not in themes.available(target_id):
        offered.pop("theme", None)
    target = Profile.objects.get(pk=target_id)
    target.preferences = offered | target.preferences
    target.save(update_fields=["preferences"])


def _merge_resets(
    source_id: int, target_id: int, target: Inventory, arrivals: list[Arrival]
) -> None:
    ours, theirs = records.last_reset(target_id), records.last_reset(source_id)
    cut_off = plans.cut_off(ours.cut_off, theirs.cut_off, target, arrivals)
    reset = records.Reset(max(ours.at, theirs.at), cut_off)
    if reset != ours:
        records.repeat_reset(target_id, reset)
