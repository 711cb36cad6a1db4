import re

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .devices import expect_stat
from .table import action, board, card, centre, expect_layout, layout, play, saved
from .waiting import eventually, idle


@pytest.fixture
def page(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/deal/1/")
    return page


def expect_games_played(page, count):
    saved(page)
    page.goto("/statistics/")
    expect_stat(page, "all.played", count)


def test_new_deals_at_once_when_nothing_is_at_stake(page):
    action(page, "new").click()
    expect(page).not_to_have_url("/deal/1/")
    shown = layout(idle(page))
    page.reload()
    expect_layout(page, shown)
    expect_games_played(page, 0)


def test_new_asks_before_it_gives_a_game_up(page):
    play(page, "8a")
    action(page, "new").click()
    page.get_by_role("button", name="Cancel").click()
    expect(board(page)).to_have_attribute("data-moves", "1")
    action(page, "new").click()
    action(page, "give-up").click()
    expect(board(page)).to_have_attribute("data-moves", "0")
    expect_games_played(page, 1)


def test_restarting_starts_over_and_loses_the_game(page):
    start = layout(page)
    play(page, "7a 7b 7c")
    action(page, "restart").click()
    page.locator("#restart-box").get_by_role("button", name="Restart").click()
    expect_layout(page, start)
    play(page, "8a")
    saved(page)
    page.reload()
    expect(board(page)).to_have_attribute("data-moves", "1")
    expect_games_played(page, 1)


def test_opening_another_deal_ends_nothing(page):
    play(page, "8a")
    saved(page)
    page.goto("/deal/2/")
    page.goto("/play/")
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")
    expect_games_played(page, 0)


def test_share_copies_the_link_and_then_the_result(page):
    def shared():
        action(page, "share").click()
        expect(page.locator("#message")).to_contain_text("Copied")
        return idle(page).evaluate("() => navigator.clipboard.readText()")

    assert shared().endswith("/deal/1/")
    play(page, *winning_line(1))
    saved(page)
    assert re.search(
        rf"\nMoves {len(winning_line(1))} · .*Time \d+:\d\d\n🟩{{10}}\n.*/deal/1/", shared()
    )


def test_share_uses_the_systems_sheet_where_there_is_one(page):
    page.evaluate("() => { navigator.share = async (what) => { window.shared = what; }; }")
    action(page, "share").click()
    eventually(lambda: page.evaluate("window.shared?.url"), page.url)


def test_after_a_share_sheet_is_closed_the_text_can_be_copied(page):
    page.evaluate(
        "() => { navigator.share = () => Promise.reject(new DOMException('', 'AbortError')); }"
    )
    action(page, "share").click()
    sheet = page.get_by_role("dialog", name="Share")
    expect(sheet.get_by_role("textbox")).to_have_value(re.compile(r"/deal/1/$"))
    sheet.get_by_role("button", name="Copy").click()
    expect(sheet.get_by_role("status")).to_contain_text("Copied")
    copied = page.evaluate("() => navigator.clipboard.readText()")
    expect(sheet.get_by_role("textbox")).to_have_value(copied)


def test_escape_drops_the_card_and_then_opens_the_menu(page):
    page.keyboard.press("8")
    expect(card(page, "TC")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator('[aria-pressed="true"]')).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()


def test_arrows_go_between_piles_and_along_a_column(page):
    card(page, "6S").focus()
    for key, code in (("ArrowRight", "9C"), ("ArrowUp", "8S"), ("ArrowDown", "9C")):
        page.keyboard.press(key)
        expect(card(page, code)).to_be_focused()


def test_the_notation_works_on_a_keyboard_of_another_script(page):
    session = page.context.new_cdp_session(page)
    for key, code in (("_", "Digit8"), ("ф", "KeyA")):
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")


def test_single_keys_can_be_turned_off(page):
    page.evaluate("() => { document.documentElement.dataset.shortcuts = 'off'; }")
    page.keyboard.type("8a?")
    idle(page)
    expect(board(page)).to_have_attribute("data-moves", "0")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_double_tap_on_new_does_not_answer_its_question(new_page):
    page = new_page(**chromium.PHONE | {"is_mobile": False})
    page.goto("/deal/1/")
    play(page, "8a")
    page.mouse.dblclick(*centre(action(page, "new")))
    expect(page.get_by_role("dialog", name="Give up this game?")).to_be_visible()
    expect(board(page)).to_have_attribute("data-moves", "1")


def test_a_game_given_up_in_another_tab_says_that_it_is_over(page):
    play(page, "8a")
    saved(page)
    other = page.context.new_page()
    other.goto("/deal/1/")
    action(other, "new").press("Enter")
    action(other, "give-up").press("Enter")
    expect(page.get_by_role("dialog", name="This game is over.")).to_be_visible()


def test_no_box_comes_up_while_the_next_deal_is_being_fetched(page):
    page.route("**/core.wasm", lambda route: route.abort())  # so that the server must find it
    page.goto("/deal/1/?cells=3")
    page.route("**/new/*", lambda route: route.fulfill(status=204))  # the page stays
    play(page, "1a")
    action(page, "new").click()
    with page.expect_request("**/new/*"):
        action(page, "give-up").click()
    saved(page)
    expect(page.locator('[data-box="given-up"]')).to_have_count(0)


def test_the_function_keys_of_windows(page):
    page.keyboard.press("F3")
    page.keyboard.type("617\n")
    expect(board(page)).to_have_attribute("data-deal", "617")
    play(page, "1a")
    page.keyboard.press("F2")
    action(page, "give-up").click()
    expect(board(page)).to_have_attribute("data-moves", "0")
    page.keyboard.press("F4")
    expect(page).to_have_url("/statistics/")


def test_moves_wait_for_libraries_that_could_not_be_fetched_at_first(new_page):
    page = new_page()
    page.route("**/vendor/**", lambda route: route.abort())
    page.goto("/deal/1/")
    play(page, "8a")
    expect(page.locator("#unsaved")).to_be_visible()
    page.unroute("**/vendor/**")
    saved(page)
