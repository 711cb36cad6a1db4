"""Which deals a player has won and lost with four cells. A reset of the statistics leaves them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from game.models import Game, PlayedDeals
from game.models.deal_sets import DealSet
from game.prepared import first, prepared


class Played(NamedTuple):
    won: DealSet = DealSet()
    lost: DealSet = DealSet()  # at least once

    @classmethod
    def of(cls, outcomes: Iterable[tuple[int | None, str]]) -> "Played":
        """From each game's deal and outcome."""
        rows = [(deal, outcome == Outcome.WON) for deal, outcome in outcomes if deal]
        won = DealSet.of(deal for deal, is_won in rows if is_won)
        return cls(won, DealSet.of(deal for deal, is_won in rows if not is_won))


def results(profile_id: int | None) -> QuerySet[Game]:
    """The games that these follow from."""
    games = Game.objects.filter(profile=profile_id, counts=True, cells=MAX_CELLS)
    return games if profile_id else games.none()


def read(profile_id: int | None) -> Played:
    """This writes nothing, even if it has to read every game."""
    stored = _stored(profile_id) if profile_id else None
    return stored or Played.of(results(profile_id).values_list("deal", "outcome"))


def _stored(profile_id: int) -> Played | None:
    row = first(_packed(profile_id))
    return Played(*map(DealSet.unpack, row)) if row else None


@prepared
def _packed(profile_id: int) -> QuerySet[PlayedDeals, tuple[Any, Any]]:
    return PlayedDeals.objects.filter(pk=profile_id).values_list("won", "lost")


def save(profile_id: int, played: Played) -> None:
    row = PlayedDeals(profile_id=profile_id, won=played.won.pack(), lost=played.lost.pack())
    PlayedDeals.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["profile"], update_fields=["won", "lost"]
    )
