"""What the server has acknowledged survives a power cut."""

import os
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from freecell.config import database, folders


@pytest.fixture
def ask(tmp_path, monkeypatch, django_db_blocker):
    def answer(url, query):
        monkeypatch.setenv("DATABASE_URL", url)
        connections = ConnectionHandler({"default": database.configure(tmp_path)})
        with django_db_blocker.unblock(), closing(connections["default"]) as connection:
            return connection.cursor().execute(query).fetchone()[0]

    return answer


@pytest.mark.parametrize(
    ("pragma", "value"),
    [("journal_mode", "wal"), ("synchronous", 2), ("fullfsync", 1), ("secure_delete", 1)],
)
def test_sqlite_syncs_each_commit_and_overwrites_what_it_deletes(ask, pragma, value):
    assert ask("", f"PRAGMA {pragma}") == value


@pytest.mark.slow
@pytest.mark.parametrize(("given", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_postgresql_waits_for_the_disk_even_if_it_is_set_not_to(ask, postgres, given, used):
    url = f"{postgres.url}?options=-c%20synchronous_commit%3D{given}"
    assert ask(url, "SHOW synchronous_commit") == used


def test_a_new_secret_key_is_synced_and_so_are_the_folders_that_name_it(monkeypatch, tmp_path):
    sizes = {}
    monkeypatch.setattr(
        os, "fsync", lambda fd: sizes.update({os.fstat(fd).st_ino: os.fstat(fd).st_size})
    )
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path / "new/data"))
    key = folders.secret_key()
    file = tmp_path / "new/data/secret_key"
    assert sizes[file.stat().st_ino] == len(key)
    assert {folder.stat().st_ino for folder in file.parents[:3]} <= set(sizes)
