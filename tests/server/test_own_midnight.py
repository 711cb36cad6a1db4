"""A day turns at midnight UTC, or at the player's own. For everyone, it is open for 50 hours."""

import re
from datetime import date

import pytest
from django.test import Client

from game.daily import days
from game.models import Crown
from tests import groups
from tests.dailies import at, earned, living_in, open_day, store_day, win_days
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db
SYDNEY, CALIFORNIA = "Australia/Sydney", "America/Los_Angeles"


@pytest.fixture(autouse=True)
def _days():
    for day in days.span(date(2026, 10, 1), 48):
        store_day(day.isoformat())


def offered(client):
    """The day of the daily deal, which must be the last that Home and the calendar lead to."""
    day = Table(client, "/daily/").start.split(":")[1]
    pages = client.get("/").text + client.get("/calendar/").text
    assert max(re.findall(r'href="/daily/([\d-]+)/', pages)) == day
    return day


def is_won_today(client):
    return client.get("/daily/", follow=True).request["PATH_INFO"].endswith("/result/")


def streak(client):
    return re.search(r"data-streak>(\d+)", client.get("/calendar/").text)[1]


@pytest.mark.parametrize(
    ("zone", "before", "turns", "day"),
    [
        (SYDNEY, "2026-10-03 13:59", "2026-10-03 14:00", "2026-10-04"),
        (SYDNEY, "2026-10-04 12:59", "2026-10-04 13:00", "2026-10-05"),  # a day of 23 hours
        (CALIFORNIA, "2026-11-01 06:59", "2026-11-01 07:00", "2026-11-01"),
        (CALIFORNIA, "2026-11-02 07:59", "2026-11-02 08:00", "2026-11-02"),  # of 25
        ("Pacific/Kiritimati", "2026-11-10 09:59", "2026-11-10 10:00", "2026-11-11"),
        ("Etc/GMT+12", "2026-11-11 11:59", "2026-11-11 12:00", "2026-11-11"),
        ("../../etc/passwd", "2026-11-10 23:59", "2026-11-11 00:00", "2026-11-11"),
    ],
)
def test_the_day_turns_at_the_players_midnight(client, zone, before, turns, day):
    with at(before):
        assert offered(living_in(client, zone)) < day
    with at(turns):
        assert offered(client) == day


def test_midnight_utc_is_the_default_wherever_the_device_is(client):
    client.cookies["freecell_zone"] = SYDNEY
    with at("2026-11-10 22:00"):
        assert offered(client) == "2026-11-10"


def test_a_date_is_open_to_all_once_it_has_begun_anywhere(client):
    with at("2026-11-10 09:59"):
        assert client.get("/daily/2026-11-11/").status_code == 404
    with at("2026-11-10 10:00"):
        assert open_day(client, "2026-11-11").win().game.day == date(2026, 11, 11)
        assert offered(Client()) == "2026-11-10"


def test_switching_and_travelling_lose_no_crown_and_win_none_twice(client):
    with at("2026-11-09 22:00"):
        win_days(living_in(client, SYDNEY), "2026-11-09", "2026-11-10")
        assert streak(client) == "2"
        for zone, today in ((None, "09"), (CALIFORNIA, "09"), (SYDNEY, "10")):
            living_in(client, zone)
            assert is_won_today(client)
            assert f"2026-11-{today}" in earned(client.get("/calendar/"))
            assert streak(client) == "2"
    with at("2026-11-10 18:00"):
        assert is_won_today(living_in(client, CALIFORNIA))
        win_days(client, "2026-11-10")
        assert streak(client) == "2"
    assert Crown.objects.count() == 2


def test_a_game_begun_before_midnight_and_won_after_it_scores():
    first, *rest = winning_line(1)
    with at("2026-11-11 23:55"):
        group, ann = groups.family("Ann")
        game = Table(ann, "/daily/").play(first)
    with at("2026-11-12 00:05"):
        game.play(*rest)
        assert groups.table(groups.page(ann, group), "week") == [["1", "Ann", "1", "100"]]


def test_a_month_with_every_day_crowned_earns_a_trophy(client):
    def trophies():
        return re.findall(r'data-trophy="(.*?)"', client.get("/calendar/").text)

    first, *rest = map(str, days.of_month(date(2026, 10, 1)))
    win_days(client, *rest, "2026-11-01")
    assert trophies() == []
    assert "Trophy: October 2026" in open_day(client, first).win().response.text
    assert trophies() == ["2026-10"]
