import json
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from tests.exports import make_key
from tests.playing import Table
from tests.servers import Server

from .tools import Visitor, complaint, freecell, output

pytestmark = pytest.mark.slow


def plain(text):
    """PostgreSQL reorders the keys of JSON."""
    if text.startswith(b"{"):
        return json.dumps(json.loads(text), sort_keys=True)
    return text.decode()


def rows(path):
    """Every table's rows, but for those that a database keeps for itself."""
    with closing(sqlite3.connect(path)) as database:
        database.text_factory = plain
        tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {
            name: sorted(database.execute(f"SELECT * FROM {name}"), key=repr)
            for (name,) in tables
            if name not in ("django_migrations", "sqlite_sequence")
        }


def back_up(data_dir, path, **settings):
    return Path(output(freecell(data_dir, "backup", path, **settings)).strip())


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A backup with an admin, a win and a game in hand, and the browser that played them."""
    with Server(tmp_path_factory.mktemp("data")) as server:
        server.manage("createsuperuser", "--noinput", "--username=keeper", "--email=")
        visitor = Visitor(server.url)
        Table(visitor, "/deal/2/").win()
        Table(visitor).play("3a 3b undo")
    return back_up(server.data_dir, tmp_path_factory.mktemp("backups")), visitor


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_backup_made_during_play_restores_to_a_whole_game(tmp_path, database, kind):
    stop = threading.Event()
    with Server(tmp_path / "old", **database(kind)) as server:
        visitor = Visitor(server.url)
        table = Table(visitor).play("3a")

        def play():
            while not stop.wait(0.01):
                table.play("undo redo")

        player = threading.Thread(target=play)
        player.start()
        try:
            backup = back_up(server.data_dir, tmp_path, **server.environment)
            assert player.is_alive()
        finally:
            stop.set()
            player.join()

    settings = database(kind)
    assert "games: 1" in output(freecell(tmp_path / "new", "restore", backup, **settings))
    with Server(tmp_path / "new", **settings) as server:
        visitor.url = server.url
        restored = Table(visitor, "/play/")
        assert restored.uid == table.uid
        assert restored.version == len(rows(backup)["game_event"]) > 1
        restored.play("undo")


def test_a_site_moves_to_postgresql_and_back_with_every_row(tmp_path, database, site):
    (backup, visitor), settings = site, database("postgresql")
    output(freecell(tmp_path, "restore", backup, **settings))
    assert rows(back_up(tmp_path, tmp_path / "back", **settings)) == rows(backup)
    with Server(tmp_path, **settings) as server:
        visitor.url = server.url
        assert Table(visitor, "/play/").play("redo").data["moves"] == "4"
        Table(Visitor(server.url)).play("3a")  # new rows get ids that are not taken


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_in_use_is_replaced_only_when_asked_and_saved_first(
    tmp_path, database, site, kind
):
    (backup, _), settings = site, database(kind)
    admin = ("createsuperuser", "--noinput", "--username=newer", "--email=")
    output(freecell(tmp_path, *admin, **settings))
    assert "--replace" in complaint(freecell(tmp_path, "restore", backup, **settings))
    output(freecell(tmp_path, "restore", "--replace", backup, **settings))
    assert rows(back_up(tmp_path, tmp_path / "now", **settings)) == rows(backup)
    (saved,) = tmp_path.glob("before-restore-*")
    assert "newer" in rows(saved)["auth_user"][0]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_recovery_key_that_is_newer_than_the_backup_still_works(tmp_path, database, site, kind):
    (backup, visitor), server = site, Server(tmp_path, **database(kind))
    server.manage("restore", backup)
    with server:
        visitor.url = server.url
        key = make_key(visitor)
    server.manage("restore", "--replace", backup)
    with server:
        phone = Visitor(server.url)
        phone.get("/recover/")
        phone.post("/recover/", {"key": key})
        assert Table(phone, "/play/").version == 3


def test_a_backup_is_private_and_never_overwrites(tmp_path, site):
    backup, _ = site
    assert backup.stat().st_mode & 0o077 == 0
    output(freecell(tmp_path, "restore", backup))
    assert "exists already" in complaint(freecell(tmp_path, "backup", backup))
    assert "no such file" in complaint(freecell(tmp_path, "backup", tmp_path / "no/folder"))


def test_backing_up_the_wrong_data_folder_fails(tmp_path):
    assert "no database to back up" in complaint(freecell(tmp_path, "backup", tmp_path / "file"))


def changed_by(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (lambda path: path.write_text("{}"), "not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "damaged"),
        (changed_by("DROP TABLE game_game"), "other program"),
        (changed_by("UPDATE django_migrations SET name = 'z' WHERE app = 'game'"), "later release"),
    ],
)
def test_a_bad_file_is_refused_before_anything_changes(tmp_path, site, spoil, cause):
    copy = tmp_path / "copy"
    copy.write_bytes(site[0].read_bytes())
    spoil(copy)
    assert cause in complaint(freecell(tmp_path, "restore", "--replace", copy))
    assert not (tmp_path / "freecell.sqlite3").exists()
