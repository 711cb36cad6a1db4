"""What the server makes of things, for the scripts to match.

`python -m tests.scripts.vectors NAME` prints what `rules` or `titles` returns, as JSON.
"""

import json
import os
import random
import sys
from datetime import date

import django
from django.utils import translation

from freecell import solver
from freecell.config.languages import NAMES
from freecell.engine import deals, log
from freecell.engine.cards import Card
from freecell.engine.log import Event, Kind
from freecell.engine.moves import Move, is_stuck, legal_moves
from freecell.engine.notation import spell
from freecell.engine.packing import pack
from freecell.engine.refusals import Refusal


def rules():
    numbers = [1, 2, 617, 32_000, *deals.IMPOSSIBLE, 1_000_000]
    return {
        "games": games(count=250, length=90),
        "refusals": [kind.__name__ for kind in Refusal.__subclasses__()],
        "deals": [(number, pack(deals.deal(number))) for number in numbers],
        "impossible": list(deals.IMPOSSIBLE),
    }


def titles():
    """For each language, the words that the script is given, and the titles of some starts."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from game.models.starts import Start
    from game.table.table import title
    from game.text import words

    dailies = [Start(28, day=date(2028, month, day)) for month in range(1, 13) for day in (2, 29)]
    starts = [Start(1_000_000), Start(5, 2), Start.practice(pack(deals.deal(1))), *dailies]
    languages = []
    for language in NAMES:
        with translation.override(language):
            written = [(start.key, title(start)) for start in starts]
            languages.append({"words": words.for_titles(), "titles": written})
    return languages


def games(count, length, seed=1):
    """Random play, with what the engine makes of each event."""
    chance = random.Random(seed)
    return [_game(chance, length) for _ in range(count)]


def _game(chance, length):
    number, cells = chance.randint(1, deals.LAST_DEAL), chance.choice([0, 1, 2, 3, 4, 4, 4, 4])
    state = log.begin(deals.deal(number, cells))
    # Part of a win comes first, since chance alone seldom empties a column.
    line = solver.solve(state.position, solver.GLANCE).line
    opening = [Event("", Kind.MOVE, move=move) for move in line[: chance.randint(0, len(line))]]
    steps = []
    for turn in range(length):
        event = opening[turn] if turn < len(opening) else _event(chance, state.position)
        after = log.apply(state, event)
        state = state if isinstance(after, Refusal) else after
        steps.append({"deed": _deed(event), "expected": _outcome(after)})
    return {"deal": number, "cells": cells, "steps": steps}


def _event(chance, position):
    roll, auto = chance.random(), chance.random() < 0.7
    if roll < 0.6 and (legal := list(legal_moves(position))):
        kind = chance.choice([Kind.MOVE] * 9 + [Kind.SHOW_ME])
        return Event("", kind, auto=auto, move=chance.choice(legal))
    if roll < 0.8:
        piles, count = "12345678abcdh", chance.choice([None, None, 1, 2, 3, 5])
        return Event("", Kind.MOVE, auto=auto, move=Move(*chance.choices(piles, k=2), count))
    kind = chance.choice([Kind.UNDO, Kind.UNDO, Kind.REDO, Kind.REDO, Kind.GO_BACK])
    return Event("", kind, steps=chance.randint(1, 6) if kind is Kind.GO_BACK else 1)


def _deed(event):
    move = {"move": spell(event.move)} if event.move else {}
    return {"kind": event.kind.value, "auto": event.auto, "steps": event.steps, **move}


def _outcome(after):
    if isinstance(after, Refusal):
        details = {k: v.index if isinstance(v, Card) else v for k, v in vars(after).items()}
        details.pop("cell", None)
        return {"refusal": type(after).__name__, **details}
    return {
        "position": pack(after.position),
        "done": after.history.done,
        "undone": after.history.undone,
        "outcome": after.outcome.value,
        "version": after.version,
        "moves": after.moves,
        "stuck": is_stuck(after.position),
    }


if __name__ == "__main__":
    print(json.dumps({"rules": rules, "titles": titles}[sys.argv[1]]()))
