"""Every release's database and export file still open, with nothing lost."""

import gzip
import json
import re
import tomllib
from unittest.mock import ANY

import pytest

from tests.playing import Table
from tests.servers import ROOT, Server

from .releases import RELEASES, first_visit, friends, records
from .tools import freecell, output

OLDEST, *LATER = sorted(path.name for path in RELEASES.glob("*.*"))
each_release = pytest.mark.parametrize("release", [OLDEST, *LATER])


def unpack(release, path):
    path.write_bytes(gzip.decompress((RELEASES / release / "freecell.sqlite3.gz").read_bytes()))
    return path


def assert_nothing_is_lost(visitor, release):
    then, now = json.loads((RELEASES / release / "records.json").read_text()), records(visitor)
    assert (then["statistics"]["all.won"], then["statistics"]["all.played"]) == ("2", "3")
    assert then["statistics"].items() <= now["statistics"].items()
    assert set() < set(then["achievements"]) <= set(now["achievements"])
    assert then.get("training", {}).items() <= now["training"].items()
    assert now["marks"] == then.get("marks", [])
    assert now["statistics"]["all.clean"] == "1"  # the other win had help
    assert 'data-deal-link="617" data-result="lost"' in visitor.get("/deals/?from=601").text
    assert 'action="/train/drills/"' in visitor.get("/train/").text  # its lost game awaits drills
    table = Table(visitor, "/play/")
    assert (table.data["deal"], table.data["moves"]) == ("1", "3")
    assert table.play("redo undo undo").win().data["state"] == "won"


def test_this_release_has_its_fixtures():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert (RELEASES / version).is_dir(), "run python -m scripts.make_release_fixtures"


@each_release
def test_its_database_is_upgraded_by_starting_the_server(tmp_path, release):
    unpack(release, tmp_path / "freecell.sqlite3")
    with Server(tmp_path) as server:
        assert_nothing_is_lost(visitor := first_visit(server), release)
        if release not in ("1.0.0", "1.1.0"):
            day = re.search(r"day:([\d-]+)", (RELEASES / release / "export.json").read_text())[1]
            assert friends(visitor, day) == ["bravo", ANY, "0", "1", "0"]


@each_release
@pytest.mark.slow
def test_its_backup_restores_into_postgresql(tmp_path, database, release):
    settings = database("postgresql")
    output(freecell(tmp_path, "restore", unpack(release, tmp_path / "backup"), **settings))
    with Server(tmp_path, **settings) as server:
        assert_nothing_is_lost(first_visit(server), release)


@each_release
def test_its_export_file_is_imported(tmp_path, release):
    with Server(tmp_path) as server:
        visitor, export = first_visit(server), (RELEASES / release / "export.json").read_bytes()
        said = visitor.upload("/settings/import/", "file", export).text
        assert f"Imported {len(json.loads(export)['games'])} new games" in said
        assert_nothing_is_lost(visitor, release)
