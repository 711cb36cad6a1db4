"""One position, written in each of the forms that `writing.py` does not draw at random."""

import json
import quopri
import re
import textwrap
from itertools import zip_longest

import pytest

from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.formats.boards import read_board
from freecell.formats.boards.errors import (
    AmbiguousBoard,
    BrokenJSON,
    LooseCard,
    LostSpaces,
    NotACard,
    TooFewCells,
    UncertainBoard,
    WrongCards,
)
from tests.engine.drawing import board

TOP = "8H 4D       3S AH AC\n"
ROWS = """\
9C JS 5H QC 8S 6H QH 5S
8C 2C KH 2D 9D 4C 3H 6C
3D 2H 9H 3C    4H 9S 8D
5C AD KS 7C       6D 7S
QS 4S 7H KC       6S
JD 7D TD KD       5D
TS QD    JH
   JC    TC
   TH
"""
FIELDS = [[row[at : at + 2].strip() for at in range(0, 24, 3)] for row in ROWS.splitlines()]
PILES = [list(filter(None, column)) for column in zip(*FIELDS, strict=True)]
COLUMNS = "".join(" ".join(pile) + "\n" for pile in PILES)
POSITION = board(
    "Foundations: S-3 H-A C-A\nFreecells: 8H 4D - -\n" + re.sub("(?m)^(?=.)", ": ", COLUMNS)
)
TABLE = [["8H", "4D", "", "", "3S", "AH", "AC", ""], *FIELDS]
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def each(pattern, piles=PILES, between=" "):
    return "".join(pattern.format(between.join(pile), n=n) for n, pile in enumerate(piles, 1))


def in_json(card=str, homes=("3S", "AH", "AC")):
    piles = [[card(code) for code in pile] for pile in PILES]
    cells = [card("8H"), card("4D"), None, None]
    return json.dumps({"freeCells": cells, "foundations": homes, "tableau": piles}, indent=1)


FORMS = {
    "two lines on top": f"8H 4D\n3S AH AC\n\n{ROWS}",
    "a row underneath": f"{ROWS}\n{TOP}",
    "a slash between the halves": f"8H 4D / 3S AH AC\n{ROWS}",
    "a top row that is closer set": "8H 4D 3S AH AC\n"
    + each("{}\n", [[f.ljust(2) for f in row] for row in FIELDS], "  "),
    "a caption": f"Free cells  Foundations\n{TOP}\n{ROWS}",
    "a suit for an empty foundation": f"8H 4D       3♠ A♥ A♣ ♦\n{ROWS}",
    "cards in brackets": "[8H] [4D] [  ] [  ]  [3S] [AH] [AC] [  ]\n"
    + re.sub(r"(\w\w|  )( |$)", r"[\1]\2", ROWS, flags=re.MULTILINE),
    "ten numbered lines": each("{n}: {}\n", [*PILES, ["8H", "4D"], ["3S", "AH", "AC"]]),
    "whole foundations": f"{COLUMNS}8H 4D\nAS 2S 3S AH AC",
    "heights with no suits": f"Foundations: 1 0 1 3\nCells: 8H 4D\n{COLUMNS}",
    "sections with no last heading": f"Free cells:\n8H 4D\nFoundations:\n3S AH AC\n\n{ROWS}",
    "suits by name": "HOME\nSpades: 3\nHearts: ace\nClubs: 1\nDiamonds: empty\n"
    f"CELLS\n1: 8H\n2: 4D\n3: -\n4: -\nCOLUMNS\n{COLUMNS}",
    "a heading for each column": "Home\n3S AH AC\nCells\n8H 4D\n" + each("Column {n}\n{}\n"),
    "yaml": "home:\n - 3S\n - AH\n - AC\ncells:\n - 8H\n - 4D\ncolumns:\n"
    + each(" - [{}]\n", between=", "),
    "quoted-printable": quopri.encodestring((TOP + ROWS).replace("H", "♥").encode()).decode(),
    "a whole mail": f"From: a@b.org\nDate: 1 May 12:34\n\nI put the 8H up.\n\n{TOP}{ROWS}\nBo",
    "bold": re.sub(r"(\w[HD])", r"**\1**", TOP + ROWS),
    "coloured": re.sub(r"(\w[HD])", r"[color=red]\1[/color]", TOP + ROWS),
    "html": each("<tr><td>{}</td></tr>", TABLE, "</td><td>"),
    "a drawn box": each("│ {} │\n", TABLE, " │ "),
    "a table with no borders": each("{}\n", TABLE, " | "),
    "a table of piles": "| Pile | Cards |\n|:--|:--|\n| Cells | 8H 4D |\n| Home | 3S AH AC |\n"
    + each("| Column {n} | {} |\n"),
    "letters for labels": "F: 3S AH AC\nFC: 8H 4D\n" + each("C{n}: {}\n"),
    "labels in German": "Zellen: 8H 4D\nAblage: H-A C-A D-0 S-3\n" + each("Spalte {n}: {}\n"),
    "labels in French": f"Cases libres : 8H 4D\nFondations : 3S AH AC\n\n{ROWS}",
    "lettered columns": "Cells: 8H 4D\nHome: 3S AH AC\n"
    + "".join(f"{a}) {' '.join(pile)}\n" for a, pile in zip("ABCDEFGH", PILES, strict=True)),
    "counts in labels": "Cells (2/4): 8H 4D\nHome: 3S AH AC\n" + each("Column {n} (7 cards): {}\n"),
    "labels on one line": "Cells: 8H 4D Home: 3S AH AC " + each("Column {n}: {} "),
    "columns side by side": "Cells: 8H 4D\nHome: 3S AH AC\n"
    + "".join(
        f"Column {n}: {' '.join(PILES[n - 1]):30}Column {n + 4}: {' '.join(PILES[n + 3])}\n"
        for n in range(1, 5)
    ),
    "suit first, in brackets": re.sub(r"(\w)(\w)", r"[\2\1]", COLUMNS + "8H 4D\n3S AH AC"),
    "three lists": json.dumps([["8H", "4D", None, None], ["3S", "AH", "AC", None], PILES]),
    "json with a rank for each suit": in_json(
        homes=[
            {"suit": SUITS[s], "rank": rank} for s, rank in zip("CDHS", [1, 0, 1, 3], strict=True)
        ]
    ),
    "0 for ten": (TOP + ROWS).replace("T", "0"),
    "X for ten": (TOP + ROWS).replace("T", "X"),
    "signed with initials": f"{TOP}{ROWS}\nThanks,\nJD",
    "sixteen piles": json.dumps(
        [*PILES, ["8H"], ["4D"], [], [], ["AS", "2S", "3S"], ["AH"], ["AC"], []]
    ),
    "one line": write_board(POSITION).replace("\n", " "),
    "columns on one line": "Cells: 8H 4D\nHome: 3S AH AC\n" + each("{} / ").rstrip("/ "),
    "cards by name": in_json(lambda code: f"{code[0]} of {SUITS[code[1]]}"),
    "json objects": in_json(
        lambda code: {"rank": code[0], "suit": SUITS[code[1]]}, {"spades": 3, "H": "A", "C": ["AC"]}
    ),
    "json pairs": in_json(list, [1, 0, 1, 3]),
    "json with no keys": json.dumps([*PILES, ["8H", "4D"], ["3S", "AH", "AC"]]),
    "json keys out of order": json.dumps(
        {f"column{n}": PILES[n - 1] for n in range(8, 0, -1)}
        | {"cells": "8H 4D", "home": "3S AH AC"}
    ),
    "javascript": f"board = {{cells: ['8H', '4D',], home: {{S: 3, H: 1, C: 1}}, piles: {PILES}}};",
}
DEAL = "".join(" ".join(map(str, column)) + "\n" for column in deal(617).columns)
DECK = [str(card) for row in zip_longest(*deal(617).columns) for card in row if card]


@pytest.mark.parametrize("form", FORMS)
def test_a_position_reads_the_same_in_every_form(form):
    assert read_board(FORMS[form]) == POSITION


@pytest.mark.parametrize(
    "text", [" ".join(DECK), "".join(DECK), json.dumps(DECK), textwrap.fill(" ".join(DECK))]
)
def test_a_deck_in_one_line_may_be_dealt_across_or_down(text):
    with pytest.raises(AmbiguousBoard, match="dealt across the table") as question:
        read_board(text)
    assert question.value.rows == read_board(text, lines="rows") == deal(617)
    assert read_board(DEAL.replace("\n", " "), lines="columns") == deal(617)


def test_cards_written_like_foundations_are_not_taken_for_them():
    assert read_board(re.sub(r"(\w)(\w)", r"\2-\1", DEAL)) == deal(617)


@pytest.mark.parametrize(("kings", "rank"), [("R", 11), ("H", 12)])
def test_the_other_courts_say_what_a_v_is(kings, rank):
    courts = {"R": "VDR", "H": "BVH"}[kings]
    text = DEAL.translate(str.maketrans("JQKCDHS", f"{courts}♣♦♥♠"))
    first = text.split()[0 : len(DECK)].index("V♣")
    assert read_board(text) == deal(617)
    assert [card for column in deal(617).columns for card in column][first].rank == rank


def test_variables_above_a_list_of_columns_are_read_too():
    first, *others = (list(map(str, column)) for column in deal(1).columns)
    columns = ",\n".join(map(str, [first[:-1], *others]))
    position = read_board(f"cells = [None, '6S', None, None]\ncolumns = [\n{columns}]")
    assert position.columns[0] == deal(1).columns[0][:-1]
    assert str(position.cells[1]) == "6S"


def test_a_label_that_we_do_not_know_is_asked_about_if_it_may_be_a_columns():
    with pytest.raises(UncertainBoard):
        read_board("Foundations: H-J C-K D-K S-K\nZellen: QH\n: KH")


def test_columns_that_have_run_together_are_asked_about():
    with pytest.raises(UncertainBoard):
        read_board(
            json.dumps(
                {
                    "cells": ["8H", "4D"],
                    "home": "3S AH AC",
                    "piles": [card for pile in PILES for card in pile],
                }
            )
        )


def test_an_ace_that_could_be_in_a_cell_or_home_is_asked_about():
    with pytest.raises(UncertainBoard) as question:
        read_board(f"8H 4D AH AC 3S\n{ROWS}")
    assert POSITION in question.value.readings
    assert {each.used_cells for each in question.value.readings} == {2, 3, 4}


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        (TOP + ROWS.replace("TH", ""), WrongCards, "^the 10 of hearts is missing$"),
        (
            f"{COLUMNS.replace(' TH', '')}8H 4D\n3S AH AC",
            WrongCards,
            "^the 10 of hearts is missing$",
        ),
        (TOP + ROWS.replace("TH", "KH"), WrongCards, "^the king of hearts is there twice; the 10"),
        (f"8H 4D\n{ROWS}", WrongCards, "add the line 'Foundations: C-A H-A S-3'$"),
        (TOP + ROWS.replace("   TH", "TH"), LooseCard, "line 10: the 10 of hearts"),
        (TOP.replace("4D", "4X") + ROWS, NotACard, "line 1: '4X'"),
        (re.sub(" +", " ", TOP + ROWS), LostSpaces, "lost their spaces"),
        (DEAL.replace("TH", "1H"), NotACard, "'1H' is not a card"),
        (in_json().replace("KH", "KX"), NotACard, "line 36: 'KX'"),
        (in_json()[:-30], BrokenJSON, "the JSON is damaged"),
    ],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_a_fault_is_named_and_cards_that_are_home_are_not_blamed(text, error, cause):
    with pytest.raises(error, match=cause):
        read_board(text)


def test_a_whole_deck_under_a_heading_for_the_foundations_is_not_a_won_game():
    piles = [list(map(str, column)) for column in deal(1).columns]
    text = json.dumps({"foundations": [""], "tableauPiles": piles, "cells": [None]}, indent=1)
    assert read_board(text.replace('"9H",', ': "9H",')) == deal(1)


@pytest.mark.parametrize(
    "piles",
    [["KC", "", "", "KS", "KH", "", "KD", ""], [None, *["KC", "KD", "KH", "KS"], *[None] * 3]],
)
def test_columns_of_one_card_each_in_json_are_not_one_column(piles):
    position = read_board(json.dumps({"home": "QC QD QH QS", "columns": piles}))
    assert ["".join(map(str, each)) for each in position.columns] == [x or "" for x in piles]


def test_no_card_is_lost_when_columns_under_headings_are_said_to_be_rows():
    with pytest.raises(LooseCard):
        read_board("Home: JC QD QH QS\nColumn 1\nKC\nKD\nKH\nColumn 2\nQC\nKS", lines="rows")


def test_a_top_row_may_have_fewer_cells():
    assert read_board(f"8H 4D AH AC    3S\n{ROWS}", cells=2) == POSITION._replace(
        cells=POSITION.cells[:2]
    )


def test_a_top_row_with_more_cards_than_cells_is_refused():
    with pytest.raises(TooFewCells, match="hold 2 cards, but the game has 1 cell"):
        read_board(TOP + ROWS, cells=1)
