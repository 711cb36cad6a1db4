"""gunicorn's threaded workers, made to share the cores and the connections evenly."""

import mmap
import os
import signal
import time
from contextlib import suppress
from itertools import count
from typing import Any

from .waiting import PatientWorker

MOST_WORKERS = 256
_SLACK = 4  # connections
_COURTESY = 0.002  # seconds

# How many each worker holds. It is made before they fork, so they share it.
_connections = memoryview(mmap.mmap(-1, 4 * 2 * MOST_WORKERS)).cast("i")


def number_worker(arbiter: Any, worker: Any) -> None:
    """For `pre_fork`. A worker that replaces another takes its number."""
    taken = {other.number for other in arbiter.WORKERS.values()}
    worker.number = next(number for number in count() if number not in taken)


class Worker(PatientWorker):
    # A closing terminal signals the workers too, and would kill them in the middle of a request.
    SIGNALS = [number for number in PatientWorker.SIGNALS if number != signal.SIGHUP]

    number: int

    def init_process(self) -> None:
        # Only one thread runs Python at a time, and handing over to one on another core is slow.
        # Keeping each worker to a core gave a quarter more moves. With cores to spare, a long
        # search is better off on one of those.
        cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
        if len(cores) == self.cfg.workers:
            with suppress(OSError):  # a sandbox may forbid it
                os.sched_setaffinity(0, {cores[self.number % len(cores)]})
        super().init_process()

    def notify(self) -> None:
        _connections[self.number] = self.nr_conns
        super().notify()

    def accept(self, listener: Any) -> None:
        """A connection stays with the worker that takes it, and one tends to wake first."""
        if self.nr_conns > min(_connections[: self.cfg.workers]) + _SLACK:
            time.sleep(_COURTESY)
        super().accept(listener)
