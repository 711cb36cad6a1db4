"""The solver's long checks. Each exits with an error if it finds a wrong answer.

python -m benchmarks.solver_checks million
python -m benchmarks.solver_checks fewest-cells FILE    # lines of "deal fewest-cells"
python -m benchmarks.solver_checks grades [DEALS]

Each takes --wasm, to run the WebAssembly even where there is a native build.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

from freecell.engine.deals import IMPOSSIBLE, LAST_DEAL
from freecell.engine.position import MAX_CELLS
from freecell.solver import Difficulty, Verdict, estimate, hosts, rate
from freecell.solver.bulk import find_deals

BATCH = 1_000


def million():
    others, moves = {}, 0
    for first in range(1, LAST_DEAL, BATCH):
        numbers = range(first, first + BATCH)
        for number, (verdict, line, _) in zip(numbers, find_deals(numbers, MAX_CELLS), strict=True):
            moves += len(line.split())
            if verdict != Verdict.WINNABLE:
                others[number] = verdict
    print(f"{time.process_time():.0f} s, {moves / (LAST_DEAL - len(others)):.1f} moves a line")
    print("not won:", others)
    return others == dict.fromkeys(IMPOSSIBLE, Verdict.LOST)


def fewest_cells(name):
    fewest = dict(map(int, line.split()) for line in Path(name).read_text().splitlines())
    numbers, wrong, unknown = range(min(fewest), max(fewest) + 1), [], 0
    for cells in range(MAX_CELLS + 1):
        verdicts = [verdict for verdict, _, _ in find_deals(numbers, cells)]
        print(f"{cells} cells:", dict(Counter(verdicts)), flush=True)
        unknown += verdicts.count(Verdict.UNKNOWN)
        wrong += [
            (number, cells)
            for number, verdict in zip(numbers, verdicts, strict=True)
            if verdict == (Verdict.LOST if cells >= fewest[number] else Verdict.WINNABLE)
        ]
    print(f"{time.process_time():.0f} s; unknown: {unknown}; contradicted: {wrong}")
    return not wrong and unknown <= len(numbers) * (MAX_CELLS + 1) / 1000


def grades(count="1000"):
    rated, times = {}, []
    for number in range(1, int(count) + 1):
        start = time.process_time()
        if rating := rate(number):
            rated[number] = rating
        times.append(time.process_time() - start)
    print(f"rate: {1000 * fmean(times):.0f} ms a deal, {1000 * max(times):.0f} at worst")
    shares = []
    for grade in Difficulty:
        found = [rating for rating in rated.values() if rating.difficulty is grade]
        shares.append(len(found) / len(rated))
        par, cells = fmean(r.par for r in found), fmean(r.fewest_cells for r in found)
        print(f"{grade.name}: {shares[-1]:.1%}, mean par {par:.1f}, mean fewest cells {cells:.1f}")
    start = time.process_time()
    misses = Counter(estimate(number) - rating.difficulty for number, rating in rated.items())
    print(f"estimate: {1000 * (time.process_time() - start) / len(rated):.1f} ms a deal; off by")
    print(", ".join(f"{miss:+}: {misses[miss] / len(rated):.1%}" for miss in sorted(misses)))
    return min(shares) >= 0.1


CHECKS = {"million": million, "fewest-cells": fewest_cells, "grades": grades}

if __name__ == "__main__":
    if "--wasm" in sys.argv:
        sys.argv.remove("--wasm")
        sys.modules["freecell.solver._native"] = None  # importing it now fails
    if len(sys.argv) < 2 or sys.argv[1] not in CHECKS:
        sys.exit(__doc__)
    print(f"The solver runs {hosts.current().description}.")
    sys.exit(0 if CHECKS[sys.argv[1]](*sys.argv[2:]) else "The check failed.")
