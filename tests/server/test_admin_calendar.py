"""The admin's first page, and swapping two days from it."""

import re
from datetime import date

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from game.daily import days
from game.models import DailyDeal
from tests.dailies import at, open_day, store_day, win_days

pytestmark = pytest.mark.django_db
DAYS = "/admin/game/dailydeal/"
SWAP = {"first": "2026-11-17", "deal": "2", "second": "2026-12-01"}


@pytest.fixture(autouse=True)
def clock():
    with at("2026-11-16 09:00"):
        yield


@pytest.fixture
def coming():
    store_day("2026-11-17", 2, note="Mind the kings", difficulty=5, held=True)
    store_day("2026-12-01", 3, difficulty=1)


def cells(page):
    """What each day of the calendar says."""
    found = re.findall(r'(?s)<li class="day[^>]* data-date="(.*?)".*?>(.*?)</li>', page.text)
    return {day: " ".join(strip_tags(cell).replace("&nbsp;", " ").split()) for day, cell in found}


def stored():
    return list(DailyDeal.objects.order_by("day").values())


@pytest.mark.sql
def test_the_admin_opens_on_this_month_with_its_deals_players_and_gaps(admin_client, coming):
    win_days(Client(), "2026-11-15", "2026-11-15")
    open_day(Client(), "2026-11-15").play("1a")
    before, page = stored(), admin_client.get("/admin/")
    shown = cells(page)
    assert list(shown) == [f"2026-11-{day:02}" for day in range(1, 31)]
    assert shown["2026-11-15"] == "Sun 15 Deal 1, 15 November Medium 2 players, 50% won"
    assert shown["2026-11-16"] == "Mon 16 Today Not published Set a deal for 16 November"
    assert "Deal 2, 17 November Very hard Mind the kings On devices Swap" in shown["2026-11-17"]
    assert "28 days not published" in page.text
    assert 'class="days from-sun"' in page.text
    assert f'href="{DAYS}add/?day=2026-11-16"' in page.text
    assert stored() == before


def test_the_rest_of_the_admin_comes_below_the_calendar(admin_client):
    page = admin_client.get("/admin/").text
    models = ("game/group", "game/season", "auth/user", "axes/accessattempt")
    places = [page.index("2026-11-30"), *(page.index(f'"/admin/{name}/"') for name in models)]
    assert places == sorted(places)


def test_a_note_stays_text(admin_client):
    store_day("2026-11-17", note="<b>Kings</b>")
    assert "&lt;b&gt;Kings" in admin_client.get("/admin/").text


def test_a_full_month_takes_as_many_queries_as_an_empty_one(admin_client):
    def count():
        with CaptureQueriesContext(connection) as queries:
            admin_client.get("/admin/")
        return len(queries)

    empty = count()
    for day in days.of_month(days.today()):
        store_day(str(day))
    win_days(Client(), "2026-11-14", "2026-11-15")
    assert count() == empty == 12


@pytest.mark.parametrize(
    ("month", "links"),
    [("2026-10", ["2026-11"]), ("2027/1", ["2026-12", "2027-02"]), ("2036-11", ["2036-10"])],
)
def test_months_turn_from_the_first_to_ten_years_ahead(admin_client, month, links):
    page = admin_client.get("/admin/", {"month": month}).text
    assert re.findall(r'rel="(?:prev|next)" href="\?month=(.*?)"', page) == links


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("month=May", "is not a month"),
        ("month=0001-01", "before the first day"),
        ("month=9999-12", "ten years ahead"),
        ("swap=soon", "is not a date"),
        ("swap=2026-11-16", "has begun"),
    ],
)
def test_a_bad_address_shows_this_month_and_the_reason(admin_client, query, reason):
    page = admin_client.get(f"/admin/?{query}")
    assert reason in page.text
    assert "2026-11-01" in cells(page)


def test_only_other_coming_days_are_offered_for_a_swap_in_any_month(admin_client, coming):
    store_day("2026-11-16")
    store_day("2026-11-18", 4)
    for month, offered in [("2026-11", ["2026-11-18"]), ("2026-12", ["2026-12-01"])]:
        page = admin_client.get("/admin/", {"month": month, "swap": "2026-11-17"}).text
        assert re.findall(r'name="second" value="(.*?)"', page) == offered
        assert re.search(r'rel="next" href="[^"]*swap=2026-11-17', page)


@pytest.mark.sql
def test_a_swap_moves_deals_and_notes_warns_of_devices_and_is_logged(admin_client, coming):
    one, other = stored()
    page = admin_client.post(f"{DAYS}swap/", SWAP, follow=True)
    assert stored() == [
        other | {"day": date(2026, 11, 17), "held": True, "chosen_by": "admin"},
        one | {"day": date(2026, 12, 1), "held": False, "chosen_by": "admin"},
    ]
    assert re.findall(r"(\S{10}) is already on players", page.text) == ["2026-11-17"]
    assert "Deal 2" in cells(page)["2026-12-01"]
    assert dict(LogEntry.objects.values_list("object_id", "change_message")) == {
        "2026-11-17": "Swapped with 2026-12-01: deal 2 became 3.",
        "2026-12-01": "Swapped with 2026-11-17: deal 3 became 2.",
    }


def test_an_old_page_swaps_no_deal_that_was_chosen_since(admin_client, coming):
    page = admin_client.get("/admin/", {"month": "2026-12", "swap": "2026-11-17"})
    shown = dict(re.findall(r'form="swap" name="(deal-.*?)" value="(.*?)"', page.text))
    DailyDeal.objects.filter(day="2026-12-01").update(deal=4)
    before = stored()
    assert "has deal 4 now" in admin_client.post(f"{DAYS}swap/", SWAP | shown, follow=True).text
    assert stored() == before


def test_a_swap_that_is_sent_twice_does_not_swap_back(admin_client, coming):
    admin_client.post(f"{DAYS}swap/", SWAP)
    assert "has deal 3 now" in admin_client.post(f"{DAYS}swap/", SWAP, follow=True).text
    assert [daily["deal"] for daily in stored()] == [3, 2]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"second": "2026-11-16"}, "2026-11-16 has begun"),
        ({"first": "2026-11-16", "deal": "1"}, "2026-11-16 has begun"),
        ({"second": "2026-11-19"}, "2026-11-19 is not published"),
        ({"second": "2026-11-17"}, "with itself"),
        ({"second": "2026-11-18"}, "2026-11-18 has been played"),
        ({"second": ""}, "is not a date"),
        ({"deal": "0"}, "is not a deal"),
        ({}, "Deal 2 is the deal of 2036-11-25"),
    ],
)
def test_a_swap_is_refused_whole_with_the_reason(admin_client, coming, change, reason):
    store_day("2026-11-16")
    store_day("2036-11-25", 2)  # over ten years from 17 November, but not from 1 December
    with at("2026-11-18 09:00"):
        open_day(Client(), "2026-11-18").play("1a")
    before = stored()
    assert reason in admin_client.post(f"{DAYS}swap/", SWAP | change, follow=True).text
    assert stored() == before
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("permissions", "offered", "allowed"),
    [
        ("view_season", [], []),
        ("add_dailydeal", [], ["publish", "suggestions"]),
        ("view_dailydeal", ["Deal 2"], []),
        ("change_dailydeal", ["Deal 2", ">Swap<"], ["swap", "suggestions"]),
        (
            "view_dailydeal add_dailydeal",
            ["Deal 2", "Set a deal", "Publish the month"],
            ["publish", "suggestions"],
        ),
    ],
)
def test_staff_see_and_do_only_what_they_may(
    client, django_user_model, coming, permissions, offered, allowed
):
    user = django_user_model.objects.create(username="staff", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions.split()))
    client.force_login(user)
    page = client.get("/admin/").text
    everything = ["Deal 2", ">Swap<", "Set a deal", "Publish the month"]
    assert [words for words in everything if words in page] == offered
    answers = {
        "publish": client.post(f"{DAYS}publish/"),
        "swap": client.post(f"{DAYS}swap/", SWAP),
        "suggestions": client.get(f"{DAYS}suggestions/"),
    }
    assert [name for name, answer in answers.items() if answer.status_code != 403] == allowed
