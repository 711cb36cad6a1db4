"""Crowns, and the streaks and themes that follow from them. A crown is never taken away."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import QuerySet

from accounts_local import profiles
from freecell.engine.log import Outcome
from game.models import Crown, DailyDeal, Game

from . import clean, seasons
from .clean import Attempt

_RESULTS = ["best_moves", "best_time", "first_moves"]
_DAYS_AT_ONCE = 50


def award(game: Game) -> None:
    """Give the crown that a game has earned, or improve its bests. A game that arrives late may
    also show that a day's win was not the first attempt at its deal."""
    if game.day:
        _bring_up_to_date(game.profile_id, day=game.day)
    elif game.deal:
        dealt_on = DailyDeal.objects.filter(deal=game.deal).values("day")
        ranked = of(game.profile_id).filter(day__in=dealt_on, first_moves__isnull=False)
        if days := list(ranked.values_list("day", flat=True)):
            _bring_up_to_date(game.profile_id, day__in=days)


def rebuild(profile_id: int) -> None:
    """Bring a profile's crowns up to its games, after an import or a merge."""
    dailies = Game.objects.filter(profile=profile_id, day__isnull=False)
    played = sorted(set(dailies.values_list("day", flat=True)), key=str)
    for start in range(0, len(played), _DAYS_AT_ONCE):
        with transaction.atomic():
            profiles.lock(profile_id)
            _bring_up_to_date(profile_id, day__in=played[start : start + _DAYS_AT_ONCE])


def hand_over(source_id: int, target_id: int) -> None:
    """Give one profile's crowns to another, seasons and all. `rebuild` then works out the bests."""
    theirs, ours = (Crown.objects.filter(profile=each) for each in (source_id, target_id))
    for slug in unlocked_themes(source_id):
        ours.filter(season="", day__in=theirs.filter(season=slug).values("day")).update(season=slug)
    theirs.exclude(day__in=ours.values("day")).update(profile=target_id)


def unlocked_themes(profile_id: int | None) -> set[str]:
    return set(of(profile_id).exclude(season="").values_list("season", flat=True).distinct())


def first_win(profile_id: int | None, day: date) -> Game | None:
    """The game that stands as a day's result: the clean win, if there is one."""
    if profile_id is None:
        return None
    wins = Game.objects.filter(profile=profile_id, day=day, outcome=Outcome.WON, leftover=False)
    in_order = wins.annotate(is_days_deal=DailyDeal.objects.dealt_to_game())
    return in_order.order_by("-is_days_deal", "played_at", "pk").first()


def unlocked_by(game: Game, crown: Crown) -> str:
    """The season whose theme this very win unlocked, if any."""
    if not crown.season or of(game.profile_id).filter(season=crown.season).earliest("pk") != crown:
        return ""
    wins = Game.objects.filter(profile=game.profile_id, day=game.day, outcome=Outcome.WON)
    return crown.season if wins.only("pk").earliest("played_at", "pk") == game else ""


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
    for day, group in groupby(clean.attempts(games), key=lambda attempt: attempt.day):
        attempts = list(group)
        if any(attempt.is_won for attempt in attempts):
            was = held.get(day) or Crown(day=day, season=seasons.slug_of(day, dates))
            crowns.append(_improved(profile_id, was, attempts))
    Crown.objects.bulk_create(
        crowns, update_conflicts=True, unique_fields=["profile", "day"], update_fields=_RESULTS
    )


def _improved(profile_id: int, was: Crown, attempts: list[Attempt]) -> Crown:
    own = [each for each in attempts if each.is_won and not each.shown]
    clean_win = next((win for win in own if not clean.flaw(win, attempts)), None)
    return Crown(
        profile_id=profile_id,
        day=was.day,
        season=was.season,
        best_moves=_least(was.best_moves, *(win.moves for win in own)),
        best_time=_least(was.best_time, *(win.clock for win in own if win.timed)),
        first_moves=clean_win.moves if clean_win else None,
    )


def _least(*values: int | None) -> int | None:
    return min((value for value in values if value is not None), default=None)
