"""Searches whose answers every host must give, because pars and daily deals follow from them."""

import hashlib
import json
from functools import cache
from typing import NamedTuple

from freecell.engine.deals import deal
from freecell.solver import PAR, QUICK, THOROUGH
from freecell.solver.search import COMPLETE, find_short
from tests.data import careless_games

from .positions import history_of


class Sample(NamedTuple):
    positions: list
    effort: int | None  # None for the complete search alone
    digest: str  # of the verdicts, lines and counts of positions that release 1.0.0 gave

    def answers(self):
        if self.effort is None:
            return [COMPLETE.solve(position, THOROUGH) for position in self.positions]
        return [find_short(position, self.effort, THOROUGH) for position in self.positions]


SAMPLE_NAMES = ("games", "hints", "deals", "pars")


@cache
def samples():
    games = [history_of(game).position for game in careless_games()]
    with_each_count_of_cells = [deal(n, cells) for n in range(1, 4) for cells in range(5)]
    return {
        "games": Sample(games, None, "9e898fff87107f0a"),
        "hints": Sample(games, QUICK, "93c2c6b3c20b4d0a"),
        "deals": Sample([deal(number) for number in range(1, 2001)], None, "439743ecf4907389"),
        "pars": Sample(with_each_count_of_cells, PAR, "6a0fd923cd758782"),
    }


def digest(answers):
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:16]
