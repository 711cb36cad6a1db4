"""Finds the positions in which a player threw a game away, and makes drills of them.

A game's end only marks it as `awaits_drills`. The searches are made when Train is open.
"""

import time
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import QuerySet

from accounts_local import profiles
from freecell import solver
from freecell.engine import log
from freecell.engine.history import History
from freecell.engine.packing import pack
from freecell.engine.position import Position
from game.models import Game
from game.play import store
from game.prepared import prepared

from . import drills

_GAMES_AT_ONCE = 20
_ENOUGH_SECONDS = 0.3  # of CPU, after which no further game is begun
_MOST_SECONDS = 5  # for one game, of which the rest is then left


def are_waiting(profile_id: int | None) -> bool:
    return bool(profile_id and _waiting(profile_id))


def find_some(profile_id: int) -> None:
    """In the latest games that are waiting. Call it with a `solver_permit`."""
    enough, searched, found = time.thread_time() + _ENOUGH_SECONDS, [], []
    for game in Game.objects.filter(pk__in=_waiting(profile_id)).order_by("-played_at"):
        deal = game.deal or game.strict_deal or 0
        for position in thrown_away(game.start.position, game.read_log()):
            found.append(drills.at_stage(deal, pack(position), drills.NEW, game.played_at))
        searched.append(game.pk)
        if time.thread_time() > enough:
            break
    with transaction.atomic():
        profiles.lock(profile_id)
        drills.take(profile_id, found)
        store.amend(searched, awaits_drills=False)


def thrown_away(start: Position, events: Iterable[log.Event]) -> Iterator[Position]:
    """Each position that was proved winnable, and in which a move was made that was proved lost."""
    deadline, lost = time.thread_time() + _MOST_SECONDS, list[str]()
    for history in _ends_of_lines(start, events):
        if time.thread_time() > deadline:
            return
        if f"{history.done} ".startswith(tuple(lost)):
            continue
        back = solver.advise(history, "look").back
        if back == 0:
            return
        if back:
            lost.append(f"{history.at(history.depth - back + 1).done} ")
            yield history.at(history.depth - back).position


def _ends_of_lines(start: Position, events: Iterable[log.Event]) -> Iterator[History]:
    """Wherever the player turned back, or stopped. A move that lost lies on the way to one."""
    state, is_advancing = log.begin(start), False
    for event in events:
        before, state = state.history, log.replay(state, [event])
        if is_advancing and state.history.depth < before.depth:
            yield before
        if state.history.depth != before.depth:
            is_advancing = state.history.depth > before.depth
    if is_advancing and not state.position.won:
        yield state.history


@prepared
def _waiting(profile_id: int) -> QuerySet[Game, int]:
    games = Game.objects.filter(profile=profile_id, awaits_drills=True).order_by("-played_at")
    return games.values_list("pk", flat=True)[:_GAMES_AT_ONCE]
