"""gunicorn's threaded workers, each kept to a core of its own."""

import os
import signal
from contextlib import suppress
from itertools import count
from typing import Any

from .waiting import PatientWorker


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
        # Keeping each worker to a core gives a fifth more batches. With cores to spare, a long
        # search is better off on one of those.
        cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
        if len(cores) == self.cfg.workers:
            with suppress(OSError):  # a sandbox may forbid it
                os.sched_setaffinity(0, {cores[self.number % len(cores)]})
        super().init_process()
