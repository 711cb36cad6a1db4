"""What the main requests ask of the database. Change a count only on purpose."""

import traceback
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client

from tests import groups
from tests.coaching import script_data
from tests.dailies import at, store_day, win_days
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _in_christmas_week():
    with at("2026-12-23 12:00"):
        store_day("2026-12-23")
        yield


@contextmanager
def statements():
    """Those of the block. A template may ask for nothing but the player's settings."""
    made = []

    def note(execute, sql, *rest):
        is_in_template = any("django/template" in f.filename for f in traceback.extract_stack())
        assert not is_in_template or "accounts_local_device" in sql, sql
        if "SAVEPOINT" not in sql:
            made.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield made


@pytest.mark.sql
@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("/", 14),
        ("/deal/2/", 7),
        ("/deal/3/", 8),
        ("/unfinished/", 3),
        ("/deals/", 5),
        ("/learn/", 2),
        ("/daily/", 9),
        ("/calendar/", 4),
        ("/statistics/", 5),
        ("/train/", 7),
        ("/puzzles/3/1/", 5),
        ("/achievements/", 4),
        ("/settings/", 5),
        ("/rules/", 1),
        ("/offline/table/", 10),
    ],
)
def test_a_page(client, path, count):
    win_days(client, "2026-12-21", "2026-12-22")
    Table(client, "/deal/2/").play("1a")
    with statements() as made:
        assert client.get(path).status_code == 200
    assert len(made) == count, made


def test_a_won_challenge_and_the_friends_game(client):
    link = Table(Client()).win().data["share-url"]
    table = Table(client, link)
    table.play(*winning_line(1), rival=link.partition("=")[2])
    client.get(f"/games/{table.uid}/result/")  # which finds its par
    for path, count in [(f"/games/{table.uid}/result/", 8), (f"/games/{table.uid}/friend/", 4)]:
        with statements() as made:
            assert 'class="comparison"' in client.get(path).text
        assert len(made) == count, made


@pytest.mark.sql
@pytest.mark.parametrize(("size", "length"), [(1, 1), (5, 10), (200, 30)])
def test_a_group_whatever_its_size_and_age(size, length):
    group, client = groups.crowd(size, length)
    for path, count in [("/", 13), ("/groups/", 3), (group.get_absolute_url(), 10 + (size == 1))]:
        with statements() as made:
            response = client.get(path)
        assert len(made) == count, made
    assert response.text.count("data-moves") == size
    with statements() as made:
        grid = client.get(f"{group.get_absolute_url()}month/")
    assert (len(made), grid.text.count("data-points")) == (6, size), made
    with statements() as made:
        client.get("/groups/", headers={"HX-Request": "true"})
    assert len(made) == 2, made


@pytest.mark.parametrize(("path", "count"), [("/", 5), ("/statistics/", 3)])
def test_a_part_reads_nothing_for_the_rest_of_its_page(client, path, count):
    win_days(client, "2026-12-21")
    with statements() as made:
        client.get(path, headers={"HX-Request": "true"})
    assert len(made) == count, made


@pytest.mark.sql
def test_the_offline_table_reads_every_log_at_once(client):
    tables = [Table(client, f"/deal/{deal}/").play("1a undo " * deal) for deal in range(1, 6)]
    with statements() as made:
        page = client.get("/offline/table/")
    assert len(made) == 11, made
    assert script_data(page, "shell")["logs"] == {table.uid: table.log for table in tables}


def test_a_day_that_nobody_has_published_is_published_before_home_is_rendered(client):
    with at("2026-12-24 12:00"), statements() as made:
        client.get("/")
    assert any(sql.startswith('INSERT INTO "game_dailydeal"') for sql in made)
