"""What one player may ask of the server. Each limit is far above real use."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts_local.allowances import PastLimit as PastLimit
from accounts_local.allowances import Rate
from accounts_local.players import player_of
from freecell.config.proxy import client_network

MAX_REQUEST_BYTES = 2**20
MAX_BATCH_EVENTS = 1_000
MAX_GAME_EVENTS = 20_000
MAX_WHOLE_EVENTS = 10_000  # of a log that a browser sends back, which must fit in one request

# In seconds of CPU. A search that is over as fast as a page is drawn costs nothing.
PLAYER_SEARCHES = Rate("player's searches", amount=60, seconds=600)
ADDRESS_SEARCHES = Rate("address's searches", amount=600, seconds=1_200)
FREE_SEARCH = 0.01


class TooLarge(PastLimit):
    status = 413

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("That is more than the server takes at once."))


class Busy(PastLimit):
    retry_after = 2

    def __init__(self) -> None:
        super().__init__(_("The server is busy. Try again in a moment."))


def check_batch_length(events: int) -> None:
    if events > MAX_BATCH_EVENTS:
        raise TooLarge


def check_game_length(events: int) -> None:
    if events > MAX_GAME_EVENTS:
        raise TooLarge(_("This game is too long to save. Restart to go on."))


class SearchQueue:
    """One long search runs in a process at a time, which bounds its memory. Only so many may
    wait, which leaves threads for moves, and no player may take all of those places."""

    def __init__(self, places: int, places_each: int, patience: float) -> None:
        self.places, self.places_each, self.patience = places, places_each, patience
        self._taken = Counter[str]()
        self._counting, self._searching = threading.Lock(), threading.Lock()

    @contextmanager
    def turn(self, player: str) -> Iterator[None]:
        with self._place(player):
            if not self._searching.acquire(timeout=self.patience):
                raise Busy
            try:
                yield
            finally:
                self._searching.release()

    @contextmanager
    def _place(self, player: str) -> Iterator[None]:
        with self._counting:
            if self._taken.total() >= self.places or self._taken[player] >= self.places_each:
                raise Busy
            self._taken[player] += 1
        try:
            yield
        finally:
            with self._counting:
                self._taken -= Counter([player])


_queue = SearchQueue(places=10, places_each=3, patience=8)  # a worker has 16 threads
_has_turn = ContextVar("has_turn", default=False)


@contextmanager
def solver_turn(request: HttpRequest) -> Iterator[None]:
    """Wrap every search that is longer than a glance. Raises `PastLimit` before it begins.

    The player and the address are charged for the CPU time that the block then takes.
    """
    if _has_turn.get():
        yield
        return
    player, address = _searcher(request), client_network(request)
    PLAYER_SEARCHES.check(player)
    ADDRESS_SEARCHES.check(address)
    began, had_turn = time.thread_time(), _has_turn.set(True)
    try:
        with _queue.turn(player):
            yield
    finally:
        _has_turn.reset(had_turn)
        _charge(player, address, time.thread_time() - began)


def _searcher(request: HttpRequest) -> str:
    """The profile's token, which is there before the profile is. Crawlers keep no cookie, so all
    that come without one from an address are one player."""
    player = player_of(request)
    return f"strangers at {client_network(request)}" if player.is_new else player.token


def _charge(player: str, address: str, seconds: float) -> None:
    if seconds > FREE_SEARCH:
        with suppress(OperationalError, InterfaceError):  # the answer is good all the same
            PLAYER_SEARCHES.spend(player, seconds)
            ADDRESS_SEARCHES.spend(address, seconds)
