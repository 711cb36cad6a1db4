"""Deal 1's free cards are 6S 9C 2H 6H 6C 3D 8C TC."""

import pytest
from playwright.sync_api import expect

from . import chromium
from .table import board, card, centre, drag, expect_layout, landed, layout, play, saved, touch_drag
from .waiting import idle


@pytest.fixture
def page(page):
    page.goto("/deal/1/")
    return page


def test_a_tap_prefers_home_then_a_card_then_a_cell(page):
    card(page, "TC").click()
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")
    card(page, "6S").click()
    expect(card(page, "6S")).to_have_attribute("data-pile", "8")
    play(page, "7b 7c 7d")
    expect(card(page, "2H")).to_have_attribute("data-pile", "h")


@pytest.mark.motion
def test_a_double_click_plays_one_card(page):
    page.mouse.dblclick(*centre(card(page, "TC")))
    saved(page)
    expect(board(page)).to_have_attribute("data-moves", "1")


def test_a_covered_card_says_why_it_stays(page):
    card(page, "JD").click()
    expect(page.locator("#message")).to_contain_text("That card is covered")
    expect(board(page)).to_have_attribute("data-moves", "0")


def test_a_drag_rings_its_targets_and_keeps_the_grab_offset(page):
    cell = page.locator('[data-slot="c"]')
    drag(page, card(page, "TC"), cell, drop=False)
    expect(cell).to_have_attribute("data-target", "drop")
    expect(page.locator('[data-target="legal"]')).to_have_count(3)
    idle(page)
    assert centre(card(page, "TC")) == pytest.approx(centre(cell), abs=1)


def test_a_whole_column_takes_a_drop(page):
    play(page, "8a")
    idle(page)
    x, _ = centre(card(page, "7D"))
    page.mouse.move(*centre(card(page, "6S")))
    page.mouse.down()
    page.mouse.move(x, 760, steps=2)
    page.mouse.up()
    expect(card(page, "6S")).to_have_attribute("data-pile", "8")


@pytest.mark.motion
def test_a_miss_glides_back_and_says_why(page):
    before = centre(card(page, "6S"))
    drag(page, card(page, "6S"), card(page, "6C"))
    expect(page.locator("#message")).to_contain_text("The 6 of spades can’t go on the 6 of clubs")
    idle(page)
    assert centre(card(page, "6S")) == before


@pytest.mark.motion
def test_escape_cancels_a_drag(page):
    before = layout(page)
    drag(page, card(page, "TC"), page.locator('[data-slot="a"]'), drop=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    idle(page)
    expect_layout(page, before)
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_cancelled_touch_moves_nothing(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/deal/1/")
    touch_drag(page, card(page, "TC"), page.locator('[data-slot="a"]'), end="touchCancel")
    idle(page)
    expect(card(page, "TC")).to_have_attribute("data-pile", "8")


@pytest.mark.motion
def test_a_reply_does_not_disturb_a_drag(page):
    held = []
    page.route("**/games/*/", lambda route: held.append(route))
    with page.expect_request("**/games/*/"):
        play(page, "8a")
    landed(page)
    drag(page, card(page, "6S"), card(page, "7D"), drop=False)
    expect(card(page, "7D")).to_have_attribute("data-target", "drop")
    held[0].continue_()
    saved(page)
    idle(page)
    assert centre(card(page, "6S")) == pytest.approx(centre(card(page, "7D")), abs=1)


@pytest.mark.motion
def test_quick_undos_and_redos_strand_no_card(page):
    play(page, "7a 7b 7c")
    idle(page)
    places = "all => all.map(card => JSON.stringify(card.getBoundingClientRect()))"
    before = page.locator("[data-card]").evaluate_all(places)
    for key in ["Control+z", "Control+z", "Control+y", "Control+y"] * 5:
        page.keyboard.press(key)
    idle(page)
    assert page.locator("[data-card]").evaluate_all(places) == before
    expect(board(page)).to_have_attribute("data-moves", "23")


def test_escape_ends_a_press_that_is_not_yet_a_drag(page):
    page.mouse.move(*centre(card(page, "TC")))
    page.mouse.down()
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(card(idle(page), "TC")).to_have_attribute("data-pile", "8")
