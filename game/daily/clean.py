"""A clean win: a first attempt at a day's deal, with no hint, way back or showing."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from freecell.engine.log import Outcome
from game.models import DailyDeal, Game

from .days import start_of


class Flaw(StrEnum):
    """Why a win is not clean."""

    REPLAY = "replay"
    HELPED = "helped"
    IRREGULAR = "irregular"  # imported, begun before its day, or not the day's deal


class Attempt(NamedTuple):
    pk: int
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
    was_previewed: bool  # in an ordinary game, or on a day that has another deal by now

    @property
    def is_won(self) -> bool:
        return self.outcome == Outcome.WON

    def came_before(self, win: "Attempt") -> bool:
        """Carrying an earlier attempt on after a win does not make the win the first."""
        ended_first = (self.played_at, self.pk) < (win.played_at, win.pk)
        began_first = self.pk < win.pk and self.started_at < win.played_at
        return self.deal == win.deal and (ended_first or began_first)


def attempts(dailies: QuerySet[Game]) -> list[Attempt]:
    """By day, in the order in which they were last played. A leftover is a copy, and no attempt."""
    is_days_deal = DailyDeal.objects.dealt_to_game()
    earlier = Game.objects.filter(
        profile=OuterRef("profile"), deal=OuterRef("deal"), started_at__lt=OuterRef("played_at")
    )
    found = dailies.filter(leftover=False).annotate(
        is_days_deal=is_days_deal,
        was_previewed=Exists(earlier.filter(~is_days_deal)),
    )
    rows = found.order_by("day", "played_at", "pk").values_list(*Attempt._fields)
    return list(map(Attempt._make, rows))


def flaw(win: Attempt, that_day: Iterable[Attempt]) -> Flaw | None:
    is_early = win.started_at < start_of(win.day).timestamp() * 1000
    if is_early or win.imported or not win.is_days_deal:
        return Flaw.IRREGULAR
    if win.was_previewed or any(other.came_before(win) for other in that_day):
        return Flaw.REPLAY
    return Flaw.HELPED if win.hints or win.shown or win.went_back else None


def flaw_of(game: Game) -> Flaw | None:
    """For a won daily game."""
    tried = attempts(Game.objects.filter(profile=game.profile_id, day=game.day))
    win = next((each for each in tried if each.pk == game.pk), None)
    return flaw(win, tried) if win else Flaw.REPLAY
