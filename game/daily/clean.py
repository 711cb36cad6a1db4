"""A clean win: a first attempt at a day's deal, with no hint, way back or showing."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from freecell.engine.log import Kind, Outcome
from game.models import DailyDeal, Event, Game

from .days import start_of


class Flaw(StrEnum):
    """Why a win is not clean."""

    REPLAY = "replay"
    HELPED = "helped"
    IRREGULAR = "irregular"  # imported, begun before its day, or not the day's deal


class Attempt(NamedTuple):
    pk: int
    day: date | None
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
    def is_won(self) -> bool:
        return self.outcome == Outcome.WON

    def came_before(self, win: "Attempt") -> bool:
        """Whether this game showed the player the win's deal beforehand."""
        if self.deal != win.deal or self.pk == win.pk:
            return False
        if self.is_days_deal and self.day != win.day:
            return False  # no two days have one deal within ten years
        # Carrying an earlier attempt on after the win does not make the win the first.
        overlaps = self.started_at < win.played_at and (not self.day or self.pk < win.pk)
        return overlaps or bool(self.day and (self.played_at, self.pk) < (win.played_at, win.pk))


def attempts(games: QuerySet[Game]) -> list[Attempt]:
    """In the order in which they were last played. A leftover is a copy, and no attempt."""
    went_back = Exists(Event.objects.filter(game=OuterRef("pk"), kind=Kind.GO_BACK.value))
    is_days_deal = DailyDeal.objects.dealt_to_game()
    found = games.filter(leftover=False).annotate(went_back=went_back, is_days_deal=is_days_deal)
    return list(map(Attempt._make, found.order_by("played_at", "pk").values_list(*Attempt._fields)))


def flaw(win: Attempt, others: Iterable[Attempt]) -> Flaw | None:
    """`others` has all the player's games of that deal, daily or not."""
    assert win.day
    is_early = win.started_at < start_of(win.day).timestamp() * 1000
    if is_early or win.imported or not win.is_days_deal:
        return Flaw.IRREGULAR
    if any(other.came_before(win) for other in others):
        return Flaw.REPLAY
    return Flaw.HELPED if win.hints or win.shown or win.went_back else None


def flaw_of(game: Game) -> Flaw | None:
    """For a won daily game."""
    tried = attempts(Game.objects.filter(profile=game.profile_id, deal=game.deal))
    win = next((each for each in tried if each.pk == game.pk), None)
    return flaw(win, tried) if win else Flaw.REPLAY
