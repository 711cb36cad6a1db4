"""Shares the solver between players: a queue for long searches, and an allowance of CPU time."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

from accounts_local.allowances import Rate
from accounts_local.players import Player, player_of

from .queue import SearchQueue

# In seconds of CPU. A search that is over as fast as a page is drawn costs nothing.
PLAYER_SEARCHES = Rate("player's searches", amount=60, seconds=600)
ADDRESS_SEARCHES = Rate("address's searches", amount=600, seconds=1_200)
FREE_SEARCH = 0.01

Issuer = Callable[[], AbstractContextManager[None]]


# A worker has 16 threads.
_queue = SearchQueue(places=10, places_each=3, patience=8, places_per_address=8, eager_places=5)
_issuer: ContextVar[Issuer] = ContextVar("issuer of solver permits", default=nullcontext)


def solver_permit() -> AbstractContextManager[None]:
    """Wrap every search that is longer than a glance. Raises `PastLimit` before it begins.

    It is free outside a request, and inside another permit.
    """
    return _issuer.get()()


@contextmanager
def permits_from(issuer: Issuer) -> Iterator[None]:
    """Say where `solver_permit` gets its permits. The middleware does, for each request."""
    before = _issuer.set(issuer)
    try:
        yield
    finally:
        _issuer.reset(before)


@contextmanager
def permit_for(request: HttpRequest) -> Iterator[None]:
    """Wait for the solver, then charge the player and the address for the block's CPU time."""
    player = player_of(request)
    with brief_permit(player):
        ADDRESS_SEARCHES.check(player.address)
        with _queue.turn(_searcher(player), player.address):
            yield


@contextmanager
def brief_permit(player: Player) -> Iterator[None]:
    """For searches that are known to be short. They are charged, but neither the queue nor what
    others at the address have used can hold them up."""
    PLAYER_SEARCHES.check(_searcher(player))
    began = time.thread_time()
    try:
        with permits_from(nullcontext):
            yield
    finally:
        if (seconds := time.thread_time() - began) > FREE_SEARCH:
            with suppress(OperationalError, InterfaceError):  # the answer is good all the same
                PLAYER_SEARCHES.spend(_searcher(player), seconds)
                ADDRESS_SEARCHES.spend(player.address, seconds)


def _searcher(player: Player) -> str:
    """The profile's token, which is there before the profile is. Crawlers keep no cookie, so all
    that come without one from an address are one player."""
    return f"strangers at {player.address}" if player.is_new else player.token
