"""On SQLite, no two connections write or checkpoint at once."""

import errno
import fcntl
import multiprocessing
import os
import threading
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from freecell.config import database, folders
from freecell.server.sqlite3.queue import WriteQueue


@pytest.fixture
def connect(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.delenv("DATABASE_URL", raising=False)

    def open_one(**options):
        settings = database.configure(tmp_path)
        settings["OPTIONS"] = settings["OPTIONS"] | options
        return closing(ConnectionHandler({"default": settings})["default"])

    with django_db_blocker.unblock():
        with open_one() as first:
            first.cursor().execute("CREATE TABLE t (n INTEGER PRIMARY KEY)")
        yield open_one


def is_taken(folder):
    """As another process would find the lock."""
    with (folder / "freecell.sqlite3-queue").open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        return False


def begin(connection):
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def test_each_write_and_its_commit_run_in_the_queue_and_no_read_does(connect, tmp_path):
    seen = {}
    with connect() as connection:
        cursor = connection.cursor()
        connection.connection.set_trace_callback(lambda sql: seen.update({sql: is_taken(tmp_path)}))
        cursor.executemany("INSERT INTO t VALUES (%s)", [[1]])
        cursor.execute("INSERT INTO t VALUES (2), (3) RETURNING n")
        with connect() as other:  # it is committed before its rows are read
            assert other.cursor().execute("SELECT count(*) FROM t").fetchone() == (3,)
        assert (cursor.fetchone(), cursor.fetchall()) == ((2,), [(3,)])
        cursor.execute("PRAGMA wal_checkpoint")
        begin(connection)
        cursor.execute("DELETE FROM t")
        connection.commit()
        cursor.execute("SELECT 1")
    assert "COMMIT" in seen
    assert [sql for sql, was_taken in seen.items() if not was_taken] == ["SELECT 1"]


@pytest.mark.parametrize("ending", ["rollback", "close", "error"])
def test_however_a_turn_ends_the_next_writer_gets_one(connect, tmp_path, ending):
    with connect() as connection:
        if ending == "error":
            with pytest.raises(IntegrityError):
                connection.cursor().execute("INSERT INTO t VALUES (1), (1)")
        else:
            begin(connection)
            assert is_taken(tmp_path)
            getattr(connection, ending)()
        assert not is_taken(tmp_path)


def test_a_writer_waits_only_so_long(connect):
    with connect() as holder, connect(timeout=0) as waiter:
        begin(holder)
        with pytest.raises(OperationalError, match="locked"):
            waiter.cursor().execute("INSERT INTO t VALUES (1)")


def test_it_waits_only_so_long_for_another_process_and_leaves_no_lock_behind(tmp_path):
    ours, theirs = (WriteQueue(str(tmp_path / "queue")) for _ in range(2))
    theirs.enter(0)
    for _ in range(2):
        with pytest.raises(OperationalError, match="locked"):
            ours.enter(0.01)
    theirs.leave()
    for queue in (ours, theirs):
        queue.enter(60)
        queue.leave()


def test_on_nfs_the_locked_files_are_open_for_writing(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr(
        fcntl, "flock", lambda file, _: modes.append(fcntl.fcntl(file, fcntl.F_GETFL))
    )
    WriteQueue(str(tmp_path / "queue")).enter(0)
    with folders.locked(tmp_path / "lock"):
        assert [mode & os.O_ACCMODE != os.O_RDONLY for mode in modes] == [True, True]


def test_a_disk_with_no_locks_is_named_as_the_cause(tmp_path, monkeypatch):
    def refuse(file, operation):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setenv("FREECELL_DATA_DIR", str(tmp_path))
    with pytest.raises(ImproperlyConfigured, match=r"no locks available.*local disk"):
        folders.secret_key()
    queue = WriteQueue(str(tmp_path / "queue"))
    for _ in range(2):
        with pytest.raises(OperationalError, match=r"no locks available.*local disk"):
            queue.enter(0)


def test_threads_and_forks_that_checkpoint_at_every_commit_never_meet_in_sqlite(connect):
    def write(first):
        with connect() as connection:
            cursor = connection.cursor()
            cursor.execute("PRAGMA busy_timeout = 0")  # so that any meeting is an error
            cursor.execute("PRAGMA wal_autocheckpoint = 1")
            for number in range(first, first + 50):
                cursor.execute("INSERT INTO t VALUES (%s)", [number])

    def work(first):
        threads = [threading.Thread(target=write, args=[first + 50 * n]) for n in range(3)]
        for step in ("start", "join"):
            for thread in threads:
                getattr(thread, step)()

    forks = [multiprocessing.get_context("fork").Process(target=work, args=[n]) for n in (0, 500)]
    for step in ("start", "join"):
        for fork in forks:
            getattr(fork, step)()
    with connect() as connection:
        assert connection.cursor().execute("SELECT count(*) FROM t").fetchone() == (300,)
