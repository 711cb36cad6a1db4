"""The commands read the sample inputs, and whatever they print themselves."""

import json
import re

import pytest
from django.core.management import call_command

from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.engine.packing import pack
from game.management.commands.replay import Command as Replay
from tests.data import INPUTS
from tests.engine.drawing import WIN, after
from tests.solver.test_command import solve

from .test_replay import replay

SAMPLES = [json.loads(line) for line in (INPUTS / "index.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "input").write_text(text, "utf-8")
        return str(tmp_path / "input")

    return write


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_a_sample_is_read_rightly_or_offered(sample):
    name = str(INPUTS / sample["file"])
    if sample["kind"] == "solution":
        assert replay(sample["deal"], name)[0] == 0
        return
    result = solve("--board", name)
    if result.status and sample.get("may_ask"):
        option = re.search(rf"With (\S+ \w+):\n{sample['means']}", result.err)[1]
        result = solve("--board", name, *option.split())
    assert result.out.startswith(sample["means"])


@pytest.mark.parametrize("arguments", [["617"], ["617", "--json"], ["616-618", "11982"]])
def test_an_answer_for_a_deal_replays(file, arguments):
    name = file(solve(*arguments).out)
    assert replay(617, name)[1].startswith("Deal 617 is won in")
    games = solve("--games", name)
    assert (games.status, "Deal 617 is already won." in games.out) == (0, True)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_answer_for_a_board_is_a_board_and_a_solution(file, options):
    answer = solve("--board", file(write_board(deal(24))), *options).out
    assert solve("--board", file(answer), *options).out == answer
    assert replay(24, file(answer))[0] == 0


def test_an_unfinished_replay_is_a_board(file, capsys):
    with pytest.raises(SystemExit):
        call_command(Replay(), "1", file("6a 6b"))
    board = write_board(after(deal(1), "6a 6b"))
    assert solve("--board", file(capsys.readouterr().out)).out.startswith(board)


def test_a_link_to_an_answer_is_a_board_and_a_solution(file):
    site = "https://cards.example.org/solve/"
    assert replay(1, file(f"{site}?deal=1&moves={WIN.replace(' ', '+')}"))[0] == 0
    board = write_board(after(deal(1, 2), "6a"))
    for query in (f"position={pack(deal(1, 2))}", "deal=1&cells=2"):
        assert solve("--board", file(f"{site}?{query}&moves=6a\n")).out.startswith(board)


@pytest.mark.parametrize(
    "text",
    [
        "FreeCell · Deal 1\nI won this FreeCell deal. Moves: 52. Time: 3:10.\nhttp://a.org/deal/1/",
        "FreeCell · Deal 1\nMoves 52 · Par 35 · Time 3:10\n🟩🟨🟦\nhttp://a.org/deal/1/",
        "Tuesday Club · Deal 1\nCan you win this FreeCell deal?\nhttp://a.org/deal/1/",
    ],
    ids=["first release", "win", "club"],
)
def test_a_shared_win_has_no_moves_although_it_counts_them(file, text):
    assert solve("--board", file(text)).out.startswith(write_board(deal(1)))


def test_moves_between_a_title_and_a_link_are_not_taken_for_a_greeting(file):
    assert replay(1, file(f"Tuesday Club · Deal 1\n{WIN}\nhttp://a.org/deal/1/"))[0] == 0


def test_an_answer_for_another_deal_is_named_as_such(file):
    assert replay(2, file(solve("617").out))[1].endswith("(the text names deal 617, not 2)")
