"""A data folder and its database, with `freecell` commands forked from a process that has already
loaded Django. That takes a fraction of the time of starting Python for each."""

import ctypes
import gc
import gzip
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import django
import psycopg

from tests.data import HERE
from tests.servers import ROOT, clean_environment

# As the player of a release's fixture would, by Delete everything. Then others come.
DELETE_AND_GO_ON = """
from accounts_local.models import Device, Profile
from game.models import Erasure
from game.player_data import erasing
devices = Device.objects.all()
erasing.repeat([Erasure(token_hash=each.pk, at=2_000_000_000_000) for each in devices])
Profile.objects.bulk_create(Profile(seen_on="2027-01-01") for _ in range(3))
"""


def backup_of(release):
    return HERE / "releases" / release / "freecell.sqlite3.gz"


def spoil(file, table):
    """Overwrite the first page of a table and of each of its indexes, as a failing disk might."""
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = database.execute("PRAGMA page_size").fetchone()
        sql = "SELECT rootpage FROM sqlite_schema WHERE tbl_name = ?"
        pages = database.execute(sql, [table]).fetchall()
    with file.open("r+b") as content:
        for (page,) in pages:
            content.seek((page - 1) * size)
            content.write(b"\xff" * size)


class Site:
    def __init__(self, data_dir, **settings):
        self.data_dir, self.file = data_dir, data_dir / "freecell.sqlite3"
        self.url = settings.get("DATABASE_URL")
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=ROOT,
            env=clean_environment(FREECELL_DATA_DIR=data_dir, **settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.process.stdout.readline()

    def close(self):
        self.process.communicate()

    def run(self, *arguments, kill_at=0):
        """Gives what `subprocess.run` would, and the `writes` that kill_at_write.c counted."""
        print(json.dumps([list(map(str, arguments)), kill_at]), file=self.process.stdin, flush=True)
        return SimpleNamespace(**json.loads(self.process.stdout.readline()))

    def connect(self):
        if self.url:
            return closing(psycopg.connect(self.url, autocommit=True))
        return closing(sqlite3.connect(self.file, isolation_level=None))

    def query(self, sql):
        with self.connect() as database:
            cursor = database.execute(sql)
            return cursor.fetchall() if cursor.description else []

    def empty_database(self):
        if self.url:
            self.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        else:
            self.file.write_bytes(b"")

    def reset(self):
        shutil.rmtree(self.data_dir)
        self.data_dir.mkdir()
        if self.url:
            self.empty_database()
        return self

    def install(self, release):
        """Give it the database of a release. The fixtures are SQLite's, so PostgreSQL's is restored
        from one and migrated back."""
        self.file.write_bytes(gzip.decompress(backup_of(release).read_bytes()))
        if self.url:
            with closing(sqlite3.connect(self.file)) as fixture:
                sql = "SELECT app, max(name) FROM django_migrations GROUP BY app"
                last = dict(fixture.execute(sql))
            self.file.unlink()
            for command in (("restore", backup_of(release)), ("migrate", "game", last["game"])):
                done = self.run(*command)
                assert done.returncode == 0, done.stderr
            shutil.rmtree(self.data_dir / "backups")


def _serve():
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell.config.settings"
    django.setup()
    for name in ("migrate", "restore", "serve"):
        import_module(f"game.management.commands.{name}")
    import_module("django.db.migrations.loader").MigrationLoader(None)
    import_module("django.urls").reverse("home")
    gc.freeze()
    print(flush=True)
    for line in sys.stdin:
        with tempfile.NamedTemporaryFile() as report:
            if not (child := os.fork()):
                Path(report.name).write_text(json.dumps(_run(*json.loads(line))))
                os._exit(0)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            print(report.read().decode() or json.dumps({"returncode": status}), flush=True)


def _run(arguments, kill_at):
    library = ctypes.CDLL(None)
    writes, limit = (
        ctypes.c_long.in_dll(library, name) if hasattr(library, "kill_at") else ctypes.c_long()
        for name in ("writes", "kill_at")
    )
    sys.stdout, sys.stderr, status = io.StringIO(), io.StringIO(), 0
    writes.value, limit.value = 0, kill_at
    try:
        import_module("freecell.server.managing").manage("freecell", *arguments)
    except SystemExit as stop:
        status = stop.code
        if isinstance(status, str):
            print(status, file=sys.stderr)
            status = 1
    except Exception:
        traceback.print_exc()
        status = 1
    limit.value = 0
    printed = {"stdout": sys.stdout.getvalue(), "stderr": sys.stderr.getvalue()}
    return {"returncode": status, "writes": writes.value, **printed}


if __name__ == "__main__":
    _serve()
