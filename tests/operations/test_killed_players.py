"""The server dies in the middle of what a player asked for. `SEED` tells another story."""

import json
import os
import subprocess
import sys
from itertools import groupby

import pytest

from tests.servers import ROOT, NoonServer, clean_environment

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("action", ["import", "link", "key", "deletion"])
def test_killed_at_any_write_it_is_undone_or_finished(action):
    command = ["-m", "tests.operations.killed_players", action, os.environ.get("SEED", "1")]
    printed = subprocess.check_output([sys.executable, *command], cwd=ROOT, env=clean_environment())
    found = json.loads(printed)
    assert found["wrong tables"] == []
    assert len(found["ends"]) > 30
    if action == "deletion":
        assert set(found["ends"]) == {"before", "after"}
        assert not found["nickname on disk"]
    else:
        assert [end for end, _ in groupby(found["ends"])] == ["before", "after"]


def test_a_server_finishes_what_was_left_before_it_answers(tmp_path):
    server = NoonServer(tmp_path)
    models = "from accounts_local.models import Profile; from game.models import Merge; "
    left = (
        "Profile.objects.create(seen_on='0001-01-01'); "
        "Merge.objects.create(source=Profile.objects.create(seen_on='2026-11-18'))"
    )
    server.manage("migrate")
    server.manage("shell", "-v0", "-c", models + left)
    with server:
        assert (
            server.manage("shell", "-v0", "-c", models + "print(Profile.objects.count())") == "0\n"
        )
