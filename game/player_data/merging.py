"""Merges one profile into another.

Logs are compared with no transaction open. One transaction then hands games over and closes the
source, if neither profile has played meanwhile; if one has, the comparison is made again. It leaves
a `Merge`, so that the rest, which takes many transactions, is finished even after a crash.
"""

from collections.abc import Callable
from contextlib import suppress

from django.db import IntegrityError, transaction

from accounts_local import profiles
from accounts_local.models import Profile
from game import limits
from game.daily import crowns
from game.deals import elsewhere, series
from game.groups import group_data
from game.models import Game, Merge
from game.play import endings, families, resets, store
from game.portions import portions
from game.preferences import themes
from game.races import lobbies
from game.records import totals
from game.train import progress

from . import erasing, plans
from .inventory import Inventory
from .plans import Arrival

_ATTEMPTS = 5
_GAMES_AT_ONCE = 100


def merge(
    source_id: int,
    target_id: int,
    *,
    first: Callable[[], object] = lambda: None,
    in_parts: bool = False,
) -> int:
    """The source's devices and keys open the target from now on, and the source is deleted.
    Returns how many games the target gained or had carried on.

    `first` is called in the transaction, and cancels the merge if it raises. With `in_parts`, most
    of a long history follows in transactions of its own.
    """
    for _ in range(_ATTEMPTS):
        source, target = Inventory(source_id), Inventory(target_id)
        arrivals = plans.plan(source, target)
        related = _related(source_id, target_id, arrivals)
        later = _unentangled(arrivals, related)[_GAMES_AT_ONCE:] if in_parts else []
        reset = _merged_reset(source_id, target_id, target, arrivals)
        deferred = set(later)
        try:
            with transaction.atomic():
                _lock({source_id: source, target_id: target})
                first()
                totals.inherit(target_id, source_id)
                _move_games([each for each in arrivals if each not in deferred], target_id)
                families.keep_one_result_each(target_id, related)
                _hand_over_the_rest(source_id, target_id, reset)
        except (store.Overtaken, IntegrityError):
            continue
        except profiles.Closed:
            break
        _finish(source_id, target_id, later)
        return len(arrivals)
    raise limits.Busy


def resume(source_id: int, target_id: int) -> None:
    """Finish a merge whose source is closed. Two that do so at once do no harm."""
    arrivals = plans.plan(Inventory(source_id), Inventory(target_id))
    _finish(source_id, target_id, _unentangled(arrivals, []))


def _hand_over_the_rest(source_id: int, target_id: int, reset: resets.Reset) -> None:
    for part in (crowns, elsewhere, series, group_data, lobbies, progress):
        part.hand_over(source_id, target_id)
    _merge_preferences(source_id, target_id)
    if reset != resets.last(target_id):
        resets.note(target_id, reset)
    totals.forget(target_id)
    profiles.close(source_id, heir_id=target_id)
    Merge.objects.filter(target=source_id).update(target=target_id)
    Merge(source_id=source_id, target_id=target_id).save()


def _finish(source_id: int, target_id: int, later: list[Arrival]) -> None:
    """A target that closes meanwhile has passed the merge on to its heir, or cancelled it."""
    with suppress(profiles.Closed):
        _move_in_parts(later, target_id)
        endings.count_all_results(target_id)
        if Merge.objects.filter(source=source_id, target=target_id).delete()[0]:
            erasing.clear(source_id)


def _related(source_id: int, target_id: int, arrivals: list[Arrival]) -> list[families.Family]:
    """The families that the merge may change."""
    arriving = {each.entry.pk for each in arrivals}
    found = families.find_all(source_id, target_id)
    return [family for family in found if arriving.intersection(family.pks)]


def _unentangled(arrivals: list[Arrival], related: list[families.Family]) -> list[Arrival]:
    """The finished games that have nothing to do with any other."""
    in_families = {pk for family in related for pk in family.pks}
    plain = (each for each in arrivals if each.uid == each.entry.uid and not each.replaces)
    return [each for each in plain if not each.entry.is_open and each.entry.pk not in in_families]


def _move_in_parts(arrivals: list[Arrival], target_id: int) -> None:
    for some in portions(arrivals, _GAMES_AT_ONCE):
        part = {each.uid: each.entry.pk for each in some}
        with transaction.atomic():
            profiles.lock(target_id)
            # A browser may have sent one of them back just now.
            here = Game.objects.filter(profile=target_id, uid__in=part)
            new = part.keys() - here.values_list("uid", flat=True)
            store.amend([part[uid] for uid in new], profile=target_id)
            totals.forget(target_id)


def _lock(inventories: dict[int, Inventory]) -> None:
    """Lock the profiles and their unfinished games, which must be as they were when listed."""
    for profile_id in sorted(inventories):
        profiles.lock(profile_id)
    for profile_id, listed in sorted(inventories.items()):
        games = Game.objects.filter(profile=profile_id)
        unfinished = games.filter(Game.OPEN).select_for_update()
        is_same = set(unfinished.values_list("pk", "length")) == listed.unfinished
        if not is_same or games.count() != len(listed.entries):
            raise store.Overtaken


def _move_games(arrivals: list[Arrival], target_id: int) -> None:
    for arrival in arrivals:
        if arrival.replaces:
            store.delete([arrival.replaces.pk])
        if arrival.uid != arrival.entry.uid:
            store.amend([arrival.entry.pk], profile=target_id, uid=arrival.uid)
    store.amend([each.entry.pk for each in arrivals], profile=target_id)


def _merge_preferences(source_id: int, target_id: int) -> None:
    """The source fills in the settings that were never chosen at the target."""
    source = Profile.objects.get(pk=source_id)
    offered = source.preferences
    if offered.get("theme") not in themes.available(target_id):
        offered.pop("theme", None)
    target = Profile.objects.get(pk=target_id)
    target.preferences = offered | target.preferences
    target.declined_key |= source.declined_key
    target.save(update_fields=["preferences", "declined_key"])


def _merged_reset(
    source_id: int, target_id: int, target: Inventory, arrivals: list[Arrival]
) -> resets.Reset:
    ours, theirs = resets.last(target_id), resets.last(source_id)
    cut_off = plans.cut_off(ours.cut_off, theirs.cut_off, target, arrivals)
    return resets.Reset(max(ours.at, theirs.at), cut_off)
