"""Tells tables how long to gather their moves, so that a busy server gets fewer, fuller batches.

A batch costs nearly the same whether it has one move or five. So the pace is the time in which each
table that is playing can send one, while batches take only a share of a worker's time. The number
of tables does not change with the pace, which keeps it from swinging.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable

SHORTEST, LONGEST = 2, 10  # seconds. Few people move faster than the first.
_SHARE = 0.3  # of a worker's time; the rest keeps pages and wins prompt
_PLAYING = LONGEST + 5  # seconds after its last batch, for which a table counts
_SLOWEST = 0.02  # seconds. A batch that took longer tells of a stall, and not of a crowd.
_WEIGHT = 0.01  # of the latest batch, in the average


class Pacer:
    """One worker's. Each sees its own tables, so workers and servers need share nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._heard = OrderedDict[object, float]()  # when each table was, the earliest first
        self._usual = 0.0  # seconds that a batch takes, waiting included
        self.is_busy = False  # as of the last batch

    def after_batch(self, table: object, took: float) -> int:
        """The seconds for which that table should now gather its moves, or 0."""
        with self._lock:
            now = self._heard[table] = self._clock()
            self._heard.move_to_end(table)
            while next(iter(self._heard.values())) < now - _PLAYING:
                self._heard.popitem(last=False)
            self._usual += _WEIGHT * (min(took, _SLOWEST) - self._usual)
            pace = int(len(self._heard) * self._usual / _SHARE)
            self.is_busy = pace >= SHORTEST
            return min(pace, LONGEST) if self.is_busy else 0
