import re

import pytest
from playwright.sync_api import expect

from tests.waiting import until

from .devices import COPIES
from .table import action, board, card, centre, expect_layout, layout, play, saved
from .waiting import idle


def test_a_right_to_left_page_keeps_the_tables_order(new_page):
    page = new_page(locale="he")
    page.goto("/deal/1/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    idle(page)
    assert centre(card(page, "JD"))[0] < centre(card(page, "5H"))[0]


def test_changing_language_keeps_the_game_and_the_script_speaks_it(page):
    page.goto("/deal/1/")
    play(page, "8a 18")
    saved(page)
    shown = layout(page)
    page.goto("/")
    page.locator(".languages summary").click()
    page.get_by_role("button", name="Deutsch").click()
    page.locator("#continue").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect_layout(page, shown)
    page.keyboard.press("Control+z")
    expect(board(page)).to_have_attribute("data-moves", "3")
    expect(page.locator("#announcer")).to_contain_text("Pik")


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def choose(page, name):
    page.locator(".languages summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_a_visitor_from_a_search_plays_in_its_language_until_they_choose_another(page):
    page.goto("/de/")
    action(page, "new").click()
    expect(board(page)).to_be_visible()
    expect_language(page, "de")
    page.goto("/de/")
    choose(page, "Suomi")
    expect_language(page, "fi")
    page.goto("/de/rules/")
    page.goto("/deal/1/")
    expect_language(page, "fi")


def test_the_daily_deal_keeps_its_address_and_title_until_the_first_move(page, server):
    page.goto("/en/daily/")
    idle(page)
    expect(page).to_have_url(f"{server.url}/en/daily/")
    expect(page).to_have_title(re.compile("solitaire"))
    play(page, "1a")
    saved(page)
    expect(page).to_have_url(re.compile(rf"^{server.url}/daily/\d"))


@pytest.mark.parametrize("path", ["/learn/", "/en/learn/"])
def test_the_first_lesson_keeps_the_address_and_title_that_are_listed(page, server, path):
    page.goto(path)
    expect(page.locator("html[data-laid]")).to_be_attached()
    idle(page)
    expect(page).to_have_url(server.url + path)
    expect(page).to_have_title(re.compile("solitaire"))


def test_home_checks_a_kept_choice_of_deal_at_a_languages_address_too(page):
    page.goto("/new/?difficulty=1")
    idle(page)
    with page.expect_request("**/*catch-up.js"):
        page.goto("/de/")


def kept_languages(page):
    copies = page.evaluate(COPIES)
    return {path: re.search(r' lang="(.*?)"', text)[1] for path, text in copies.items() if text}


def wait_for_copies(page, code):
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    until(lambda: set(kept_languages(page).values()) == {code})


@pytest.mark.slow
def test_a_languages_addresses_open_offline(new_page, line):
    page = new_page(line, service_workers="allow")
    page.goto("/")
    wait_for_copies(page, "en")
    page.goto("/de/")
    wait_for_copies(page, "de")
    line.fault = "error"
    for path, part in [("/de/", "main.home"), ("/de/learn/", ".guided"), ("/de/daily/", "#board")]:
        page.goto(path)
        expect(page.locator(f"html[data-kept][lang=de] {part}")).to_be_visible()
    expect(page.locator("html[data-laid]")).to_be_attached()
    play(page, "1a")
    expect(page).to_have_url(re.compile(rf"^{line.url}/daily/\d"))


@pytest.mark.slow
def test_another_languages_address_leaves_the_copies_in_the_chosen_language(new_page, line):
    page = new_page(line, service_workers="allow")
    page.goto("/")
    choose(page, "Suomi")
    wait_for_copies(page, "fi")
    before = kept_languages(page)
    for path in ("/de/", "/de/daily/", "/de/learn/", "/no/rules/", "/de/settings/"):
        page.goto(path)
        expect_language(page, "nb" if "no" in path else "de")
        idle(page)
        assert kept_languages(page) == before
    line.fault = "error"
    page.goto("/de/rules/")
    expect(page.locator("html[data-kept][lang=fi]")).to_be_attached()
