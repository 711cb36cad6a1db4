"""Playing the deals in order. static/js/deals/series.js does the same with what a browser knows.

A series has a *place*: the deal to which Next last led, or else deal 1. It offers the first deal
from there on that is still to be won. So only Next moves it, or winning the deal that it offers.
"""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from freecell.engine.deals import IMPOSSIBLE, LAST_DEAL
from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from freecell.formats import events
from freecell.formats.ranges import Range
from game.models import Game, SeriesPlace
from game.models.deal_sets import DealSet
from game.models.starts import Start
from game.prepared import first, prepared
from game.records import history, played

from . import elsewhere
from .runs import first_ranges

_MOST_RANGES = 200
_AHEAD = 100  # deals, of which a page is told whether Next passes them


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
        """Whether the series has come to that deal, or a game of it would begin one."""
        is_reached = self.first_to_win(deal) == self.first_to_win(self._place or 1)
        return is_reached or self.would_begin_at(deal)

    def would_begin_at(self, deal: int) -> bool:
        """A player with no series begins one by playing two deals that follow each other."""
        before = deal - 2 if deal - 1 in IMPOSSIBLE else deal - 1
        if not any(before in deals for deals in self.played) or self._place:
            return False
        return first(_last_deal_besides(self.profile_id, deal)) == before

    def to_continue(self) -> Next | None:
        return self.first_to_win(self._place) if self._place else None

    def for_script(self) -> dict[str, object]:
        """For a page with no connection. Most lone wins are left out: there may be thousands."""
        offered = self._done.first_missing(self._place or 1) or 0
        done = self._done.bits
        runs = first_ranges(DealSet(done & (done << 1 | done >> 1)), _MOST_RANGES)
        return {
            "inOrder": offered,
            "done": self.passed_from(offered) + runs,
        }

    def passed_from(self, start: int) -> list[Range]:
        """What Next passes over in the stretch that begins there."""
        end = self._done.first_missing(start + _AHEAD) or LAST_DEAL
        stretch = DealSet(self._done.between(start, end).bits >> start)
        return [(start + low, start + high) for low, high in first_ranges(stretch, _AHEAD)]

    def first_to_win(self, start: int) -> Next | None:
        deal = self._done.first_missing(start)
        if deal is None:
            return None
        return Next(deal, deal - 1 if deal > start and deal - 1 in IMPOSSIBLE else None)

    @cached_property
    def _done(self) -> DealSet:
        return self.played.won | self.marks | elsewhere.NEVER_WON

    @cached_property
    def _place(self) -> int | None:
        """None if the player has no series."""
        has_begun = any(1 in deals for deals in (self.marks, *self.played))
        return place_of(self.profile_id) or (1 if has_begun else None)


def place_of(profile_id: int | None) -> int | None:
    return first(_stored_place(profile_id)) if profile_id else None


def move(profile_id: int, deal: int, *, at: int) -> None:
    """Unless the series was moved later than that, as it may be before an offline game arrives."""
    place = {"deal": deal, "at": at}
    SeriesPlace.objects.get_or_create(profile_id=profile_id, defaults=place)
    is_older = Q(at__lt=at) | Q(at__gt=events.now())  # or was dated by a clock that was ahead
    SeriesPlace.objects.filter(is_older, pk=profile_id).update(**place)


def follow(game: Game, *, by_next: bool) -> None:
    """For a game that has just begun."""
    if not game.deal or game.start != Start(game.deal):
        return
    if by_next or Series(game.profile_id).would_begin_at(game.deal):
        move(game.profile_id, game.deal, at=game.played_at)


def hand_over(source_id: int, target_id: int) -> None:
    """Of two profiles' series, the one that moved last goes on."""
    if theirs := SeriesPlace.objects.filter(pk=source_id).first():
        move(target_id, theirs.deal, at=theirs.at)


def earlier_win(profile_id: int | None, start: Start) -> Game | None:
    """The player's shortest win of the same cards, with as many cells."""
    if profile_id is None or start.deal is None:
        return None
    return first(_shortest_win(profile_id, start.deal, start.cells))


@prepared
def _shortest_win(profile_id: int, deal: int, cells: int) -> QuerySet[Game]:
    wins = Game.objects.filter(
        profile=profile_id, deal=deal, cells=cells, counts=True, outcome=Outcome.WON
    )
    return wins.only("moves", "day", "played_at").order_by("shown", "moves", "played_at")[:1]


@prepared
def _last_deal_besides(profile_id: int | None, deal: int) -> QuerySet[Game, int | None]:
    games = history.past(profile_id, 0).filter(cells=MAX_CELLS, day=None)
    return games.exclude(deal=deal).values_list("deal", flat=True)[:1]


@prepared
def _stored_place(profile_id: int) -> QuerySet[SeriesPlace, int]:
    return SeriesPlace.objects.filter(pk=profile_id).values_list("deal", flat=True)
