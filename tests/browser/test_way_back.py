"""A look at another page never loses the game, the lesson or the page that it was opened from."""

import re

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .table import action, board, card, play, saved
from .waiting import idle


def open_from_menu(page, name):
    action(page, "menu").click()
    page.get_by_role("link", name=name).click()
    expect(page.locator("h1")).to_contain_text(name)


def go_back(page):
    page.get_by_role("link", name="Back to the game").click()


@pytest.mark.parametrize("path", ["/daily/", "/learn/?lesson=3", "/deal/617/?cells=3"])
def test_a_table_with_no_move_is_found_again_after_two_pages(page, path):
    page.goto(path)
    expect(card(page, "AH")).to_be_visible()
    title = page.locator("#title").text_content()
    open_from_menu(page, "Rules")
    page.get_by_role("banner").get_by_role("link", name="Settings").click()
    expect(page.locator("h1")).to_have_text("Settings")
    go_back(page)
    expect(page.locator("#title")).to_have_text(title)


def test_a_lesson_is_found_as_it_was_left(page):
    page.goto("/learn/?lesson=2")
    expect(card(page, "QC")).to_be_visible()
    play(page, "2a")
    open_from_menu(page, "Settings")
    go_back(page)
    expect(card(page, "QC")).to_have_attribute("data-pile", "a")
    expect(page.locator("[data-instruction]")).to_contain_text("8 of diamonds")


def test_so_is_a_challenge_and_a_won_day_that_is_played_again(page, new_page):
    page.goto("/daily/")
    play(page, *winning_line(int(board(page).get_attribute("data-deal"))))
    saved(page)
    link = board(page).get_attribute("data-share-url")
    action(page, "restart").click()
    open_from_menu(page, "Rules")
    go_back(page)
    expect(board(page)).to_have_attribute("data-state", "playing")
    for friend in (new_page(), new_page(java_script_enabled=False)):
        friend.goto(link)
        open_from_menu(friend, "Rules")
        go_back(friend)
        expect(friend.locator("#challenge")).to_contain_text("can you beat it?")


def test_a_game_that_is_over_is_not_offered(page):
    page.goto("/deal/1/")
    play(page, *winning_line(1))
    saved(page)
    open_from_menu(page, "Rules")
    expect(page.locator("#to-table")).to_have_text("Play")


def test_the_header_names_the_page_before_and_home_forgets_it(new_page):
    page = new_page(**chromium.PHONE)
    for path in ("/settings/", "/privacy/", "/recover/"):
        page.goto(path)
    expect(page.locator("#back")).to_have_text("Settings")
    page.locator("#back").tap()
    expect(page.locator("h1")).to_have_text("Settings")
    expect(page.locator("#back")).to_be_hidden()
    for path in ("/", "/privacy/"):
        page.goto(path)
    expect(page.locator("#back")).to_be_hidden()


def test_the_header_stays_on_one_line_after_a_page_with_a_long_name(new_page):
    page = new_page(**chromium.PHONE)
    for path in ("/deal/1/", "/achievements/"):
        page.goto(path)
    page.goto("/rules/")
    expect(page.locator("#back")).to_have_accessible_name("Achievements")
    back, table = (page.locator(name).bounding_box() for name in ("#back", "#to-table"))
    assert back["y"] == table["y"]


def test_lessons_that_were_left_for_home_are_not_gone_back_to(page):
    page.goto("/learn/")
    page.get_by_role("link", name="Leave the lessons").click()
    idle(page).get_by_role("link", name="Settings").click()
    expect(page.locator("h1")).to_have_text("Settings")
    expect(idle(page).locator("#to-table")).to_have_text("Play")


def test_with_no_script_the_way_back_outlasts_saving_the_settings(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/deal/617/?cells=3")
    open_from_menu(page, "Settings")
    for _ in range(2):
        with page.expect_navigation():
            page.locator("#save").click()
    go_back(page)
    expect(page).to_have_url(re.compile(r"/deal/617/\?cells=3$"))
