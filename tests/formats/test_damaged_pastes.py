"""Boards and solutions that an editor, a mail or a web page has changed on the way."""

import json
import quopri
import re
from itertools import zip_longest

import pytest

from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import LostSpaces, UncertainBoard, WrongCards
from freecell.formats.solutions import IllegalMove, follow
from tests.engine.drawing import board
from tests.playing import winning_line

LABELS = "Freecells: 8D 8S\nFoundations: AS\n"
ROWS = """\
QS AD 2S 7H 7S 7C 5S 2C
6S TC 9C AC QC KH 7D AH
JS TD 5D 4D 9S 4H 2D KC
2H 6H TS 4C JD KD JC 9H
QH 8C 5H QD 6D 6C 9D TH
-- 5C 3C 4S 3H 3D -- 3S
-- 8H JH KS -- -- -- --
""".splitlines()
BOARD = read_board(LABELS + "\n".join(ROWS))
FIELDS = [[word.strip("-") for word in row.split()] for row in ROWS]
ALIGNED = ["".join(field.ljust(4) for field in row).rstrip() for row in FIELDS]
MOVES = " ".join(winning_line(1))

KEPT = {
    "numbered rows in a table": LABELS
    + "".join(f"| {n} | {' | '.join(row)} |\n" for n, row in enumerate(FIELDS, 1)),
    "tabs wherever they fit": LABELS
    + "\n".join(re.sub(".{8}", lambda part: part[0].rstrip() + "\t", row) for row in ALIGNED),
    "HTML on one line": "<br>".join([*LABELS.splitlines(), *ALIGNED]).replace("  ", "&nbsp;&nbsp;"),
    "rows in JSON": json.dumps(
        {
            "tableau": [[f or None for f in row] for row in FIELDS],
            "cells": ["8D", "8S"],
            "home": ["AS"],
        }
    ),
    **{f"a stray {mark}": LABELS + "\n".join(ALIGNED) + f"    {mark}" for mark in ",|-"},
    "only the indents as tabs": LABELS
    + "\n".join(re.sub("^ {8}", "\t", " " * 4 + row) for row in ALIGNED),
    "right-aligned and trimmed": "\n".join(
        "".join(field.rjust(4) for field in row)
        for row in [["8D", "8S", *["--"] * 5, "AS"], *FIELDS]
    ).strip(),
    "a wide gap down the middle": LABELS + "\n".join(f"{x[:16]}   {x[16:]}" for x in ALIGNED),
    "a wrapped column": write_board(BOARD).replace(" 5C 8H", "\n5C 8H"),
}


@pytest.mark.parametrize("text", KEPT.values(), ids=KEPT)
def test_a_board_that_still_shows_its_places_is_read(text):
    assert read_board(text) == BOARD


def test_rows_whose_gaps_were_closed_under_a_top_row_are_asked_about():
    with pytest.raises(LostSpaces):
        read_board(
            "\n".join(["8D 8S -- -- -- -- -- AS", "", *(" ".join(r.split()) for r in ALIGNED)])
        )


def test_rows_are_asked_about_if_their_columns_stand_in_order_of_height():
    position = board("""
        Foundations: H-3 C-3 D-A S-2
        Freecells: TD 7D 4D -
        : 5C 8C 9H TS QH JH KD QS JD TC 9D
        : JC QC
        : 4C 9C KH 2D 5D
        : 6D 5S 8S KS 6C KC 8D 7S
        : 9S 4H 3S
        : 8H 7C 6H
        : 7H 6S 5H 4S 3D
        : QD JS TH
    """)
    rows = [" ".join(map(str, filter(None, row))) for row in zip_longest(*position.columns)]
    with pytest.raises(LostSpaces):
        read_board("\n".join([*write_board(position).splitlines()[:2], *rows]))


def test_a_doubled_indent_that_fills_its_row_out_is_asked_about():
    rows = """\
6C 7D 6S AS QS 9C 2S QD
4C 2H 8H QC JD 5H 6D TH
KH 5D 4H 7C 9D 2D 8S 5S
4S AD 3S 8C KC 9H JH TC
AC 3H TS 8D JC 3C TD 5C
JS    KD KS 7S 3D QH 9S
            4D    6H 2C"""
    with pytest.raises(LostSpaces) as question:
        read_board(f"Foundations: AH\nCells: 7H\n{rows}")
    assert "4D" in [str(each.pile("3")[-1]) for each in question.value.readings]


def test_a_last_row_that_lost_its_indent_is_not_taken_for_the_cells_unasked():
    with pytest.raises(UncertainBoard):
        read_board("JS  QC  JH  QD\nKH              KC  KD  KS\nQS  QH")


def test_columns_that_say_which_end_comes_first_are_asked_about():
    upturned = BOARD._replace(columns=tuple(column[::-1] for column in BOARD.columns))
    with pytest.raises(UncertainBoard) as question:
        read_board(f"Top card first\n{write_board(upturned)}")
    assert BOARD in question.value.readings


def test_an_eighth_line_may_be_the_cells_if_an_empty_column_was_left_out():
    lines = """6D QS 9C 6S 5S 9S JH TS 9H 8S 7H/JS 7C QD TH 5H 4C 3D 2C/KD QC/4D 7D AC TD KC 3S 8C
    AS 5D 6C 8D 7S 6H 5C/JC 2S KS 8H/KH JD TC 9D/QH 3C 4S/2D 4H"""
    with pytest.raises(UncertainBoard) as question:
        read_board("\n".join(re.split(r"/|\n +", lines)))
    assert {position.used_cells for position in question.value.readings} >= {0, 3}


def test_a_top_row_of_cells_alone_is_told_to_add_the_foundations():
    with pytest.raises(WrongCards) as error:
        read_board("\n".join(["8D  8S", "", *ALIGNED]))
    assert error.value.remedy == "Foundations: S-A"


@pytest.mark.parametrize(
    "title", ["Solved in 42:", "Solution (52):", "#1 by Ann Lee", "Solved in 48!", "Length: 52"]
)
def test_a_title_on_the_line_of_the_moves_is_no_move(title):
    assert follow(deal(1), f"{title} {MOVES}").won


def test_a_move_after_a_title_is_not_taken_for_a_count_unless_the_rest_wins():
    with pytest.raises(IllegalMove, match="move 1 "):
        follow(deal(1), "Solved in 48! 6a 6b")


@pytest.mark.parametrize(
    "text",
    [
        "6a (3D)\n6b (2C)",
        "6a  3D to free cell\n6b  2C to free cell",
        "Put the 3D to a cell, then 2C to temp",
    ],
)
def test_a_move_with_its_card_or_other_words_beside_it_is_one_move(text):
    assert follow(deal(1), text) == follow(deal(1), "6a 6b")


def test_a_run_may_be_named_by_all_its_cards():
    start = board(": 4D 9S 8H 7C\n: TD")
    assert follow(start, "9S-8H-7C to TD") == follow(start, "12")


def test_a_mails_soft_line_ends_are_joined():
    assert follow(deal(1), quopri.encodestring(f" {MOVES}".encode()).decode()).won


def test_a_card_goes_home_onto_the_one_below_it():
    start = read_board("Foundations: H-J C-K D-K S-K\n: KH QH")
    assert follow(start, "QH to JH, KH to QH").won
