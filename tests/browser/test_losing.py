"""Nobody loses a game that they did not give up."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from .devices import expect_stat, lengths
from .pages import LOST, reach
from .table import action, begun, board, layout, play, saved

pytestmark = pytest.mark.still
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


def test_a_hint_in_another_deal_leaves_the_way_back_open(phone):
    phone.goto("/deal/617/")
    expect(phone.locator("#at-risk")).to_contain_text("Deal 1")
    action(phone, "hint").click()
    expect(phone.locator('[data-hint="source"]')).to_be_visible()
    phone.get_by_role("link", name="Back to that game").click()
    expect(board(phone)).to_have_attribute("data-moves", "8")
    expect_score(phone, 0, 0)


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


def test_a_warning_holds_only_for_the_game_as_it_stood(phone, laptop):
    phone.goto("/deal/2/")
    laptop.goto("/deal/1/")
    play(laptop, LINE[8])
    saved(laptop)
    play(phone, "1a")
    expect(phone.locator("#message")).to_contain_text("had moved on elsewhere, so it is kept")
    saved(phone)
    assert lengths(phone) == [1, 9]


def test_a_warning_that_was_put_away_comes_back_with_the_next_deal(phone):
    phone.goto("/deal/617/")
    action(phone, "dismiss").click()
    expect(phone.locator("#at-risk")).to_be_hidden()
    action(phone, "new").click()
    expect(phone.locator("#at-risk")).to_be_visible()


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
    expect(phone.locator("#continue")).to_contain_text("Daily deal")
    expect(phone.locator("#unfinished a:visible")).to_have_text(["Deal 1 Moves 8"])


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
    assert lengths(phone) == [16]
    action(phone, "restart").click()
    phone.locator("#restart-box").get_by_role("button", name="Restart").click()
    expect(board(phone)).to_have_attribute("data-moves", "0")
    assert layout(phone) == at_the_start
    saved(phone)
    expect_score(phone, 0, 1)


def test_keep_playing_with_the_server_down_is_retried_with_pauses(page):
    page.clock.install()
    page.route(
        "**/games/*/", lambda r: r.abort() if "ask=look" in r.request.post_data else r.fallback()
    )
    reach(page, LOST)
    expect(board(page)).to_have_attribute("data-ask", "look")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    posts = []
    page.route("**/games/*/", lambda route: (posts.append(route), route.abort()))
    action(page, "keep-playing").click()
    for _ in range(20):
        page.clock.run_for(1000)
        page.evaluate("fetch('/healthz').then(() => {})")  # time for any post to fail
    assert 2 <= len(posts) <= 12
