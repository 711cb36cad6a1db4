"""Resetting the statistics, which then leave out the games that had ended by that time."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts_local import profiles
from freecell.formats import events
from game.models import CutOff, Game
from game.records import totals

from . import store


class Reset(NamedTuple):
    """Both are in milliseconds since 1970."""

    at: int = 0
    cut_off: int = 0  # the same, unless a merge has moved it back


def reset(profile_id: int) -> None:
    """Crowns, themes and achievements stay."""
    now = events.now()
    with transaction.atomic():
        stale = note(profile_id, Reset(now, now))
        _keep_out(Game.objects.filter(profile=profile_id, played_at__gt=now))
    totals.catch_up(stale)


def last(profile_id: int | None) -> Reset:
    row = CutOff.objects.filter(pk=profile_id).first() if profile_id else None
    return Reset(max(row.reset_at, row.at), row.at) if row else Reset()


def repeat(profile_id: int, reset: Reset) -> None:
    """Take in a reset that a browser or a file remembers."""
    totals.catch_up(note(profile_id, reset))


@transaction.atomic
def note(profile_id: int, reset: Reset) -> totals.Stale:
    profiles.lock(profile_id)
    times = {"at": reset.cut_off, "reset_at": max(reset)}
    CutOff.objects.update_or_create(profile_id=profile_id, defaults=times)
    return totals.mark_stale(profile_id)


def make_room_for(ended: Game, cut_off: int) -> bool:
    """A reset in the future was dated by a clock that was ahead, and would hide every new game.
    Move it to just before this one, and say whether it moved. Call it with the profile locked."""
    profile_id, now = ended.profile_id, events.now()
    if cut_off <= now:
        return False
    at = min(ended.played_at, now) - 1
    hidden = Game.objects.filter(profile=profile_id, played_at__range=(at + 1, cut_off))
    _keep_out(hidden.exclude(pk=ended.pk))
    note(profile_id, Reset(at, at))
    return True


def _keep_out(games: QuerySet[Game]) -> None:
    """Their dates stay as they are, since it may be the present time that is wrong."""
    store.amend(list(games.filter(Game.OVER).values_list("pk", flat=True)), before_reset=True)
