"""Paging, months and forms swap a part of the page, and load a whole one when they can't."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accounts_local.players import COOKIE
from game.records.history import PAGE
from tests.dailies import at, store_day
from tests.playing import Table

from .table import action, board
from .waiting import idle

pytestmark = pytest.mark.django_db(transaction=True)
BOTH_WAYS = pytest.mark.parametrize("scripts", [True, False], ids=["htmx", "no script"])


@pytest.fixture
def visit(new_page, live_server, client):
    """Opens a path as the client's player. `page.loads` counts the pages that it has loaded."""

    def open_path(path, scripts=True):
        page = new_page(SimpleNamespace(url=live_server.url), java_script_enabled=scripts)
        if COOKIE in client.cookies:
            cookie = {"name": COOKIE, "value": client.cookies[COOKIE].value}
            page.context.add_cookies([cookie | {"url": live_server.url}])
        page.loads = []
        page.on("request", lambda sent: sent.is_navigation_request() and page.loads.append(sent))
        page.goto(path)
        return page

    with at("2036-11-15 12:00"):
        store_day("2036-11-15")
        yield open_path


@BOTH_WAYS
def test_months_turn_and_back_returns(visit, scripts):
    page = visit("/calendar/", scripts)
    for month in ("October", "September"):
        page.locator("#month-before").click()
        expect(page.locator("#month")).to_have_text(f"{month} 2036")
    expect(page).to_have_url(re.compile(r"\?month=2036-09$"))
    assert len(idle(page).loads) == (1 if scripts else 3)
    page.go_back()
    expect(page.locator("#month")).to_have_text("October 2036")


@BOTH_WAYS
def test_past_games_turn_their_pages(visit, client, scripts):
    for _ in range(PAGE + 2):
        Table(client).play("1a give-up")
    page = visit("/statistics/", scripts)
    page.get_by_role("link", name="Older").press("Enter")
    expect(page.locator(".past li")).to_have_count(2)
    if scripts:
        expect(page.locator("#past")).to_be_focused()
    page.get_by_role("link", name="Newer").click()
    expect(page.locator(".past li")).to_have_count(PAGE)
    assert len(idle(page).loads) == (1 if scripts else 3)


@BOTH_WAYS
def test_back_from_older_games_returns_to_the_link(visit, client, scripts):
    for _ in range(PAGE + 2):
        Table(client).play("1a give-up")
    page = visit("/statistics/", scripts)
    page.get_by_role("link", name="Older").click()
    expect(page.locator(".past li")).to_have_count(2)
    idle(page)  # until then, htmx has still to scroll
    page.go_back()
    expect(page.locator(".past li")).to_have_count(PAGE)
    expect(page.get_by_role("link", name="Older")).to_be_in_viewport()


@BOTH_WAYS
@pytest.mark.parametrize(("path", "field"), [("/deal/", "#number"), ("/connect/", "#code")])
def test_a_refusal_shows_beside_what_was_typed(visit, scripts, path, field):
    page = visit(path, scripts)
    for typed in ("0", "00"):
        idle(page).locator(field).fill(typed)  # htmx takes a moment to adopt a swapped form
        page.locator(field).press("Enter")
        expect(page.locator(field)).to_have_attribute("value", typed)
    expect(page.get_by_role("alert")).to_have_count(1)
    expect(page.locator(field)).to_be_focused()
    assert len(idle(page).loads) == (1 if scripts else 3)


@BOTH_WAYS
@pytest.mark.parametrize(
    ("path", "field", "typed", "cause"),
    [
        ("/solve/", "#deal", "0", "There is no such deal"),
        ("/deal/", "#number", "0", "There is no such deal"),
        ("/deals/", "#marks", "9-1", "ends before it begins"),
        ("/groups/", "#code", "x", "A code has eight characters"),
    ],
)
def test_a_refused_form_keeps_its_text_and_its_page(visit, scripts, path, field, typed, cause):
    page = visit(path, scripts)
    for text in (typed, f" {typed}"):
        page.locator(field).fill(text)
        page.locator(field).evaluate("field => { field.dataset.old = '' }")
        page.locator("form").filter(has=page.locator(field)).locator("button:visible").last.click()
        expect(page.locator(field)).not_to_have_attribute("data-old", "")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(page.locator(field)).to_have_value(re.compile(rf"^ ?{typed}$"))
        if scripts:
            expect(page.locator(field)).to_be_focused()
    assert len(idle(page).loads) == (1 if scripts else 3)


@BOTH_WAYS
def test_a_group_is_made_joined_and_renamed_after_a_refusal_each(visit, scripts):
    def fill_in(page, field, refused, taken, cause):
        loads = len(page.loads)
        page.locator(field).fill(refused)
        page.locator(field).press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        assert len(idle(page).loads) == loads + (not scripts)
        page.locator(field).fill(taken)
        page.locator(field).press("Enter")

    owner = visit("/groups/", scripts)
    owner.locator("#id_name").fill("Cousins")
    fill_in(owner, "#id_nickname", " ", "Ann", "Type a name")
    friend = visit(owner.locator("[data-invite]").get_attribute("data-invite"), scripts)
    fill_in(friend, "#id_nickname", "ann", "Bo", "has that nickname")
    expect(friend.locator("[data-member]")).to_have_count(2)
    owner.locator("#group-settings").click()
    fill_in(owner, "#id_name", " ", "Uncles", "Type a name")
    expect(owner.get_by_role("link", name="Uncles")).to_be_visible()
    expect(owner.get_by_text("Saved.")).to_be_visible()
    owner.locator("#id_nickname").fill("Bo")
    owner.locator("#id_nickname").press("Enter")
    expect(owner.get_by_role("alert")).to_contain_text("has that nickname")
    expect(owner.get_by_text("Saved.")).to_have_count(0)


@BOTH_WAYS
def test_a_refused_file_can_be_followed_by_another(visit, scripts):
    page = visit("/settings/", scripts)
    page.locator("#importing summary").click()
    for text, cause in [(b"[]", "not a FreeCell export"), (b'{"format": ', "incomplete")]:
        page.locator("#file").set_input_files({"name": "a", "mimeType": "a/b", "buffer": text})
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text(cause)
        expect(page.get_by_role("alert")).to_be_in_viewport()
    assert len(idle(page).loads) == (1 if scripts else 3)


def test_a_search_that_gets_no_fragment_loads_its_whole_page(visit):
    page = visit("/")
    page.route(
        "**/*617*",
        lambda route: route.fallback() if route.request.is_navigation_request() else route.abort(),
    )
    action(page, "choose").click()
    page.locator("#number").fill("617")
    page.locator("#number").press("Enter")
    expect(board(page)).to_have_attribute("data-deal", "617")


def test_a_good_number_leads_to_its_table(visit):
    page = visit("/")
    action(page, "choose").click()
    page.locator("#number").fill("617")
    page.locator("#number").press("Enter")
    expect(board(page)).to_have_attribute("data-deal", "617")


@pytest.mark.parametrize(
    "answer",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(body="<p>Log in</p>", content_type="text/html"),
    ],
    ids=["nothing", "another program"],
)
def test_with_no_fragment_the_link_is_followed(visit, answer):
    page = visit("/calendar/")
    page.route(
        "**/calendar/?*",
        lambda route: route.fallback() if route.request.is_navigation_request() else answer(route),
    )
    page.locator("#month-before").click()
    expect(page.locator("#month")).to_have_text("October 2036")
    assert len(idle(page).loads) == 2


def test_every_link_inside_a_boosted_part_leads_somewhere(visit):
    page = visit("/connect/")
    page.get_by_role("link", name="Cancel").click()
    expect(action(page, "choose")).to_be_visible()
    page.goto("/calendar/")
    page.locator('[data-day="2036-11-15"]').click()
    expect(board(page)).to_have_attribute("data-deal", "1")
