"""When each drill is due.

A new one is due at once, and a pass then is the end of it. A miss brings it back after a day. Each
pass from there on puts it off for longer, and the third is the end of it.
"""

from collections.abc import Iterable
from datetime import UTC, date, timedelta, tzinfo
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from game.daily import days
from game.models import Drill
from game.portions import portions
from game.prepared import prepared

NEW, MISSED, LEARNT = 0, 1, 4  # of the stages
_WAITS = (0, 1, 3, 7)  # in days, at each stage before the last
_AT_ONCE = 500


class Try(NamedTuple):
    deal: int
    position: str
    at: int
    passed: bool


class Summary(NamedTuple):
    due: int
    later: int
    learnt: int
    next_day: date | None  # on which one of the later ones is due


def at_stage(deal: int, position: str, stage: int, at: int, zone: tzinfo = UTC) -> Drill:
    waited = None if stage == LEARNT else days.day_at(at, zone) + timedelta(_WAITS[stage])
    due_on = days.FIRST_DAY if stage == NEW else waited  # which has come in every time zone
    return Drill(deal=deal, position=position, stage=stage, at=at, due_on=due_on)


def url(deal: int, position: str) -> str:
    return reverse("drill", args=[deal, position])


def summary(profile_id: int | None, today: date) -> Summary:
    dates = _due_dates(profile_id) if profile_id else []
    later = [day for day in dates if day and day > today]
    learnt = dates.count(None)
    return Summary(len(dates) - len(later) - learnt, len(later), learnt, min(later, default=None))


def next_due(profile_id: int | None, today: date, but: str = "") -> Drill | None:
    """Those that have come back go first, and then the latest mistakes."""
    due = Drill.objects.filter(profile=profile_id, due_on__lte=today).exclude(position=but)
    return due.order_by("-stage", "-at", "position").first() if profile_id else None


def is_missed(profile_id: int | None, position: str, today: date) -> bool:
    """And has not come back yet."""
    missed = Drill.objects.filter(profile=profile_id, position=position, stage=MISSED)
    return bool(profile_id) and missed.filter(due_on__gt=today).exists()


def note(profile_id: int, tries: Iterable[Try], zone: tzinfo) -> None:
    """A pass counts only if the drill was due, so one that is sent twice counts once.
    Call it with the profile locked."""
    for deal, position, at, passed in sorted(tries, key=lambda each: each.at):
        stored = Drill.objects.filter(profile=profile_id, position=position).first()
        if not passed:
            stage = MISSED
        elif stored is None or stored.stage == NEW:
            stage = LEARNT
        elif stored.due_on and stored.due_on <= days.day_at(at, zone):
            stage = stored.stage + 1
        else:
            continue
        take(profile_id, [at_stage(deal, position, stage, at, zone)])


def take(profile_id: int, drills: Iterable[Drill]) -> None:
    """Of two for one position, keep the one tried last. Call it with the profile locked."""
    for some in portions(drills, _AT_ONCE):
        stored = Drill.objects.filter(profile=profile_id, position__in=[d.position for d in some])
        ordered = sorted([*stored, *some], key=lambda each: (each.stage != NEW, each.at))
        latest = {each.position: each for each in ordered}.values()
        for each in latest:
            each.pk, each.profile_id = None, profile_id
        Drill.objects.bulk_create(
            latest,
            update_conflicts=True,
            unique_fields=["profile", "position"],
            update_fields=["stage", "at", "due_on"],
        )


@prepared
def _due_dates(profile_id: int) -> QuerySet[Drill, date | None]:
    return Drill.objects.filter(profile=profile_id).values_list("due_on", flat=True)
