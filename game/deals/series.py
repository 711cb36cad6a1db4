"""Playing the deals in order. static/js/deals/series.js does the same from the browser's games."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from freecell.engine.deals import IMPOSSIBLE, LAST_DEAL
from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from game.models import Game
from game.models.deal_sets import DealSet
from game.models.starts import Start
from game.records import history, played

from . import elsewhere

_LOOKED_BACK = 50  # games, after which a series that was left is no longer offered


class Next(NamedTuple):
    deal: int
    skipped: int | None = None  # the impossible deal just before it


def after(start: Start) -> Next | None:
    """Only an ordinary game with four cells has one."""
    if not start.deal or start.day or not start.is_classic or start.deal == LAST_DEAL:
        return None
    deal = start.deal + 1
    return Next(deal + 1, deal) if deal in IMPOSSIBLE else Next(deal)


def is_in_order(profile_id: int | None, deal: int, marks: DealSet | None = None) -> bool:
    """Whether it is the first deal, or the player has finished or marked the one before it."""
    before = _before(deal)
    if not before or played.results(profile_id).filter(deal=before).exists():
        return True
    return before in (elsewhere.marked(profile_id) if marks is None else marks)


def to_continue(profile_id: int | None, marks: DealSet) -> Next | None:
    """After the latest game that was played in order, or that game again if it was lost. With
    none, after the marks that begin at deal 1. Marked deals are passed over."""
    deal = _reached(profile_id, marks) or (1 if 1 in marks else 0)
    found = (marks | elsewhere.NEVER_WON).first_missing(deal) if deal else None
    if found is None:
        return None
    return Next(found, found - 1 if found > deal and found - 1 in IMPOSSIBLE else None)


def _reached(profile_id: int | None, marks: DealSet) -> int:
    if profile_id is None:
        return 0
    follows_one = Exists(played.results(profile_id).filter(deal=OuterRef("deal") - 1))
    latest = history.past(profile_id, 0).annotate(follows_one=follows_one)
    rows = latest.values_list("deal", "cells", "day", "outcome", "follows_one")[:_LOOKED_BACK]
    for deal, cells, day, outcome, follows in rows:
        if day or not deal or cells < MAX_CELLS:
            continue
        is_unsure = deal == 1 or deal - 1 in IMPOSSIBLE  # the query looked at the wrong deal
        if follows or deal - 1 in marks or (is_unsure and is_in_order(profile_id, deal, marks)):
            return deal + (outcome == Outcome.WON)
    return 0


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
