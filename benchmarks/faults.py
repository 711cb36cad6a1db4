"""Faults under load. After each, every game's log must be exactly the moves that were made.

    python -m benchmarks.faults [--postgres]
    unshare -Urm python -m benchmarks.faults --tmpfs

With `--tmpfs` the data folder is a small file system that is really filled; mounting one needs
root or, as above, a namespace. Without it, the kernel is told to refuse the workers' writes.
"""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from tests import faults
from tests.postgres import Postgres
from tests.servers import Server

from .load_site import arguments

Fault = Callable[[], AbstractContextManager[None]]


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


@contextmanager
def disk_filled(folder: Path) -> Iterator[None]:
    ballast = folder / "ballast"
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(65_536))
    yield
    ballast.unlink()


def choose_faults(server: Server, postgres: Postgres | None, tmpfs: bool) -> dict[str, Fault]:
    if tmpfs:
        return {"disk full": partial(disk_filled, server.data_dir)}
    chosen: dict[str, Fault] = {
        "workers killed": partial(faults.workers_killed, server),
        "master and workers killed": partial(faults.everything_killed, server),
        "database locked": partial(faults.database_locked, server),
    }
    if postgres is None:
        return chosen | {"writes refused": partial(faults.writes_refused, server)}
    return chosen | {
        "PostgreSQL restarted": partial(faults.postgres_stopped, postgres, "fast"),
        "PostgreSQL crashed": partial(faults.postgres_stopped, postgres, "immediate"),
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tmpfs", action="store_true")
    parser.add_argument("--players", type=int, default=200)
    options, wrong = parser.parse_args(), 0
    if options.tmpfs and options.postgres:
        parser.error("--tmpfs is for SQLite")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if options.tmpfs:
            stack.enter_context(small_disk(folder))
        postgres = stack.enter_context(Postgres(fsync="on")) if options.postgres else None
        database = {"DATABASE_URL": postgres.url} if postgres else {}
        server = stack.enter_context(Server(folder, 2, **database))
        for name, fault in choose_faults(server, postgres, options.tmpfs).items():
            run = faults.play_through(server, fault, options.players, every=0.4, seconds=4)
            report = asyncio.run(run)
            wrong += report.wrong_games
            print(
                f"{name}: {report.saved:,} moves saved, failures by status {report.failures},"
                f" a page {report.page_status} in {report.page_seconds * 1000:.0f} ms,"
                f" games with a move lost or repeated: {report.wrong_games}",
                flush=True,
            )
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
