import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from freecell.formats.boards import read_board
from freecell.solver import make_puzzle
from tests.solver.positions import wins


def printed(*arguments, command="puzzle"):
    out = StringIO()
    call_command(command, *arguments, stdout=out)
    return out.getvalue()


def test_the_board_and_the_moves_are_printed_as_solve_prints_them(tmp_path):
    puzzle = json.loads(printed("--moves", "3", "--seed", "1,007", "--json"))
    position = read_board(puzzle["board"])
    assert position == make_puzzle(3, 1007).position
    assert len(puzzle["moves"].split()) == 3
    assert wins(position, puzzle["moves"])
    (tmp_path / "board").write_text(puzzle["board"])
    solved = json.loads(printed("--board", str(tmp_path / "board"), "--json", command="solve"))
    assert solved["board"] == puzzle["board"]


def test_with_no_seed_it_tells_the_one_that_it_chose():
    puzzle = json.loads(printed("--json"))
    assert read_board(puzzle["board"]) == make_puzzle(4, puzzle["seed"]).position


def test_as_text_it_is_a_board_and_a_sentence():
    *board, sentence = printed("--moves", "2", "--seed", "0").splitlines()
    assert read_board("\n".join(board)) == make_puzzle(2, 0).position
    assert sentence.startswith("Puzzle 0 is winnable in 2 moves: ")


@pytest.mark.parametrize(
    ("option", "text", "span"),
    [
        ("--moves", "7", "2 to 6"),
        ("--moves", "two", "2 to 6"),
        ("--seed", "2147483648", "0 to 2,147,483,647"),
        ("--seed", "1.5", "0 to 2,147,483,647"),
    ],
)
def test_a_bad_number_is_told_the_range(option, text, span):
    with pytest.raises(
        CommandError, match=f"{option}: '{text}' is not a number from {span}"
    ) as bad:
        printed(option, text)
    assert bad.value.returncode == 2
