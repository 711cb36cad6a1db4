"""Answers that every host must give, because hints, pars, daily deals and puzzles follow from them.

released.json has a digest of each sample. tests/scripts/solver.test.js holds the browser to it too.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from freecell.engine.deals import deal
from freecell.engine.notation import write_line
from freecell.engine.packing import pack
from freecell.solver import PAR, QUICK, THOROUGH, advise, estimate, make_puzzle, rate
from freecell.solver.search import COMPLETE, find_short
from tests.data import careless_games

from .positions import history_of

DIGESTS = json.loads(Path(__file__).with_suffix(".json").read_text())


@cache
def games():
    return [history_of(game) for game in careless_games()]


def _help(history):
    hint = advise(history, "hint")
    way, why = advise(history, "way", plan=hint.plan), hint.reason
    back = way.back or 0
    reason = f"{why.aim} {why.card.index if why.card else why.column}" if why else ""
    return back, reason, write_line(history.at(history.depth - back).position, way.line)


def _rating(number):
    rating = rate(number)
    return estimate(number), rating.difficulty, rating.fewest_cells, rating.par


PUZZLES = [(moves, seed) for moves in range(2, 7) for seed in range(150)]


def _puzzle(moves, seed):
    position, line, number = make_puzzle(moves, seed)
    return number, pack(position), write_line(position, line)


SAMPLES = {
    "games": lambda: [COMPLETE.solve(game.position, THOROUGH) for game in games()],
    "hints": lambda: [find_short(game.position, QUICK, THOROUGH) for game in games()],
    "deals": lambda: [COMPLETE.solve(deal(number), THOROUGH) for number in range(1, 2001)],
    "pars": lambda: [
        find_short(deal(number, cells), PAR, THOROUGH) for number in (1, 2, 3) for cells in range(5)
    ],
    "help": lambda: [_help(game) for game in games()[:200]],
    "ratings": lambda: [_rating(number) for number in range(1, 13)],
    "puzzles": lambda: [_puzzle(*each) for each in PUZZLES],
}


def digest(answers):
    return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:16]
