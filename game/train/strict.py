"""Strict play: which deal comes next, and the statistics.

The next deal follows from the last strict game by a keyed hash. So it needs no storing until its
first move, and neither a reload nor another device can bring a different one.
"""

import random
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts_local.players import Player
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from freecell.solver import Difficulty
from game.deals.finding import find_deal
from game.limits.searches import solver_permit
from game.models import Game
from game.models.starts import Start
from game.play import referee
from game.prepared import first, prepared
from game.records import totals
from game.records.ledger import Result, Tally

_LATEST = 5


class Rung(NamedTuple):
    streak: int  # from which it holds
    cells: int
    difficulty: Difficulty | None


LADDER = (
    Rung(0, 4, Difficulty.VERY_EASY),
    Rung(2, 4, Difficulty.EASY),
    Rung(4, 4, Difficulty.MEDIUM),
    Rung(6, 4, Difficulty.HARD),
    Rung(8, 4, Difficulty.VERY_HARD),
    Rung(10, 3, Difficulty.VERY_HARD),
    Rung(15, 2, Difficulty.HARD),
    Rung(20, 1, None),  # a deal that needs only one cell is seldom graded as hard
)


def rung_at(streak: int) -> Rung:
    return next(rung for rung in reversed(LADDER) if rung.streak <= streak)


def tally(profile_id: int | None) -> Tally:
    """Since the statistics were last reset."""
    found = Tally()
    if profile_id and (rows := _results(profile_id)):
        cut_off = totals.cut_off(profile_id)
        for result in map(Result._make, rows):
            if result.played_at > cut_off and not result.before_reset:
                found.add(result)
    return found


def latest(profile_id: int | None) -> list[Game]:
    """The last few that have ended, the newest first."""
    return _latest(profile_id) if profile_id else []


def in_play(profile_id: int | None) -> Game | None:
    """Two profiles that are merged may bring one each. The older is played first."""
    return first(_in_play(profile_id)) if profile_id else None


def current(player: Player) -> Game:
    """The game in play, or else the next, which is not yet saved. Raises `PastLimit`."""
    if game := in_play(player.profile_id):
        return game
    link = _link(player)
    cards = _choose(_keyed("deal", link), rung_at(tally(player.profile_id).streak))
    game = referee.new_game(Start.from_key(f"strict:{cards}"), _keyed("game", link, cards))
    if player.profile_id:
        game.profile_id = player.profile_id
    return game


def is_next(player: Player, start: Start, uid: str) -> bool:
    """Whether `current` has dealt this game, and may still."""
    is_ours = constant_time_compare(uid, _keyed("game", _link(player), start.board))
    return is_ours and not in_play(player.profile_id)


def _link(player: Player) -> str:
    """It changes with each strict game that ends, and never comes back."""
    ended = _results(player.profile_id) if player.profile_id else []
    return f"{len(ended)} {Result._make(ended[-1]).uid}" if ended else player.token


def _keyed(*words: str) -> str:
    return salted_hmac("strict play", " ".join(words), algorithm="sha256").hexdigest()[:24]


@lru_cache(1_024)
def _choose(seed: str, rung: Rung) -> str:
    chooser, number = random.Random(seed), None
    with solver_permit():
        while not number:
            number = find_deal(rung.cells, rung.difficulty, chooser)
    return pack(deal(number, rung.cells))


def _games(profile_id: int) -> QuerySet[Game]:
    return Game.objects.filter(profile=profile_id, strict=True).order_by("played_at", "uid")


@prepared
def _results(profile_id: int) -> QuerySet[Game, tuple[object, ...]]:
    return _games(profile_id).filter(Game.OVER).values_list(*Result._fields)


@prepared
def _latest(profile_id: int) -> QuerySet[Game]:
    return _games(profile_id).filter(Game.OVER).reverse()[:_LATEST]


@prepared
def _in_play(profile_id: int) -> QuerySet[Game]:
    return _games(profile_id).filter(Game.OPEN)[:1]
