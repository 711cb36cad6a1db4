"""The outbox, as a player meets it while the server is up."""

import re

import pytest
from playwright.sync_api import expect

from tests.waiting import until

from .table import action, board, card, expect_layout, layout, play, saved
from .waiting import idle

FIVE = ["8a", "18", "2b", "4c", "5d"]
WATCH = """() => {
  window.counts = [];
  new MutationObserver(() => counts.push(document.querySelectorAll(".cells [data-card]").length))
    .observe(document.querySelector("[data-board]"), {subtree: true, childList: true});
}"""


@pytest.fixture
def page(page):
    page.goto("/deal/1/")
    return page


def as_the_server_has_it(page):
    page.evaluate("() => localStorage.clear()")
    page.reload()
    return layout(page)


@pytest.mark.motion
def test_five_quick_moves_on_a_slow_line_are_kept_and_none_snaps_back(page):
    line = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", line)
    page.evaluate(WATCH)
    play(page, *FIVE)
    expect(board(page)).to_have_attribute("data-moves", "5")
    shown = layout(page)
    saved(page)
    counts = page.evaluate("() => counts")
    assert counts == sorted(counts)
    assert counts[-1] == 4
    expect_layout(page, shown)
    assert as_the_server_has_it(page) == shown
    expect(board(page)).to_have_attribute("data-moves", "5")


def test_a_move_whose_reply_is_lost_is_applied_once(page):
    is_lossy = True  # until the notice has been seen, which one retry would soon take away

    def lose_the_reply(route):
        if not is_lossy:
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route("**/games/*/", lose_the_reply)
    play(page, "8a")
    expect(page.locator("#unsaved")).to_be_visible()
    is_lossy = False
    saved(page)
    as_the_server_has_it(page)
    expect(board(page)).to_have_attribute("data-moves", "1")


def test_a_second_tab_follows_the_first(page):
    other = page.context.new_page()
    other.goto("/deal/1/")
    play(page, "8a")
    expect(card(other, "TC")).to_have_attribute("data-pile", "a")
    play(other, "18")
    expect(board(page)).to_have_attribute("data-moves", "2")
    saved(other)
    other.close()
    assert layout(idle(page)) == as_the_server_has_it(page)


def test_a_stale_table_on_another_device_is_refused_and_brought_up_to_date(page, new_page):
    play(page, "8a")
    saved(page)
    other = new_page()
    other.context.add_cookies(page.context.cookies())
    other.goto("/play/")
    play(page, "18")
    saved(page)
    play(other, "2b")
    expect(other.locator("#message")).to_contain_text(
        "played on in another tab or on another device"
    )
    expect_layout(other, layout(page))


def test_a_restarted_server_resumes_with_history_and_clock(new_page, own_server):
    page = new_page(on=own_server)
    page.clock.install()
    page.goto("/deal/1/")
    start = layout(page)
    play(page, "7a 7b")
    page.clock.fast_forward(90_000)
    play(page, "7c")
    end = layout(page)
    page.keyboard.press("Backspace")
    saved(page)
    own_server.stop()
    own_server.start()
    as_the_server_has_it(page)
    expect(card(page, "AH")).to_have_attribute("data-pile", "7")
    expect(page.locator("#clock")).to_have_text(re.compile(r"1:[3-5]\d|2:\d\d"))
    for _ in range(2):
        action(page, "undo").click()
    expect_layout(page, start)
    for _ in range(3):
        action(page, "redo").click()
    expect_layout(page, end)


def test_going_back_from_the_rules_keeps_the_table(page):
    play(page, "8a 18")
    shown = layout(page)
    page.goto("/rules/")
    page.go_back()
    expect(board(page)).to_have_attribute("data-moves", "2")
    expect_layout(page, shown)


def test_the_clock_waits_for_the_first_move_and_stops_under_a_box(new_page):
    page = new_page()
    page.clock.install()
    page.goto("/deal/1/")
    page.clock.fast_forward(600_000)
    expect(page.locator("#clock")).to_have_text("0:00")
    play(page, "8a")
    page.keyboard.press("Escape")
    page.clock.fast_forward(600_000)
    play(page, "18")
    page.keyboard.press("Escape")
    expect(board(page)).to_have_attribute("data-moves", "1")

    def two_minutes_later():  # the table hears of a closed box only a moment afterwards
        page.clock.fast_forward(120_000)
        time = page.locator("#clock").inner_text()
        return not time.startswith("0:") and time

    assert re.fullmatch(r"2:\d\d", until(two_minutes_later))


def test_a_damaged_stored_game_gives_way_to_the_servers(page):
    play(page, "8a")
    saved(page)
    page.goto("/rules/")
    page.evaluate(
        "() => Object.keys(localStorage).forEach(key => localStorage[key] = '{\"state\":7')"
    )
    page.goto("/play/")
    play(page, "18")
    saved(page)
    expect(board(page)).to_have_attribute("data-moves", "2")


def test_a_page_that_is_being_left_does_not_take_the_senders_lock(page):
    page.route("**/games/*/", lambda route: route.abort())
    play(page, "8a")
    expect(page.locator("#unsaved")).to_be_visible()
    asked = page.evaluate("""() => {
      let asked = 0;
      navigator.locks.request = async () => asked++;
      Object.defineProperty(document, "hidden", {value: true});
      document.dispatchEvent(new Event("visibilitychange"));
      return asked;
    }""")
    assert asked == 0


def test_a_move_that_another_tab_overwrites_in_storage_is_still_saved(page):
    play(page, "8a")
    saved(page)
    page.evaluate("""() => {
      const key = Object.keys(localStorage).find(key => key.startsWith("freecell.game."));
      const before = localStorage[key];
      for (const key of "18") dispatchEvent(new KeyboardEvent("keydown", {key}));
      localStorage[key] = before;
      dispatchEvent(new StorageEvent("storage", {key}));
    }""")
    saved(page)
    as_the_server_has_it(page)
    expect(board(page)).to_have_attribute("data-moves", "2")
