"""What PySolFC and KPatience write, of FreeCell and of its relatives."""

import io
import json
import re

import pytest

from freecell.commands.solve_files import read_game
from freecell.engine.cards import DECK
from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.formats.boards import MAX_BOARD_CHARS, read_board, read_board_file
from freecell.formats.boards.errors import (
    BrokenSave,
    FewerCells,
    MaybeOtherGame,
    OtherGame,
    TooManyCells,
    WrongColumns,
)
from freecell.formats.numbers import NotADeal, PySolDeal, read_deal_number, read_range
from freecell.formats.own_output import named_deal
from tests.data import INPUTS
from tests.engine.drawing import after, cards

SAVE = (INPUTS / "kpatience-save.kpat").read_text()
SEAHAVEN = (INPUTS / "pysol-seahaven.board").read_text()


def lines(columns):
    return "".join(" ".join(map(str, column)) + "\n" for column in columns)


def pysol(position):
    cells = " ".join(str(card or "-") for card in position.cells)
    homes = write_board(position).partition("\n")[0].replace("Foundations", "Founds")
    return f"{homes}\nFC: {cells}\n{lines(position.columns)}"


def as_json(position):
    columns = [list(map(str, column)) for column in position.columns]
    return json.dumps({"cells": [card and str(card) for card in position.cells], "piles": columns})


def under_a_top_row(position):
    return " ".join([*(str(c or "--") for c in position.cells), "|", *["--"] * 4]) + (
        f"\n\n{lines(position.columns)}"
    )


@pytest.mark.parametrize("cells", [1, 2, 3])
@pytest.mark.parametrize("write", [pysol, write_board, as_json])
def test_a_board_that_shows_fewer_cells_is_not_given_four_unasked(write, cells):
    position = deal(7, cells)
    with pytest.raises(FewerCells) as question:
        read_board(write(position))
    assert question.value.readings == (position, deal(7))
    assert read_board(write(position), cells) == position


@pytest.mark.parametrize(
    ("write", "moves"), [(pysol, "1a 1b"), (pysol, "1b"), (under_a_top_row, "1a")]
)
def test_cells_are_counted_with_cards_in_them(write, moves):
    position = after(deal(1, 2), moves)
    with pytest.raises(FewerCells) as question:
        read_board(write(position))
    assert question.value.readings[0] == position


@pytest.mark.parametrize(
    "line", ["A two-cell game", "With 2 free cells", "Cells (0/2):", "Freecells:" + " " * 8]
)
def test_the_number_of_cells_may_be_said_in_other_ways(line):
    with pytest.raises(FewerCells, match="2 free cells"):
        read_board(f"{line}\n{lines(deal(1).columns)}")


@pytest.mark.parametrize(
    "line", ["FC: - - - -", "Freecells:", "Free cells: none", "Deal 2 FreeCell", "Cells (0/4):"]
)
def test_four_cells_are_not_asked_about(line):
    assert read_board(f"{line}\n{lines(deal(1).columns)}") == deal(1)


def test_a_game_in_progress_from_pysol_is_read_with_its_empty_columns():
    text = "Founds: H-J C-J D-J S-J\nFC: - QH - -\n\nKC QD\n\nKD QC\nKH QS\nKS\n\n\n"
    assert list(map(len, read_board(text).columns)) == [0, 2, 0, 2, 2, 1, 0, 0]


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (SEAHAVEN, WrongColumns, "10 columns"),
        (SEAHAVEN.replace("FC", "Freecells"), WrongColumns, "10 columns"),
        (
            re.sub(r"\n((?:2C|4S) .*)", r" \1\n", SEAHAVEN),
            WrongColumns,
            "10 columns",
        ),
        ((INPUTS / "pysol-eight-off.board").read_text(), TooManyCells, "8 free cells"),
        ("FC: - - - - -\n" + lines(deal(1).columns), TooManyCells, "5 free cells"),
        ("FC: - - - -\n" + lines(DECK[n::7] for n in range(7)), WrongColumns, "7 columns"),
        ("Baker's Game #1\n" + lines(deal(1).columns), OtherGame, "Baker's Game"),
        (SAVE.replace('"freecell"', '"klondike"'), OtherGame, "klondike"),
        (SAVE.replace("deal-n", 'game-type-options="3" deal-n'), OtherGame, "freecell 3"),
        (SAVE.replace("freecell0", "freecell5"), TooManyCells, "6 free cells"),
        (SAVE.replace('"store7" position="0"', '"store6" position="6"'), WrongColumns, "7 col"),
        (SAVE.replace('"store0" position="7"', '"store4" position="3"'), OtherGame, "Baker"),
        (SAVE[:3000], BrokenSave, "73051"),
        (SAVE.replace(' current="true"', ""), BrokenSave, "73051"),
        (SAVE.replace('position="8"', 'position="70"'), BrokenSave, "73051"),
        (f'<!DOCTYPE a [<!ENTITY b "ten">]>{SAVE.replace("ten", "&b;")}', BrokenSave, "73051"),
        ('<!DOCTYPE kpat>\n<dealer id="3" number="617"></dealer>', BrokenSave, "617"),
    ],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_what_is_not_a_board_of_freecell_is_refused_by_name(text, error, cause):
    with pytest.raises(error, match=cause):
        read_board(text)


@pytest.mark.parametrize(
    "text",
    [
        pysol(after(deal(1), "1a 2b 3c 4d")),
        "Founds: H-9 C-9 D-9 S-9\nFC: - - - -\n"
        + lines([f"{rank}{suit}" for rank in "KQJT"] for suit in "CDHS")
        + "\n" * 4,
        "Founds: H-J C-J D-J S-J\nFC: QH - - -\nKC\nQD KD\nQC\nKH\nQS\nKS\n",
    ],
    ids=["dealt to the cells", "built in suit", "too few columns"],
)
def test_a_board_that_may_be_a_relatives_is_asked_about(text):
    with pytest.raises(MaybeOtherGame):
        read_board(text)


def test_a_saved_game_is_read_before_the_moves_that_were_undone():
    undone = SAVE.replace(' current="true"', "").replace("<state>", '<state current="true">', 1)
    assert read_board(undone).pile("1") == cards("4C 5C KS 9D JH 7C JD")
    assert read_board(SAVE).pile("1") == cards("4C 5C KS 9D JH 7C JD TC 9H 8S")


def test_a_saved_game_may_be_longer_than_a_board():
    move = '<move pile="freecell{}" position="0"><card suit="clubs" rank="eight"/></move>'
    to_and_fro = "".join(f"<state>{move.format(cell)}</state>" for cell in [1, 0] * 100)
    text = SAVE.replace("<state current", to_and_fro + "<state current")
    assert len(text) > MAX_BOARD_CHARS
    assert read_board(read_board_file(io.BytesIO(text.encode()))) == read_board(SAVE)


@pytest.mark.parametrize("text", ["ms617", "MS 617", "#ms617", "ms-617", "Ms #617", "ms00617\r\n"])
def test_pysols_name_for_a_windows_deal_is_its_number(text):
    assert read_deal_number(text) == named_deal(f"{text}\n8a 8b") == 617
    assert read_range(text) == range(617, 618)
    assert read_game(f"{text.strip()} 8a", 4)[0] == 617


def test_pysols_own_deals_are_not_taken_for_those_of_windows():
    assert read_deal_number(f"{617:020}") == 617
    for number in (73008, 47038300998351211829):
        with pytest.raises(PySolDeal):
            read_deal_number(f"{number:020}")
    with pytest.raises(NotADeal):
        read_deal_number("617ms")
