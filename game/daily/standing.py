"""Where a clean win stands among the day's clean wins."""

from collections import Counter
from datetime import date
from itertools import accumulate, count
from typing import NamedTuple

from django.db.models import Count, QuerySet

from game.models import Crown
from game.prepared import prepared

FEWEST_FOR_BARS = 5
MOST_BARS = 10


class Bar(NamedTuple):
    least: int
    most: int | None  # None for the last, which takes all the rest
    wins: int

    def holds(self, moves: int) -> bool:
        return self.least <= moves and (self.most is None or moves <= self.most)


class Standing(NamedTuple):
    winners: int  # of any kind
    ranked: int  # those with a clean win
    place: int = 0  # equal wins share one; 0 if the game is not ranked
    beaten: int = 0  # how many took more moves
    bars: tuple[Bar, ...] = ()

    @property
    def others(self) -> int:
        return self.ranked - 1


def of(day: date, profile_id: int, moves: int | None) -> Standing:
    """`moves` are those of the player's clean win. With None, it only counts the winners."""
    tally = dict(_winners_by_moves(day))
    wins = Counter({took: players for took, players in tally.items() if took})
    winners, ranked = sum(tally.values()), wins.total()
    if moves is None:
        return Standing(winners, ranked)
    ahead = sum(players for took, players in wins.items() if took < moves)
    bars = _bars(wins, moves) if ranked >= FEWEST_FOR_BARS else []
    return Standing(winners, ranked, ahead + 1, ranked - ahead - wins[moves], tuple(bars))


@prepared
def _winners_by_moves(day: date) -> QuerySet[Crown, tuple[int | None, int]]:
    return Crown.objects.filter(day=day).values_list("first_moves").annotate(Count("day"))


def _bars(wins: Counter[int], moves: int) -> list[Bar]:
    """Bars of a round width that cover nine wins in ten, so one long game can't squash the rest."""
    ordered = sorted(wins)
    running = zip(ordered, accumulate(wins[took] for took in ordered), strict=True)
    high = next(took for took, so_far in running if 10 * so_far >= 9 * wins.total())
    low = min(ordered[0], moves)
    width = next(step for step in count(5, 5) if high // step - low // step < MOST_BARS)
    starts = [(low // width + place) * width for place in range(MOST_BARS)]
    bars = [Bar(least, None if least == starts[-1] else least + width - 1, 0) for least in starts]
    return [bar._replace(wins=sum(wins[n] for n in wins if bar.holds(n))) for bar in bars]
