"""Over random histories, the pages equal a recount from the logs that shares no code with them."""

from datetime import timedelta
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import NamedTuple

import pytest
import time_machine
from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from freecell.engine import log
from freecell.engine.log import Kind
from game.models import Badge, Event, Game, Totals
from game.models.starts import Start
from game.play import ratings, resets
from game.records import totals
from tests.careers import CHRISTMAS, HALLOWEEN, NOW, STARTS, Player, week

DAYS = [*week(HALLOWEEN), HALLOWEEN + timedelta(7), *week(CHRISTMAS)[:3]]
LONG_AGO = int(NOW.timestamp() * 1000) - 10**8
rarely = st.sampled_from([False, False, False, True])
# Few moments, so that games arrive out of order, tie, and end right on a cut-off.
moments = st.integers(0, 30).map(lambda minute: LONG_AGO + minute * 60_000)
plans = st.fixed_dictionaries(
    {
        "start": st.sampled_from(DAYS) | st.sampled_from(["ordinary", "ordinary", *STARTS]),
        "ending": st.sampled_from(["won"] * 6 + ["given up", "shown", "unplayed"]),
        "cells_used": st.sampled_from([4, 4, 3, 2]),
        "clock": st.sampled_from([None, 180_999, 181_000]) | st.integers(1, 4_000_000),
        "undos": st.sampled_from([0, 1, 40]),
        "went_back": st.booleans(),
        "hinted": rarely,
        "partly_shown": st.booleans(),
    },
    optional={"ended": moments},
)
upsets = st.sampled_from(["lose the totals", "damage the totals", "recount", "rate"]) | moments
histories = st.lists(rarely.flatmap(lambda upset: upsets if upset else plans), max_size=25)


class Replayed(NamedTuple):
    ended: int
    uid: str
    start: Start
    won: bool
    moves: int
    seconds: int | None
    most_in_cells: int
    kinds: set
    is_first: bool = False


def replay(game):
    """What the log alone says of a game, or None if it does not count."""
    events, states = game.read_log(), [log.begin(game.start.position)]
    for event in events:
        states.append(log.apply(states[-1], event))
    kinds, last = {event.kind for event in events}, events[-1]
    if game.board or not kinds & {Kind.MOVE, Kind.SHOW_ME}:
        return None
    won = states[-1].position.won and last.kind is Kind.MOVE
    seconds = None if last.clock is None else last.clock // 1000
    cells = max(state.position.used_cells for state in states)
    return Replayed(last.at, game.uid, game.start, won, states[-1].moves, seconds, cells, kinds)


def is_first(game):
    """All the games are of one deal, and each has a move or a hint. Arrival settles a tie."""
    first, *_ = Event.objects.order_by("at", "game").values_list("game__uid", flat=True)
    earlier = Event.objects.exclude(game__uid=game.uid).filter(at__lt=game.ended)
    return first == game.uid and not earlier.exists()


def runs(games):
    """The lengths of the runs of wins, with a 0 for each run of losses."""
    return [won * len(list(run)) for won, run in groupby(game.won for game in sorted(games))] or [0]


def figures(games):
    wins = [game for game in games if game.won]
    own = [game for game in wins if Kind.SHOW_ME not in game.kinds]
    times = [game.seconds for game in own if game.seconds is not None]
    helps = {Kind.HINT, Kind.SHOW_ME}
    clean = [
        game._replace(won=game.won and game.is_first and not game.kinds & helps) for game in games
    ]
    return {
        "clean": sum(game.won for game in clean),
        "clean-streak": runs(clean)[-1],
        "played": len(games),
        "won": len(wins),
        "rate": f"{floor(Fraction(100 * len(wins), len(games)) + 0.5)}%" if games else "–",
        "streak": runs(games)[-1],
        "longest": max(runs(games)),
        "best-time": clock(min(times)) if times else "–",
        "average-time": clock(floor(Fraction(sum(times), len(times)) + 0.5)) if times else "–",
        "fewest-moves": min((game.moves for game in own), default="–"),
    }


def clock(seconds):
    if seconds < 3600:
        return f"{seconds // 60}:{seconds % 60:02}"
    return str(timedelta(seconds=seconds))


def statistics(games):
    classic = [game for game in games if game.start.cells == 4]
    groups = {
        "all": classic,
        "ordinary": [game for game in classic if not game.start.day],
        "daily": [game for game in classic if game.start.day],
    }
    for cells in {game.start.cells for game in games} - {4}:
        groups[f"cells-{cells}"] = [game for game in games if game.start.cells == cells]
    return {
        f"{group}.{name}": str(value)
        for group, members in groups.items()
        for name, value in figures(members).items()
    }


def achievements(games):
    games = [game for game in games if game.start.cells == 4]
    wins = [game for game in games if game.won]
    own = [game for game in wins if Kind.SHOW_ME not in game.kinds]
    days = {game.start.day for game in wins} - {None}
    met = {
        **{f"wins-{count}": len(wins) >= count for count in (1, 10, 50, 100)},
        **{f"streak-{count}": max(runs(games)) >= count for count in (3, 5, 10)},
        "daily": days,
        "daily-streak": any(days >= set(week(day)) for day in days),
        "fast": any(game.seconds is not None and game.seconds <= 180 for game in own),
        "few-moves": any(game.moves <= 100 for game in own),
        "two-cells": any(game.most_in_cells <= 2 for game in wins),
        "no-undo": any(not game.kinds & {Kind.UNDO, Kind.GO_BACK} for game in wins),
        "no-hint": any(Kind.HINT not in game.kinds for game in own),
        "pumpkins": len(days & set(week(HALLOWEEN))) >= 3,
        "presents": len(days & set(week(CHRISTMAS))) >= 3,
    }
    return {slug for slug, is_met in met.items() if is_met}


def upset(player, what):
    if what == "lose the totals":
        Totals.objects.all().delete()
    elif what == "damage the totals":
        Totals.objects.update(ledger={"groups": {"all": {"played": 1}}})
    elif what == "recount":
        totals.recount(player.id)
    elif what == "rate":
        ratings.rate_some(player.id)
    else:
        resets.repeat(player.id, resets.Reset(what, what))


@pytest.mark.django_db
@settings(max_examples=50, deadline=None, derandomize=True, database=None)
@given(histories)
@example([{"start": day, "cells_used": 2, "clock": 9000} for day in DAYS] + [{}] * 89)
@example(
    [{"ended": LONG_AGO + n} for n in (1, 3, 4)] + [{"ended": LONG_AGO + 2, "ending": "shown"}]
)
def test_every_total_and_achievement_equals_a_recount_from_the_logs(history):
    with time_machine.travel(NOW), transaction.atomic():
        player, games, earned, cut_off = Player(), [], set(), 0
        player.time = LONG_AGO
        for step in history:
            if not isinstance(step, dict):
                upset(player, step)
                cut_off = step if isinstance(step, int) else cut_off
            elif game := replay(Game.objects.get(pk=player.finish(**step).pk)):
                games.append(game)
                earned |= achievements(games)  # a loss that arrives late takes none away
                assert set(Badge.objects.values_list("slug", flat=True)) == earned
        games = [game._replace(is_first=is_first(game)) for game in games]
        assert player.statistics() == statistics([game for game in games if game.ended > cut_off])
        assert player.earned() == earned
        ratings.rate_some(player.id)  # all are of one deal
        shown = [game.won for game in games if game.ended > cut_off and game.start.cells == 4]
        ledger = totals.read(player.id)
        assert (sum(ledger.rated), sum(ledger.rated_wins)) == (len(shown), sum(shown))
        transaction.set_rollback(True)
