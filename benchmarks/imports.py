"""What a large export file costs to import, import again, export and delete, and what it costs
another player who is moving meanwhile, in the same process.

    python -m benchmarks.imports [GAMES]

The database is a SQLite file, or `DATABASE_URL`. Each game is a win of 100 events.
"""

import json
import os
import resource
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from typing import IO

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.http import HttpRequest  # noqa: E402
from django.test import Client  # noqa: E402

from accounts_local.players import Player  # noqa: E402
from freecell.formats import events  # noqa: E402
from game.player_data import FORMAT, VERSION, erasing, exporting, importing  # noqa: E402
from game.records import totals  # noqa: E402
from tests.playing import Table, winning_line  # noqa: E402

from .scratch import Span, scratch_database, watch_transactions  # noqa: E402

EVENTS, DEALS, PACE = 100, 20, 2_345


def write_file(file: IO[bytes], games: int) -> None:
    file.write(f'{{"format":"{FORMAT}","version":{VERSION},"games":['.encode())
    for number in range(games):
        deal, began = number % DEALS + 1, events.now() - (games - number) * 3_600_000
        line = winning_line(deal)
        spare = EVENTS - len(line)
        words = [line[0], "undo"] * (spare // 2) + ["hint"] * (spare % 2) + line
        log = [
            f"{events.new_id()} {word} {PACE if index else began} {index * PACE}"
            for index, word in enumerate(words)
        ]
        game = {"id": events.new_id(), "start": f"deal:{deal}:4", "log": log}
        file.write(b"," * bool(number) + json.dumps(game, separators=(",", ":")).encode())
    file.write(b"]}")


def keep_moving(table: Table, stop: threading.Event, waits: list[float]) -> None:
    while not stop.wait(0.1):
        began = time.perf_counter()
        batch = [table.event("undo" if table.version % 2 else "1a")]
        while (status := table.post(batch).status_code) == 503:  # the script would retry too
            time.sleep(0.1)
        assert status == 200
        table.version += 1
        waits.append(time.perf_counter() - began)
    connection.close()


def measure(name: str, work: Callable[[], object], transactions: list[Span]) -> None:
    stop, waits = threading.Event(), list[float]()
    bystander = threading.Thread(target=keep_moving, args=(Table(Client()).play("1a"), stop, waits))
    transactions.clear()
    bystander.start()
    began, cpu = time.perf_counter(), time.thread_time()
    try:
        work()
        spent, cpu = time.perf_counter() - began, time.thread_time() - cpu
        time.sleep(0.5)
        assert bystander.is_alive(), "the other player's move failed"
    finally:
        stop.set()
        bystander.join()
    held, held_cpu = max(transactions, default=(0, 0))
    print(
        f"{name}: {spent:.1f} s ({cpu:.1f} s of CPU); "
        f"longest transaction {held * 1000:.0f} ms ({held_cpu * 1000:.0f} ms of CPU); "
        f"other player's move: median {statistics.median(waits) * 1000:.0f} ms, "
        f"slowest {max(waits):.2f} s; "
        f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB",
        flush=True,
    )


def main(games: int) -> None:
    request, transactions = HttpRequest(), list[Span]()
    player = Player(request)
    profile_id = player.ensure_profile()
    watch_transactions(transactions)
    with tempfile.TemporaryFile() as file:
        write_file(file, games)
        print(f"{games:,} games, {file.tell() / 2**20:.0f} MiB")
        measure("nothing", lambda: time.sleep(2), transactions)
        for name in ("import", "import again"):
            measure(name, lambda: importing.import_file(player, file, address=""), transactions)
            assert totals.read(profile_id).tally("all").won == games
    measure("export", lambda: sum(map(len, exporting.export(profile_id))), transactions)
    measure("delete", lambda: erasing.delete_everything(player), transactions)


if __name__ == "__main__":
    with scratch_database():
        main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
