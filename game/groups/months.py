"""A group over months: each member's days, the champions, and one member against the others."""

from collections import Counter, defaultdict
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Sign

from game import world
from game.daily import days
from game.models import DayScore, Member, MonthScore
from game.prepared import prepared

from .standings import members_on, ranks, winning

PAST_MONTHS = 24  # whose champions a page lists


class Row(NamedTuple):
    member_id: int | None  # None for a champion who has left
    profile_id: int | None
    nickname: str
    place: int | None
    points: int
    days: dict[date, int]  # the points of each that has a result


class Champions(NamedTuple):
    month: date
    nicknames: list[str]
    points: int


class Record(NamedTuple):
    """Against one other member, over the days on which both scored."""

    member_id: int
    nickname: str
    won: int
    drawn: int
    lost: int


def is_closed(month: date) -> bool:
    return month < world.earliest_day().replace(day=1)


def grid(group_id: int, month: date) -> list[Row]:
    """All who were members by its end, the best first."""
    last, by_profile = days.of_month(month)[-1], defaultdict[int, dict[date, int]](dict)
    for profile_id, day, points in _days(group_id, month, last):
        by_profile[profile_id][day] = points
    sums, members = _sums(group_id, month), members_on(group_id, last)
    total, place_of = {row[0]: row[2] for row in sums}, ranks(row[2] for row in sums)
    rows = [
        Row(pk, who, name, place_of.get(total.get(who, 0)), total.get(who, 0), by_profile[who])
        for pk, who, name in members
    ]
    present = {who for _, who, _ in members}
    former = (row for row in sums if row[0] not in present)
    rows += [Row(None, who, name, place_of[points], points, {}) for who, name, points in former]
    return sorted(rows, key=lambda row: -row.points)


def champions(group_id: int) -> list[Champions]:
    """Of the months that have ended everywhere, the latest first."""
    won = groupby(_champions(group_id, world.earliest_day().replace(day=1)), lambda row: row[:2])
    return [Champions(month, [row[2] for row in rows], points) for (month, points), rows in won]


def records(member: Member) -> list[Record]:
    """Those with most days in common come first."""
    rows = _against(member.group_id, member.profile_id)
    counts = Counter({(who, sign): count for who, sign, count in rows})
    others = (row for row in members_on(member.group_id, date.max) if row[0] != member.pk)
    found = [
        Record(pk, nickname, *(counts[who, sign] for sign in (1, 0, -1)))
        for pk, who, nickname in others
    ]
    return sorted(found, key=lambda each: -sum(each[2:]))


@prepared
def _days(group_id: int, first: date, last: date) -> QuerySet[DayScore, tuple[int, date, int]]:
    scores = DayScore.objects.filter(group=group_id, day__gte=first, day__lte=last)
    return scores.values_list("profile", "day", "points")


@prepared
def _sums(group_id: int, month: date) -> QuerySet[MonthScore, Any]:
    scores = MonthScore.objects.filter(group=group_id, month=month).order_by("pk")
    return scores.values_list("profile", "nickname", "points")


@prepared
def _champions(group_id: int, before: date) -> QuerySet[MonthScore, tuple[date, int, str]]:
    scores = MonthScore.objects.filter(group=group_id)
    latest = scores.filter(month__lt=before).order_by("-month").values("month").distinct()
    won = winning(scores.filter(month__in=latest[:PAST_MONTHS])).order_by("-month", "pk")
    return won.values_list("month", "points", "nickname")


@prepared
def _against(group_id: int, profile_id: int) -> QuerySet[DayScore, Any]:
    scores = DayScore.objects.filter(group=group_id, points__gt=0)
    own = scores.filter(profile=profile_id, day=OuterRef("day")).values("points")
    compared = scores.annotate(sign=Sign(Subquery(own) - F("points")))
    return compared.values_list("profile", "sign").annotate(Count("pk"))
