"""Crowns, and the streaks and themes that follow from them. A crown is never taken away."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts_local import profiles
from freecell.engine.log import Outcome
from game.models import Crown, DailyDeal, Game
from game.portions import portions
from game.prepared import first, prepared

from . import clean, seasons

_RESULTS = ["best_moves", "best_time", "first_moves"]
_DAYS_AT_ONCE = 50


class _Win(NamedTuple):
    """As much of one as a crown needs."""

    day: date
    moves: int
    clock: int
    timed: bool
    hints: int
    shown: int
    is_first: bool
    imported: bool
    started_at: int
    is_days_deal: bool


def award(profile_id: int, day: date) -> None:
    """Bring a day's crown up to the player's games of that day."""
    _bring_up_to_date(profile_id, _wins_of_day(profile_id, day))


def rebuild(profile_id: int) -> None:
    """Bring a profile's crowns up to its games, after an import or a merge."""
    dailies = Game.objects.filter(profile=profile_id, day__isnull=False)
    played = sorted(set(dailies.values_list("day", flat=True)), key=str)
    for some in portions(played, _DAYS_AT_ONCE):
        with transaction.atomic():
            profiles.lock(profile_id)
            _bring_up_to_date(profile_id, _as_rows(_wins(profile_id).filter(day__in=some)))


def hand_over(source_id: int, target_id: int) -> None:
    """Give one profile's crowns to another, seasons and all. `rebuild` then works out the bests."""
    theirs, ours = (Crown.objects.filter(profile=each) for each in (source_id, target_id))
    for slug in unlocked_themes(source_id):
        ours.filter(season="", day__in=theirs.filter(season=slug).values("day")).update(season=slug)
    theirs.exclude(day__in=ours.values("day")).update(profile=target_id)


def unlocked_themes(profile_id: int | None) -> set[str]:
    return set(of(profile_id).exclude(season="").values_list("season", flat=True).distinct())


def first_win(profile_id: int | None, day: date) -> Game | None:
    """The game that stands as a day's result: the ranked win, if there is one."""
    return first(_first_win(profile_id, day)) if profile_id else None


@prepared
def _first_win(profile_id: int, day: date) -> QuerySet[Game]:
    wins = _wins(profile_id).filter(day=day)
    return wins.order_by(DailyDeal.objects.dealt_to_game().desc(), "played_at", "pk")[:1]


def best_win(profile_id: int | None, day: date, figure: str) -> Game | None:
    """The game that set a crown's fewest `moves` or its best `time`."""
    own = _wins(profile_id).filter(day=day, shown=0)
    if figure == "time":
        return own.filter(timed=True).order_by("clock", "played_at").first()
    return own.order_by("moves", "played_at").first()


def unlocked_by(game: Game, crown: Crown) -> str:
    """The season whose theme this very win unlocked, if any."""
    if not crown.season or first(_first_of_season(game.profile_id, crown.season)) != crown.pk:
        return ""
    return crown.season if first(_first_won(game.profile_id, crown.day)) == game.pk else ""


def streak_made_by(win: Game) -> int:
    """The crowned days in a row that a daily win was part of when it was won. Closing a gap joins
    the days on both sides."""
    assert win.day
    reach = timedelta(days=32)  # read little more than the streak itself
    while True:
        span = win.day - reach, win.day + reach
        runs = runs_in(_crowned_by_then(win.profile_id, win.played_at, win.pk, *span))
        if (length := next((len(run) for run in runs if win.day in run), 0)) < reach.days:
            return length
        reach *= 8


def streak_in(days: Iterable[date], today: date) -> int:
    """It may reach past today, for a player who has gone back to an earlier midnight."""
    yesterday, tomorrow = today - timedelta(1), today + timedelta(1)
    current = (run for run in runs_in(days) if run[0] <= tomorrow and run[-1] >= yesterday)
    return len(next(current, ()))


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


def _wins(profile_id: int | None) -> QuerySet[Game]:
    return Game.objects.filter(profile=profile_id, outcome=Outcome.WON, leftover=False)


@prepared
def _first_of_season(profile_id: int, season: str) -> QuerySet[Crown, int]:
    return of(profile_id).filter(season=season).order_by("pk").values_list("pk", flat=True)[:1]


@prepared
def _first_won(profile_id: int, day: date) -> QuerySet[Game, int]:
    wins = Game.objects.filter(profile=profile_id, day=day, outcome=Outcome.WON)
    return wins.order_by("played_at", "pk").values_list("pk", flat=True)[:1]


@prepared
def _crowned_by_then(
    profile_id: int, at: int, game_id: int, first_day: date, last_day: date
) -> QuerySet[Crown, date]:
    by_then = Q(played_at__lt=at) | Q(played_at=at, pk__lte=game_id)
    wins = _wins(profile_id).filter(by_then, day=OuterRef("day"))
    near = of(profile_id).filter(Exists(wins), day__gte=first_day, day__lte=last_day)
    return near.values_list("day", flat=True)


@prepared
def _wins_of_day(profile_id: int, day: date) -> QuerySet[Game, tuple[Any, ...]]:
    return _as_rows(_wins(profile_id).filter(day=day))


def _as_rows(wins: QuerySet[Game]) -> QuerySet[Game, tuple[Any, ...]]:
    """For `_Win`, in the order of their days."""
    marked = wins.annotate(is_days_deal=DailyDeal.objects.dealt_to_game())
    return marked.order_by("day").values_list(*_Win._fields)


def _bring_up_to_date(profile_id: int, rows: Iterable[tuple[Any, ...]]) -> None:
    """A crown that is held keeps its season."""
    by_day = {day: list(won) for day, won in groupby(map(_Win._make, rows), lambda win: win.day)}
    dates = seasons.current() if by_day else []
    crowns = [
        Crown(profile_id=profile_id, day=day, season=seasons.slug_of(day, dates), **_results(won))
        for day, won in by_day.items()
    ]
    Crown.objects.bulk_create(
        crowns, update_conflicts=True, unique_fields=["profile", "day"], update_fields=_RESULTS
    )


def _results(wins: Iterable[_Win]) -> dict[str, int | None]:
    own = [win for win in wins if not win.shown]
    ranked = (w for w in own if not clean.why_unranked(w, is_days_deal=w.is_days_deal))
    return {
        "best_moves": min((win.moves for win in own), default=None),
        "best_time": min((win.clock for win in own if win.timed), default=None),
        "first_moves": next((win.moves for win in ranked), None),
    }
