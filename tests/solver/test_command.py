import io
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pytest
from django.core.management import CommandError, call_command

from freecell.commands.solve_tasks import Tasks, run
from freecell.engine.deals import LAST_SEED, deal
from freecell.engine.notation import write_board
from freecell.formats.numbers import read_range
from freecell.solver import par
from game.management.commands.solve import Command
from tests.data import careless_games
from tests.engine.drawing import WIN

from .positions import history_of, wins

LOST = next(game for game in careless_games() if game.get("back", 0) > 1)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Terminal(io.StringIO):
    def isatty(self):
        return True


def solve(*arguments, err=None):
    out, err, status = io.StringIO(), err or io.StringIO(), 0
    try:
        call_command(Command(), *arguments, stdout=out, stderr=err)
    except SystemExit as stop:
        status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "input").write_bytes(text.encode(encoding))
        return str(tmp_path / "input")

    return write


def test_deals_and_ranges_are_answered_in_order():
    result = solve("617", "11981-11983", "--json")
    assert (result.status, result.err) == (0, "")
    assert [row["deal"] for row in result.rows] == [617, 11981, 11982, 11983]
    assert [row["verdict"] for row in result.rows] == ["winnable", "winnable", "lost", "winnable"]
    for row in result.rows:
        assert list(row) == ["deal", "verdict", "moves", "states"]
        assert wins(deal(row["deal"]), row["moves"]) == (row["verdict"] == "winnable")


def test_without_json_it_answers_in_sentences():
    won, lost, summary = solve("11981-11982").out.splitlines()
    assert won.startswith("Deal 11981 is winnable in ")
    assert wins(deal(11981), won.partition(": ")[2])
    assert lost.startswith("Deal 11982 is lost")
    assert summary == "1 winnable, 1 lost, 0 unknown."


@pytest.mark.parametrize("edge", [2**31, 2**32, 2**33 - 2])
def test_freecell_pros_deals_are_solved(edge):
    rows = solve(f"{edge - 1}-{edge + 1}", "--json").rows
    assert [row["deal"] for row in rows] == [edge - 1, edge, edge + 1]
    assert all(wins(deal(row["deal"]), row["moves"]) for row in rows)


def test_more_jobs_change_nothing():
    assert solve("1-1600", "--jobs=3") == solve("1-1600")


def test_short_lines_are_par():
    assert len(solve("1", "--short", "--json").rows[0]["moves"].split()) == par(1)


def test_fewer_cells_can_lose_a_deal():
    assert solve("1", "--cells=2", "--json").rows[0]["verdict"] == "lost"
    assert wins(deal(1, 3), solve("1", "--cells=3", "--json").rows[0]["moves"])


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_huge_range_is_streamed(jobs):
    tasks = Tasks(cells=4, short=False, as_json=True).for_deals(range(1, LAST_SEED + 1))
    (report,) = islice(run(tasks, jobs), 1)
    assert json.loads(report.lines[0])["deal"] == 1


@pytest.mark.parametrize("text", ["998-1000", "998–1,000", " #998 - #1 000 ", "998..1000"])
def test_a_range_is_read_as_people_type_it(text):
    assert read_range(text) == range(998, 1001)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        *((word, "is not a deal") for word in ["0", "-3", "1-", "x", "1.5", "1-2-3", ""]),
        ("1-8589934592", "1 to 8,589,934,591"),
        ("9-5", "runs backwards"),
    ],
)
def test_a_bad_argument_is_named_and_the_others_are_solved(word, cause):
    result = solve("1", word, "2", "--json")
    assert (result.status, [row["deal"] for row in result.rows]) == (2, [1, 2])
    assert result.err.startswith("argument 2")
    assert cause in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a deal"),
        (["1", "--jobs=0"], "1 to 256"),
        (["1", "--cells=5"], "invalid choice"),
        (["--board=-", "--games=-"], "only one"),
    ],
)
def test_senseless_options_are_refused(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        solve(*arguments)


def test_a_board_is_solved_and_written_back(file):
    text = write_board(deal(24))
    (row,) = solve("--board", file(text.lower()), "--json").rows
    assert (row["deal"], row["board"]) == (None, text)
    assert wins(deal(24), row["moves"])


def test_a_bad_board_or_a_missing_file_leaves_the_rest_to_be_solved(file, tmp_path):
    board = file(write_board(deal(24)).replace("KS", "KH"))
    result = solve("1", "--board", board, "--games", str(tmp_path / "none"), "--json")
    assert (result.status, len(result.rows)) == (2, 1)
    assert [line.split(":")[0] for line in result.err.splitlines()] == ["board", "games"]


def test_a_board_that_could_be_rows_or_columns_needs_the_option(file):
    lines = ["KC KD KH KS", "QC QD QH QS"]
    name = file("\n".join(["Foundations: H-J C-J D-J S-J", *lines]))
    question = solve("--board", name).err
    assert "add --lines rows or --lines columns" in question
    assert "If it is none of these, set the cards out" in question
    (row,) = solve("--board", name, "--lines=columns", "--json").rows
    assert row["board"].splitlines()[2] == f": {lines[0]}"


def test_games_get_a_line_from_where_they_stand_or_the_way_back(file):
    text = f"1 6a 6b\n{LOST['deal']} {LOST['moves']}\n11982 1a\n1 {WIN}\n"
    playing, lost, impossible, won = solve("--games", file(text), "--json").rows
    assert wins(history_of({"deal": 1, "moves": "6a 6b"}).position, playing["moves"])
    assert "back" not in playing
    assert (lost["verdict"], lost["back"]) == ("lost", LOST["back"])
    assert (impossible["verdict"], impossible["back"]) == ("lost", 0)
    assert (won["verdict"], won["moves"]) == ("winnable", "")
    assert f"Go back {LOST['back']} moves." in solve("--games", file(text)).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    ["#1617: 1A 2B\r\n", "# mine\n\n 1,617\t1a, 2b", '"1617","1a 2b",,\n,,,\n', "1617;1a;2b"],
)
def test_a_game_is_read_as_people_save_it(file, text, encoding):
    clean = solve("--games", file("1617 1a 2b\n"))
    assert solve("--games", file(text, encoding)) == clean


def test_a_bad_game_is_named_by_its_line_and_the_others_are_solved(file):
    result = solve("--games", file("1 6a\nzero 1a\n\n1 1a 2a\n3 1a 9z\n4\n"), "--json")
    assert (result.status, [row["deal"] for row in result.rows]) == (2, [1, 4])
    number, illegal, unreadable = result.err.splitlines()
    assert number.startswith("line 2: 'zero' is not a deal")
    assert illegal == "line 4: move 2 (2a) is not legal: that cell is taken"
    assert unreadable.startswith("line 5: move 2: '9z' is not a move")


def test_a_file_with_no_games_is_an_error(file):
    result = solve("--games", file("\n"))
    assert (result.status, result.out) == (2, "")
    assert "there are none" in result.err


def test_a_terminal_gets_a_progress_bar(capsys):
    result = solve("1-3", "--json", err=Terminal())
    assert "0/3" in capsys.readouterr().err
    assert len(result.rows) == 3


def test_the_installed_command_reads_standard_input(tmp_path):
    manage = Path(__file__).parents[2] / "manage.py"
    done = subprocess.run(
        [sys.executable, manage, "solve", "--games", "-", "--json"],
        input=b"1 6a\n",
        capture_output=True,
        env={"FREECELL_DATA_DIR": str(tmp_path / "data")},
        check=True,
    )
    assert json.loads(done.stdout)["verdict"] == "winnable"
