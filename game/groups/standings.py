"""Who stands where. Members with equal points share a place."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db.models import Count, OuterRef, QuerySet, Subquery

from game.models import DayScore, Member, WeekScore
from game.models.groups import Total, group_url
from game.prepared import prepared

from . import first_open_monday, monday_of

PAST_WEEKS = 5  # whose winners a page lists

Some = TypeVar("Some", bound=Total)


class Place(NamedTuple):
    """Where a player stands in one of their groups."""

    name: str
    url: str
    place: int | None  # on the day, if they won it on its day
    winners: int  # the members who did
    week_place: int | None
    week_players: int  # the members who have scored in that day's week


class DayRow(NamedTuple):
    member_id: int
    profile_id: int
    nickname: str
    place: int | None
    kind: str  # a `DayScore.Kind`, or empty until a game of that day is over
    moves: int | None
    clock: int | None
    points: int


class WeekRow(NamedTuple):
    profile_id: int | None
    nickname: str  # empty, if the player has deleted everything, or the owner has removed it
    place: int
    wins: int
    points: int


class PastWeek(NamedTuple):
    monday: date
    winners: list[str]
    points: int


def places(profile_id: int | None, day: date) -> list[Place]:
    """One for each group that the player was in that week, in the order of joining."""
    if not (settings.GROUPS and profile_id):
        return []
    return [
        Place(name, group_url(key), *_place_among(*counts[:3]), *_place_among(*counts[3:]))
        for name, key, *counts in _counts_by_group(profile_id, day, monday_of(day))
    ]


def of_day(group_id: int, day: date) -> list[DayRow]:
    """All who were members that week: the winners, then the others who played, then the rest."""
    found = {row[0]: row[1:] for row in _day_scores(group_id, day)}
    place_of = ranks(points for *_, points in found.values())
    rows = []
    for pk, profile_id, nickname in members_on(group_id, day):
        score = found.get(profile_id, ("", None, None, 0))
        rows.append(DayRow(pk, profile_id, nickname, place_of.get(score[-1]), *score))
    return sorted(rows, key=_day_order)


def of_week(group_id: int, monday: date) -> list[WeekRow]:
    """Those who have scored, the best first."""
    rows = _week_scores(group_id, monday)
    place_of = ranks(points for *_, points in rows)
    return [WeekRow(who, name, place_of[points], wins, points) for who, name, wins, points in rows]


def past_weeks(group_id: int, *, before: date) -> list[PastWeek]:
    """The latest weeks that have closed, in which anyone scored."""
    before = min(before, first_open_monday())
    weeks = groupby(_past_winners(group_id, before), key=lambda row: row[:2])
    return [PastWeek(monday, [row[2] for row in rows], points) for (monday, points), rows in weeks]


def winning(scores: QuerySet[Some]) -> QuerySet[Some]:
    """Those of the scores that nobody in their group and their week or month has beaten."""
    span = scores.model.SPAN
    rivals = scores.model.objects.filter(group=OuterRef("group"), **{span: OuterRef(span)})
    return scores.filter(points=Subquery(rivals.order_by("-points").values("points")[:1]))


@prepared
def members_on(group_id: int, day: date) -> QuerySet[Member, tuple[int, int, str]]:
    members = Member.objects.filter(group=group_id, since__lte=day).order_by("pk")
    return members.values_list("pk", "profile", "nickname")


@prepared
def _day_scores(group_id: int, day: date) -> QuerySet[DayScore, Any]:
    scores = DayScore.objects.filter(group=group_id, day=day)
    return scores.values_list("profile", "kind", "moves", "clock", "points")


@prepared
def _week_scores(group_id: int, monday: date) -> QuerySet[WeekScore, Any]:
    scores = WeekScore.objects.filter(group=group_id, monday=monday).order_by("-points", "pk")
    return scores.values_list("profile", "nickname", "wins", "points")


@prepared
def _past_winners(group_id: int, before: date) -> QuerySet[WeekScore, tuple[date, int, str]]:
    scores = WeekScore.objects.filter(group=group_id)
    mondays = scores.filter(monday__lt=before).order_by("-monday").values("monday").distinct()
    won = winning(scores.filter(monday__in=mondays[:PAST_WEEKS])).order_by("-monday", "pk")
    return won.values_list("monday", "points", "nickname")


@prepared
def _counts_by_group(profile_id: int, day: date, monday: date) -> QuerySet[Member, Any]:
    """Each group's name and key, and what `_place_among` takes for the day and for the week."""
    days = DayScore.objects.filter(group=OuterRef("group"), day=day, points__gt=0)
    weeks = WeekScore.objects.filter(group=OuterRef("group"), monday=monday)
    members = Member.objects.filter(profile=profile_id, since__lte=day).order_by("pk")
    with_points = members.annotate(
        day_points=Subquery(days.filter(profile=profile_id).values("points")),
        week_points=Subquery(weeks.filter(profile=profile_id).values("points")),
    )
    return with_points.values_list(
        *("group__name", "group__key"),
        *("day_points", _count(days.filter(points__gt=OuterRef("day_points"))), _count(days)),
        *("week_points", _count(weeks.filter(points__gt=OuterRef("week_points"))), _count(weeks)),
    )


def _count(scores: QuerySet[Any]) -> Subquery:
    return Subquery(scores.values("group").annotate(count=Count("*")).values("count"))


def _place_among(own: int | None, ahead: int | None, scorers: int | None) -> tuple[int | None, int]:
    """From the player's points, and the counts of those with more and with any. None is 0."""
    return 1 + (ahead or 0) if own else None, scorers or 0


def ranks(all_points: Iterable[int]) -> dict[int, int]:
    """The place that each number of points has. No points, no place."""
    found = dict[int, int]()
    for place, points in enumerate(sorted(filter(None, all_points), reverse=True), 1):
        found.setdefault(points, place)
    return found


def _day_order(row: DayRow) -> tuple[int, ...]:
    unwon, untimed = row.moves is None, row.clock is None
    return -row.points, not row.kind, unwon, row.moves or 0, untimed, row.clock or 0
