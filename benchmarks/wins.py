"""What a game's first batch and its winning move cost, beside a move in between.

    python -m benchmarks.wins [--sql]

The database is a SQLite file, or `DATABASE_URL`. The kinds of request take turns, so that a busy
machine slows them all alike. `--sql` lists the statements of each.
"""

import os
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.signals import request_finished, request_started  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from game.daily import days  # noqa: E402
from tests.dailies import open_day, store_day  # noqa: E402
from tests.playing import Table, winning_line  # noqa: E402

from .scratch import Span, scratch_database, watch_transactions  # noqa: E402

PLAYERS, WARM_UP = 40, 5
DEALS = (7_001, 654_321, 31_465)


class Cost(NamedTuple):
    cpu: float
    held: float  # CPU inside transactions
    statements: list[str]


class Meter:
    """Counts from a request's start to its end, which leaves out the test client's own work."""

    def __init__(self) -> None:
        self.costs = defaultdict[str, list[Cost]](list)
        self.transactions, self.statements, self.times = list[Span](), list[str](), list[float]()
        watch_transactions(self.transactions)
        connection.execute_wrappers.append(self._note)
        for signal in (request_started, request_finished):
            signal.connect(self._tick)

    def play(self, name: str, table: Table, *words: str) -> None:
        self.transactions.clear()
        self.statements.clear()
        self.times.clear()
        table.play(*words)
        held = sum(cpu for _, cpu in self.transactions)
        self.costs[name].append(Cost(self.times[-1] - self.times[0], held, [*self.statements]))

    def game(self, name: str, table: Table, deal: int) -> None:
        first, second, *middle, last = winning_line(deal)
        self.play(f"first batch, {name}", table, first)
        self.play("a move", table, second)
        table.play(*middle)
        self.play(f"win, {name}", table, last)

    def _tick(self, **signal: object) -> None:
        self.times.append(time.thread_time())

    def _note(self, execute: Callable[..., Any], sql: str, *rest: object) -> Any:
        self.statements += [] if sql.startswith("BEGIN") else [sql]
        return execute(sql, *rest)


def main() -> None:
    settings.WHITENOISE_AUTOREFRESH = False  # as in the server
    meter, today = Meter(), days.today().isoformat()
    store_day(today)
    for _ in range(WARM_UP + PLAYERS):
        client = Client()
        for name, deal in zip(("new player", "second game", "ordinary"), DEALS, strict=True):
            meter.game(name, Table(client, f"/deal/{deal}/"), deal)
        meter.game("daily", open_day(client, today), 1)
    print(f"{'':26}{'CPU':>9}{'in a transaction':>18}{'queries':>9}")
    for name, costs in sorted(meter.costs.items()):
        cpu, held = (statistics.median(each[n] for each in costs[WARM_UP:]) for n in (0, 1))
        print(f"{name:26}{cpu * 1e3:6.2f} ms{held * 1e3:15.2f} ms{len(costs[-1].statements):9}")
        if "--sql" in sys.argv:
            print(*(f"    {sql[:60]} … {sql[-90:]}" for sql in costs[-1].statements), sep="\n")


if __name__ == "__main__":
    with scratch_database():
        main()
