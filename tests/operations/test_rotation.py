"""The backups that `serve` keeps by itself."""

import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from freecell.server import schema
from game.maintenance import backups, damage, rotation, scratch
from tests.crowd import query
from tests.playing import Table
from tests.servers import Server
from tests.waiting import until

from .tools import Visitor, complaint, freecell, output

OLD = [f"freecell-2020-01-0{day}T000000Z.sqlite3.gz" for day in (1, 2, 3)]


@pytest.fixture
def folder(tmp_path, settings, monkeypatch, time_machine):
    """It has three old backups, and one by hand, beside a small database."""
    time_machine.move_to("2020-01-04 00:00Z", tick=False)
    settings.DATA_DIR, settings.BACKUPS = tmp_path, 2
    monkeypatch.setattr(schema, "sqlite_file", lambda: tmp_path / "live")
    monkeypatch.setattr(schema, "exists", lambda: True)
    with closing(sqlite3.connect(tmp_path / "live")) as live:
        live.executescript("CREATE TABLE t (a UNIQUE); INSERT INTO t VALUES ('needle');")
    (tmp_path / "backups").mkdir()
    for name in (*OLD, "mine.sqlite3"):
        (tmp_path / "backups" / name).touch()
    return tmp_path / "backups"


@pytest.fixture
def daily(tmp_path, settings, monkeypatch, time_machine):
    """Backs up on each of some days, and gives the dates of the copies that are then left."""
    settings.DATA_DIR, settings.BACKUPS = tmp_path, 3
    monkeypatch.setattr(schema, "size", lambda: 0)

    def back_up(first, days=1, size=100, kind=rotation.DAILY):
        def write(path):
            path.write_bytes(bytes(size))
            os.utime(path, (time.time(), time.time()))

        monkeypatch.setattr(backups, "write", write)
        for day in range(days):
            time_machine.move_to(datetime.fromisoformat(f"{first}T03:00Z") + timedelta(day))
            if kind == rotation.DAILY:
                rotation.back_up()
            else:
                rotation.save(kind)
                rotation.rotate(kind)
        return dates(tmp_path, kind)

    return back_up


def dates(data_dir, kind):
    return sorted(re.search(r"\d+-\d+-\d+", path.name)[0] for path in data_dir.glob(kind))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_sound_backup_takes_the_place_of_an_older_one(folder):
    (folder / ".unfinished-left").mkdir()
    rotation.back_up()
    *kept, new, mine = names(folder)
    assert (kept, mine) == ([OLD[0], OLD[2]], "mine.sqlite3")  # the first is its week's
    assert (folder / new).stat().st_mode & 0o077 == 0


def test_a_damaged_database_deletes_no_backup(folder):
    live = folder.parent / "live"
    live.write_bytes(live.read_bytes().replace(b"needle", b"noodle", 1))
    with pytest.raises(damage.Damaged):
        rotation.back_up()
    assert names(folder) == [*OLD, "mine.sqlite3"]
    assert damage.is_known()


def test_a_backup_does_not_fill_the_disk(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=100))
    with pytest.raises(backups.Unusable, match="MB free"):
        rotation.back_up()
    assert names(folder) == [*OLD, "mine.sqlite3"]


def test_some_weekly_and_monthly_copies_are_kept(daily):
    assert daily("2027-01-01", days=140) == [
        *("2027-03-01", "2027-04-01"),  # months
        *("2027-04-26", "2027-05-01", "2027-05-03", "2027-05-10", "2027-05-17"),  # Mondays, and May
        *("2027-05-18", "2027-05-19", "2027-05-20"),
    ]


def test_a_much_smaller_database_never_pushes_out_the_last_large_one(daily):
    daily("2027-01-01", days=9, size=1_000)
    assert daily("2027-01-10", days=200)[:2] == ["2027-01-09", "2027-05-01"]
    assert "2027-01-09" not in daily("2027-08-01", size=600)  # the site has grown again


def test_a_copy_from_a_clock_that_was_ahead_takes_no_others_place_and_goes_in_its_turn(daily):
    daily("2037-01-01", days=3)
    future = ["2037-01-01", "2037-01-02", "2037-01-03"]
    assert daily("2027-03-01", days=4) == [f"2027-03-0{day}" for day in (1, 2, 3, 4)] + future
    assert "freecell-2027-03-04" in rotation.remedy()
    assert daily("2027-03-05", days=11)[-1] == "2027-03-15"


@pytest.mark.parametrize("wrong", ["1999-01-01", "2037-01-01"])
def test_a_day_with_a_wrong_clock_leaves_the_history(daily, wrong):
    before = daily("2027-01-01", days=70)
    daily(wrong)
    assert len(set(before) - set(daily("2027-03-12"))) <= 4
    assert {"2027-02-01", "2027-03-01", "2027-03-11"} <= set(daily("2027-03-12"))


@pytest.mark.parametrize("kind", [rotation.BEFORE_RESTORE, rotation.BEFORE_UPGRADE])
def test_other_copies_are_few_and_do_not_outlast_the_monthly_ones(daily, tmp_path, kind):
    last = ["2027-01-03", "2027-01-04", "2027-01-05"]
    assert daily("2027-01-01", days=5, kind=kind) == last
    daily("2027-01-06", days=50)
    assert dates(tmp_path, kind) == last
    daily("2027-02-25", days=10)
    assert dates(tmp_path, kind) == []


def test_only_our_own_abandoned_folders_are_cleared_away(tmp_path):
    for name in (".backup-a/draft", ".restore-b/draft-wal", ".backup-mine/letter"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).touch()
    with scratch.folder(tmp_path) as in_use:
        scratch.clear(tmp_path)
        assert names(tmp_path) == [".backup-mine", in_use.name]


@pytest.mark.slow
def test_two_workers_make_one_backup_and_it_restores(tmp_path):
    with Server(tmp_path / "data", workers=2) as server:
        Table(Visitor(server.url)).win()
    del server.environment["FREECELL_NO_UPKEEP"]
    with server:
        until(lambda: query(server, "SELECT 1 FROM game_chore WHERE report LIKE 'Saved%'"))
        until(lambda: query(server, "SELECT 1 FROM game_dailydeal"))
    (backup,) = (tmp_path / "data/backups").iterdir()
    assert "games: 1)" in output(freecell(tmp_path / "new", "restore", backup))
    # The other worker may have begun its next chore before the backup was made.
    assert set(query(Server(tmp_path / "new"), "SELECT started_at FROM game_chore")) == {(None,)}
    backup.write_bytes(backup.read_bytes()[:-99])
    assert "it is damaged" in complaint(freecell(tmp_path / "newer", "restore", backup))
