import pytest
from playwright.sync_api import expect

from freecell.config.languages import NAMES

from . import checks
from .pages import tour
from .table import board, card, centre, layout, play, saved

ALWAYS = ("ta",)  # the widest
EVERY = [c if c in ALWAYS else pytest.param(c, marks=pytest.mark.matrix) for c in NAMES]


@pytest.mark.parametrize("language", EVERY)
def test_no_text_is_clipped_or_broken_on_a_phone(new_page, language):
    size = {"width": 320, "height": 568}
    page = new_page(locale=language, viewport=size, reduced_motion="reduce")
    assert checks.everywhere(page, tour(page), checks.spills_on_phones) == {}
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_a_right_to_left_page_keeps_the_tables_order(new_page):
    page = new_page(locale="he")
    page.goto("/deal/1/")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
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
    assert layout(page) == shown
    page.keyboard.press("Control+z")
    expect(board(page)).to_have_attribute("data-moves", "3")
    expect(page.locator("#announcer")).to_contain_text("Pik")
