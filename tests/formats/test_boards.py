import json
import re
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.engine.cards import CARDS, DECK
from freecell.engine.deals import deal
from freecell.engine.errors import Unreadable
from freecell.engine.notation import write_board
from freecell.engine.packing import pack, read_packed
from freecell.engine.position import Position
from freecell.formats.boards import MAX_BOARD_CHARS, read_board
from freecell.formats.boards.errors import (
    AmbiguousBoard,
    LooseCard,
    NoCards,
    NotACard,
    TooFewCells,
    UncertainBoard,
    WrongCards,
    WrongColumns,
)
from freecell.formats.text import TooLong
from tests.data import outside
from tests.engine.drawing import after, board, cards, positions, seeded


def by_column(position):
    return "".join(" ".join(map(str, column)) + "\n" for column in position.columns)


def by_row(position, gap="  ", between=" "):
    rows = zip_longest(*position.columns, fillvalue=gap)
    return "".join(between.join(map(str, row)) + "\n" for row in rows)


def heading(position):
    return "".join(write_board(position).splitlines(keepends=True)[:2])


def each_line(pattern):
    return lambda text: "".join(
        pattern.format(line, n=n, letter=chr(ord("@") + n)) + "\n"
        for n, line in enumerate(text.splitlines(), 1)
    )


def swap(old, new):
    return lambda text: text.replace(old, new)


STYLES = {
    "plain": str,
    "lower case": str.lower,
    "tens": swap("T", "10"),
    "symbols": lambda text: text.translate(str.maketrans("CDHS", "♣♦♥♠")),
    "hollow symbols": lambda text: text.translate(str.maketrans("CDHS", "♧♢♡♤")),
    "emoji": swap("H", "♥\ufe0f"),
    "card characters": lambda text: text.replace("AS", "🂡").replace("QC", "🃝").replace("JH", "🂻"),
    "coloured": swap("5H", "\x1b[31m5H\x1b[0m"),
    "wide letters": swap("K", "Ｋ"),
    "suit first": lambda text: re.sub(r"(\w)(\w)", r"\2\1", text),
    "commas": swap(" ", ","),
    "commas and spaces": swap(" ", ", "),
    "tabs": swap(" ", "\t"),
    "double tabs": swap(" ", "\t\t"),
    "semicolons": swap(" ", ";"),
    "hard spaces": swap(" ", "\xa0"),
    "no spaces": swap(" ", ""),
    "quotes": lambda text: re.sub(r"(\w+) ?", r'"\1",', text),
    "table": lambda text: each_line("| {} |")(text.replace(" ", " | ")),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": swap("\n", "\r"),
    "double spaced": swap("\n", "\n\n"),
    "indented": each_line("    {}"),
    "indented, then stripped": lambda text: each_line("    {}")(text).strip(),
    "colons": each_line(": {}"),
    "bullets": each_line("- {}"),
    "numbers": each_line("{n}. {}"),
    "bare numbers": each_line("{n} {}"),
    "letters": each_line("{letter}: {}"),
    "foreign labels": each_line("Línea {n}: {}"),
    "comments": each_line("{} # not the KC"),
    "fenced": "```\n{}```\n".format,
    "footer": "{}\nCan this be won?\n".format,
    **{
        title: f"{title}\n{{}}".format
        for title in [
            *("FreeCell", "FreeCell: deal 1", "Freecell #1", "FreeCell Game 1", "Deal 1:"),
            *("Game #1 as dealt", "Stuck on 5H", "617", "2026-01-31", "Home game", "空当接龙"),
            *("# AS 2S", "// AS 2S", "Tableau:", "Columns:", "--------", "1 2 3 4 5 6 7 8"),
            *("C1,C2,C3,C4,C5,C6,C7,C8", "Foundations:\nFreecells:", "a b c d ♣ ♦ ♥ ♠"),
        ]
    },
}
DEAL = by_column(deal(1))
ENDING = ": KC QD\n: KD QC\n: KH QS\n: KS QH\n"
JACKS = "Foundations: H-J C-J D-J S-J\n"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("write", [by_column, by_row])
def test_a_deal_reads_the_same_however_it_is_written(write, style):
    text = re.sub(" +\n", "\n", write(deal(1)))
    assert read_board(STYLES[style](text)) == deal(1)


@seeded(200)
@given(positions)
def test_what_we_write_reads_back(position):
    assert read_board(write_board(position), len(position.cells)) == position


def test_eight_rows_with_an_empty_last_field_are_not_taken_for_columns():
    lengths, cards = (8, 7, 7, 6, 6, 6, 5, 0), iter(DECK[7:])
    columns = tuple(tuple(next(cards) for _ in range(length)) for length in lengths)
    position = Position(columns, (None,) * 4, (2, 2, 2, 1))
    with pytest.raises(AmbiguousBoard) as question:
        read_board(heading(position) + by_row(position, gap="", between=","))
    assert question.value.rows == position


@seeded(40)
@given(positions)
def test_a_game_in_progress_is_read_rightly_or_asked_about(position):
    ruler = "1  2  3  4  5  6  7  8\n"
    for body, lines in [
        (by_column(position), "columns"),
        (by_column(position).replace("T", "10"), "columns"),
        (by_row(position, gap="--"), "rows"),
        (by_row(position, gap="", between=","), "rows"),
        (by_row(position, gap="", between="\t"), "rows"),
        (ruler + by_row(position), "rows"),
        (re.sub(r" T", "10", ruler.replace("  ", "   ") + by_row(position, "  ", "  ")), "rows"),
    ]:
        text, cells = heading(position) + body, len(position.cells)
        assert read_board(text, cells, lines) == position
        try:
            found = [read_board(text, cells)]
        except UncertainBoard as question:
            found = question.readings
        assert position in found


@pytest.mark.parametrize(
    "top",
    [
        "Foundations: C-2 S-A\nFreecells: 3D 8C",
        "foundations: 2c as\nfree cells: 3d, 8c",
        "Home: AC 2C AS\nCell 1: 3D\nCell 2: 8C",
        "Founds: C:2 S: 1 H=0\nFC: [3D] [8C] [ ] [ ]",
        "Cells 3D 8C -- --\nFoundation 2♣ – – A♠",
        "Freecells: 3D 8C - -   Foundations: 2-C A-S",
        " 3D  8C                 H-0 C-2 D-0 S-A\n--- --- --- ---",
        "3♦ 8♣ c  d  2♣ ♦  ♥  A♠",
    ],
)
def test_foundations_and_cells_are_read_in_many_spellings(top):
    position = after(deal(1), "6a 6c 7b")
    text = top + "\n" + by_column(position)
    assert read_board(text) == position


@pytest.mark.parametrize(
    ("line", "cells", "held"),
    [
        ("Freecells: - QH", 2, "- QH"),
        ("Freecells:      QH", 4, "- QH - -"),
        ("Freecells: QH", 4, "QH - - -"),
        ("Freecells: - - - QH", 2, "QH -"),
    ],
)
def test_cells_keep_their_places_and_number_as_many_as_the_game_has(line, cells, held):
    position = read_board(f"{JACKS}{line}\n{ENDING.replace('QH', '')}", cells)
    assert position.cells == board(f"Freecells: {held}").cells


def test_rows_with_tens_show_their_empty_columns_by_spaces():
    text = """
        Foundations: H-9 C-9 D-9 S-9
        JC          10D KS  KH  KD  QS
        10S         QH  QD  QC  10C JD
                        JS  JH  KC
                            10H
    """
    assert [len(column) for column in read_board(text).columns] == [2, 0, 0, 2, 3, 4, 3, 2]


def test_a_long_first_column_is_not_taken_for_a_row():
    with pytest.raises(UncertainBoard) as question:
        read_board("Foundations: H-T C-T D-T S-T\nKC KD KH KS QC QD QH QS\nJC JD JH\nJS")
    assert cards("JC JD JH") in [position.pile("2") for position in question.value.readings]


def test_numbered_columns_go_to_their_places():
    position = read_board(JACKS + "Column 7: KC QD KD QC\nColumn 2: KH QS KS QH")
    assert [len(column) for column in position.columns] == [0, 4, 0, 0, 0, 0, 4, 0]


def test_where_rows_and_columns_cannot_be_told_apart_the_writer_is_asked():
    text = JACKS + ENDING.replace(": ", "")
    with pytest.raises(AmbiguousBoard) as caught:
        read_board(text)
    rows, columns = caught.value.rows, caught.value.columns
    assert (rows.pile("1"), columns.pile("1")) == (cards("KC KD KH KS"), cards("KC QD"))
    assert read_board(text, lines="rows") == rows
    assert read_board(text, lines="columns") == columns
    assert read_board(JACKS + ENDING.replace(":", "Row:")) == rows
    assert read_board(JACKS + ENDING.replace(":", "Column:")) == columns


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", NoCards, "there are no cards"),
        ("hello, world", NoCards, "there are no cards"),
        (DEAL.replace("5H ", ""), WrongCards, "^the 5 of hearts is missing$"),
        (
            DEAL.replace("5H", "KC"),
            WrongCards,
            "^the king of clubs is there twice; the 5 of hearts is missing$",
        ),
        (DEAL.replace("5H", "5H KC KC"), WrongCards, "^the king of clubs is there 3 times$"),
        ("Foundations: H-A\n" + DEAL, WrongCards, "^the ace of hearts is there twice$"),
        (DEAL.replace("JD", "JX"), NotACard, "line 1: 'JX' is not a card"),
        (DEAL.replace("TC", "11C"), NotACard, "line 8: '11C' is not a card"),
        (DEAL.replace("\n9H", "\nand then\n9H"), NotACard, "line 3: 'and'"),
        ("Foundations: H-14\n" + DEAL, NotACard, "line 1: 'H-14'"),
        ("Freecells: what\n" + DEAL, NotACard, "line 1: 'what'"),
        (JACKS + "Zellen: QH\n" + ENDING, NotACard, "line 2: 'Zellen'"),
        ("Freecells: -\n" + DEAL.replace(" TC", "\nTC"), WrongColumns, "9 columns"),
        ("\n".join(" ".join(DEAL.split()[n::7]) for n in range(7)), WrongColumns, "7 columns"),
        (by_row(deal(1)).replace("KS", "--").rstrip() + " KS", LooseCard, "line 4: the 5 of clubs"),
        (DEAL + " " * MAX_BOARD_CHARS, TooLong, "limit of 10,000 characters"),
    ],
    ids=lambda value: value.__name__ if isinstance(value, type) else "",
)
def test_a_flawed_board_is_refused_by_name(text, error, cause):
    with pytest.raises(error, match=cause):
        read_board(text)


def test_wrong_cards_are_given_as_values_for_other_languages():
    with pytest.raises(WrongCards) as caught:
        read_board(DEAL.replace("5H", "KC"))
    assert (caught.value.missing, caught.value.repeated) == (cards("5H"), {CARDS["KC"]: 2})


def test_more_cards_in_the_cells_than_the_game_has_cells_are_refused():
    with pytest.raises(TooFewCells, match=r"hold 2 cards, but the game has 1 cell$"):
        read_board(write_board(after(deal(1), "1a 1b")), cells=1)


def test_published_boards_give_what_they_mean_or_are_refused_by_name():
    causes = {
        "seven columns (a variant)": "has 7 columns",
        "stray letter": "'d' is not a card",
        "AH is both home and in a column": "the ace of hearts is there twice",
        "card missing": "the 5 of hearts is missing",
        "card twice": "the king of clubs is there twice",
        "unreadable foundations line": "line 1: 'zzz'",
    }
    for row in map(json.loads, outside("boards.jsonl").read_text("utf-8").splitlines()):
        if "flaw" in row:
            with pytest.raises(Unreadable, match=causes[row["flaw"]]):
                read_board(row["text"])
        else:
            assert read_board(row["text"]) == board(row["means"]), row["path"]


SCRAPS = st.text(max_size=3) | st.sampled_from(
    [
        *"\n\n\n\t,|:-#0189♥",
        *("   ", "-- ", "KC", "H-", "\n1 2 3 4 5 6 7 8\n", "\nRow ", "\nColumn 0:", "\nCells:"),
    ]
)


@seeded(300)
@given(
    positions,
    st.sampled_from([by_column, by_row]),
    st.lists(st.tuples(st.integers(0, 90), st.integers(0, 1), SCRAPS), max_size=6),
    st.sampled_from([None, "rows", "columns"]),
)
def test_a_mangled_board_gives_a_whole_deck_or_one_of_our_errors(position, write, edits, lines):
    pieces = re.split(r"(\s)", heading(position) + write(position))
    for at, cut, scrap in edits:
        pieces[at * 2 + 1 : at * 2 + 1 + cut] = [scrap]
    try:
        read = read_board("".join(pieces), lines=lines)
    except Unreadable:
        return
    assert read_packed(pack(read)) == read
