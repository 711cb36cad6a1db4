"""Playing the deals in order. static/js/deals/series.js does the same with what a browser knows.

A *step* is a game of the deal that Next offered after the game before it. The series stands at the
latest step, or else at deal 1, and offers the first deal from there on that is still to be won.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from freecell.engine.deals import IMPOSSIBLE, LAST_DEAL
from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from freecell.formats.ranges import Range
from game.models import Game
from game.models.deal_sets import DealSet
from game.models.starts import Start
from game.records import history, played

from . import elsewhere

_MOST_RANGES = 200
_AHEAD = 100  # deals, of which a page is told whether Next passes them
_MOST_GAMES = 1_000  # that are read in search of the latest step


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
        """Whether the series has come to that deal, or a game of it would be a step."""
        if deal not in self._within_reach:
            return False
        if self.first_to_win(deal) == self.first_to_win(self._reached or 1):
            return True
        last = self._games.values_list("deal", flat=True).first()
        return last is not None and self._done.first_missing(last + 1) == deal

    def to_continue(self) -> Next | None:
        return self.first_to_win(self._reached) if self._reached else None

    def for_script(self) -> dict[str, object]:
        """For a page with no connection. Most lone wins are left out: there may be thousands."""
        offered = self._done.first_missing(self._reached or 1) or 0
        done = self._done.bits
        runs = DealSet(done & (done << 1 | done >> 1)).ranges()
        return {
            "inOrder": offered,
            "done": self.passed_from(offered) + runs[:_MOST_RANGES],
            "marked": self.marks.ranges()[:_MOST_RANGES],
        }

    def passed_from(self, start: int) -> list[Range]:
        """What Next passes over in the stretch that begins there."""
        end = self._done.first_missing(start + _AHEAD) or LAST_DEAL
        stretch = DealSet(self._done.between(start, end).bits >> start)
        return [(start + first, start + last) for first, last in stretch.ranges()]

    def first_to_win(self, start: int) -> Next | None:
        deal = self._done.first_missing(start)
        if deal is None:
            return None
        return Next(deal, deal - 1 if deal > start and deal - 1 in IMPOSSIBLE else None)

    @cached_property
    def _done(self) -> DealSet:
        return self.played.won | self.marks | elsewhere.NEVER_WON

    @cached_property
    def _within_reach(self) -> DealSet:
        """Deal 1, and every deal that Next can have offered."""
        return DealSet((self._done | self.played.lost).plus(0).bits << 1)

    @cached_property
    def _reached(self) -> int | None:
        """The deal of the latest step, or 1 if the player has begun there."""
        longest, played_since = len(self._done) + 1, list[int]()
        for deal, before in self._possible_steps():
            # The cheap tests come first, as each look at a set costs as much as the set is long.
            if before and 0 < deal - before <= longest and self._led_to(before, deal, played_since):
                return deal
            played_since.append(deal)
        if 1 in self.marks or len(played_since) == _MOST_GAMES:
            return 1
        return 1 if played_since and self._is_done_between(0, min(played_since)) else None

    def _led_to(self, before: int, deal: int, played_since: list[int]) -> bool:
        """Whether Next did so at the time, when the deals played since were still to be won."""
        if deal in self.marks or not self._is_done_between(before, deal):
            return False
        return not any(before < later < deal and later not in self.marks for later in played_since)

    def _is_done_between(self, one: int, other: int) -> bool:
        return (self._done.first_missing(one + 1) or LAST_DEAL) >= other

    def _possible_steps(self) -> Iterable[tuple[int, int | None]]:
        """Games of deals that were not yet won, the newest first: each deal, and the one before."""
        finished = self.played.won | self.played.lost
        deals = DealSet(finished.bits & self._within_reach.bits) - self.marks
        if not deals:
            return ()
        games = self._games
        # Looking the deals up passes over any number of other games. Only someone who plays in
        # order has too many for that, and their latest step is among their latest games.
        if len(deals) < _MOST_GAMES:
            listed = [deal for first, last in deals.ranges() for deal in range(first, last + 1)]
            games = played.results(self.profile_id).filter(deal__in=listed, day=None)
        earlier = Q(played_at__lt=OuterRef("played_at"))
        wins = played.results(self.profile_id).filter(deal=OuterRef("deal"), outcome=Outcome.WON)
        before = Subquery(self._games.filter(earlier).values("deal")[:1])
        first_tries = games.exclude(Exists(wins.filter(earlier))).order_by("-played_at")
        return first_tries.values_list("deal", before)[:_MOST_GAMES].iterator(chunk_size=20)

    @property
    def _games(self) -> QuerySet[Game]:
        """The finished ordinary games with four cells, the newest first."""
        return history.past(self.profile_id, 0).filter(cells=MAX_CELLS, day=None)


def earlier_win(profile_id: int | None, start: Start) -> Game | None:
    """The player's shortest win of the same cards, with as many cells."""
    if profile_id is None or start.deal is None:
        return None
    wins = Game.objects.filter(
        profile=profile_id, deal=start.deal, cells=start.cells, counts=True, outcome=Outcome.WON
    )
    return wins.only("moves", "day", "played_at").order_by("shown", "moves", "played_at").first()
