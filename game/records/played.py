"""Which deals a player has won and lost with four cells. A reset of the statistics leaves them."""

from typing import NamedTuple

from django.db.models import QuerySet

from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from game.models import Game, PlayedDeals
from game.models.deal_sets import DealSet


class Played(NamedTuple):
    won: DealSet = DealSet()
    lost: DealSet = DealSet()  # at least once


def results(profile_id: int | None) -> QuerySet[Game]:
    """The games that these follow from."""
    games = Game.objects.filter(profile=profile_id, counts=True, cells=MAX_CELLS)
    return games if profile_id else games.none()


def read(profile_id: int | None) -> Played:
    """This writes nothing, even if it has to read every game."""
    return (_stored(profile_id) or _from_games(profile_id)) if profile_id else Played()


def count(game: Game) -> None:
    """For a game that counts, and is saved. Call it with the profile locked."""
    if game.deal and game.cells == MAX_CELLS:
        stored = _stored(game.profile_id)
        won, lost = stored or _from_games(game.profile_id)
        now = (
            Played(won.plus(game.deal), lost) if game.is_won else Played(won, lost.plus(game.deal))
        )
        if now != stored:
            _save(game.profile_id, now)


def recount(profile_id: int) -> None:
    _save(profile_id, _from_games(profile_id))


def _stored(profile_id: int) -> Played | None:
    row = PlayedDeals.objects.filter(pk=profile_id).values_list("won", "lost").first()
    return Played(*map(DealSet.unpack, row)) if row else None


def _from_games(profile_id: int) -> Played:
    rows = results(profile_id).values_list("deal", "outcome")
    won = DealSet.of(deal for deal, outcome in rows if deal and outcome == Outcome.WON)
    return Played(won, DealSet.of(deal for deal, end in rows if deal and end != Outcome.WON))


def _save(profile_id: int, played: Played) -> None:
    row = PlayedDeals(profile_id=profile_id, won=played.won.pack(), lost=played.lost.pack())
    PlayedDeals.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["profile"], update_fields=["won", "lost"]
    )
