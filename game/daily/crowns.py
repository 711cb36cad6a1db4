"""Crowns, and the streaks and themes that follow from them. A crown is never taken away."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, Min, OuterRef, QuerySet

from freecell.engine.log import Kind, Outcome
from game.models import Crown, DailyDeal, Event, Game

from . import seasons
from .days import start_of

_RESULTS = ["best_moves", "best_time", "first_moves"]


class _Attempt(NamedTuple):
    day: date
    deal: int
    started_at: int
    played_at: int
    outcome: str
    moves: int
    clock: int
    timed: bool
    hints: int
    shown: int
    imported: bool
    went_back: bool
    is_days_deal: bool

    @property
    def is_comparable(self) -> bool:
        aided = self.hints or self.shown or self.went_back
        return self.outcome == Outcome.WON and self.is_days_deal and not (aided or self.imported)

    def had_a_preview(self, tried: Mapping[int, int]) -> bool:
        """Whether it began before its day, or an ordinary game of its deal came before its end. A
        game that reaches the server before its day has come is kept as an ordinary one."""
        is_early = self.started_at < start_of(self.day).timestamp() * 1000
        return is_early or tried.get(self.deal, self.played_at) < self.played_at


def award(game: Game) -> None:
    """Give the crown that a game has earned by ending, or improve its bests."""
    if game.day:
        _bring_up_to_date(game.profile_id, day=game.day)


def rebuild(profile_id: int) -> None:
    """Bring a profile's crowns up to its games, after an import or a merge."""
    with transaction.atomic():
        _bring_up_to_date(profile_id, day__isnull=False)


def hand_over(source_id: int, target_id: int) -> None:
    """Give one profile's crowns to another, seasons and all. `rebuild` then works out the bests."""
    theirs, ours = (Crown.objects.filter(profile=each) for each in (source_id, target_id))
    for slug in unlocked_themes(source_id):
        ours.filter(season="", day__in=theirs.filter(season=slug).values("day")).update(season=slug)
    theirs.exclude(day__in=ours.values("day")).update(profile=target_id)


def unlocked_themes(profile_id: int | None) -> set[str]:
    return set(of(profile_id).exclude(season="").values_list("season", flat=True).distinct())


def is_only_one_of_season(crown: Crown) -> bool:
    """Whether it alone unlocks a season's theme."""
    return bool(crown.season) and of(crown.profile_id).filter(season=crown.season).count() == 1


def streak(profile_id: int | None, today: date) -> int:
    """Crowned days in a row up to today, or up to yesterday while today is still to be won."""
    window = 32  # read little more than the streak itself
    while True:
        recent = of(profile_id).filter(day__range=(today - timedelta(days=window), today))
        if (length := streak_in(recent.values_list("day", flat=True), today)) < window:
            return length
        window *= 8


def longest_streak(profile_id: int | None) -> int:
    return longest_in(won_days(profile_id))


def won_days(profile_id: int | None) -> list[date]:
    return list(of(profile_id).values_list("day", flat=True))


def streak_in(days: Iterable[date], today: date) -> int:
    runs = runs_in(day for day in days if day <= today)
    return len(runs[-1]) if runs and (today - runs[-1][-1]).days <= 1 else 0


def longest_in(days: Iterable[date]) -> int:
    return max(map(len, runs_in(days)), default=0)


def of(profile_id: int | None) -> QuerySet[Crown]:
    return Crown.objects.filter(profile=profile_id) if profile_id else Crown.objects.none()


def runs_in(days: Iterable[date]) -> list[list[date]]:
    """The stretches of consecutive days, in order."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if not runs or (day - runs[-1][-1]).days > 1:
            runs.append([])
        runs[-1].append(day)
    return runs


def _bring_up_to_date(profile_id: int, **days: object) -> None:
    held = {crown.day: crown for crown in of(profile_id).filter(**days)}
    dates, crowns = seasons.current(), []
    games = Game.objects.filter(profile=profile_id, **days)
    tried = _first_tried(profile_id, games)
    for day, group in groupby(_attempts(games), key=lambda attempt: attempt.day):
        attempts = list(group)
        if any(attempt.outcome == Outcome.WON for attempt in attempts):
            was = held.get(day) or Crown(day=day, season=seasons.slug_of(day, dates))
            crowns.append(_improved(profile_id, was, attempts, tried))
    Crown.objects.bulk_create(
        crowns, update_conflicts=True, unique_fields=["profile", "day"], update_fields=_RESULTS
    )


def _attempts(games: QuerySet[Game]) -> Iterable[_Attempt]:
    went_back = Exists(Event.objects.filter(game=OuterRef("pk"), kind=Kind.GO_BACK.value))
    is_days_deal = DailyDeal.objects.dealt_to_game()
    attempts = games.filter(leftover=False).annotate(went_back=went_back, is_days_deal=is_days_deal)
    in_order = attempts.order_by("day", "played_at", "pk")
    return map(_Attempt._make, in_order.values_list(*_Attempt._fields))


def _first_tried(profile_id: int, dailies: QuerySet[Game]) -> dict[int, int]:
    """When the player first had a move or a hint in an ordinary game of each of these deals."""
    ordinary = Game.objects.filter(profile=profile_id, day=None)
    same = ordinary.filter(deal__in=dailies.values("deal")).values_list("deal")
    return {deal: began for deal, began in same.annotate(Min("started_at")) if deal}


def _improved(
    profile_id: int, was: Crown, attempts: list[_Attempt], tried: Mapping[int, int]
) -> Crown:
    own = [each for each in attempts if each.outcome == Outcome.WON and not each.shown]
    first = next((each for each in attempts if each.is_days_deal), attempts[0])
    return Crown(
        profile_id=profile_id,
        day=was.day,
        season=was.season,
        best_moves=_least(was.best_moves, *(win.moves for win in own)),
        best_time=_least(was.best_time, *(win.clock for win in own if win.timed)),
        first_moves=first.moves if first.is_comparable and not first.had_a_preview(tried) else None,
    )


def _least(*values: int | None) -> int | None:
    return min((value for value in values if value is not None), default=None)
