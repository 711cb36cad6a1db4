"""What a member's games score in their groups.

A week closes once it has ended everywhere, and then keeps its points. It only gains those of a win
that was played in it and arrives late. Joining, importing and linking devices reach back no further
than the weeks that are open. A month is the sum of its days, but once it has closed it never falls.

Call the functions that write in a transaction, with the profile locked.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from freecell.engine.log import Outcome
from game import world
from game.daily import days
from game.models import Crown, DailyDeal, DayScore, Game, Member, MonthScore, WeekScore
from game.models.groups import Total
from game.prepared import prepared

from . import first_open_monday, monday_of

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
        return world.opens_at(self.day) <= self.played_at < world.closes_at(self.day)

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
    members, is_closed = _memberships(profile_id, day), day < first_open_monday()
    if members and is_closed:
        scored = DayScore.objects.filter(profile=profile_id, day=day, points__gt=0)
        settled = set(scored.values_list("group", flat=True))
        members = [member for member in members if member.group_id not in settled]
    if not members:
        return
    attempts = attempts_of(profile_id, day, day)
    if is_closed and game.started_at >= world.closes_at(day):
        # A later game must not bring in a win that came by an import or from another profile.
        _save_days(members, [each for each in attempts if not each.is_on_its_day])
    else:
        _save_days(members, attempts)
        _save_totals(WeekScore, members, days.span(monday_of(day), 7))
        _save_totals(MonthScore, members, days.of_month(day))


def recount_open_weeks(profile_id: int) -> None:
    """For 26 hours of each week, there are two."""
    first, last = first_open_monday(), world.latest_day()
    if not (members := _memberships(profile_id, last)):
        return
    DayScore.objects.filter(profile=profile_id, day__gte=first, is_inherited=False).delete()
    _save_days(members, attempts_of(profile_id, first, last))
    for monday in {first, monday_of(last)}:
        if joined := [member for member in members if member.since <= monday]:
            _save_totals(WeekScore, joined, days.span(monday, 7))
    recount_months(members, {first.replace(day=1), last.replace(day=1)})


def recount_months(members: Sequence[Member], months: Iterable[date]) -> None:
    """For the places of one player."""
    for month in months:
        _save_totals(MonthScore, members, days.of_month(month))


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
    made = [_score(m, each) for each in results if each for m in members if m.since <= each.day]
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


def _save_totals(model: type[Total], members: Sequence[Member], dates: Sequence[date]) -> None:
    nicknames = {member.group_id: member.nickname for member in members}
    profile_id, span = members[0].profile_id, {model.SPAN: dates[0]}
    theirs = {"profile": profile_id, "group__in": nicknames}
    scored = DayScore.objects.filter(**theirs, day__range=(dates[0], dates[-1]), points__gt=0)
    sums = list(scored.values_list("group").annotate(Count("pk"), Sum("points")))
    old = model.objects.filter(**theirs, **span)
    if model is MonthScore and dates[-1] < world.earliest_day():
        had = dict(old.values_list("group", "points"))
        sums = [row for row in sums if row[2] > had.get(row[0], 0)]
        old = old.filter(group__in=[row[0] for row in sums])
    old.delete()
    model.objects.bulk_create(
        model(
            group_id=group,
            profile_id=profile_id,
            nickname=nicknames[group],
            wins=wins,
            points=points,
            **span,
        )
        for group, wins, points in sums
    )
