"""Deals that a player has marked as won elsewhere. Nothing in the statistics reads them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts_local import profiles
from freecell.engine.deals import IMPOSSIBLE
from freecell.formats.ranges import Range
from game.models import WonElsewhere
from game.models.deal_sets import DealSet
from game.prepared import first, prepared

NEVER_WON = DealSet.of(IMPOSSIBLE)


def marked(profile_id: int | None) -> DealSet:
    """As they were given, so a range may hold a deal that can't be won."""
    packed = first(_packed(profile_id)) if profile_id else None
    return DealSet.unpack(packed) if packed else DealSet()


@transaction.atomic
def mark(profile_id: int, ranges: Iterable[Range]) -> DealSet:
    """Gives those that were not marked before."""
    profiles.lock(profile_id)
    before, given = marked(profile_id), DealSet.of_ranges(ranges)
    _save(profile_id, before | given)
    return given - before


@transaction.atomic
def unmark(profile_id: int, ranges: Iterable[Range]) -> DealSet:
    """Gives those that were marked before."""
    profiles.lock(profile_id)
    before = marked(profile_id)
    left = before - DealSet.of_ranges(ranges)
    _save(profile_id, left)
    return before - left


def hand_over(source_id: int, target_id: int) -> None:
    """Add one profile's marks to another's. Call it with both locked."""
    if theirs := marked(source_id):
        _save(target_id, marked(target_id) | theirs)


@prepared
def _packed(profile_id: int) -> QuerySet[WonElsewhere, bytes | memoryview]:
    return WonElsewhere.objects.filter(pk=profile_id).values_list("deals", flat=True)


def _save(profile_id: int, deals: DealSet) -> None:
    if deals:
        WonElsewhere.objects.update_or_create(pk=profile_id, defaults={"deals": deals.pack()})
    else:
        WonElsewhere.objects.filter(pk=profile_id).delete()
