import pytest

from freecell.engine.deals import deal
from freecell.engine.moves import Move
from freecell.engine.notation import NotAMove, read_move, read_moves, write_line, write_move
from freecell.engine.packing import NotAPosition, pack, read_packed
from freecell.engine.refusals import Refusal, RunTooLong
from freecell.formats.english import reason

from .drawing import WIN, board, cards


@pytest.mark.parametrize(
    ("text", "move"),
    [("3a", Move("3", "a")), (" 3H\n", Move("3", "h")), ("35VA", Move("3", "5", 10))],
)
def test_a_move_is_read_in_any_case(text, move):
    assert read_move(text) == move


@pytest.mark.parametrize("text", ["", "3", "39", "3e", "35v0", "35ve", "35v", "3a4b"])
def test_anything_else_is_not_a_move(text):
    with pytest.raises(NotAMove):
        read_move(text)


def test_a_bad_word_is_named_with_its_number_and_without_control_characters():
    with pytest.raises(NotAMove, match=r"move 2: '\?\[2J' is not a move"):
        read_moves("3a, \x1b[2J")


@pytest.mark.parametrize(
    ("move", "written"), [("12v2", "12"), ("13", "13v2"), ("13v1", "13v1"), ("23v1", "23")]
)
def test_a_count_is_written_only_where_several_are_legal(move, written):
    position = board("""
        : 9S 8H
        : TD
        :
    """)
    assert write_move(position, read_move(move)) == written


def test_a_line_is_written_as_it_is_read():
    assert write_line(deal(1), read_moves(WIN)) == WIN


def test_the_packed_form_never_changes_because_links_hold_it():
    assert (
        pack(deal(1, cells=2))
        == "0000.--.pxHMLVX.FwzQlfg.ijhnPdG.oTtumvW.RBrOeU.asDAEJ.YyCNqc.SKIbZk"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("p", ""), ("p", "x"), ("0000", "1000"), ("0000", "000e"), ("----", "-----"), (".S", "S")],
)
def test_a_damaged_packed_position_is_refused(old, new):
    with pytest.raises(NotAPosition):
        read_packed(pack(deal(1)).replace(old, new))


def test_every_refusal_has_its_own_english():
    values = {"cell": "d", "card": cards("5H")[0], "onto": cards("KC")[0], "wanted": 3, "room": 2}
    kinds = [kind for kind in Refusal.__subclasses__() if kind.__module__ == Refusal.__module__]
    reasons = {reason(kind(*map(values.get, kind.__match_args__))) for kind in kinds}
    assert len(reasons) == len(kinds)
    assert "the 5 of hearts does not fit on the king of clubs" in reasons
    assert reason(RunTooLong(3, 2)) == "the run has 3 cards and there is room to move only 2"
