"""The map of the deals. It costs the same however many games the player has."""

from typing import Literal, NamedTuple

from django.db.models import Min, QuerySet

from freecell.engine.deals import CLASSIC_DEALS, IMPOSSIBLE, LAST_DEAL
from freecell.engine.log import Outcome
from game.models import Game
from game.prepared import prepared
from game.records import played

from . import elsewhere
from .series import Series

PAGE = 100


class Square(NamedTuple):
    deal: int
    result: Literal["won", "lost", "none"]  # of the games played here
    moves: int | None  # of the shortest win in which the player made every move
    is_marked: bool  # as won elsewhere, and not won here
    is_impossible: bool


class Totals(NamedTuple):
    """Of the classic deals. No deal is in two of them."""

    won: int
    marked: int
    lost: int
    unplayed: int


class Map:
    def __init__(self, series: Series) -> None:
        self._profile_id, (self._won, lost) = series.profile_id, series.played
        self._marked = series.marks - self._won - elsewhere.NEVER_WON
        self._lost = lost - self._won

    @property
    def totals(self) -> Totals:
        parts = (self._won, self._marked, self._lost - self._marked, elsewhere.NEVER_WON)
        won, marked, lost, never = (len(part.between(1, CLASSIC_DEALS)) for part in parts)
        return Totals(won, marked, lost, CLASSIC_DEALS - won - marked - lost - never)

    def squares(self, first: int) -> list[Square]:
        last = min(first + PAGE - 1, LAST_DEAL)
        best = dict(_fewest_moves(self._profile_id, first, last))
        parts = (self._won, self._lost, self._marked)
        won, lost, marked = (part.among(first, last) for part in parts)
        return [
            Square(
                deal,
                "won" if deal in won else "lost" if deal in lost else "none",
                best.get(deal),
                deal in marked,
                deal in IMPOSSIBLE,
            )
            for deal in range(first, last + 1)
        ]


def page_of(deal: int) -> int:
    """The first deal of its hundred."""
    return (deal - 1) // PAGE * PAGE + 1


@prepared
def _fewest_moves(profile_id: int | None, first: int, last: int) -> QuerySet[Game, tuple[int, int]]:
    wins = played.results(profile_id).filter(
        deal__range=(first, last), outcome=Outcome.WON, shown=0
    )
    return wins.values_list("deal").annotate(Min("moves"))
