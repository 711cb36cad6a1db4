"""The stored outbox, when two devices, two tabs or two releases meet in it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from freecell.engine.errors import Unreadable
from freecell.formats.numbers import read_deal_number
from tests.playing import winning_line
from tests.waiting import until

from .devices import expect_stat, lengths, stored
from .table import action, begun, board, card, pile, play, saved
from .waiting import eventually

OUTBOXES = sorted((Path(__file__).parent.parent / "data/outboxes").glob("*.json"))
KEPT_APART = "This result is kept too."
FILL = "items => Object.entries(items).forEach(([k, v]) => (localStorage[k] = JSON.stringify(v)))"


@pytest.fixture
def phone(new_page, line):
    """It has saved one move of deal 1, and its line can fail."""
    return begun(new_page(line), winning_line(1)[:1])


@pytest.fixture
def laptop(new_page, phone):
    """The same player's, at the same game."""
    page = new_page()
    page.context.add_cookies(phone.context.cookies())
    page.goto("/deal/1/")
    return page


def test_a_win_that_diverged_is_kept_as_a_game_of_its_own(phone, laptop, line):
    tab = phone.context.new_page()
    tab.goto("/rules/")
    line.fault = "error"
    play(phone, *winning_line(1)[1:])
    play(laptop, "1d")
    saved(laptop)
    line.fault = ""
    expect(phone.locator("#message")).to_contain_text(KEPT_APART)
    expect(tab.locator("#sync-news")).to_contain_text(KEPT_APART)
    saved(phone)
    eventually(lambda: lengths(laptop), [2, len(winning_line(1))])
    phone.reload()
    expect(board(phone)).to_have_attribute("data-state", "won")
    phone.goto("/play/")
    expect(board(phone)).to_have_attribute("data-moves", "2")


def test_a_diverged_win_that_is_sent_twice_counts_once(phone, laptop, line):
    line.fault = "error"
    play(phone, *winning_line(1)[1:])
    outbox = stored(phone)
    laptop.keyboard.press("Backspace")
    saved(laptop)
    line.fault = ""
    saved(phone)
    phone.evaluate(FILL, outbox)  # as a second tab would still have it
    phone.goto("/rules/")
    expect(phone.locator("#sync-news")).to_contain_text(KEPT_APART)
    phone.wait_for_function("() => !Object.values(localStorage).join().includes('\"kind\"')")
    laptop.goto("/statistics/")
    expect_stat(laptop, "all.won", 1)
    expect_stat(laptop, "all.played", 1)


def test_unfinished_moves_that_diverged_give_way_in_every_tab(phone, laptop, line):
    tab = phone.context.new_page()
    tab.goto("/deal/1/")
    line.fault = "error"
    play(phone, "1c")
    expect(board(tab)).to_have_attribute("data-moves", "2")
    play(laptop, "2d")
    saved(laptop)
    line.fault = ""
    for page in (phone, tab):
        expect(page.locator("#message")).to_contain_text("on another device. Here is the game now.")
        expect(page.locator('[data-card][data-pile="c"]')).to_have_count(0)
        expect(card(page, pile(laptop, "d")[0])).to_have_attribute("data-pile", "d")


def test_a_win_is_kept_though_the_game_was_given_up_elsewhere(phone, laptop, line):
    line.fault = "error"
    play(phone, *winning_line(1)[1:])
    laptop.goto("/deal/1/")
    action(laptop, "new").press("Enter")
    action(laptop, "give-up").press("Enter")
    laptop.goto("/deal/2/")
    play(laptop, "1a")
    saved(laptop)
    line.fault = ""
    expect(phone.locator("#message")).to_contain_text(KEPT_APART)
    saved(phone)
    laptop.goto("/statistics/")
    expect_stat(laptop, "all.won", 1)
    laptop.goto("/play/")
    expect(board(laptop)).to_have_attribute("data-deal", "2")


def test_without_locks_a_tab_that_is_overtaken_by_another_loses_no_move(phone):
    phone.context.add_init_script("delete Navigator.prototype.locks")  # as over plain HTTP
    phone.reload()
    is_cut_off, tab, held = True, phone.context.new_page(), []
    phone.route("**/games/*/", lambda route: route.abort() if is_cut_off else route.continue_())
    tab.route("**/games/*/", lambda route: route.continue_() if held else held.append(route))
    play(phone, "1c")
    tab.goto("/rules/")
    until(lambda: tab.title() and held)  # Playwright calls a route's handler only while it works
    is_cut_off = False
    play(phone, "2d")
    saved(phone)
    is_cut_off = True
    phone.keyboard.press("Backspace")
    tab.wait_for_function("() => Object.values(localStorage).join().includes('\"undo\"')")
    held[0].continue_()
    saved(phone)
    eventually(lambda: lengths(phone), [4])
    expect(tab.locator("#sync-news")).to_be_hidden()


def test_a_move_is_sent_though_the_csrf_cookie_has_expired(phone):
    phone.context.clear_cookies(name="freecell_csrf")
    play(phone, "1d")
    saved(phone)
    eventually(lambda: lengths(phone), [2])


def test_with_storage_full_an_open_page_still_outlasts_an_outage(phone, line):
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    line.fault = "error"
    play(phone, "1c 2d")
    expect(phone.locator("#unsaved")).to_be_visible()
    line.fault = ""
    saved(phone)
    eventually(lambda: lengths(phone), [3])


@pytest.mark.parametrize("path", OUTBOXES, ids=lambda path: path.stem)
def test_an_outbox_from_an_earlier_release_is_accepted(page, path):
    fixture = json.loads(path.read_text("utf-8"))
    page.goto("/rules/")
    games = fixture["storage"].values()
    damaged = {"freecell.game.x": {"id": "x", "state": {}}, "freecell.game.y": None}
    page.evaluate(FILL, fixture["storage"] | damaged)
    page.goto(fixture["in hand"]["url"])
    expect(board(page)).to_have_attribute("data-moves", fixture["in hand"]["moves"])
    saved(page)
    eventually(
        lambda: lengths(page), sorted(len(game["outbox"] + game.get("hints", [])) for game in games)
    )
    page.goto("/statistics/")
    for name, value in fixture["statistics"].items():
        expect_stat(page, name, value)


def test_a_win_that_the_first_release_renamed_is_kept(phone, laptop, line):
    """It gave a win that had gone another way its last event's id, and kept no log."""
    line.fault = "error"
    play(phone, *winning_line(1)[1:])
    (game,) = stored(phone).values()
    phone.close()
    play(laptop, "1d")
    saved(laptop)
    laptop.goto("/rules/")
    renamed = game | {"id": game["outbox"][-1]["id"], "origin": game["id"]}
    laptop.evaluate(FILL, {f"freecell.game.{renamed['id']}": renamed})
    laptop.reload()
    expect(laptop.locator("#sync-news")).to_contain_text(KEPT_APART)
    eventually(lambda: lengths(laptop), [2, len(winning_line(1))])


def from_another_release(route):
    route.continue_(post_data=route.request.post_data.replace("release=", "release=0"))


def test_a_table_of_another_release_reloads_and_keeps_its_moves(phone):
    phone.route("**/games/*/", from_another_release, times=1)
    with phone.expect_event("load"):
        play(phone, "1c")
    expect(board(phone)).to_have_attribute("data-moves", "2")
    saved(phone)
    eventually(lambda: lengths(phone), [2])


def test_if_reloading_does_not_help_the_table_says_so_and_its_moves_wait(phone):
    phone.route("**/games/*/", from_another_release)
    play(phone, "1c")
    expect(phone.locator("#message")).to_contain_text("Reload it")
    phone.unroute_all()
    saved(phone)
    eventually(lambda: lengths(phone), [2])


def test_moves_that_could_not_be_stored_are_taken_from_any_release(phone):
    phone.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    phone.route("**/games/*/", from_another_release)
    play(phone, "1c")
    saved(phone)
    eventually(lambda: lengths(phone), [2])


def test_offline_a_deal_number_is_read_as_the_server_reads_it(page):
    def read(text):
        try:
            return read_deal_number(text)
        except Unreadable:
            return 0

    typed = ["1941", " #1,941 ", "# 7", "1\u202f941", "1.941", "1'000'000", "10,00,000", "007"]
    typed += ["١٩٤١", "۱٬۹۴۱", "१९४१", "１９４１", "𝟷𝟿𝟺𝟷", "\ufeff12\r\n", "\u200f12", "1  941"]
    typed += ["", "0", "1000001", "1.5", "-3", "1e3", "2²", "½", "12a", "1,94", "9" * 70]
    typed += ["ms617", "MS #617", "ms-617", "617ms", f"{73008:020}"]
    page.goto("/rules/")
    script = """async typed => {
      const here = document.querySelector('[src$="/page.js"]').src;
      return typed.map((await import(new URL("../offline/addresses.js", here))).readDealNumber);
    }"""
    assert page.evaluate(script, typed) == [read(text) for text in typed]
