"""Whole games, made to order and sent through the referee."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.test import Client
from django.utils import timezone

from accounts_local import tokens
from accounts_local.models import Device, Profile
from accounts_local.players import COOKIE
from freecell.engine import deals
from freecell.engine.log import Event, Kind
from freecell.engine.notation import read_move
from freecell.engine.packing import pack
from freecell.formats import events
from game.models import DailyDeal
from game.models.starts import Start
from game.play import recording

DEAL = 2
# Wins of the deal, by the most cells that they fill.
LINES = {
    2: """
        7av1 6bv1 64v1 74v1 62v1 67v1 17v1 61v1 21v2 b2v1 5bv1 51v1 58v1 85v2 23v2 b5v1 52v4
        45v3 46v1 48v1 74v2 46v2 48v1 57v4 84v3 13v3 15v1 8bv1 85v1 36v2 34v1 38v1
    """,
    3: """
        7av1 6bv1 64v1 62v1 16v1 74v1 67v2 61v1 21v2 b2v1 46v3 4bv1 42v1 54v1 5hv1 58v1 56v1
        86v2 76v2 3bv1 57v1 43v2 42v1 67v7 84v1 14v3 15v1 8cv1 86v1 34v1 38v1
    """,
    4: """
        7av1 6bv1 64v1 62v1 16v1 65v2 61v1 74v1 46v3 8cv1 18v2 28v2 7dv1 4hv1 b2v1 42v1 54v2
        5bv1 c5v1 56v2 57v1 46v2 42v1 84v4 1cv1 8bv1 85v1 3dv1 34v1 38v1
    """,
}
NOW = datetime(2026, 12, 28, 12, tzinfo=UTC)
HALLOWEEN, CHRISTMAS = date(2026, 10, 26), date(2026, 12, 21)  # the first day of each
STARTS = {
    "ordinary": Start(DEAL),
    "two cells": Start(DEAL, 2),
    "three cells": Start(DEAL, 3),
    "practice": Start(board=pack(deals.deal(DEAL))),
}


def daily(day):
    defaults = {"deal": DEAL, "line": "", "par": 50, "difficulty": 1}
    DailyDeal.objects.get_or_create(day=day, defaults=defaults)
    return Start(DEAL, day=day)


def week(first):
    return [first + timedelta(days) for days in range(7)]


def line(cells):
    return [read_move(word) for word in LINES[cells].split()]


class Plan(NamedTuple):
    start: str | date = "ordinary"
    ending: str = "won"  # or "given up", "shown", or "unplayed": given up with no move
    cells_used: int = 4
    clock: int | None = 200_000
    undos: int = 0  # each adds two moves
    went_back: bool = False
    hinted: bool = False
    partly_shown: bool = False
    ended: int = 0  # milliseconds since 1970


class Player:
    """A profile, and the browser that opens it. Its games end a minute apart, in the past."""

    def __init__(self):
        token = tokens.new_token()
        profile = Profile.objects.create(seen_on=timezone.now().date())
        Device.objects.create(token_hash=tokens.digest(token), profile=profile)
        self.id, self.client, self.time = profile.pk, Client(), events.now() - 86_400_000
        self.client.cookies[COOKIE] = token

    def finish(self, **plan):
        self.time += 60_000
        return finish(self.id, Plan(**{"ended": self.time, **plan}))

    def plays(self, results, **plan):
        """Finish a game for each letter of, say, `WWL`."""
        endings = {"W": "won", "L": "given up"}
        return [self.finish(ending=endings[letter], **plan) for letter in results]

    def statistics(self):
        return dict(re.findall(r'data-stat="(.*?)">(.*?)<', self.client.get("/statistics/").text))

    def earned(self):
        page = self.client.get("/achievements/").text
        return set(re.findall(r'data-achievement="(\S*)" data-earned="true"', page))


def finish(profile_id, plan):
    """Play a game to its end in one batch, as a browser does that comes back online."""
    start = daily(plan.start) if isinstance(plan.start, date) else STARTS[plan.start]
    steps, ended = _steps(plan, line(min(plan.cells_used, start.cells))), plan.ended
    batch = [
        Event(f"e{n}", kind, ended - (plan.clock or 0), plan.clock and 0, move=move)
        for n, (kind, move) in enumerate(steps)
    ]
    batch[-1] = batch[-1]._replace(at=ended, clock=plan.clock)
    return recording.record(profile_id, recording.Batch(events.new_id(), start, 0, batch))


def _steps(plan, moves):
    if plan.ending == "unplayed":
        return [(Kind.HINT, None), (Kind.GIVE_UP, None)]
    first = (Kind.MOVE, moves[0])
    steps = [(Kind.HINT, None)] * plan.hinted
    steps += [first, (Kind.UNDO, None)] * plan.undos
    steps += [first, (Kind.GO_BACK, None)] * plan.went_back
    steps += [(Kind.SHOW_ME if plan.partly_shown else Kind.MOVE, moves[0])]
    if plan.ending == "given up":
        return [*steps, (Kind.GIVE_UP, None)]
    steps += [(Kind.MOVE, move) for move in moves[1:-1]]
    return [*steps, (Kind.SHOW_ME if plan.ending == "shown" else Kind.MOVE, moves[-1])]
