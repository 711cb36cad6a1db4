"""Players with a past, for the benchmarks of pages and records. Set Django up first."""

import random
from copy import copy
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from freecell.engine.deals import LAST_DEAL
from freecell.engine.log import Outcome
from freecell.formats import events
from game.daily import crowns, days
from game.models import Game
from game.play import store
from game.records import totals
from tests import careers
from tests.playing import Table, winning_line

_WITH_LOGS = 50  # no page reads the log of an older game


class Past(NamedTuple):
    finished: int
    dailies: int  # among those
    unfinished: int = 0


@transaction.atomic
def give_past(player: careers.Player, past: Past) -> None:
    """The games are copies of some that the referee has checked. One in four is lost. Half are
    numbered in order, and half are drawn at random. The daily deals make no streak of seven."""
    model, today, chance = careers.Player(), days.today(), random.Random(past.finished)
    win, loss = model.plays("WL")
    begun = Table(model.client).play(*winning_line(1)[:12]).game
    finished = [_copy(loss if n % 4 == 3 else win, player, n) for n in range(past.finished)]
    unfinished = [_copy(begun, player, number) for number in range(past.unfinished)]
    for number, game in enumerate(finished):
        game.deal = chance.randint(1, LAST_DEAL) if number % 2 else 1 + number // 2
        game.par = 30
    for number, game in enumerate(finished[::10][: past.dailies]):
        game.day = today - timedelta(2 + number * 7 // 6)
    for game in unfinished:
        game.deal = chance.randint(1, LAST_DEAL)
    logs = {Outcome(game.outcome): game.read_log() for game in (win, loss, begun)}
    for games in (finished, unfinished):
        store.add_all([(game, logs[Outcome(game.outcome)]) for game in games[:_WITH_LOGS]])
        store.add_all([(game, []) for game in games[_WITH_LOGS:]])
    crowns.rebuild(player.id)
    totals.recount(player.id)


def _copy(original: Game, player: careers.Player, hours_ago: int) -> Game:
    game = copy(original)
    game.pk, game.profile_id, game.uid, game.share_token = None, player.id, events.new_id(), None
    game.played_at = player.time - hours_ago * 3_600_000
    game.started_at = game.played_at - game.clock
    return game
