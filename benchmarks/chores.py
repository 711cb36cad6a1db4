"""What the commands that run a site cost, and the writes that touch all of one player's games.

    python -m benchmarks.chores [SIZE]
    python -m tests.postgres python -m benchmarks.chores [SIZE]

The site has SIZE players with four games each, and two with 2 * SIZE each. SIZE is 1,000 unless
given. The CPU time is this process's, so it leaves out PostgreSQL's own, and Django's start.
"""

import io
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts_local.models import Device, Profile  # noqa: E402
from freecell.engine import log  # noqa: E402
from freecell.engine.notation import read_move  # noqa: E402
from freecell.formats import events  # noqa: E402
from game.models import Game  # noqa: E402
from game.models.starts import Start  # noqa: E402
from game.play import endings, recording, referee, resets, store  # noqa: E402
from game.player_data import erasing, exporting, merging  # noqa: E402
from game.portions import portions  # noqa: E402
from tests.playing import winning_line  # noqa: E402

from .scratch import Span, scratch_database, watch_transactions  # noqa: E402

HOUR, LATE_WINS = 3_600_000, 30
chance = random.Random(1)


def win(deal: int, ended: int) -> list[log.Event]:
    line = winning_line(deal)
    return [
        log.Event(events.new_id(), log.Kind.MOVE, ended + n - len(line), n, move=read_move(word))
        for n, word in enumerate(line, 1)
    ]


def add_games(owners: Iterable[int]) -> None:
    """Copies of one log under many deals' numbers: nothing here replays a stored game."""
    moves, now = win(1, 0), events.now()
    model = referee.new_game(Start(1), "")
    referee.apply(model, win(1, now))
    columns = {field.attname: getattr(model, field.attname) for field in Game._meta.fields}

    def game(owner: int) -> tuple[Game, list[log.Event]]:
        at = now - chance.randint(2 * HOUR, 10_000 * HOUR)
        own = {"profile_id": owner, "uid": events.new_id(), "share_token": events.new_id()}
        own |= {"deal": chance.randint(1_000, 1_000_000), "started_at": at - 99, "played_at": at}
        own |= {"outcome": chance.choice(["won", "won", "won", "given-up"])}
        return Game(**columns | own), [move._replace(id=events.new_id(), at=at) for move in moves]

    for some in portions(owners, 500):
        with transaction.atomic():
            store.add_all(list(map(game, some)))


def add_players(count: int, seen_on: date) -> list[int]:
    made = Profile.objects.bulk_create(Profile(seen_on=seen_on) for _ in range(count))
    Device.objects.bulk_create(Device(events.new_id(), profile.pk) for profile in made)
    return [profile.pk for profile in made]


def command(*words: str) -> Callable[[], object]:
    return partial(call_command, *words, stdout=io.StringIO())


def arrive(profile_id: int, batches: Iterable[recording.Batch]) -> None:
    for batch in batches:
        recording.record(profile_id, batch)


def wins(deals: Iterable[int], ended: int) -> list[recording.Batch]:
    return [recording.Batch(events.new_id(), Start(n), 0, win(n, ended + n)) for n in deals]


def delete(profile_id: int) -> None:
    with transaction.atomic():
        erasing.close(profile_id)
    erasing.clear_closed()


def main(size: int, folder: Path) -> None:
    transactions = list[Span]()

    def measure(name: str, work: Callable[[], object]) -> None:
        transactions.clear()
        began, cpu = time.perf_counter(), time.process_time()
        work()
        spent, cpu = time.perf_counter() - began, time.process_time() - cpu
        held = 1000 * max((cpu for _, cpu in transactions), default=0)
        print(f"{name:28}{cpu:7.2f} s of CPU{spent:8.2f} s{held:7.0f} ms in one transaction")

    one, other = add_players(2, timezone.now().date())
    add_games([*add_players(size, date(2020, 1, 1)) * 4, *[one, other] * 2 * size])
    for profile_id in (one, other):
        endings.count_all_results(profile_id)
    if connection.vendor == "postgresql":  # as it would have done by itself on a site of this age
        connection.cursor().execute("ANALYZE")
    watch_transactions(transactions)
    now, lot = events.now(), range(1, LATE_WINS + 1)
    for name, first, age in [("in order", 0, 0), ("late", 100, 1), ("older than all", 200, 20_000)]:
        batches = wins((first + n for n in lot), now - 1_000 - age * HOUR)
        measure(f"{LATE_WINS} wins, {name}", partial(arrive, one, batches))
    measure("reset", partial(resets.reset, one))
    measure("export", lambda: sum(map(len, exporting.export(one))))
    for name in ("backup", "backup.gz"):
        measure(name, command("backup", str(folder / name)))
    measure("restore --replace", command("restore", str(folder / "backup"), "--replace"))
    measure("merge", partial(merging.merge, other, one))
    measure("delete", partial(delete, one))
    measure("prune", command("prune"))
    measure("migrate", command("migrate"))
    measure("publish_daily", command("publish_daily"))
    measure("publish_daily again", command("publish_daily"))


if __name__ == "__main__":
    with scratch_database(), tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 1_000, Path(scratch))
