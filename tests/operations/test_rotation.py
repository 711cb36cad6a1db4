"""The backups that `serve` keeps by itself."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from freecell.server import schema
from game.maintenance import backups, rotation
from tests.crowd import query
from tests.playing import Table
from tests.servers import Server

from .tools import Visitor, complaint, freecell, output, wait_for

OLD = [f"freecell-2020-01-0{day}T000000Z.sqlite3.gz" for day in (1, 2, 3)]


@pytest.fixture
def folder(tmp_path, settings, monkeypatch):
    """It has three old backups, and one by hand, beside a small database."""
    settings.DATA_DIR, settings.BACKUPS = tmp_path, 2
    monkeypatch.setattr(schema, "sqlite_file", lambda: tmp_path / "live")
    with closing(sqlite3.connect(tmp_path / "live")) as live:
        live.executescript("CREATE TABLE t (a UNIQUE); INSERT INTO t VALUES ('needle');")
    (tmp_path / "backups").mkdir()
    for name in (*OLD, "mine.sqlite3"):
        (tmp_path / "backups" / name).touch()
    return tmp_path / "backups"


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_sound_backup_takes_the_place_of_the_oldest(folder):
    (folder / ".unfinished-left").mkdir()
    rotation.back_up()
    kept, new, mine = names(folder)
    assert (kept, mine, (folder / new).stat().st_mode & 0o077) == (OLD[-1], "mine.sqlite3", 0)


def test_a_damaged_database_deletes_no_backup(folder):
    live = folder.parent / "live"
    live.write_bytes(live.read_bytes().replace(b"needle", b"noodle", 1))
    with pytest.raises(backups.Unusable, match="damaged"):
        rotation.back_up()
    assert names(folder) == [*OLD, "mine.sqlite3"]


def test_a_backup_does_not_fill_the_disk(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(backups.Unusable, match="MB free"):
        rotation.back_up()
    assert names(folder) == [*OLD, "mine.sqlite3"]


def test_two_workers_make_one_backup_and_it_restores(tmp_path):
    with Server(tmp_path / "data", workers=2) as server:
        Table(Visitor(server.url)).win()
    del server.environment["FREECELL_NO_UPKEEP"]
    with server:
        wait_for(lambda: query(server, "SELECT 1 FROM game_chore WHERE report LIKE 'Saved%'"))
        wait_for(lambda: query(server, "SELECT 1 FROM game_dailydeal"))
    (backup,) = (tmp_path / "data/backups").iterdir()
    assert "games: 1)" in output(freecell(tmp_path / "new", "restore", backup))
    # The other worker may have begun its next chore before the backup was made.
    assert set(query(Server(tmp_path / "new"), "SELECT started_at FROM game_chore")) == {(None,)}
    backup.write_bytes(backup.read_bytes()[:-99])
    assert "it is damaged" in complaint(freecell(tmp_path / "newer", "restore", backup))
