"""What the server makes of things, for the scripts to match.

`python -m tests.scripts.vectors NAME` prints what the function of that name returns, as JSON.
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
from freecell.engine.cards import DECK, Card
from freecell.engine.history import History
from freecell.engine.log import Event, Kind
from freecell.engine.moves import Move, carried, is_stuck, legal_moves
from freecell.engine.notation import spell
from freecell.engine.packing import pack
from freecell.engine.refusals import Refusal

ODD_TEXT = [
    "",
    " 4 A.",
    "٣",
    "؟",
    "４ａ",
    "10♥\ufe0f",
    "1a 9z",
    "<b>%(x)s$&",
    "x" * 2_001,
    ":",
    "İ😀" * 20,
]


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
    _set_up_django()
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


def reader():
    """For each language, the script's words, and what is made of things typed in some games."""
    _set_up_django()
    from game.reader import vocabulary
    from game.text import words

    chance, languages = random.Random(1), []
    for language in NAMES:
        with translation.override(language):
            cases = [_typing(chance) for _ in range(50 if language == "en" else 1)]
            known = words.for_script() | vocabulary.for_script()
            languages.append({"language": language, "words": known, "games": cases})
    return languages


def _typing(chance):
    from game.reader import answers, commands, vocabulary
    from game.text import words
    from game.text.card_names import card_name

    history = History(deals.deal(chance.randint(1, 32_000), chance.choice([0, 2, 4, 4, 4])))
    line = solver.solve(history.position, solver.GLANCE).line
    depth = chance.randint(0, len(line))
    history = history.play_all(line[:depth])
    position, legal = history.position, list(legal_moves(history.position))
    cards = [card.code for card in DECK]
    parts = [*cards, *map(card_name, DECK), *"12345678abcdh", *vocabulary.spellings(), *ODD_TEXT]
    texts = [*vocabulary.spellings(), *ODD_TEXT, words.place_name("3"), words.place_name("b")]
    texts += [f"Won in: {' '.join(map(spell, line[depth:]))}", " ".join(map(spell, legal[:3]))]
    for move in chance.sample(legal, min(len(legal), 6)):
        card, pile = carried(position, move)[0], move.target != "h" and position.pile(move.target)
        texts += [spell(move), f"{card.code} {pile[-1].code if pile else move.target}"]
    texts += [f"{chance.choice(parts)} nach {words.place_name(name)}" for name in "3b"]
    texts += ["1 home", "2 cell", "cell a", f"{chance.choice(cards)} to free cell"]
    texts += [f"{rank}h {rank + 1}c" for rank in range(2, 8)]
    texts += [chance.choice([" ", "", ", "]).join(chance.sample(parts, 2)) for _ in range(25)]
    told, auto = {}, chance.random() < 0.7
    for text in texts:
        found = commands.read(text, position, auto=auto)
        moves = [spell(move) for move in found.moves]
        told[text] = [
            found.name,
            moves,
            found.auto,
            answers.answer(found, history) if found.name not in vocabulary.ACTIONS else "",
        ]
    undone = history.undo()
    return {
        "state": {"position": pack(position), "done": history.done, "undone": ""},
        "auto": auto,
        "told": list(told.items()),
        "advice": [(spell(move), words.describe_move(position, move)) for move in legal],
        "undo": answers.answer(commands.Command("undo"), undone) if depth else None,
    }


def levels():
    """Each level's length of puzzle, and the level after each result."""
    _set_up_django()
    from game.train import puzzles

    results = [(moves, first_try) for moves in range(2, 7) for first_try in (False, True)]
    return {
        "daily": [puzzles.DAILY_MOVES, puzzles.seed_of(date(2027, 1, 9))],
        "levels": [
            [level, puzzles.moves_at(level), *each, puzzles.level_after(level, *each)]
            for level in range(1, puzzles.TOP_LEVEL + 1)
            for each in results
        ],
    }


def _set_up_django():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()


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
    print(json.dumps(globals()[sys.argv[1]]()))
