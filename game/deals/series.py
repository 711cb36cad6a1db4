"""Playing the deals in order. static/js/deals/series.js does the same with what a browser knows."""

from functools import cached_property
from typing import NamedTuple

from freecell.engine.deals import IMPOSSIBLE
from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from freecell.formats.ranges import Range
from game.models import Game
from game.models.deal_sets import DealSet
from game.models.starts import Start
from game.records import history, played

from . import elsewhere

_LOOKED_BACK = 50  # games, after which a series that was left is no longer offered
_MOST_RANGES = 200


class Next(NamedTuple):
    deal: int
    skipped: int | None = None  # the impossible deal just before it


class Series:
    """Where one player stands. Each part is read when it is first wanted."""

    def __init__(self, profile_id: int | None) -> None:
        self.profile_id = profile_id

    @cached_property
    def marks(self) -> DealSet:
        return elsewhere.marked(self.profile_id)

    @cached_property
    def played(self) -> played.Played:
        return played.read(self.profile_id)

    def after(self, start: Start) -> Next | None:
        """Only an ordinary game with four cells has one."""
        if not start.deal or start.day or not start.is_classic:
            return None
        return self.first_to_win(start.deal + 1)

    def is_in_order(self, deal: int) -> bool:
        """One deal that was finished long ago may be chance, for a player of many random deals."""
        before = _before(deal)
        if not before or before in self.marks:
            return True
        finished = self.played.won | self.played.lost
        if before not in finished:
            return False
        further = _before(before)
        return not further or further in finished or further in self.marks or before in self._latest

    def to_continue(self) -> Next | None:
        """From the latest game that was in order, or else from marks that begin at deal 1."""
        reached = next(filter(self.is_in_order, self._latest), 1 if 1 in self.marks else None)
        return self.first_to_win(reached) if reached else None

    def for_script(self) -> dict[str, list[Range]]:
        """For a table with no connection. Lone wins are left out: there may be thousands."""
        done = self.played.won | self.marks
        ranges = [each for each in done.ranges() if each[0] < each[1]]
        return {"done": ranges[:_MOST_RANGES], "marked": self.marks.ranges()[:_MOST_RANGES]}

    def first_to_win(self, start: int) -> Next | None:
        deal = (self.played.won | self.marks | elsewhere.NEVER_WON).first_missing(start)
        if deal is None:
            return None
        return Next(deal, deal - 1 if deal > start and deal - 1 in IMPOSSIBLE else None)

    @cached_property
    def _latest(self) -> list[int]:
        """The deals of the ordinary games with four cells, among the latest that count."""
        games = history.past(self.profile_id, 0).values_list("deal", "cells", "day")
        rows = games[:_LOOKED_BACK] if self.profile_id else ()
        return [deal for deal, cells, day in rows if deal and cells == MAX_CELLS and not day]


def earlier_win(profile_id: int | None, start: Start) -> Game | None:
    """The player's shortest win of the same cards, with as many cells."""
    if profile_id is None or start.deal is None:
        return None
    wins = Game.objects.filter(
        profile=profile_id, deal=start.deal, cells=start.cells, counts=True, outcome=Outcome.WON
    )
    return wins.only("moves", "played_at").order_by("shown", "moves", "played_at").first()


def _before(deal: int) -> int:
    return deal - 2 if deal - 1 in IMPOSSIBLE else deal - 1
