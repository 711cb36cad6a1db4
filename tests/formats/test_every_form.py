"""Seeded runs over positions from real play. `BOARDS=1000 pytest -s` makes them long."""

import os
import random
import re
from collections import Counter

import pytest

from freecell.engine.errors import Unreadable
from freecell.engine.packing import pack, read_packed
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import UncertainBoard

from .writing import FORMS, TOP_ROWS, played, write

BOARDS = int(os.environ.get("BOARDS", 40))  # of each form
SCRAPS = [*"\n\n\t,|:-#019♥[]{}\"'>=/", "   ", "KC", "H-", "\nCells:", "\nColumn 0:", "\n9. ", "&#"]


def outcome(text, position):
    try:
        return "right" if read_board(text) == position else "misread"
    except UncertainBoard as question:
        return "asked" if position in question.readings else "not offered"
    except Unreadable:
        return "refused"


def outcomes(form):
    chance, counts = random.Random(form.__name__), Counter()
    for _ in range(BOARDS):
        position = played(chance)
        text = write(form, position, chance)
        counts[result := outcome(text, position)] += 1
        assert result in ("right", "asked"), f"{result}:\n{text}"
    print(form.__name__, dict(counts))
    return counts


def test_a_board_with_a_top_row_is_never_misread_and_seldom_asked_about():
    counts = sum(map(outcomes, TOP_ROWS), Counter())
    assert counts["right"] >= 0.95 * counts.total(), counts


@pytest.mark.parametrize("form", FORMS[len(TOP_ROWS) :])
def test_a_board_in_any_other_form_is_read_rightly_or_asked_about(form):
    assert outcomes(form)["right"] > BOARDS / 2


@pytest.mark.parametrize("form", FORMS)
def test_a_mangled_board_gives_a_whole_deck_or_one_of_our_errors(form):
    chance = random.Random(form.__name__)
    for _ in range(BOARDS // 2):
        pieces = re.split(r"(\W)", write(form, played(chance), chance))
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(pieces))
            pieces[at : at + chance.choice([0, 1, 1, 30])] = [chance.choice(SCRAPS)]
        try:
            found = [read_board("".join(pieces), lines=chance.choice([None, "rows", "columns"]))]
        except UncertainBoard as question:
            found = question.readings
        except Unreadable:
            found = []
        assert all(read_packed(pack(position)) == position for position in found)
