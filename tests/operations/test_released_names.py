"""A program that was written against an earlier release goes on working."""

import inspect
import re
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from accounts_local.models import Profile
from freecell import released
from freecell.engine.log import Event, Kind
from freecell.engine.notation import read_move
from game.daily import days
from game.models.starts import Start

ROOT = Path(__file__).parents[2]
NAMES = [
    line
    for listing in sorted((ROOT / "tests/data/releases").glob("*/names.txt"))
    for line in listing.read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("line", NAMES)
def test_a_released_name_is_there_and_takes_its_arguments(line):
    module, name, arguments = re.fullmatch(r"([\w.]+):(\w+)(?:\((.*)\))?", line).groups()
    found = getattr(import_module(module), name)
    if arguments is not None:
        expected, signature = re.findall(r"\w+", arguments), inspect.signature(found)
        assert list(signature.parameters)[: len(expected)] == expected
        signature.bind(**dict.fromkeys(expected))


@pytest.mark.parametrize(("old", "new"), released.MOVED.items())
def test_an_old_path_gives_the_same_module(old, new):
    assert import_module(old) is import_module(new)
    assert import_module(new).__spec__.name == new


def test_no_row_is_hidden_by_a_name_of_today_or_leads_nowhere():
    for module, names in released.RENAMED.items():
        for name in names:
            assert name not in vars(import_module(module))
            assert getattr(import_module(module), name) is not None
    assert Start(1).hand == Start(1).slot == "ordinary"
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        import_module("game.play").nothing  # noqa: B018


@pytest.mark.parametrize(
    "statement",
    ["from game import events", "import game.portability.logs", "from freecell.engine import text"],
)
def test_an_old_path_can_be_a_programs_first_import(statement):
    subprocess.run([sys.executable, "-c", statement], cwd=ROOT, check=True)


@pytest.mark.django_db
def test_the_old_functions_play_and_publish_inside_the_turn_that_they_are_given():
    from game import play, referee
    from game.daily.publishing import publish

    turns = []

    @contextmanager
    def turn():
        turns.append("taken")
        yield

    move = Event("e1", Kind.MOVE, 1, 1, True, read_move("1a"))
    profile = Profile.objects.create(seen_on=days.today())
    assert play.record(profile.pk, play.Batch("g", Start(1), 0, [move]), turn=turn).version == 1
    assert referee.advance(referee.new_game(Start(1), "h"), [move], turn=turn) == ([move], None)
    assert turns == []
    assert publish(days.FIRST_DAY, turn=turn())[1]
    assert turns == ["taken"]


def test_the_old_reader_of_imports_follows_them_but_for_lazy_ones():
    from game.scripts import imports_of

    found = imports_of("js/page.js")
    assert {"js/sync/outbox.js", "js/sync/logs.js", "js/baseline.js"} <= set(found)
    assert "js/offline/keep.js" not in found
