"""A database that is lost, damaged, half upgraded, or restored at the wrong moment."""

import gzip
import os
import re
import shlex
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests import postgres as postgresql
from tests.conftest import require
from tests.playing import Table
from tests.servers import Server
from tests.waiting import until

from .releases import first_visit
from .sites import DELETE_AND_GO_ON, Site, backup_of, spoil
from .tools import complaint, output

pytestmark = pytest.mark.slow
both_kinds = pytest.mark.parametrize("site", ["sqlite", "postgresql"], indirect=True)

BACKUP = backup_of("1.1.0")
SERVE = ("serve", "--bind=127.0.0.1:0")
ADMIN = ("createsuperuser", "--noinput", "--username=keeper", "--email=")
MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY id"


@pytest.fixture(scope="module")
def sites():
    made = {}
    yield made
    for site in made.values():
        site.close()


@pytest.fixture
def site(request, sites, database, tmp_path_factory):
    kind = getattr(request, "param", "sqlite")
    if kind not in sites:
        sites[kind] = Site(tmp_path_factory.mktemp("a site"), **database(kind))
    return sites[kind].reset()


def games(site):
    return site.query("SELECT count(*) FROM game_game")[0][0]


def advice(line):
    """The commands that a message names."""
    return [shlex.split(command) for command in re.findall(r"`freecell (.*?)`", line)]


@both_kinds
def test_an_upgrade_that_fails_at_its_very_end_changes_nothing(site):
    site.install("1.1.0")
    site.query("ALTER TABLE game_season RENAME COLUMN first_day TO other")  # for `post_migrate`
    before = site.query(MIGRATIONS)
    assert "first_day" in complaint(site.run("migrate"))
    assert site.query(MIGRATIONS) == before


def test_an_upgrade_first_saves_the_database_as_it_was(site, tmp_path):
    site.install("1.0.0")
    before = site.query(MIGRATIONS)
    printed = output(site.run("prune", "--dry-run"))
    output(site.run("prune", "--dry-run"))
    (saved,) = site.data_dir.glob("backups/*")
    assert str(saved) in printed
    (tmp_path / "saved").write_bytes(gzip.decompress(saved.read_bytes()))
    with closing(sqlite3.connect(tmp_path / "saved")) as database:
        assert database.execute(MIGRATIONS).fetchall() == before != site.query(MIGRATIONS)


@pytest.mark.parametrize(
    ("accident", "cause"),
    [
        (lambda site: (site.data_dir / "backups").touch(), "the backup before that failed"),
        (lambda site: spoil(site.file, "game_event"), "the database is damaged"),
    ],
)
def test_without_a_sound_backup_nothing_is_upgraded(site, accident, cause):
    site.install("1.0.0")
    before = site.query(MIGRATIONS)
    accident(site)
    assert cause in complaint(site.run(*SERVE))
    assert site.query(MIGRATIONS) == before


def test_the_rows_that_an_interrupted_upgrade_left_out_are_added(site):
    output(site.run("prune"))
    tables = ("auth_permission", "django_content_type", "game_season")
    counts = [site.query(f"SELECT count(*) FROM {table}") for table in tables]
    for table in tables:
        site.query(f"DELETE FROM {table}")
    output(site.run("prune"))
    assert [site.query(f"SELECT count(*) FROM {table}") for table in tables] == counts


@both_kinds
def test_an_emptied_database_is_refused_with_the_command_that_brings_it_back(site):
    site.install("1.1.0")
    output(site.run("migrate"))
    site.empty_database()
    (line,) = {complaint(site.run(*command)) for command in (SERVE, ADMIN, ["prune"], ["migrate"])}
    restore, _ = advice(line)
    output(site.run(*restore))
    output(site.run(*ADMIN))
    assert games(site) == 4


def test_a_site_starts_afresh_only_on_purpose(site):
    output(site.run(*ADMIN))
    assert "deletes nothing" in complaint(site.run("migrate", "--start-afresh"))
    site.file.unlink()
    _, afresh = advice(complaint(site.run("prune")))
    assert not site.file.exists()
    output(site.run(*afresh))
    output(site.run(*ADMIN))


@pytest.mark.parametrize(
    "trace", ["backups/freecell-2026-10-01T000000Z.sqlite3.gz", "static/0123456789/site.css"]
)
def test_the_data_folder_of_an_earlier_release_is_known_to_have_held_a_site(site, trace):
    (site.data_dir / trace).parent.mkdir(parents=True)
    (site.data_dir / trace).touch()
    assert "has held a site" in complaint(site.run("prune"))


@pytest.mark.parametrize(
    ("accident", "games_after"),
    [
        (lambda file: spoil(file, "game_event"), 0),
        (lambda file: spoil(file, "game_erasure"), 4),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), 4),
        (lambda file: file.write_text("not a database, but perhaps worth something"), 4),
    ],
)
def test_a_damaged_database_gives_no_backup_and_is_kept_aside_by_a_restore(
    site, tmp_path, accident, games_after
):
    output(site.run("restore", BACKUP))
    output(site.run("shell", "--command", DELETE_AND_GO_ON))
    accident(site.file)
    damaged = site.file.read_bytes()
    assert "the database is damaged" in complaint(site.run("backup", tmp_path))
    assert list(tmp_path.iterdir()) == []
    assert "add --replace" in complaint(site.run("restore", BACKUP))
    printed = output(site.run("restore", "--replace", BACKUP))
    assert (games(site), "may come back" in printed) == (games_after, bool(games_after))
    assert [file.read_bytes() for file in site.data_dir.glob("damaged-*")] == [damaged]
    output(site.run("backup", tmp_path))


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_after_a_restore_that_fails_as_it_commits_new_rows_get_free_ids(site, tmp_path):
    output(site.run("restore", BACKUP))
    output(site.run("backup", broken := tmp_path / "backup"))
    with closing(sqlite3.connect(broken)) as database, database:
        database.execute("UPDATE accounts_local_device SET profile_id = 99")
    newcomer = "INSERT INTO accounts_local_profile (preferences, seen_on) VALUES ('{}', now())"
    for _ in range(3):
        site.query(newcomer)
    assert "foreign key" in complaint(site.run("restore", "--replace", broken))
    assert site.query(f"{newcomer} RETURNING id") == [(5,)]


def test_copies_from_before_restores_are_rotated_but_daily_backups_are_left(site):
    (site.data_dir / "backups").mkdir()
    for day in range(10, 20):  # a shell may lack the server's FREECELL_BACKUPS
        (site.data_dir / f"backups/freecell-2020-01-{day}T000000Z.sqlite3.gz").touch()
        (site.data_dir / f"before-restore-2020-01-{day}T000000.000000Z.sqlite3").touch()
    for _ in range(2):
        output(site.run("restore", "--replace", BACKUP))
    assert len(list(site.data_dir.glob("before-restore-*"))) == 3
    assert len(list(site.data_dir.glob("backups/*"))) == 10


def test_deletions_are_repeated_from_the_database_of_another_release(site):
    site.install("1.1.0")
    site.query("INSERT INTO game_erasure SELECT token_hash, 2e12 FROM accounts_local_device")
    output(site.run("restore", "--replace", BACKUP))
    assert games(site) == 0


def test_damage_under_a_server_gives_players_a_503_and_fails_the_health_checks(site):
    output(site.run("restore", BACKUP))
    spoil(site.file, "game_event")
    with Server(site.data_dir) as server:
        visitor = first_visit(server)
        table = Table(visitor, "/deal/9/")
        assert visitor.get("/healthz/upkeep").status_code == 200
        reply = table.post([table.event("1a")])
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "3")
        for path in ("/healthz", "/healthz/upkeep"):
            reply = visitor.get(path)
            assert (reply.status_code, reply.text) == (503, "the database is damaged\n")
        assert visitor.get("/reachable/").status_code == 200
    output(site.run("restore", "--replace", BACKUP))
    assert not (site.data_dir / "database-is-damaged").exists()


def test_restore_refuses_under_a_server_with_another_data_folder(site, tmp_path):
    with Server(tmp_path, DATABASE_URL=f"sqlite:///{site.file}"):
        assert "stop every server" in complaint(site.run("restore", "--replace", BACKUP))
        assert games(site) == 0
    output(site.run("restore", "--replace", BACKUP))


def test_restore_refuses_under_an_idle_server_even_after_postgresql_has_restarted(tmp_path):
    require(postgresql.programs(), "PostgreSQL")
    with (
        postgresql.Postgres() as postgres,
        closing(Site(tmp_path / "other", DATABASE_URL=postgres.url)) as other,
    ):
        with Server(tmp_path / "data", DATABASE_URL=postgres.url):
            assert "stop every server" in complaint(other.run("restore", "--replace", BACKUP))
            postgres.restart()
            until(lambda: other.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
            assert "stop every server" in complaint(other.run("restore", "--replace", BACKUP))
        output(other.run("restore", "--replace", BACKUP))


def test_a_server_waits_for_a_restore_that_has_begun(site, tmp_path):
    """The backup is a pipe, which holds the restore up until it is written to."""
    os.mkfifo(pipe := tmp_path / "backup.gz")
    server = Server(site.data_dir)
    server.log.touch()
    with ThreadPoolExecutor() as pool, ExitStack() as running:
        restore = pool.submit(site.run, "restore", pipe)
        with pipe.open("wb") as backup:
            running.callback(server.stop)
            start = pool.submit(server.start)
            until(lambda: start.done() or "Waiting for a restore" in server.log.read_text())
            assert not site.file.exists()
            backup.write(BACKUP.read_bytes())
        output(restore.result())
        assert Table(first_visit(start.result()), "/play/").data["moves"] == "3"


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_postgresql_gets_a_daily_backup_that_restores(site):
    output(site.run("restore", BACKUP))
    with Server(site.data_dir, DATABASE_URL=site.url, FREECELL_NO_UPKEEP=0):
        until(lambda: site.query("SELECT 1 FROM game_chore WHERE report || failure != ''"))
    (backup,) = site.data_dir.glob("backups/freecell-*")
    assert "games: 4" in output(site.run("restore", "--replace", backup))
