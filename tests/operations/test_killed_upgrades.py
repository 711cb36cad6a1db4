"""Kills an upgrade or a restore at a write, and finds the state before it or the state after.

A seed picks a few of the writes. `KILL_SEED=N` picks others, and `KILL_EVERY=1` takes them all.
"""

import gzip
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from game.maintenance import damage
from tests.conftest import require
from tests.servers import ROOT
from tests.waiting import until

from .releases import RELEASES
from .sites import DELETE_AND_GO_ON, Site, backup_of, spoil
from .tools import output

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it needs LD_PRELOAD"),
]

*_, NEWEST = ALL = sorted(path.name for path in RELEASES.glob("*.*"))
START = ("migrate", "--verbosity=0", "--skip-checks")  # what `serve` runs
RESTORE = ("restore", "--replace", backup_of(NEWEST))
# What is left of these is the same in every run: PostgreSQL never hands an id out twice.
COLUMNS = {
    "django_migrations": "app, name",
    "django_content_type": "app_label, model",
    "auth_permission": "codename, name",
}


@pytest.fixture(scope="module")
def killer(tmp_path_factory):
    library = tmp_path_factory.mktemp("killer") / "kill_at_write.so"
    source = Path(__file__).with_name("kill_at_write.c")
    compiler = require(shutil.which("gcc"), "gcc")
    subprocess.run([compiler, "-shared", "-fPIC", "-w", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def site(kind, tmp_path, database, killer):
    with closing(Site(tmp_path / "data", LD_PRELOAD=killer, **database(kind))) as site:
        yield site


def rows(database, tables):
    return {
        table: sorted(map(repr, database.execute(f"SELECT {COLUMNS.get(table, '*')} FROM {table}")))
        for table in tables
    }


def sqlite_state(site):
    """From a copy, so that the restart finds the files just as the kill left them."""
    copy = site.data_dir.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for file in site.data_dir.glob(f"{site.file.name}*"):
        shutil.copy(file, copy)
    if damage.find_in(copy / site.file.name):
        return site.file.read_bytes()
    with closing(sqlite3.connect(copy / site.file.name)) as database:
        schema = database.execute("SELECT type, name, sql FROM sqlite_schema").fetchall()
        tables = [name for kind, name, _ in schema if kind == "table"]
        return sorted(schema, key=repr), rows(database, tables)


def postgresql_state(site):
    others = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
        AND backend_type = 'client backend' AND pid != pg_backend_pid()"""
    columns = """SELECT table_name, column_name, is_identity FROM information_schema.columns
        WHERE table_schema = 'public' ORDER BY 1, 2"""
    with site.connect() as database:
        until(lambda: not database.execute(others).fetchall())  # it may still be committing
        schema = database.execute(columns).fetchall()
        for table, column in ((table, column) for table, column, is_id in schema if is_id == "YES"):
            next_id = f"nextval(pg_get_serial_sequence('{table}', '{column}'))"
            taken = f"SELECT 1 FROM {table} WHERE {column} >= (SELECT {next_id})"
            assert not database.execute(taken).fetchall(), f"{table} would reuse an id"
        return schema, rows(database, {table for table, _, _ in schema})


def state(site):
    return postgresql_state(site) if site.url else sqlite_state(site)


def remember(site):
    """Gives a function that puts the site back as it is now."""
    kept = shutil.copytree(site.data_dir, site.data_dir.with_name("kept"))

    def copy_database(source, target):
        with psycopg.connect(site.url, dbname="postgres", autocommit=True) as server:
            server.execute(f"DROP DATABASE IF EXISTS {target} WITH (FORCE)")
            server.execute(f"CREATE DATABASE {target} TEMPLATE {source}")

    def put_back():
        shutil.rmtree(site.data_dir)
        shutil.copytree(kept, site.data_dir)
        if name:
            copy_database(f"{name}_kept", name)

    if name := site.url and site.url.rpartition("/")[2]:
        copy_database(name, f"{name}_kept")
    return put_back


def chosen(writes):
    """One from anywhere, and more from the end, where the database itself is written."""
    if step := os.environ.get("KILL_EVERY"):
        return range(writes, 0, -int(step))
    pick = random.Random(os.environ.get("KILL_SEED", "1")).randint
    return [pick(1, writes // 2), pick(writes // 2, writes), pick(writes - writes // 8, writes)]


def kills(site, command):
    """After each kill, gives what the database holds, and what a whole run leaves in it."""
    put_back, before = remember(site), state(site)
    put_back()
    output(whole := site.run(*command))
    after, killed = state(site), 0
    assert after != before
    for write in (numbers := chosen(whole.writes)):
        put_back()
        killed += site.run(*command, kill_at=write).returncode == -signal.SIGKILL
        found = state(site)
        assert found in (before, after), f"killed at write {write} of {whole.writes}"
        yield found, after
        assert not list(site.data_dir.rglob(".*")), f"left by write {write}"
        assert_backups_are_sound(site)
    print(f"Killed at {killed} of {len(numbers)} tries, among {whole.writes} writes.")
    assert killed > len(numbers) / 2  # a run may need a few writes less than the first did


def assert_backups_are_sound(site):
    plain = site.data_dir.with_name("unpacked")
    for backup in site.data_dir.rglob("before-*"):
        content = backup.read_bytes()
        plain.write_bytes(gzip.decompress(content) if backup.suffix == ".gz" else content)
        assert (len(content) > 0, damage.find_in(plain)) == (True, "")


def needs_upgrading(release):
    database = gzip.decompress(backup_of(release).read_bytes())
    return any(path.stem.encode() not in database for path in ROOT.glob("*/migrations/0*.py"))


OUTDATED = list(filter(needs_upgrading, ALL))


@pytest.mark.parametrize(
    ("kind", "release"),
    [*(("sqlite", release) for release in (None, *OUTDATED)), ("postgresql", OUTDATED[-1])],
)
def test_a_killed_upgrade_or_first_start_is_finished_by_the_next_start(site, release):
    if release:
        site.install(release)
    for _, upgraded in kills(site, START):
        output(site.run(*START))
        assert state(site) == upgraded
        assert bool(list(site.data_dir.glob("backups/before-upgrade-*"))) == bool(release)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_killed_restore_brings_no_deleted_player_back(site):
    output(site.run(*RESTORE))
    output(site.run("shell", "--command", DELETE_AND_GO_ON))
    for found, _ in kills(site, RESTORE):
        output(site.run(*START))
        assert state(site) == found
        assert site.query("SELECT * FROM game_game") == []


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_killed_restore_over_a_damaged_database_can_be_repeated(site):
    output(site.run(*RESTORE))
    output(site.run("shell", "--command", DELETE_AND_GO_ON))
    spoil(site.file, "game_dailydeal")
    for _, restored in kills(site, RESTORE):
        output(site.run(*RESTORE))
        assert state(site) == restored
        assert site.query("SELECT * FROM game_game") == []
