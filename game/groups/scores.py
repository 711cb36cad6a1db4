"""What a member's games score in their groups.

A week that has closed keeps its points. It only gains those of a win that was played in it and
arrives late. Joining, importing and linking devices reach back no further than this Monday.

Call the functions that write in a transaction, with the profile locked.
"""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from freecell.engine.log import Outcome
from game.daily import days
from game.models import Crown, DailyDeal, DayScore, Game, Member, WeekScore
from game.prepared import prepared

from . import monday_of

Kind = DayScore.Kind
_SCORE = ["kind", "moves", "clock", "points"]


class Attempt(NamedTuple):
    """A finished game of a day's deal."""

    pk: int
    day: date
    played_at: int
    outcome: str
    moves: int
    clock: int
    timed: bool
    par: int
    clean_moves: int | None  # of the player's ranked win of that day, if they have one

    @property
    def is_won(self) -> bool:
        return self.outcome == Outcome.WON

    @property
    def is_on_its_day(self) -> bool:
        start, end = days.start_of(self.day), days.end_of(self.day)
        return start.timestamp() <= self.played_at / 1000 < end.timestamp()

    @property
    def kind(self) -> DayScore.Kind:
        """Only for a day's first win: a replay may have as many moves as the clean win."""
        if not self.is_won:
            return Kind.LOST
        if not self.is_on_its_day:
            return Kind.OFF_DAY
        return Kind.CLEAN if self.moves == self.clean_moves else Kind.WON

    @property
    def points(self) -> int:
        """To the nearest whole point, so that a week is the sum of the days as they are shown."""
        at_par = {Kind.CLEAN: 100, Kind.WON: 50}.get(self.kind, 0)
        return at_par and max(1, (2 * at_par * self.par + self.moves) // (2 * self.moves))


def count(game: Game) -> None:
    """Score the day of a daily game that has ended, or has turned out to be no first attempt. The
    player's crowns must be up to date."""
    assert game.day
    profile_id, day = game.profile_id, game.day
    members, is_closed = _memberships(profile_id, day), monday_of(day) < monday_of(days.today())
    if members and is_closed:
        scored = DayScore.objects.filter(profile=profile_id, day=day, points__gt=0)
        settled = set(scored.values_list("group", flat=True))
        members = [member for member in members if member.group_id not in settled]
    if not members:
        return
    attempts = attempts_of(profile_id, day, day)
    if is_closed and game.started_at / 1000 >= days.end_of(day).timestamp():
        # A later game must not bring in a win that came by an import or from another profile.
        _save_days(members, [each for each in attempts if not each.is_on_its_day])
    else:
        _save_days(members, attempts)
        _save_week(members, monday_of(day))


def recount_this_week(profile_id: int) -> None:
    monday = monday_of(days.today())
    if members := _memberships(profile_id, monday):
        DayScore.objects.filter(profile=profile_id, day__gte=monday, is_inherited=False).delete()
        _save_days(members, attempts_of(profile_id, monday, days.today()))
        _save_week(members, monday)


def attempts_of(profile_id: int, first: date, last: date) -> list[Attempt]:
    """In the order of their days, and then of their ends."""
    if first == last:
        rows = _attempts_on(profile_id, first)
    else:
        rows = list(_attempts(profile_id, days.span(first, (last - first).days + 1)))
    return [Attempt._make(row) for row in rows]


@prepared
def _attempts_on(profile_id: int, day: date) -> QuerySet[Game, tuple[Any, ...]]:
    return _attempts(profile_id, [day])


def _attempts(profile_id: int, dates: list[date]) -> QuerySet[Game, tuple[Any, ...]]:
    dailies = DailyDeal.objects.filter(day=OuterRef("day"), deal=OuterRef("deal"))
    crowns = Crown.objects.filter(profile=profile_id, day=OuterRef("day"))
    games = _finished(profile_id).filter(day__in=dates)
    rated = games.annotate(
        days_par=Subquery(dailies.values("par")), clean_moves=Subquery(crowns.values("first_moves"))
    )
    columns = ["days_par" if name == "par" else name for name in Attempt._fields]
    return rated.order_by("day", "played_at", "pk").values_list(*columns)


def result_among(attempts: Iterable[Attempt]) -> Attempt | None:
    """The one that stands for its day: the first win on that day, else the first win, else the
    first loss."""
    return min(attempts, key=lambda each: (not each.points, not each.is_won), default=None)


def has_finished(profile_id: int, day: date) -> bool:
    """Whether an attempt at the day's deal is over, so that seeing another's spoils nothing."""
    return bool(_one_finished(profile_id, day))


@prepared
def _one_finished(profile_id: int, day: date) -> QuerySet[Game, int]:
    return _finished(profile_id).filter(day=day).values_list("pk", flat=True)[:1]


def _finished(profile_id: int) -> QuerySet[Game]:
    return Game.objects.filter(DailyDeal.objects.dealt_to_game(), profile=profile_id, counts=True)


@prepared
def _memberships(profile_id: int, day: date) -> QuerySet[Member]:
    """Locked, so that no score is written for a member who is being removed."""
    members = Member.objects.filter(profile=profile_id, since__lte=day).order_by("pk")
    return members.select_for_update(no_key=True)


def _save_days(members: Sequence[Member], attempts: Iterable[Attempt]) -> None:
    results = [result_among(of_day) for _, of_day in groupby(attempts, key=lambda each: each.day)]
    made = [_score(member, result) for result in results if result for member in members]
    theirs = DayScore.objects.filter(profile=members[0].profile_id, day__in={s.day for s in made})
    inherited = set(theirs.filter(is_inherited=True).values_list("group", "day"))
    DayScore.objects.bulk_create(
        [score for score in made if (score.group_id, score.day) not in inherited],
        update_conflicts=True,
        unique_fields=["profile", "group", "day"],
        update_fields=_SCORE,
    )


def _score(member: Member, result: Attempt) -> DayScore:
    return DayScore(
        group_id=member.group_id,
        profile_id=member.profile_id,
        day=result.day,
        kind=result.kind,
        moves=result.moves if result.is_won else None,
        clock=result.clock if result.is_won and result.timed else None,
        points=result.points,
    )


def _save_week(members: Sequence[Member], monday: date) -> None:
    nicknames = {member.group_id: member.nickname for member in members}
    theirs = {"profile": members[0].profile_id, "group__in": nicknames}
    week = (monday, monday + timedelta(days=6))
    scored = DayScore.objects.filter(**theirs, day__range=week, points__gt=0)
    sums = scored.values_list("group").annotate(Count("pk"), Sum("points"))
    WeekScore.objects.filter(**theirs, monday=monday).delete()
    WeekScore.objects.bulk_create(
        WeekScore(
            group_id=group,
            profile_id=members[0].profile_id,
            nickname=nicknames[group],
            monday=monday,
            wins=wins,
            points=points,
        )
        for group, wins, points in sums
    )
