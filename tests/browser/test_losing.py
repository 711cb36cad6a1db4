"""Nobody loses a game that they did not give up."""

import json

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from .devices import expect_stat, lengths, stored
from .table import action, begun, board, expect_layout, layout, play, saved
from .waiting import eventually, idle

LINE = winning_line(1)


@pytest.fixture
def phone(new_page, line):
    """It has saved eight moves of deal 1, and its line can fail."""
    return begun(new_page(line), LINE[:8])


@pytest.fixture
def laptop(new_page, phone):
    page = new_page()
    page.context.add_cookies(phone.context.cookies())
    return page


def expect_score(page, won, played):
    page.goto("/statistics/")
    expect_stat(page, "all.won", won)
    expect_stat(page, "all.played", played)


def test_a_move_in_another_deal_sets_the_game_aside_even_if_it_was_stored_to_replace_it(phone):
    phone.route("**/games/*/", lambda route: route.abort())
    phone.goto("/deal/617/")
    play(phone, "1a")
    phone.goto("/rules/")
    first, second = sorted(stored(phone).values(), key=lambda game: game["start"])
    older = json.dumps(second | {"replaces": f"{first['id']}.8", "title": "Spiel 617"})
    phone.evaluate(
        "([id, game]) => (localStorage[`freecell.game.${id}`] = game)", [second["id"], older]
    )
    phone.goto("/deal/617/")
    expect(phone.locator("h1")).to_have_text("Deal 617")
    phone.unroute("**/games/*/")
    saved(phone)
    eventually(lambda: lengths(phone), [1, 8])
    phone.goto("/deal/1/")
    expect(board(phone)).to_have_attribute("data-moves", "8")
    action(phone, "menu").click()
    expect(phone.locator("#resign")).to_be_visible()


def test_new_on_a_win_box_leaves_the_other_devices_game_on_home(phone, laptop):
    play(phone, *LINE[8:])
    saved(phone)
    laptop.goto("/deal/2/")
    play(laptop, *winning_line(2)[:20])
    saved(laptop)
    phone.locator('#box [data-action="new"]').click()
    play(phone, "1a")
    saved(phone)
    expect_score(laptop, 1, 1)
    laptop.goto("/")
    laptop.get_by_role("link", name="Deal 2 Moves 20").click()
    expect(board(laptop)).to_have_attribute("data-moves", "20")


def ask_to_give_up(page):
    """Set deal 1 aside, and open its question on Home. Gives the button that confirms."""
    page.goto("/deal/2/")
    play(page, "1a")
    page.goto("/")
    asking = page.locator("#unfinished summary")
    asking.click()
    confirming = page.locator("#unfinished").get_by_role("button", name="Give up")
    expect(asking).to_be_focused()
    idle(page)
    ours, theirs = confirming.bounding_box(), asking.bounding_box()
    assert ours["x"] + ours["width"] <= theirs["x"]
    return confirming


def test_a_game_with_unsent_moves_is_given_up_from_the_list_with_no_connection(phone):
    phone.route("**/games/*/", lambda route: route.abort())
    play(phone, LINE[8])
    ask_to_give_up(phone).dblclick()
    expect(phone.locator("#unfinished")).to_be_hidden()
    expect(phone.locator("#continue")).to_contain_text("Deal 2")
    phone.unroute("**/games/*/")
    phone.goto("/deal/2/")
    saved(phone)
    eventually(lambda: lengths(phone), [1, 10])
    expect_score(phone, 0, 1)


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_another_devices_game_is_given_up_from_the_list_as_it_stood(phone, laptop, has_moved_on):
    confirming = ask_to_give_up(laptop)
    if has_moved_on:
        play(phone, LINE[8])
        saved(phone)
    confirming.click()
    if has_moved_on:
        expect(laptop.locator("#sync-news")).to_contain_text("was not given up")
        expect(laptop.locator("#unfinished, #continue").filter(has_text="Deal 1")).to_be_visible()
    laptop.goto("/deal/2/")
    saved(laptop)
    expect_score(laptop, 0, 0 if has_moved_on else 1)


@pytest.mark.parametrize("name", ["new", "restart"])
def test_a_question_is_withdrawn_when_another_tab_plays_on(phone, name):
    tab = phone.context.new_page()
    tab.goto("/deal/1/")
    action(phone, name).click()
    expect(phone.locator(f"#{name}-box")).to_be_visible()
    play(tab, LINE[8])
    expect(phone.locator(f"#{name}-box")).to_be_hidden()


def test_a_restart_on_a_stale_table_gives_way_at_once(phone, laptop):
    laptop.goto("/deal/1/")
    play(laptop, LINE[8])
    saved(laptop)
    action(phone, "restart").click()
    phone.locator("#restart-box").get_by_role("button", name="Restart").click()
    expect(board(phone)).to_have_attribute("data-moves", "9")
    expect_score(phone, 0, 0)


def test_home_lists_games_that_the_server_has_not_heard_of(phone):
    phone.route("**/games/*/", lambda route: route.abort())
    phone.goto("/daily/2026-10-02/")
    play(phone, "1a")
    phone.goto("/")
    expect(phone.locator("#unfinished a:visible")).to_contain_text(["Daily deal, Oct 2, 2026"])
    expect(phone.locator("#continue")).to_contain_text("Deal 1")


def test_moves_in_a_game_won_elsewhere_stay_on_the_table_and_count_for_nothing(phone, laptop):
    laptop.goto("/deal/1/")
    play(laptop, *LINE[8:])
    saved(laptop)
    phone.keyboard.press("Backspace")
    expect(phone.locator("#leftover")).to_be_visible()
    play(phone, LINE[7])
    saved(phone)
    phone.reload()
    expect(phone.locator("#leftover")).to_be_visible()
    expect(board(phone)).to_have_attribute("data-moves", "10")
    laptop.goto("/")
    expect(laptop.locator("#continue")).to_contain_text("Deal 1 · Already won")
    action(phone, "new").click()
    expect(phone.locator("#leftover")).to_be_hidden()
    saved(phone)
    expect_score(phone, 1, 1)


def test_games_keep_their_order_when_the_clock_is_put_back(phone, line):
    line.fault = "error"
    play(phone, *LINE[8:])
    phone.evaluate("() => { const now = Date.now; Date.now = () => now() - 3_600_000 }")
    phone.locator('#box [data-action="new"]').click()
    play(phone, "1a")
    action(phone, "new").click()
    action(phone, "give-up").click()
    line.fault = ""
    saved(phone)
    expect_score(phone, 1, 2)
    expect_stat(phone, "all.streak", 0)


def test_restart_asks_and_going_back_to_the_start_is_no_loss(phone):
    action(phone, "restart").click()
    expect(phone.locator("#restart-daily")).to_be_hidden()
    phone.get_by_role("button", name="Cancel").click()
    action(phone, "restart").click()
    phone.get_by_role("button", name="Back to the start").click()
    expect(board(phone)).to_have_attribute("data-moves", "16")
    at_the_start = layout(phone)
    saved(phone)
    eventually(lambda: lengths(phone), [16])
    action(phone, "restart").click()
    phone.locator("#restart-box").get_by_role("button", name="Restart").click()
    expect(board(phone)).to_have_attribute("data-moves", "0")
    expect_layout(phone, at_the_start)
    saved(phone)
    expect_score(phone, 0, 1)
