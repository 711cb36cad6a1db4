"""What a monitor and the admin are told about the site's health."""

import re
import sqlite3
from datetime import timedelta

import psycopg
import pytest
from django.contrib.auth.models import User
from django.db import DatabaseError, InternalError, connection
from django.test import Client
from django.utils import timezone

from game.maintenance import damage, upkeep
from game.models import Chore
from tests.playing import Table

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR, settings.UPKEEP, settings.BACKUPS = tmp_path, True, 7


def ago(hours):
    return timezone.now() - timedelta(hours=hours)


def answer(client):
    response = client.get("/healthz/upkeep")
    assert response.status_code == (200 if response.text == "ok\n" else 503)
    return response.text.strip()


def status(admin_client):
    return dict(re.findall(r'data-status="(\w+)">(.*?)</dd>', admin_client.get("/admin/").text))


def made(hours_ago):
    with connection.cursor() as cursor:
        at = connection.ops.adapt_datetimefield_value(ago(hours_ago))
        cursor.execute("UPDATE django_migrations SET applied = %s", [at])


@pytest.mark.parametrize(
    ("hours", "expected"),
    [(25, "ok"), (27, "a backup is overdue"), (-1_000, "a backup is overdue")],
)
def test_a_backup_is_overdue_after_26_hours(client, django_assert_num_queries, hours, expected):
    Chore.objects.create(name="backup", succeeded_at=ago(hours), failure="a secret path")
    with django_assert_num_queries(1):
        assert answer(client) == expected


@pytest.mark.sql
def test_a_new_site_has_a_day_for_its_first_backup_unless_that_fails(client):
    made(hours_ago=27)
    assert answer(client) == "a backup is overdue"
    made(hours_ago=1)
    assert answer(client) == "ok"
    Chore.objects.create(name="backup", failure="No space left on device")
    assert answer(client) == "a backup is overdue"


def test_backups_that_are_turned_off_are_not_overdue(client, settings):
    made(hours_ago=100)
    settings.UPKEEP = False
    assert answer(client) == "ok"
    Chore.objects.create(name="backup", succeeded_at=ago(100))  # by another server
    assert answer(client) == "a backup is overdue"
    settings.BACKUPS = 0
    assert answer(client) == "ok"


def test_it_needs_no_https_and_sets_no_cookie(client, settings):
    made(hours_ago=0)
    settings.SECURE_SSL_REDIRECT = True
    assert (answer(client), client.cookies) == ("ok", {})


def test_with_no_backups_damage_is_still_looked_for_and_a_repair_is_noticed(
    client, admin_client, monkeypatch, settings
):
    settings.BACKUPS = 0
    monkeypatch.setattr(upkeep, "DAYS_AHEAD", 1)
    with monkeypatch.context() as broken:
        broken.setattr(damage, "find_in", lambda path: "row 7 missing from index")
        upkeep.run_due()
    assert answer(client) == "the database is damaged"
    assert "The database is damaged. Stop the server" in admin_client.get("/admin/").text
    upkeep.run_due()
    assert answer(client) == "ok"


def test_only_errors_that_mean_damage_are_taken_for_it(tmp_path):
    def raised_from(cause, kind=DatabaseError):
        error = kind()
        error.__cause__ = cause
        return error

    with pytest.raises(sqlite3.OperationalError) as other:
        sqlite3.connect(tmp_path / "no/folder")
    assert not damage.notice(raised_from(other.value))
    assert not damage.notice(raised_from(psycopg.errors.UniqueViolation()))
    assert not damage.is_known()
    assert damage.notice(raised_from(psycopg.errors.DataCorrupted(), InternalError))
    assert damage.is_known()


@pytest.mark.sql
def test_the_admins_first_page_shows_the_site_at_a_glance(admin_client, settings, time_machine):
    time_machine.move_to("2027-03-01 12:00Z")
    regular = Client()
    for client in (regular, Client()):
        Table(client, "/deal/1/").play("3a")
    time_machine.move_to("2027-03-02 12:00Z")
    for deal in (2, 3):
        Table(regular, f"/deal/{deal}/").play("1a")
    Chore.objects.create(name="backup", succeeded_at="2027-03-01 03:00Z")
    (settings.DATA_DIR / "before-restore-2027-01-01T000000.000000Z.sqlite3").write_bytes(
        bytes(2048)
    )
    admin_client.force_login(User.objects.get())
    shown = status(admin_client)
    assert (shown["players"], shown["games"], shown["backups"]) == ("1", "2", "2.0\xa0KB")
    assert re.fullmatch(r"2027-03-01 03:00 .*Overdue.*", shown["backup"])
    assert re.fullmatch(r"FreeCell \d+\.\d+\.\d+", shown["version"])
    assert re.fullmatch(r"[\d.]+\xa0[KM]B", shown["database"])
