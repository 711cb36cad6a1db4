"""The deals in order, the kind that New keeps, and the way from a lost game to another try."""

import pytest
from playwright.sync_api import expect

from freecell import solver
from tests.playing import winning_line
from tests.waiting import until

from . import chromium
from .pages import LOST, reach
from .table import action, board, layout, play, saved


def press(page, name):
    action(page, name).press("Enter")


def test_a_series_goes_on_with_no_server_and_a_table_knows_an_earlier_win(page):
    page.goto("/deal/11980/")
    page.route("**/games/*/", lambda route: route.abort())
    for number, row in [(11980, ".actions"), (11981, ".buttons")]:
        expect(board(page)).to_have_attribute("data-deal", f"{number}")
        play(page, *winning_line(number))
        expect(page.locator(f"#box {row} > #box-next")).to_be_visible()
        press(page, "next")
    expect(board(page)).to_have_attribute("data-deal", "11983")
    expect(page.locator("#message")).to_have_text("Deal 11982 can’t be won, so it is skipped.")
    page.unroute("**/games/*/")
    page.goto("/deal/11980/")
    saved(page)
    page.evaluate("localStorage.clear()")
    page.reload()
    play(page, "1a")
    press(page, "restart")
    expect(page.locator("#restart-box")).to_be_visible()
    press(page, "restart")
    expect(page.locator("#won-before")).to_contain_text(f"in {len(winning_line(11980))} moves")
    play(page, "1a")
    expect(page.locator("#won-before")).to_be_hidden()


def test_with_no_server_a_game_elsewhere_is_not_in_order_and_home_keeps_its_place(page):
    page.goto("/deals/")
    page.locator("#marks").fill("1-8412, 9000-9010")
    page.get_by_role("button", name="Mark as won").click()
    expect(page.locator("form.undo")).to_be_visible()
    page.route("**/games/*/", lambda route: route.abort())
    for number in (9005, 9011, 9012):
        page.goto(f"/deal/{number}/")
        play(page, *winning_line(number))
        expect(page.locator(".actions > #box-next")).to_be_visible()
    home = page.context.new_page()
    home.route("**/games/*/", lambda route: route.abort())
    home.goto("/")
    expect(home.locator("#next")).to_have_attribute("href", "/deal/8413/")
    home.close()
    press(page, "next")
    expect(board(page)).to_have_attribute("data-deal", "9013")
    play(page, *winning_line(9013))
    expect(page.locator("#box-next.primary")).to_be_visible()
    page.goto("/")
    expect(page.locator(".start .primary:visible")).to_have_text(["Next: deal 9014"])
    expect(page.locator("#next")).to_have_attribute("href", "/deal/9014/")
    page.unroute("**/games/*/")
    page.goto("/deal/1/")
    saved(page)
    assert 'href="/deal/9014/"' in page.request.get("/").text()


def test_undo_follows_a_long_list_and_a_double_click(page):
    page.goto("/deals/")
    marked, undo = page.locator('[data-total="marked"]'), page.get_by_role("button", name="Undo")
    for listed, button in [
        (", ".join(map(str, range(2, 2001, 2))), "Mark as won"),
        ("1-999", "Remove the mark"),
    ]:
        page.locator("#marks").fill(listed)
        page.get_by_role("button", name=button, exact=True).click()
        expect(marked).to_have_text("501" if button == "Remove the mark" else "1,000")
    expect(undo).to_be_in_viewport()
    undo.click()
    expect(marked).to_have_text("1,000")
    page.get_by_role("button", name="Remove the mark from 2", exact=True).dblclick()
    expect(marked).to_have_text("999")
    undo.click()
    expect(marked).to_have_text("1,000")


@pytest.mark.parametrize(("choice", "kind"), [("difficulty=2", "Easy"), ("cells=1", "1 free cell")])
def test_new_finds_the_chosen_kind_with_the_browsers_solver(page, choice, kind):
    page.goto(f"/new/?{choice}")
    first = board(page).get_attribute("data-deal")
    page.route("**/new/**", lambda route: route.abort())
    press(page, "new")
    expect(board(page)).not_to_have_attribute("data-deal", first)
    number = int(board(page).get_attribute("data-deal"))
    assert solver.rate(number).difficulty == 2 if kind == "Easy" else solver.par(number, 1)
    expect(page.locator("#kind")).to_have_text(kind)
    page.reload()
    expect(page.locator("#kind")).to_have_text(kind)


def test_a_game_that_is_given_up_leads_to_the_move_that_lost_and_to_fresh_tries(new_page):
    page = new_page(**chromium.PHONE | {"viewport": {"width": 360, "height": 640}})
    reach(page, LOST)
    page.keyboard.press("F2")
    press(page, "give-up")
    page.get_by_role("link", name="Review").click()
    expect(page.locator('[data-text="judgement"]')).to_have_text("This move lost the game.")
    for part in (".diagram", '[data-text="advice"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    review = page.url.partition("?")[0]
    page.get_by_role("link", name="Try from here").click()
    page.wait_for_url("**/practice/**")
    shown, fatal = layout(page), LOST["moves"].split()[-LOST["back"]]
    for _ in range(2):
        play(page, fatal)
        saved(page)
        expect(board(page)).to_have_attribute("data-moves", "1")
        page.goto(review)
        page.get_by_role("link", name="Try from here").click()
        page.wait_for_url("**/practice/**game=*")
        page.reload()
        until(lambda: layout(page) == shown)
