"""The queue for a worker's long searches."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from . import Busy

_LATELY = 10  # seconds


@dataclass(eq=False)
class _Place:
    player: str
    address: str
    is_eager: bool  # the player has asked lately
    neighbours: int  # the places that its address had when it came


def _priority(place: _Place) -> tuple[bool, int]:
    return place.is_eager, place.neighbours


class SearchQueue:
    """One long search runs in a process at a time, which bounds its memory. Only so many may wait,
    which leaves threads for moves.

    Someone who asks now and then goes before those who keep asking, and no address can fill all the
    places. So a few greedy clients shut nobody out, not even their neighbours.
    """

    def __init__(
        self,
        places: int,
        places_each: int,
        patience: float,
        *,
        places_per_address: int = 0,
        eager_places: int = 0,
    ) -> None:
        self.places, self.places_each, self.patience = places, places_each, patience
        self.places_per_address = places_per_address or places
        self.eager_places = eager_places or places  # at one address
        self._taken, self._searching = list[_Place](), False
        self._asked = dict[str, float]()  # when each player last did, the oldest first
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, player: str, address: str = "") -> Iterator[None]:
        with self._place(player, address or player) as place:
            with self._changed:
                if not self._changed.wait_for(lambda: self._is_next(place), self.patience):
                    raise Busy
                self._searching = True
            try:
                yield
            finally:
                self._searching = False

    def _is_next(self, place: _Place) -> bool:
        return not self._searching and place is min(self._taken, key=_priority)

    @contextmanager
    def _place(self, player: str, address: str) -> Iterator[_Place]:
        with self._changed:
            own = sum(each.player == player for each in self._taken)
            near = sum(each.address == address for each in self._taken)
            place = _Place(player, address, self._note(player), near)
            most_near = self.eager_places if place.is_eager else self.places_per_address
            if near >= most_near or own >= self.places_each or len(self._taken) >= self.places:
                raise Busy
            self._taken.append(place)
        try:
            yield place
        finally:
            with self._changed:
                self._taken.remove(place)
                self._note(player)
                self._changed.notify_all()

    def _note(self, player: str) -> bool:
        """Returns whether the player had asked lately."""
        now = time.monotonic()
        while self._asked and self._asked[oldest := next(iter(self._asked))] < now - _LATELY:
            del self._asked[oldest]
        had_asked = self._asked.pop(player, None) is not None
        self._asked[player] = now
        return had_asked
