"""A whole game, by each means of input."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .table import board, card, centre, drag, ends, play, saved, touch_drag, type_moves

DEAL = 1187  # any would do; this one is short, and moves a run to an empty column


def assert_won(page):
    expect(board(page)).to_have_attribute("data-state", "won")
    saved(page)
    expect(page.locator('[data-pile="h"]')).to_have_count(52)
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()
    page.goto("/statistics/")
    expect(page.locator('[data-stat="all.won"]')).to_have_text("1")


def tab_to(page, button):
    """Go there by Tab or Shift+Tab alone."""
    wanted = button.element_handle()
    for _ in range(60):
        order = page.evaluate("to => document.activeElement.compareDocumentPosition(to)", wanted)
        if order == 0:
            return
        page.keyboard.press("Tab" if order & 4 else "Shift+Tab")
    raise AssertionError(f"Tab never reached {button}")


def test_by_tab_and_enter_alone(page):
    page.goto(f"/deal/{DEAL}/")
    for move in winning_line(DEAL):
        for end in ends(page, move):
            tab_to(page, end)
            page.keyboard.press("Enter")
    assert_won(page)


@pytest.mark.motion
def test_by_the_notation(page):
    page.goto(f"/deal/{DEAL}/")
    type_moves(page, *winning_line(DEAL))
    expect(board(page)).to_have_attribute("data-moves", str(len(winning_line(DEAL))))
    assert_won(page)


def test_by_dragging_with_a_mouse(page):
    page.goto(f"/deal/{DEAL}/")
    for move in winning_line(DEAL):
        drag(page, *ends(page, move))
    assert_won(page)


def test_by_dragging_with_a_finger(new_page):
    page = new_page(**chromium.PHONE)
    page.goto(f"/deal/{DEAL}/")
    for move in winning_line(DEAL):
        touch_drag(page, *ends(page, move))
    assert_won(page)


def test_by_taps_that_pick_up(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/settings/")
    with page.expect_response("**/settings/"):
        page.get_by_role("switch", name="Tap to pick up").check()
    page.goto(f"/deal/{DEAL}/")
    last = None
    for move in winning_line(DEAL):
        source, target = (centre(end) for end in ends(page, move))
        if last and abs(source[0] - last[0]) < 12:
            page.wait_for_timeout(320)  # or it would be the second half of a double tap
        page.touchscreen.tap(*source)
        page.touchscreen.tap(*target)
        last = target
    assert_won(page)


def test_with_javascript_off(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"/deal/{DEAL}/")
    for number, move in enumerate(winning_line(DEAL), 1):
        source, target = ends(page, move)
        source.click()
        expect(source).to_have_attribute("aria-pressed", "true")
        target.click()
        expect(board(page)).to_have_attribute("data-moves", str(number))
    assert_won(page)


@pytest.mark.motion
def test_a_reload_during_the_finish_keeps_the_win_and_its_time(page):
    page.goto(f"/deal/{DEAL}/")
    play(page, *winning_line(DEAL))
    expect(board(page)).to_have_attribute("data-state", "won")
    time = page.locator("#clock").inner_text()
    page.set_viewport_size({"width": 844, "height": 390})
    page.reload()
    expect(page.locator('#box [data-figure="time"]')).to_have_text(time)
    assert_won(page)


@pytest.mark.motion
def test_a_new_deal_cuts_the_celebration_short(page):
    page.goto(f"/deal/{DEAL}/")
    play(page, *winning_line(DEAL))
    page.wait_for_function(
        "() => document.getAnimations().some(leap => leap.effect.getKeyframes().length > 9)"
    )
    page.locator('.toolbar [data-action="new"]').click()
    expect(board(page)).to_have_attribute("data-state", "playing")
    assert card(page, "KS").evaluate("card => card.getAnimations().length") == 0  # at once
