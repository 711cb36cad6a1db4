import pytest
from playwright.sync_api import expect

from freecell.engine.deals import deal
from freecell.engine.packing import pack
from tests.playing import winning_line

from .devices import lengths, stored
from .pages import LOST, STUCK, reach
from .table import action, board, follow_hint, play, saved
from .waiting import eventually

NO_WORKERS = "delete window.Worker"
with_either_solver = pytest.mark.parametrize("page", ["browser's", "server's"], indirect=True)


@pytest.fixture
def page(request, page):
    if getattr(request, "param", "") == "server's":
        page.add_init_script(NO_WORKERS)
    return page


@with_either_solver
def test_following_the_hints_wins(page):
    page.goto("/deal/1187/")
    for _ in range(60):
        follow_hint(page)
        if board(page).get_attribute("data-state") == "won":
            break
    expect(board(page)).to_have_attribute("data-state", "won")


@with_either_solver
def test_hints_keep_to_one_line_over_a_reload(page):
    page.goto("/deal/617/")
    for made in range(12):
        follow_hint(page)
        if made % 4 == 3:
            saved(page)
            page.reload()
    log = page.request.get("/settings/export/").json()["games"][0]["log"]
    assert [line.split()[1][:2] for line in log[1::2]] == [m[:2] for m in winning_line(617)[:12]]


@with_either_solver
def test_a_lost_game_says_so_and_goes_back_to_where_it_could_be_won(page):
    reach(page, LOST)
    expect(page.get_by_role("dialog", name="No way to win")).to_be_visible()
    expect(page.locator("#news")).to_contain_text("No way to win")
    expect(action(page, "go-back")).to_have_text(f"Go back {LOST['back']} moves")
    action(page, "go-back").click()
    expect(board(page)).to_have_attribute("data-verdict", "winnable")
    moves = len(LOST["moves"].split()) + LOST["back"]
    expect(board(page)).to_have_attribute("data-moves", str(moves))


@with_either_solver
def test_keep_playing_holds_until_the_game_has_been_winnable_again(page):
    reach(page, LOST)
    expect(action(page, "go-back")).to_be_visible()
    action(page, "keep-playing").click()
    for key in ("Control+z", "Control+y"):
        page.keyboard.press(key)
        saved(page)
    page.reload()
    expect(board(page)).to_have_attribute("data-verdict", "lost")
    expect(page.locator("#box")).to_have_count(0)
    for key in ["Control+z"] * LOST["back"] + ["Control+y"]:
        page.keyboard.press(key)
    expect(page.get_by_role("dialog", name="No way to win")).to_be_visible()


def test_no_more_moves_is_told_before_the_server_answers(page):
    page.add_init_script(NO_WORKERS)
    page.goto(f"/deal/{STUCK['deal']}/")
    page.route("**/games/*/", lambda route: route.abort())
    play(page, STUCK["moves"])
    expect(page.get_by_role("dialog", name="No more moves").locator(":focus")).to_be_visible()
    page.unroute("**/games/*/")
    expect(action(page, "go-back")).to_contain_text(f"Go back {STUCK['back']} move")


@with_either_solver
def test_any_key_takes_over_from_show_me(page):
    page.clock.install()
    reach(page, LOST)
    action(page, "show-me").click()
    expect(page.locator("#announcer")).to_contain_text("Back at the last position")
    expect(page.locator("#announcer")).to_contain_text("Uncovers")
    page.keyboard.press("x")
    expect(page.locator("#message")).to_have_text("Your turn.")
    moves = board(page).get_attribute("data-moves")
    page.clock.run_for(10_000)
    expect(board(page)).to_have_attribute("data-moves", moves)


def test_a_game_that_show_me_finishes_is_no_win(page):
    page.clock.install()
    reach(page, STUCK)
    action(page, "show-me").click()
    expect(page.locator("#message")).to_contain_text("Showing the way")
    page.clock.run_for(120_000)
    expect(page.get_by_role("dialog", name="That is how to win it")).to_be_visible()
    saved(page)
    page.goto("/statistics/")
    expect(page.locator('[data-stat="all.played"]')).to_have_text("1")
    expect(page.locator('[data-stat="all.won"]')).to_have_text("0")


@with_either_solver
def test_an_impossible_deal_says_so_and_offers_no_way(page):
    page.goto("/deal/11982/")
    expect(page.get_by_text("one of the eight impossible deals")).to_be_visible()
    play(page, "1a")
    expect(page.locator("#box")).to_contain_text("can’t be won, however it is played")
    expect(page.locator('[data-action="go-back"], [data-action="show-me"]')).to_have_count(0)


def test_a_hint_from_the_server_does_not_wait_for_one_about_an_earlier_position(page):
    page.add_init_script(NO_WORKERS)
    page.goto("/deal/1/")
    page.route("**/games/*/", lambda route: None, times=1)  # it is never answered
    page.evaluate("""() => new MutationObserver(() => (self.wentOffline = true))
      .observe(document.documentElement, { attributeFilter: ["data-offline"] })""")
    with page.expect_request("**/games/*/"):
        page.keyboard.press("h")
    with page.expect_event("requestfailed"):
        play(page, "1a h")
    expect(page.locator("#message")).to_contain_text("Move the")
    assert not page.evaluate("self.wentOffline")  # as it would have, had the first timed out


def test_dismissing_no_way_to_win_leaves_the_focus_on_the_table(page):
    reach(page, LOST)
    expect(action(page, "go-back")).to_be_visible()
    page.reload()
    page.keyboard.press("Escape")
    expect(page.locator("#title")).to_be_focused()


def test_a_dailys_first_hint_says_what_it_costs_and_a_double_tap_does_not_take_it(page):
    page.clock.install()
    page.goto("/daily/2026-10-03/")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    action(page, "hint").click()
    page.clock.run_for(390)
    page.keyboard.press("h")
    expect(page.locator("#message")).to_contain_text("not ranked")
    expect(board(page)).to_have_attribute("data-pending", "0")
    eventually(lambda: stored(page), {})
    page.clock.run_for(1000)
    page.clock.resume()
    follow_hint(page)
    saved(page)
    page.reload()
    follow_hint(page)
    saved(page)
    eventually(lambda: lengths(page), [4])


def test_the_scripts_dead_end_says_once_what_being_shown_the_way_costs(page):
    page.route("**/games/*/", lambda route: route.abort())
    page.goto(f"/deal/{LOST['deal']}/")
    play(page, LOST["moves"])
    expect(page.locator("#box-cost")).to_contain_text("counts as help")
    page.goto(f"/practice/{pack(deal(LOST['deal']))}/")
    play(page, LOST["moves"])
    expect(action(page, "show-me")).to_be_visible()
    expect(page.locator("#box-cost")).to_have_count(0)


def test_the_line_about_a_hints_cost_stays_in_view_when_the_window_turns(page):
    page.goto("/daily/")
    page.keyboard.press("h")
    expect(page.locator("#message")).to_contain_text("not ranked")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("#message")).to_be_in_viewport(ratio=1)
