import csv
import re
import shutil
import subprocess
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freecell.engine.autoplay import safe_move
from freecell.engine.deals import deal
from freecell.engine.errors import Unreadable
from freecell.engine.moves import Move, carried, carry, check
from freecell.engine.notation import NotAMove, read_moves, write_board, write_line
from freecell.engine.refusals import CellTaken
from freecell.formats import solutions
from freecell.formats.solutions import IllegalMove, TooManyReadings, follow
from freecell.formats.solutions.script import MAX_MOVES, MAX_SOLUTION_CHARS, TooManyMoves
from freecell.formats.text import TooLong
from tests.data import outside
from tests.engine.drawing import WIN, after, board, cards, games, seeded

FC_SOLVE = shutil.which("fc-solve")
WORDS = WIN.split()
SPELLINGS = {
    "upper case": WIN.upper(),
    "no counts": re.sub(r"v\w", "", WIN),
    "a move to spare": f"{WIN} 1h",
    "numbered": " ".join(f"{n}. {word}" for n, word in enumerate(WORDS, 1)),
    "numbered with no space": " ".join(f"{n}.{word}" for n, word in enumerate(WORDS, 1)),
    "a line of a file of games": f"1 {WIN}",
    "numbered by tens": "\n".join(
        f"{n + 1}: {' '.join(WORDS[n : n + 10])}" for n in range(0, len(WORDS), 10)
    ),
    "comments": WIN.replace(" ", " # not 1a\n"),
    "json": str(WORDS),
    "F for home": WIN.replace("h", "F"),
    "arrows": " ".join(f"{word[0]}->{word[1:]}" for word in WORDS),
    "numbers with no stop": "\n".join(f"| {n} | {word} |" for n, word in enumerate(WORDS, 1)),
    "a remark on each move": "\n".join(f"{word} frees a card" for word in WORDS),
    "under its board": f"{write_board(deal(1))}\n{WIN}",
    **{
        around: around.format(WIN)
        for around in [
            *("A win in 52 moves\n{}", "A win in 52 moves: {}", "Moves: 66\n{}", "52 хода\n{}"),
            *("{} and that wins!", "{} (66 moves)", "{}\n\nTook me 2h 15.\n-- \nBo, 45", "{}\nOK"),
            *("On 25 May at 12:34 Bo wrote:\n> {}\nNice", "[code]{}[/code]", "{}\n0.4 s"),
        ]
    },
    **{repr(mark): mark.join(WORDS) for mark in [*",;\t\r\xa0-/|", "\r\n", ", ", ". ", " -> "]},
    **{
        repr(top): top + WIN
        for top in [
            *("\ufeff", "#1 by someone\n", "Deal 12\n=======\n", "Solved on 2026-12-25\n"),
            *("Moves: ", "#1 ", "Game #1: "),
        ]
    },
}
RUN = """
    : 4D 9S 8H 7C
    :
    : 9C
"""


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_solution_reads_the_same_however_it_is_written(spelling):
    reading = follow(deal(1), SPELLINGS[spelling])
    assert reading.won
    assert after(deal(1), reading.moves) == reading.position
    if spelling != "no counts":
        assert write_line(deal(1), reading.moves) == WIN


@seeded(150)
@given(games())
def test_our_own_notation_reads_exactly(game):
    start, moves = game
    reading = follow(start, write_line(start, moves))
    assert (reading.moves, reading.position) == (tuple(moves), after(start, moves))


def test_no_moves_leave_the_start_as_it_is():
    reading = follow(deal(24), " \n")
    assert (reading.moves, reading.position, reading.won) == ((), deal(24), False)


def test_a_missing_count_is_the_longest_run():
    assert follow(board(RUN), "12").moves == (Move("1", "2", 3),)


def test_a_missing_count_is_a_shorter_run_if_only_that_plays_on():
    assert follow(board(RUN), "12 13").position.pile("2") == cards("7C")


@pytest.mark.parametrize("text", ["6a 6b 6h 6h bh 7c", "6a 6b 6h 7c"])
def test_moves_home_that_auto_play_has_made_are_passed_over(text):
    assert follow(deal(1), text).moves == tuple(read_moves("6av1 6bv1 7cv1"))


def test_a_writer_without_auto_play_may_move_cards_that_we_have_sent_home():
    reading = follow(deal(1), "6a 6b 6c 6d ch 7c")
    assert reading.moves == tuple(read_moves("6av1 6bv1 7cv1"))


def test_a_wrong_move_is_named_with_its_reason():
    with pytest.raises(IllegalMove) as caught:
        follow(deal(1), "1a 2b 3A 4c")
    error = caught.value
    assert (error.number, error.text, error.refusal) == (3, "3A", CellTaken())
    assert str(error) == "move 3 (3A) is not legal: that cell is taken"


def test_a_move_home_that_nobody_made_is_wrong():
    with pytest.raises(IllegalMove, match=r"move 3 \(1h\) .* the 6 of spades is not the next"):
        follow(deal(1), "6a 6b 1h")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "move 1: 'hello'"),
        ("Game 12", "move 1: 'Game 12'"),
        ("1a\n12 moves\n2b", "move 2: '12 moves'"),
        ("1a 9b", "move 2: '9b'"),
        ("oops 1a 2b", "move 1: 'oops'"),
        ("1a\nand then\n2b", "move 2: 'and'"),
        ("6a 6b\nthen 12", "move 3: 'then'"),
        ("6a 6b\nplease undo it", "move 3: 'undo'"),
        ("3D to temp\n2C too temp", "move 2: '2C'"),
        (f"{WIN} zz", f"move {len(WORDS) + 1}: 'zz'"),
    ],
)
def test_a_word_that_is_no_move_is_named(text, cause):
    with pytest.raises(NotAMove, match=cause):
        follow(deal(1), text)


def test_remarks_around_an_unfinished_game_are_passed_over():
    assert follow(deal(1), "Stuck after 25 tries\n6a 6b\nWhat now?") == follow(deal(1), "6a 6b")


def by_card(start, moves, words, auto):
    """The moves as `words` names them: onto a card, to a cell, to an empty column, and home."""
    for move in read_moves(moves):
        steps = [check(start, move)]
        while steps:
            step = steps.pop()
            pile = () if step.target == "h" else start.pile(step.target)
            kind = 3 if step.target == "h" else 1 if step.target in "abcd" else 0 if pile else 2
            yield words[kind].format(carried(start, step)[0], *pile[-1:])
            start = carry(start, step)
            while auto and (safe := safe_move(start)):
                start = carry(start, safe)
            steps += filter(None, [safe_move(start)])


@pytest.mark.parametrize("auto", [True, False])
@pytest.mark.parametrize("between", ["\n", ", ", " "])
@pytest.mark.parametrize(
    "words",
    [
        ("{} to {}", "{} to temp", "{} to empty pile", "{} out"),
        ("{}->{}", "{}->cell", "{}->empty", "{}->F"),
        ("Move {} onto {}", "Move {} to a free cell", "Move {} to an empty column", "Move {} home"),
    ],
)
def test_moves_named_by_card_win(words, between, auto):
    text = between.join(by_card(deal(1), WIN, words, auto))
    wrapped = textwrap.fill(text, break_on_hyphens=False) if "Move" not in text else text
    for written in (text, text.lower(), wrapped):
        assert after(deal(1), follow(deal(1), written).moves).won


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AD out", "the ace of diamonds is not at the end of a column"),
        ("6S to 7H", "the 7 of hearts is not at the end of a column"),
        ("6S to TD", "the 6 of spades does not fit on the 10 of diamonds"),
        ("6S to empty pile", "no such place free for the 6 of spades"),
    ],
)
def test_a_wrong_move_by_card_is_named_with_its_reason(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        follow(deal(1), text)


@pytest.mark.parametrize(
    "slip",
    [
        *("VS to temp", "RS out", "TS to VH", "TS->JX", "8S to the moon", "vs to temp"),
        *("VS foundation", "VS goal", "VS temp", "VS cell", "VS empty pile", "VS to empty pile"),
    ],
)
@pytest.mark.parametrize("frame", ["\n{}", "\n{}\n8S to cell", ", {}, 8S to cell", " and then {}"])
def test_a_move_by_card_that_cannot_be_read_is_named_whole(slip, frame):
    with pytest.raises(NotAMove) as error:
        follow(deal(1), "3D to cell\n2C to cell" + frame.format(slip))
    assert (error.value.number, error.value.text) == (3, slip)


@pytest.mark.parametrize(
    "remark", ["My time is up", "Luck is to blame", "The trick is to free the aces"]
)
def test_a_remark_is_not_taken_for_a_faulty_move_by_card(remark):
    assert follow(deal(1), f"3D to cell\n2C to cell\n{remark}") == follow(deal(1), "6a 6b")


def test_text_past_the_limits_is_refused():
    longest = "1a " + "ab ba " * (MAX_MOVES // 2 - 1) + "ab"
    assert len(follow(deal(1), longest).moves) == MAX_MOVES
    with pytest.raises(TooManyMoves):
        follow(deal(1), f"{longest} ba")
    with pytest.raises(TooLong):
        follow(deal(1), " " * (MAX_SOLUTION_CHARS + 1))


def test_text_with_too_many_readings_asks_for_the_counts(monkeypatch):
    monkeypatch.setattr(solutions, "MAX_TRIES", 4)
    assert follow(board(RUN), "12v1 13").moves
    with pytest.raises(TooManyReadings, match="by move 1 "):
        follow(board(RUN), "12 13")


def test_every_published_solution_wins_but_the_one_with_a_slip():
    with outside("solutions.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    slips = {}
    for row in rows:
        start = deal(int(row["deal"]), int(row["cells"]))
        try:
            assert after(start, follow(start, row["moves"]).moves).won, row["deal"]
        except IllegalMove as error:
            slips[row["deal"]] = error.number
    assert (len(rows), slips) == (426, {"8005": 64})


@pytest.mark.skipif(not FC_SOLVE, reason="freecell-solver-bin is not installed")
@pytest.mark.parametrize(
    "options",
    ["-m -snx", "-m -sn", "-snx", "-sam -snx", "-p -t -sam -sel -snx", "-m", "-m -snx -l as"],
)
@pytest.mark.parametrize("number", [1, 24, 617])
def test_what_fc_solve_prints_wins(number, options):
    start = deal(number)
    text = subprocess.check_output(
        [FC_SOLVE, *options.split()], input=write_board(start), text=True
    )
    assert after(start, follow(start, text).moves).won
    if options.startswith("-m -sn"):
        bare = text.split("\n", 1)[1].split("This game")[0]
        assert after(start, follow(start, bare).moves).won


PILES = st.sampled_from("12345678abcdh")
SCRAPS = st.one_of(
    st.text(max_size=4),
    st.builds("{}{}{} ".format, PILES, PILES, st.sampled_from(["", "", "v1", "v2", "vd"])),
    st.sampled_from(
        [
            *(
                "\n",
                "1. ",
                "#",
                "\nMove: ",
                "\n=====\n",
                "AC out ",
                "6S to ",
                "temp ",
                "7H ",
                " then ",
                "1 ",
                '{"moves":',
                "H-0 C-0 D-0 S-0",
                write_board(deal(1)),
            ),
            "\nMove 0 cards from stack 0 to freecell 3\n",
        ]
    ),
)


@seeded(500)
@given(st.integers(0, len(WORDS)), st.lists(SCRAPS, max_size=8), st.integers(2, 4))
def test_mangled_moves_give_a_line_that_replays_or_one_of_our_errors(sound, scraps, cells):
    start = deal(1, cells)
    try:
        reading = follow(start, " ".join([*WORDS[:sound], "".join(scraps)]))
    except (Unreadable, IllegalMove):
        return
    assert after(start, reading.moves) == reading.position
