"""What a review and a chosen deal cost the server, in CPU time.

    python -m benchmarks.coach

Requests go through the whole of Django, in this process. Each game is a roundabout win, padded
to about 150 steps with random moves that are taken back.
"""

import os
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.test import Client  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from freecell import solver  # noqa: E402
from freecell.engine.autoplay import auto_play  # noqa: E402
from freecell.engine.deals import deal  # noqa: E402
from freecell.engine.moves import carry, legal_moves  # noqa: E402
from freecell.engine.notation import spell  # noqa: E402
from game.deals.finding import find_deal  # noqa: E402
from tests.playing import Table  # noqa: E402

SAMPLES = 10
STEPS = 150


def timed(work: Callable[[], object]) -> tuple[float, object]:
    began = time.process_time()
    result = work()
    return time.process_time() - began, result


def long_game(number: int) -> Table:
    chance, position = random.Random(number), deal(number)
    line, words = solver.solve(position).line, list[str]()
    slips = chance.choices(range(len(line)), k=max(STEPS - len(line), 0) // 2)
    for made, move in enumerate(line):
        for _ in range(slips.count(made)):
            moves = [m for m in legal_moves(position) if not auto_play(carry(position, m)).won]
            words += [spell(chance.choice(moves)), "undo"] if moves else []
        words.append(spell(move))
        position = auto_play(carry(position, move))
    return Table(Client(), f"/deal/{number}/").play(*words)


def report(name: str, seconds: list[float]) -> None:
    median, most = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"{name:<32}{median:>7.0f} ms{most:>7.0f} ms{len(seconds):>6}")


def reviews() -> None:
    openings, slices, wholes = list[float](), list[float](), list[float]()
    for table in map(long_game, range(1, SAMPLES + 1)):
        url, first = f"/games/{table.uid}/review/", len(slices)
        openings.append(timed(partial(table.client.get, url))[0])
        text = "hx-post"
        while "hx-post" in text:
            began = time.process_time()
            response = table.client.post(url, headers={"HX-Request": "true"})
            assert response.status_code == 200
            slices.append(time.process_time() - began)
            text = response.text
        wholes.append(sum(slices[first:]))
    report("open a review", openings)
    report("one slice of it", slices)
    report("all of it", wholes)


def choices() -> None:
    kinds = {"fewer cells": [(cells, None) for cells in range(4)]}
    by_difficulty = {"a difficulty": [(4, grade) for grade in solver.Difficulty]}
    for name, asked in (kinds | by_difficulty).items():
        runs = [timed(partial(find_deal, *choice)) for choice in asked * SAMPLES]
        report(f"find a deal for {name}", [seconds for seconds, _ in runs])
        print(f"  none found: {sum(number is None for _, number in runs)}")


def main() -> None:
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        print(f"{'':<32}{'median':>10}{'most':>10}{'runs':>6}")
        reviews()
        choices()
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
