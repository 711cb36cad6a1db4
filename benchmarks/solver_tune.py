"""Tune a set of the solver's weights with CMA-ES, and print it. Needs `pip install cma`.

    python -m benchmarks.solver_tune trial 0    # the first trial, for speed and short lines
    python -m benchmarks.solver_tune trial 2    # a later one, on deals that the earlier ones miss
    python -m benchmarks.solver_tune beam

It plays only deals above 2,000,000, so none that the site offers or the benchmarks time.
"""

import argparse
import random
import time
from statistics import fmean

import cma

from freecell.engine.deals import deal
from freecell.solver import weights
from freecell.solver.searcher import Searcher, search_beam

FIRST_DEAL = 2_000_001
MOVE_COST = 4  # a move more in the line is as bad as this many positions more in the search
MISSED_LINE = 55  # what the beam is charged for a deal that it does not win


def trial_cost(tried, numbers, budget):
    answers = Searcher(tried).solve_deals(numbers, 4, budget)
    lines = [line.count(" ") + 1 for _, line, _ in answers if line] or [budget]
    states = fmean(states if line else 2 * budget for _, line, states in answers)
    return states + MOVE_COST * fmean(lines)


def beam_cost(tried, positions, width):
    lines = (search_beam(position, width, tried)[1] for position in positions)
    return fmean(line.count(" ") + 1 if line else MISSED_LINE for line in lines)


def missed_by(trials, count):
    """Those of `count` deals that none of the trials decides."""
    numbers = range(FIRST_DEAL, FIRST_DEAL + count)
    for each, budget in trials:
        answers = Searcher(each).solve_deals(numbers, 4, budget)
        numbers = [n for n, found in zip(numbers, answers, strict=True) if found[0] == "unknown"]
    return numbers


def tune(start, cost, pool, options):
    def rounded(vector):
        return weights.Weights(*(round(value) for value in vector))

    steps = [10 + abs(value) / 5 for value in start]
    settings = {"CMA_stds": steps, "popsize": 20, "verbose": -9, "CMA_diagonal": 30}
    search = cma.CMAEvolutionStrategy(start, options.step, settings)
    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        sample, vectors = random.sample(pool, min(options.sample, len(pool))), search.ask()
        costs = [cost(rounded(vector), sample) for vector in vectors]
        search.tell(vectors, costs)
        print(f"{fmean(costs):.2f}", tuple(rounded(search.result.xfavorite)), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("search", choices=["trial", "beam"])
    parser.add_argument("index", type=int, nargs="?", default=0)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--deals", type=int, default=300_000, help="how many to draw from")
    parser.add_argument("--sample", type=int, default=500, help="deals in each generation")
    parser.add_argument("--width", type=int, default=20, help="of the beam")
    parser.add_argument("--step", type=float, default=1.0)
    options = parser.parse_args()
    if options.search == "beam":
        pool = [deal(FIRST_DEAL + n) for n in range(min(options.deals, 30_000))]
        tune(weights.SHORT, lambda s, some: beam_cost(s, some, options.width), pool, options)
    else:
        start, budget = weights.TRIALS[options.index]
        pool = missed_by(weights.TRIALS[: options.index], options.deals)
        tune(start, lambda s, some: trial_cost(s, some, budget), pool, options)


if __name__ == "__main__":
    main()
