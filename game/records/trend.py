"""Moves over par in a player's latest wins, in percentages of the plot."""

from collections.abc import Sequence
from math import ceil, floor
from statistics import fmean
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from game.daily import clean
from game.models import Game
from game.prepared import prepared

from . import history

WINS = 50
AVERAGED = 10
_ROUND_TO = 10


class Dot(NamedTuple):
    over_par: int
    was_helped: bool
    x: str
    y: str


class Trend(NamedTuple):
    dots: list[Dot]  # the oldest first
    line: str  # the points of the moving average
    top: int
    par_y: str
    # The averages of the latest wins, and of as many of the earliest.
    lately: int
    earlier: int

    @property
    def circles(self) -> SafeString:
        """As SVG, over which a template's loop takes several times as long. All are numbers."""
        helped = ' class="helped"'
        drawn = (
            f'<circle{helped if was_helped else ""} cx="{x}%" cy="{y}%" r="3.5"'
            f' data-over-par="{over_par}"/>'
            for over_par, was_helped, x, y in self.dots
        )
        return SafeString("".join(drawn))


def wins(profile_id: int | None, cut_off: int) -> list[Game]:
    """The latest with four cells in which the player made every move, the oldest first."""
    return _latest_wins(profile_id, cut_off or None)[::-1] if profile_id else []


@prepared
def _latest_wins(profile_id: int, cut_off: int | None) -> QuerySet[Game]:
    own = history.past(profile_id, cut_off).filter(outcome=Outcome.WON, cells=MAX_CELLS, shown=0)
    return own.only("deal", "cells", "day", "moves", "hints", "shown", "par")[:WINS]


def draw(games: Sequence[Game]) -> Trend | None:
    """Of those whose par is known, if there are two."""
    known = [game for game in games if game.par]
    over = [game.moves - game.par for game in known if game.par]
    if len(over) < 2:
        return None
    top = max(ceil(max(over) / _ROUND_TO), 1) * _ROUND_TO
    bottom = min(floor(min(over) / _ROUND_TO), 0) * _ROUND_TO

    def x(place: int) -> str:
        return f"{100 * (place + 0.5) / len(over):.1f}"

    def y(moves: float) -> str:
        return f"{100 * (top - moves) / (top - bottom):.1f}"

    dots = [Dot(over[n], clean.was_helped(game), x(n), y(over[n])) for n, game in enumerate(known)]
    averages = [fmean(over[max(n + 1 - AVERAGED, 0) : n + 1]) for n in range(len(over))]
    line = " ".join(f"{x(n)},{y(average)}" for n, average in enumerate(averages))
    count = min(AVERAGED, len(over) // 2)
    lately, earlier = round(fmean(over[-count:])), round(fmean(over[:count]))
    return Trend(dots, line, top, y(0), lately, earlier)
