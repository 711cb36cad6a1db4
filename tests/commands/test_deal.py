import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from freecell.engine.deals import deal
from freecell.formats.boards import read_board
from game.management.commands.deal import Command


def printed(number):
    out = StringIO()
    call_command(Command(), number, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize(("text", "number"), [("#1,941", 1941), ("8589934591", 2**33 - 1)])
def test_the_board_of_the_deal_is_printed(text, number):
    assert read_board(printed(text)) == deal(number)


@pytest.mark.parametrize("text", ["0", "-1", "8589934592", "abc"])
def test_a_bad_number_is_told_the_range(text):
    with pytest.raises(CommandError, match="1 to 8,589,934,591") as caught:
        printed(text)
    assert caught.value.returncode == 2


def test_dealing_needs_no_data_folder(tmp_path):
    out = subprocess.check_output(
        [sys.executable, Path(__file__).parents[2] / "manage.py", "deal", "1"],
        env=os.environ | {"FREECELL_DATA_DIR": str(tmp_path / "data")},
        text=True,
    )
    assert out.splitlines()[:3] == [
        "Foundations: H-0 C-0 D-0 S-0",
        "Freecells: - - - -",
        ": JD KD 2S 4C 3S 6D 6S",
    ]
    assert not (tmp_path / "data").exists()
