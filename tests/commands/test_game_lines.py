"""A file of games is read a part at a time, and never copied whole."""

import itertools

import pytest

from freecell.commands.solve_files import game_lines, read_game
from freecell.engine.errors import Unreadable
from freecell.formats.solutions.script import MAX_SOLUTION_CHARS
from freecell.formats.text import TooLong

TEXT = '# a note\n\n1 1a\n ,;\n#2 2b\n#"3\n"# quoted"\n\x1b[1m４\x1b[0m 4c,,\n# 5\n6'


@pytest.mark.parametrize("size", [1, 2, 3, 7, len(TEXT)])
def test_lines_and_their_numbers_do_not_depend_on_where_parts_end(size):
    parts = [TEXT[start : start + size] for start in range(0, len(TEXT), size)]
    expected = [(3, "1 1a"), (5, "#2 2b"), (6, "# 3"), (8, "4 4c"), (9, "# 5"), (10, "6")]
    assert list(game_lines(parts)) == expected


def test_a_game_is_given_before_the_next_part_is_looked_at():
    parts = iter(["1\n2", "\n", "3\n"])
    assert next(game_lines(parts)) == (1, "1")
    assert list(parts) == ["\n", "3\n"]


def long_line(head, filler, tail):
    middle = itertools.repeat(filler * (60_000 // len(filler)), 100)
    return list(game_lines([head, *middle, f"{tail}\n2 2b"]))


def test_little_is_kept_of_a_game_that_is_too_long():
    (_, line), following = long_line("1 ", "1a a1 ", "")
    assert following == (2, "2 2b")
    assert len(line) < 3 * MAX_SOLUTION_CHARS
    with pytest.raises(TooLong):
        read_game(line, 4)


@pytest.mark.parametrize("filler", [":", "\u200b"])
def test_a_line_that_was_cut_is_never_read_as_a_shorter_game(filler):
    (_, line), _ = long_line("1 1a", filler, " 2b")
    with pytest.raises(Unreadable):
        read_game(line, 4)


def test_comments_and_padding_may_be_of_any_length():
    assert long_line("# ", "word ", "") == [(2, "2 2b")]
    (_, line), _ = long_line("1 1a", " ,", "2b")
    assert read_game(line, 4)[1].depth == 2
