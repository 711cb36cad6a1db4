"""The chart of recent games: a bar for each, as tall as its moves, in percentages of the plot."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from django.utils.safestring import SafeString

from game.models import Game
from game.text import local

from .history import PAGE

_STEP = 100 / PAGE
_WIDTH = _STEP * 0.62
_LEAST_HEIGHT = 2  # so that a game given up at once can still be seen
_ROUND_TO = 20


class Bar(NamedTuple):
    game: Game
    x: str
    y: str
    width: str
    height: str
    middle: str


class Chart(NamedTuple):
    bars: list[Bar]  # the oldest first
    won: int
    lost: int

    @property
    def shapes(self) -> SafeString:
        """As SVG, over which a template's loop takes several times as long. All are numbers."""
        drawn = (
            f'<rect class="{"won" if game.is_won else "lost"}" x="{x}" y="{y}" width="{width}"'
            f' height="{height}" rx="3"/>'
            f'<text x="{middle}" y="{y}" dy="-5">{local.number(game.moves)}</text>'
            for game, x, y, width, height, middle in self.bars
        )
        return SafeString("".join(drawn))


def draw(newest_first: Sequence[Game]) -> Chart:
    most = max((game.moves for game in newest_first), default=0)
    top = max(ceil(most / _ROUND_TO), 1) * _ROUND_TO
    bars = [_bar(game, place, top) for place, game in enumerate(reversed(newest_first))]
    won = sum(game.is_won for game in newest_first)
    return Chart(bars, won, len(bars) - won)


def _bar(game: Game, place: int, top: int) -> Bar:
    height, middle = max(100 * game.moves / top, _LEAST_HEIGHT), (place + 0.5) * _STEP
    lengths = (middle - _WIDTH / 2, 100 - height, _WIDTH, height, middle)
    return Bar(game, *(f"{length:.1f}%" for length in lengths))
