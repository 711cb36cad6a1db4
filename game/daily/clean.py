"""Help, clean wins and ranked wins. Every page and figure takes their meaning from here."""

from datetime import date
from enum import StrEnum
from typing import Protocol

from game import world


class Played(Protocol):
    """A game, or as much of one as was read."""

    @property
    def is_first(self) -> bool: ...
    @property
    def hints(self) -> int: ...
    @property
    def shown(self) -> int: ...


class DailyWin(Played, Protocol):
    @property
    def day(self) -> date | None: ...
    @property
    def imported(self) -> bool: ...
    @property
    def started_at(self) -> int: ...


class Flaw(StrEnum):
    """Why a win is not clean, or a clean win of a daily deal is not ranked."""

    REPLAY = "replay"
    HELPED = "helped"
    IMPORTED = "imported"
    REPLACED = "replaced"  # its day has another deal by now
    EARLY = "early"  # begun before its day


def was_helped(game: Played) -> bool:
    """Going back is no help, since anyone can undo as many moves by hand."""
    return bool(game.hints or game.shown)


def why_unclean(win: Played) -> Flaw | None:
    if not win.is_first:
        return Flaw.REPLAY
    return Flaw.HELPED if was_helped(win) else None


def is_clean(game: Played) -> bool:
    """Only a win is ever marked as a first attempt, so this can be asked of any game."""
    return why_unclean(game) is None


def why_unranked(win: DailyWin, *, is_days_deal: bool) -> Flaw | None:
    assert win.day
    if win.imported:
        return Flaw.IMPORTED
    if not is_days_deal:
        return Flaw.REPLACED
    if win.started_at < world.opens_at(win.day):
        return Flaw.EARLY
    return why_unclean(win)
