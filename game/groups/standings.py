"""Who stands where. Members with equal points share a place."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.conf import settings
from django.db.models import OuterRef, QuerySet, Subquery, Value

from game.models import DayScore, Member, WeekScore
from game.models.groups import group_url

from . import monday_of

PAST_WEEKS = 5  # whose winners a page lists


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
    members = Member.objects.filter(profile=profile_id, since__lte=day).order_by("pk")
    groups = list(members.values_list("group", "group__name", "group__key"))
    points = _points_in([group for group, _, _ in groups], day) if groups else {}
    return [
        Place(
            name,
            group_url(key),
            *_place_among(points["day", group], profile_id),
            *_place_among(points["week", group], profile_id),
        )
        for group, name, key in groups
    ]


def of_day(group_id: int, day: date) -> list[DayRow]:
    """All who were members that week: the winners, then the others who played, then the rest."""
    members = Member.objects.filter(group=group_id, since__lte=day).order_by("pk")
    scores = DayScore.objects.filter(group=group_id, day=day)
    found = {
        row[0]: row[1:] for row in scores.values_list("profile", "kind", "moves", "clock", "points")
    }
    place_of = _ranks(points for *_, points in found.values())
    rows = []
    for pk, profile_id, nickname in members.values_list("pk", "profile", "nickname"):
        score = found.get(profile_id, ("", None, None, 0))
        rows.append(DayRow(pk, profile_id, nickname, place_of.get(score[-1]), *score))
    return sorted(rows, key=_day_order)


def of_week(group_id: int, monday: date) -> list[WeekRow]:
    """Those who have scored, the best first."""
    scores = WeekScore.objects.filter(group=group_id, monday=monday).order_by("-points", "pk")
    rows = list(scores.values_list("profile", "nickname", "wins", "points"))
    place_of = _ranks(points for *_, points in rows)
    return [WeekRow(who, name, place_of[points], wins, points) for who, name, wins, points in rows]


def past_weeks(group_id: int, *, before: date) -> list[PastWeek]:
    """The latest weeks in which anyone scored."""
    scores = WeekScore.objects.filter(group=group_id)
    mondays = scores.filter(monday__lt=before).order_by("-monday").values("monday").distinct()
    won = winning(scores.filter(monday__in=mondays[:PAST_WEEKS])).order_by("-monday", "pk")
    weeks = groupby(won.values_list("monday", "points", "nickname"), key=lambda row: row[:2])
    return [PastWeek(monday, [row[2] for row in rows], points) for (monday, points), rows in weeks]


def winning(scores: QuerySet[WeekScore]) -> QuerySet[WeekScore]:
    """Those of the scores that nobody in their group and week has beaten."""
    rivals = WeekScore.objects.filter(group=OuterRef("group"), monday=OuterRef("monday"))
    return scores.filter(points=Subquery(rivals.order_by("-points").values("points")[:1]))


_Points = list[tuple[int | None, int]]  # each scorer's profile and points


def _points_in(groups: Collection[int], day: date) -> dict[tuple[str, int], _Points]:
    columns = ("group", "profile", "points")
    days = DayScore.objects.filter(group__in=groups, day=day, points__gt=0)
    weeks = WeekScore.objects.filter(group__in=groups, monday=monday_of(day))
    both = days.values_list(Value("day"), *columns).union(
        weeks.values_list(Value("week"), *columns), all=True
    )
    found = defaultdict[tuple[str, int], _Points](list)
    for span, group, profile_id, points in both:
        found[span, group].append((profile_id, points))
    return found


def _place_among(scorers: _Points, profile_id: int) -> tuple[int | None, int]:
    own = dict(scorers).get(profile_id, 0)
    return _ranks(points for _, points in scorers).get(own), len(scorers)


def _ranks(all_points: Iterable[int]) -> dict[int, int]:
    """The place that each number of points has. No points, no place."""
    ranks = dict[int, int]()
    for place, points in enumerate(sorted(filter(None, all_points), reverse=True), 1):
        ranks.setdefault(points, place)
    return ranks


def _day_order(row: DayRow) -> tuple[int, ...]:
    unwon, untimed = row.moves is None, row.clock is None
    return -row.points, not row.kind, unwon, row.moves or 0, untimed, row.clock or 0
