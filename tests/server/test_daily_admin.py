import re
from datetime import date
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client

from freecell import solver
from game import limits
from game.daily import choosing, publishing
from game.models import DailyDeal, Season
from tests.dailies import at, open_day, store_day, win_days

pytestmark = pytest.mark.django_db
DAYS = "/admin/game/dailydeal/"
HALLOWEEN = "/admin/game/season/halloween/change/"


@pytest.fixture(autouse=True)
def clock():
    with at("2026-11-16 09:00"):
        yield


def stored(*columns):
    return list(DailyDeal.objects.order_by("day").values_list(*columns))


@pytest.mark.sql
def test_the_list_counts_players_and_how_many_of_them_won(admin_client):
    persistent = Client()
    open_day(persistent, "2026-11-15").play("1a give-up")
    win_days(persistent, "2026-11-15", "2026-11-15")
    open_day(Client(), "2026-11-15").play("1a")
    store_day("2026-11-17", 2, chosen_by="curator")
    page = admin_client.get(DAYS).text
    cells = re.findall(r'"field-(?:number|chooser|players|win_rate)">(.*?)<', page)
    assert cells == ["2", "curator", "0", "-", "1", "automatic", "2", "50%"]


def test_a_days_page_draws_the_deal_and_shows_its_solution(admin_client):
    daily = store_day("2026-11-20")
    page = admin_client.get(f"{DAYS}2026-11-20/change/").text
    assert "Column 1: JD KD 2S 4C 3S 6D 6S" in page
    assert page.count('<span class="card ') == 52
    assert daily.line in page


def test_an_admin_adds_a_day_by_number(admin_client):
    admin_client.post(f"{DAYS}add/", {"day": "2026-12-01", "deal": " 1,941", "note": "Hello"})
    assert stored("day", "deal", "par", "chosen_by", "note") == [
        (date(2026, 12, 1), 1941, solver.par(1941), "admin", "Hello")
    ]


def test_an_admin_replaces_a_deal_with_a_suggestion(admin_client):
    before, address = store_day("2026-11-20"), f"{DAYS}2026-11-20/change/?suggest=1"
    offered = re.findall(r'name="suggestion" value="(\d+)"', admin_client.get(address).text)
    assert len(set(offered)) == 5
    admin_client.post(address, {"deal": "1", "suggestion": offered[2]})
    assert stored("deal", "difficulty", "chosen_by") == [(int(offered[2]), 1, "admin")]
    assert DailyDeal.objects.get().line != before.line


@pytest.fixture
def searches(monkeypatch):
    """Suggests deal 2 at once, and lists how deep in transactions each search was."""
    depths = []

    def suggest(wanted, count):
        depths.append(len(connection.atomic_blocks))
        return [choosing.Choice(2, choosing.rate(2))]

    monkeypatch.setattr(publishing, "suggest", suggest)
    return depths


def typed(page):
    """The values of the fields that a page shows."""
    fields = re.findall(r'<input [^>]*name="(day|deal|note)"(?: value="(.*?)")?', page.text)
    return {name: unescape(value) for name, value in fields}


def test_suggestions_come_as_a_fragment_of_boards_with_none_of_the_forms_fields(admin_client):
    fragment = admin_client.get(f"{DAYS}suggestions/?suggest=2")
    offered = re.findall(r'name="suggestion" value="(\d+)"', fragment.text)
    assert [choosing.rate(int(deal)).difficulty for deal in offered] == [2] * 5
    assert fragment.text.count('aria-label="Column 8: ') == 5
    assert typed(fragment) == {}
    assert "<html" not in fragment.text


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("add/?day=2026-12-01&note=Old", {"day": "2026-12-02", "deal": "", "note": "<New>"}),
        ("add/", {"day": "", "deal": "half typed", "note": ""}),
        ("2026-11-20/change/", {"deal": "3", "note": ""}),
    ],
)
def test_with_no_script_suggestions_keep_what_was_typed_and_save_nothing(
    admin_client, searches, address, form
):
    store_day("2026-11-20", note="Old")
    page = admin_client.post(DAYS + address, form | {"suggest": "1"})
    assert typed(page) == form
    assert 'name="suggestion" value="2"' in page.text
    assert "errornote" not in page.text
    assert stored("deal", "note") == [(1, "Old")]
    assert searches == [len(connection.atomic_blocks)]


def test_the_next_form_starts_clean_of_the_last_ones_day(admin_client):
    page = admin_client.get(f"{DAYS}add/?day=2026-12-01")
    assert typed(page)["day"] == "2026-12-01"
    action = re.search(r'<form action="(.*?)" method="post" id="dailydeal_form"', page.text)[1]
    form = {"day": "2026-12-02", "deal": "2", "note": "Hello", "_addanother": ""}
    following = admin_client.post(action, form, follow=True)
    assert typed(following) == {"day": "", "deal": "", "note": ""}
    assert stored("day") == [(date(2026, 12, 2),)]


def test_a_busy_solver_is_told_of_in_place_of_suggestions(admin_client, monkeypatch):
    def suggest(wanted, count):
        raise limits.Busy

    monkeypatch.setattr(publishing, "suggest", suggest)
    form = {"day": "2026-12-02", "deal": "", "note": "Kept"}
    page = admin_client.post(f"{DAYS}add/", form | {"suggest": "1"})
    assert typed(page) == form
    assert str(limits.Busy()) in unescape(page.text)


def test_an_unknown_difficulty_is_named(admin_client):
    assert "not a difficulty" in admin_client.get(f"{DAYS}suggestions/?suggest=9").text


def test_a_days_history_says_what_changed_and_from_what(admin_client):
    admin_client.post(f"{DAYS}add/", {"day": "2026-12-01", "deal": "1", "note": "One"})
    for form in [{"deal": "1", "note": "Two"}, {"deal": "2", "note": "Two"}]:
        admin_client.post(f"{DAYS}2026-12-01/change/", form)
    assert [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")] == [
        "Chose deal 1. Noted “One”.",
        "The note “One” became “Two”.",
        "Deal 1 became 2.",
    ]


def test_saving_leads_back_to_the_days_month_or_to_the_filtered_list(admin_client):
    added = admin_client.post(f"{DAYS}add/", {"day": "2026-12-01", "deal": "1"})
    assert added.url == "/admin/?month=2026-12"
    address = f"{DAYS}2026-12-01/change/?_changelist_filters=day__year%3D2026"
    assert admin_client.post(address, {"deal": "1"}).url == f"{DAYS}?day__year=2026"


@pytest.mark.parametrize(("day", "is_warned"), [("2026-11-16", True), ("2026-11-17", False)])
def test_a_day_that_has_begun_says_so(admin_client, day, is_warned):
    store_day(day)
    assert ("has begun" in admin_client.get(f"{DAYS}{day}/change/").text) is is_warned


@pytest.mark.parametrize("rest", ["2026-11-17/delete/", ""])
def test_deleting_a_day_that_devices_hold_is_warned_of(admin_client, rest):
    store_day("2026-11-17", held=True)
    form = {"action": "delete_selected", "_selected_action": "2026-11-17", "post": "yes"}
    assert "already on players" in admin_client.post(DAYS + rest, form, follow=True).text


def test_a_deal_is_solved_before_the_transaction_opens(admin_client, monkeypatch):
    depths, rate = [], solver.rate
    choosing.rate.cache_clear()
    monkeypatch.setattr(
        solver, "rate", lambda deal: depths.append(len(connection.atomic_blocks)) or rate(deal)
    )
    admin_client.post(f"{DAYS}add/", {"day": "2026-12-01", "deal": "3"})
    assert depths == [len(connection.atomic_blocks)]


@pytest.mark.parametrize(
    ("day", "deal", "reason"),
    [
        ("2026-12-01", "11982", "Deal 11982 is impossible"),
        ("2026-12-01", "0", "is not a deal"),
        ("2026-12-01", "9" * 5000, "is not a deal"),
        ("2026-12-01", "", "required"),
        ("2026-12-01", "1", "is the deal of 2026-11-20"),
        ("2026-11-20", "2", "published already"),
        ("2026-09-30", "2", "before the first day"),
        ("9999-12-31", "2", "ten years ahead"),
        ("2026-13-01", "2", "valid date"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_day_or_deal_is_refused_with_the_reason(admin_client, day, deal, reason):
    store_day("2026-11-20")
    assert reason in admin_client.post(f"{DAYS}add/", {"day": day, "deal": deal}).text
    assert stored("deal") == [(1,)]


def test_a_played_day_keeps_its_deal_but_its_note_can_be_corrected(admin_client):
    open_day(Client(), "2026-11-16").play("1a")
    address = f"{DAYS}2026-11-16/change/"
    assert "2026-11-16 has been played" in admin_client.post(address, {"deal": "2"}).text
    admin_client.post(address, {"deal": "1", "note": "Corrected"})
    assert stored("deal", "note", "chosen_by") == [(1, "Corrected", "")]


def test_only_an_unplayed_day_can_be_deleted(admin_client):
    open_day(Client(), "2026-11-16").play("1a")
    store_day("2026-11-17", 2)
    both = {"action": "delete_selected", "_selected_action": ["2026-11-16", "2026-11-17"]}
    for address, form in [(f"{DAYS}2026-11-16/delete/", {}), (DAYS, both)]:
        assert "has been played" in admin_client.post(address, form | {"post": "yes"}).text
    assert stored("deal") == [(1,), (2,)]
    admin_client.post(f"{DAYS}2026-11-17/delete/", {"post": "yes"})
    assert stored("deal") == [(1,)]


@pytest.mark.sql
def test_a_month_is_published_in_one_action_around_the_days_already_there(
    admin_client, monkeypatch
):
    choice = choosing.Choice(1, choosing.rate(1))
    monkeypatch.setattr(choosing, "choose", lambda day, taken: choice)
    store_day("2028-02-14", 2, chosen_by="curator")
    page = admin_client.post(f"{DAYS}publish/", {"month": "2028-02"}, follow=True)
    assert "February 2028: 28 published, 1 already there." in page.text
    assert stored("deal") == [(1,)] * 13 + [(2,)] + [(1,)] * 15
    assert page.redirect_chain == [("/admin/?month=2028-02", 302)]
    logged = {entry.object_id for entry in LogEntry.objects.all() if entry.is_addition()}
    assert logged == {f"2028-02-{day:02}" for day in range(1, 30) if day != 14}


@pytest.mark.parametrize(("month", "reason"), [("May", "not a month"), ("2026-09", "first day")])
def test_a_bad_month_publishes_nothing(admin_client, month, reason):
    assert reason in admin_client.post(f"{DAYS}publish/", {"month": month}, follow=True).text
    assert stored("deal") == []


def test_publishing_takes_the_permission_to_add(client, django_user_model):
    assert client.post(f"{DAYS}publish/", {"month": "2026-12"}).url.startswith("/admin/login/")
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_dailydeal"))
    client.force_login(viewer)
    assert client.post(f"{DAYS}publish/", {"month": "2026-12"}).status_code == 403
    store_day("2026-11-20")
    open_day(Client(), "2026-11-16").play("1a")
    for day in ("2026-11-16", "2026-11-20"):
        page = client.get(f"{DAYS}{day}/change/?suggest=1").text
        assert "Solution in" in page
        assert 'name="suggest' not in page


@pytest.mark.parametrize("rest", ["nonsense/change/", "2026-02-30/delete/", "?day__year=x"])
def test_a_bad_address_leads_back(admin_client, rest):
    assert admin_client.get(DAYS + rest).status_code == 302


def season_form(first, last):
    names = ("first_month", "first_day", "last_month", "last_day")
    return dict(zip(names, (*first, *last), strict=True))


def test_an_admin_moves_a_season(admin_client):
    admin_client.post(HALLOWEEN, season_form((10, 24), (10, 31)))
    assert "24 October" in admin_client.get("/admin/game/season/").text
    assert "pumpkin.svg" in open_day(Client(), "2026-10-24").win().response.text


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        ((10, 26), (11, 31), "November has days 1 to 30"),
        ((10, 0), (11, 1), "October has days 1 to 31"),
        ((13, 1), (11, 1), "valid choice"),
        ((10, ""), (11, 1), "required"),
        ((10, 26), (12, 21), "overlap Christmas"),
        ((11, 1), (10, 26), "overlap Christmas"),
    ],
)
def test_a_season_needs_real_dates_of_its_own(admin_client, first, last, reason):
    assert reason in admin_client.post(HALLOWEEN, season_form(first, last)).text
    season = Season.objects.get(slug="halloween")
    assert (season.first, season.last) == ((10, 26), (11, 1))


def form_on(page):
    """What a browser would send of the page's form."""
    inputs = re.findall(r'<input [^>]*name="(\w+)"(?: value="(.*?)")?', page.text)
    chosen = re.findall(r'(?s)<select name="(\w+)".*?value="(\d+)" selected', page.text)
    return {name: unescape(value) for name, value in inputs + chosen if name[0] != "_"}


@pytest.mark.parametrize("suggests", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_an_old_form_saves_only_what_was_edited_in_it(admin_client, searches, order, suggests):
    store_day("2026-11-20", note="Old")
    address = f"{DAYS}2026-11-20/change/"
    theirs, ours = [{"deal": "2"}, {"note": "New"}][::order]
    old = form_on(admin_client.get(address))
    admin_client.post(address, old | theirs)
    form = old | ours
    if suggests:
        form = form_on(admin_client.post(address, form | {"suggest": "1"}))
        del form["suggestion"]
    assert admin_client.post(address, form).status_code == 302
    assert stored("deal", "par", "note") == [(2, solver.par(2), "New")]


@pytest.mark.sql
@pytest.mark.parametrize("field", ["deal", "note"])
def test_an_old_form_asks_before_it_replaces_a_newer_edit(admin_client, field):
    store_day("2026-11-20")
    address = f"{DAYS}2026-11-20/change/"
    old = form_on(admin_client.get(address))
    admin_client.post(address, old | {field: "2"})
    asked = admin_client.post(address, old | {field: "3"})
    assert "this was changed to “2”" in asked.text
    assert str(stored(field)[0][0]) == "2"
    admin_client.post(address, form_on(asked))
    assert str(stored(field)[0][0]) == "3"


def test_an_old_form_of_a_season_keeps_a_date_that_was_moved_since(admin_client):
    old = form_on(admin_client.get(HALLOWEEN))
    admin_client.post(HALLOWEEN, old | {"first_day": "24"})
    admin_client.post(HALLOWEEN, old | {"last_day": "2"})
    assert "changed to “24 October”" in admin_client.post(HALLOWEEN, old | {"first_month": 9}).text
    season = Season.objects.get(slug="halloween")
    assert (season.first, season.last) == ((10, 24), (11, 2))
