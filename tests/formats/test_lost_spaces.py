"""Positions from real play, in texts that no longer show where each card lies."""

import os
import random
import re
from collections import Counter
from itertools import zip_longest

import pytest

from freecell.engine.deals import deal
from freecell.engine.errors import Unreadable
from freecell.engine.moves import carry, legal_moves
from freecell.engine.notation import write_board
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import LostSpaces, UncertainBoard
from freecell.formats.boards.table import impossible_columns
from tests.data import INPUTS
from tests.engine.drawing import after, board

from .writing import Writer, listed, played, top_row_with_bar, top_row_with_gaps

BOARDS = int(os.environ.get("BOARDS", 40))
DAMAGE = {
    "closed": lambda line: " ".join(line.split()),
    "squeezed": lambda line: re.sub(" +", " ", line),
    "stripped": str.strip,
    "widened": lambda line: re.sub("^ +", lambda indent: indent[0] * 2, line),
}


def labels(w):
    return [f"Foundations: {listed(w.homes)}", f"Free cells: {w.row(w.cells, '-')}"]


def rows(w):
    form = w.chance.choice([None, None, top_row_with_gaps, top_row_with_bar])
    return form(w) if form else labels(w) + w.table()


def essence(position):
    """What a verdict depends on. An ace in a cell is as good as home."""
    cells = {card for card in position.cells if card and card.rank > 1}
    return set(filter(None, position.columns)), cells


def outcomes(name, write):
    chance, counts = random.Random(name), Counter()
    for _ in range(BOARDS):
        position = played(chance)
        text = "\n".join(write(Writer(position, chance, english=True)))
        try:
            assert essence(read_board(text)) == essence(position), text
            counts["read"] += 1
        except Unreadable as error:
            counts["asked" if isinstance(error, UncertainBoard) else "refused"] += 1
    print(name, dict(counts))
    return counts


@pytest.mark.parametrize("damage", DAMAGE)
def test_rows_whose_spaces_were_changed_are_never_misread(damage):
    assert outcomes(damage, lambda w: map(DAMAGE[damage], rows(w)))["asked"]


@pytest.mark.parametrize("between", ["  ", "\t", ", "])
def test_rows_that_were_typed_without_their_gaps_are_never_misread(between):
    def write(w):
        return labels(w) + [between.join(filter(None, row)) for row in w.rows]

    assert outcomes(between, write)["asked"]


def test_cells_that_pass_for_a_column_are_never_misread():
    def write(w):
        lines = [" ".join(column) for column in w.columns if column]
        lines.insert(w.chance.choice([0, len(lines)]), listed(w.cells))
        return [labels(w)[0], *filter(None, lines)]

    assert outcomes("cells", write)["asked"]


def test_rows_with_their_spaces_are_seldom_asked_about():
    assert outcomes("intact", rows)["read"] >= 0.9 * BOARDS


@pytest.mark.parametrize("gap", ["--", ""], ids=["marks", "spaces to the end of each row"])
def test_rows_that_show_every_place_are_never_asked_about(gap):
    def write(w):
        return labels(w) + [w.row(row, gap) for row in w.rows]

    chance = random.Random(gap)
    for number in range(1, 11):
        position = after(deal(number), "1a 8b")
        assert read_board("\n".join(write(Writer(position, chance, english=True)))) == position


def test_a_fresh_deal_needs_no_marks():
    for number in range(1, 11):
        lines = zip_longest(*deal(number).columns, fillvalue="")
        assert read_board("\n".join(" ".join(map(str, x)).strip() for x in lines)) == deal(number)


def test_a_game_whose_closed_rows_have_the_shape_of_a_fresh_deal_is_asked_about():
    chance, asked = random.Random(1), 0
    while asked < 10:
        start = deal(chance.randint(1, 1_000_000))
        for move in legal_moves(start):
            # A move from column 4 would leave just the text of the deal itself.
            if move.source in "123" and move.target in "5678" and move.count == 1:
                position = carry(start, move)
                lines = [
                    " ".join(map(str, filter(None, x))) for x in zip_longest(*position.columns)
                ]
                with pytest.raises(LostSpaces):
                    read_board("\n".join(lines))
                asked += 1


@pytest.mark.parametrize("lines", [None, "rows"])
def test_the_question_offers_boards_that_a_game_can_reach(lines):
    with pytest.raises(LostSpaces) as question:
        read_board((INPUTS / "rows-with-gaps-closed.txt").read_text(), lines=lines)
    as_written, *others = question.value.readings
    assert list(map(len, as_written.columns)) == [8, 8, 8, 5, 5, 5, 4, 4]
    assert list(map(impossible_columns, others)) == [0, 0, 0]


def test_the_short_rows_of_a_puzzle_are_asked_about_though_no_game_leads_to_it():
    cards = [f"{rank}{suit}" for suit in "CDHS" for rank in "KQJT98765"]
    lengths, deck = [8, 4, 4, 3, 3, 3, 3, 3, 3, 2], iter(cards)
    lines = [" ".join(next(deck) for _ in range(length)) for length in lengths]
    with pytest.raises(LostSpaces):
        read_board("\n".join(["Foundations: 4C 4D 4H 4S", "Cells:", *lines]))


ENDING = board("""
    Foundations: H-7 C-7 D-7 S-7
    Freecells: KS - - -
    : 8C KC QD JC TD 9C 8D
    : 8H KD QC JD TC
    : 8S KH
    : 9D QH JS
    : 9H QS
    : 9S JH TS
    : TH
    :
""")


@pytest.mark.parametrize("remark", ["", "Bottom to top\n", "Free card first\n"])
def test_columns_that_start_with_their_free_cards_are_asked_about(remark):
    upturned = ENDING._replace(columns=tuple(column[::-1] for column in ENDING.columns))
    with pytest.raises(UncertainBoard) as question:
        read_board(remark + write_board(upturned).replace("\n:", "\nColumn:"))
    assert ENDING in question.value.readings
