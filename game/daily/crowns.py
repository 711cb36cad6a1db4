"""Crowns, and the streaks and themes that follow from them. A crown is never taken away."""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts_local import profiles
from freecell.engine.log import Outcome
from game.models import Crown, DailyDeal, Game
from game.portions import portions

from . import clean, seasons

_RESULTS = ["best_moves", "best_time", "first_moves"]
_DAYS_AT_ONCE = 50


def award(profile_id: int, day: date) -> None:
    """Bring a day's crown up to the player's games of that day."""
    _bring_up_to_date(profile_id, [day])


def rebuild(profile_id: int) -> None:
    """Bring a profile's crowns up to its games, after an import or a merge."""
    dailies = Game.objects.filter(profile=profile_id, day__isnull=False)
    played = sorted(set(dailies.values_list("day", flat=True)), key=str)
    for some in portions(played, _DAYS_AT_ONCE):
        with transaction.atomic():
            profiles.lock(profile_id)
            _bring_up_to_date(profile_id, some)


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
    if profile_id is None:
        return None
    wins = _wins(profile_id).filter(day=day)
    return wins.order_by(DailyDeal.objects.dealt_to_game().desc(), "played_at", "pk").first()


def best_win(profile_id: int | None, day: date, figure: str) -> Game | None:
    """The game that set a crown's fewest `moves` or its best `time`."""
    own = _wins(profile_id).filter(day=day, shown=0)
    if figure == "time":
        return own.filter(timed=True).order_by("clock", "played_at").first()
    return own.order_by("moves", "played_at").first()


def unlocked_by(game: Game, crown: Crown) -> str:
    """The season whose theme this very win unlocked, if any."""
    if not crown.season or of(game.profile_id).filter(season=crown.season).earliest("pk") != crown:
        return ""
    wins = Game.objects.filter(profile=game.profile_id, day=game.day, outcome=Outcome.WON)
    return crown.season if wins.only("pk").earliest("played_at", "pk") == game else ""


def streak_made_by(win: Game) -> int:
    """The crowned days in a row that a daily win was part of when it was won. Closing a gap joins
    the days on both sides."""
    assert win.day
    by_then = Q(played_at__lt=win.played_at) | Q(played_at=win.played_at, pk__lte=win.pk)
    wins = _wins(win.profile_id).filter(by_then, day=OuterRef("day"))
    held = of(win.profile_id).filter(Exists(wins))
    reach = timedelta(days=32)  # read little more than the streak itself
    while True:
        near = held.filter(day__range=(win.day - reach, win.day + reach))
        runs = runs_in(near.values_list("day", flat=True))
        if (length := next((len(run) for run in runs if win.day in run), 0)) < reach.days:
            return length
        reach *= 8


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


def _wins(profile_id: int | None) -> QuerySet[Game]:
    return Game.objects.filter(profile=profile_id, outcome=Outcome.WON, leftover=False)


def _bring_up_to_date(profile_id: int, days: Iterable[date | None]) -> None:
    """A crown that is held keeps its season."""
    wins = _wins(profile_id).filter(day__in=days).defer("done", "undone")
    in_order = wins.annotate(is_days_deal=DailyDeal.objects.dealt_to_game()).order_by("day")
    by_day = {day: list(won) for day, won in groupby(in_order, key=lambda win: win.day) if day}
    dates = seasons.current() if by_day else []
    crowns = [
        Crown(profile_id=profile_id, day=day, season=seasons.slug_of(day, dates), **_results(won))
        for day, won in by_day.items()
    ]
    Crown.objects.bulk_create(
        crowns, update_conflicts=True, unique_fields=["profile", "day"], update_fields=_RESULTS
    )


def _results(wins: Iterable[Game]) -> dict[str, int | None]:
    own = [win for win in wins if not win.shown]
    ranked = (w for w in own if not clean.why_unranked(w, is_days_deal=vars(w)["is_days_deal"]))
    return {
        "best_moves": min((win.moves for win in own), default=None),
        "best_time": min((win.clock for win in own if win.timed), default=None),
        "first_moves": next((win.moves for win in ranked), None),
    }
