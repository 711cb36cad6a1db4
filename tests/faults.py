"""Things that go wrong for a `Server`. Each lasts for a `with` block. Most need Linux."""

import asyncio
import os
import resource
import signal
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests import postgres as postgresql
from tests.bare_client import Browser
from tests.conftest import require
from tests.crowd import Crowd, connect


class Report(NamedTuple):
    saved: int
    failures: dict[int, int]  # by status, 0 being no answer
    page_status: int  # of a player's statistics, during the fault
    page_seconds: float
    wrong_games: int  # just after the fault, or once all had arrived


async def play_through(server, fault, players, every=0, seconds=0):
    """Play before, during and after a fault, for so long and until each stage has shown itself."""
    async with Crowd(server, players, looks_ahead=False) as crowd:
        over = asyncio.Event()
        playing = asyncio.create_task(
            crowd.play(every, over.is_set) if every else crowd.play_flat_out(over.is_set)
        )

        async def stage(is_reached):
            began = time.monotonic()
            while not is_reached() or time.monotonic() < began + seconds:
                assert time.monotonic() < began + seconds + 120, crowd.answers
                assert not playing.done(), playing.result()
                await asyncio.sleep(0.02)

        await stage(lambda: crowd.saved >= 10 * players)
        lasting = ExitStack()
        try:
            # In a thread, so that it strikes while requests are under way.
            await asyncio.to_thread(lasting.enter_context, fault())
            await stage(lambda: crowd.answers.total() > crowd.answers[200])
            page_status, page_seconds = await _open_page(server, crowd.players[0])
        finally:
            await asyncio.to_thread(lasting.close)
        wrong, saved_by_then = crowd.audit(), crowd.answers[200]
        await stage(lambda: crowd.answers[200] >= saved_by_then + 3 * players)
        over.set()
        await playing
        await crowd.flush()
        failures = {status: count for status, count in crowd.answers.items() if status != 200}
        return Report(crowd.saved, failures, page_status, page_seconds, wrong + crowd.audit())


async def _open_page(server, player):
    tab, began = Browser(server.port), time.monotonic()
    tab.cookies = player.browser.cookies
    reply = await tab.request("/statistics/")
    tab.close()
    return reply.status, time.monotonic() - began


def own_postgres():
    """One that a test may stop."""
    require(postgresql.programs(), "PostgreSQL")
    return postgresql.Postgres()


def workers(server):
    """Their process ids, once the master has started them all."""
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
    while len(pids := children.read_text().split()) < server.workers:
        assert server.process.poll() is None
        time.sleep(0.05)
    return [int(pid) for pid in pids]


@contextmanager
def workers_killed(server):
    """The master starts new ones at once."""
    for pid in workers(server):
        os.kill(pid, signal.SIGKILL)
    yield


@contextmanager
def everything_killed(server):
    server.stop()
    yield
    server.start()


@contextmanager
def database_locked(server):
    """Another program holds the right to write, as a forgotten shell might."""
    with closing(connect(server)) as database:
        if "DATABASE_URL" in server.environment:
            database.execute("BEGIN")
            database.execute("LOCK game_game IN EXCLUSIVE MODE")
        else:
            database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def writes_refused(server):
    """The kernel fails every write to a file. It stands for a full disk, and needs no privilege."""
    limits = {pid: resource.prlimit(pid, resource.RLIMIT_FSIZE) for pid in workers(server)}
    for pid, (_, hard) in limits.items():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    yield
    for pid, limit in limits.items():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)


@contextmanager
def postgres_stopped(postgres, mode="fast"):
    postgres.stop(mode)
    yield
    postgres.start()
