from playwright.sync_api import expect

from .table import board, card, centre, expect_layout, layout, play, saved
from .waiting import idle


def test_a_right_to_left_page_keeps_the_tables_order(new_page):
    page = new_page(locale="he")
    page.goto("/deal/1/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    idle(page)
    assert centre(card(page, "JD"))[0] < centre(card(page, "5H"))[0]


def test_changing_language_keeps_the_game_and_the_script_speaks_it(page):
    page.goto("/deal/1/")
    play(page, "8a 18")
    saved(page)
    shown = layout(page)
    page.goto("/")
    page.locator(".languages summary").click()
    page.get_by_role("button", name="Deutsch").click()
    page.locator("#continue").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect_layout(page, shown)
    page.keyboard.press("Control+z")
    expect(board(page)).to_have_attribute("data-moves", "3")
    expect(page.locator("#announcer")).to_contain_text("Pik")
