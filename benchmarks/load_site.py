"""The real server, on a fresh database, for the benchmarks of load and faults."""

import ctypes
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.faults import workers
from tests.postgres import Postgres
from tests.servers import ROOT, Server


def arguments(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    return parser


@contextmanager
def site(postgres: bool, workers: int = 2, root: Path = ROOT, **settings: str) -> Iterator[Server]:
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="freecell-benchmark-"))
        if postgres:
            settings["DATABASE_URL"] = stack.enter_context(Postgres(fsync="on")).url
        print(f"{'PostgreSQL' if postgres else 'SQLite'}, workers: {workers}, {_machine()}")
        yield stack.enter_context(Server(folder, workers, root, **settings))


@contextmanager
def checked_out(revision: str) -> Iterator[Path]:
    """Another commit of the project with its solver built, to run on this one's packages."""
    with tempfile.TemporaryDirectory(prefix="freecell-revision-") as folder:
        files = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=folder, check=True)
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True, capture_output=True)
        yield Path(folder)


def cpu_seconds(server: Server) -> float:
    """User and system time of all the workers' threads, to the nanosecond."""
    total, clock = 0.0, ctypes.c_int()
    for pid in workers(server):
        if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        total += time.clock_gettime(clock.value)
    return total


def megabytes(server: Server, field: str = "VmRSS") -> list[float]:
    """Each worker's resident memory, or with `VmHWM` the most that it has had."""
    texts = [Path(f"/proc/{pid}/status").read_text() for pid in workers(server)]
    return [round(int(re.findall(rf"{field}:\s*(\d+)", text)[0]) / 1024, 1) for text in texts]


def p99(seconds: list[float]) -> float:
    return sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]


def percentiles(seconds: list[float]) -> str:
    return f"p50 {statistics.median(seconds) * 1000:.1f} ms, p99 {p99(seconds) * 1000:.1f} ms"


def _machine() -> str:
    return f"cores: {os.cpu_count()}, load average before the run: {os.getloadavg()[0]:.1f}"
