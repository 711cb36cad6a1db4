"""The table for the left hand."""

import pytest
from playwright.sync_api import expect

from . import chromium
from .table import action, card, centre, landed, pile

SIZES = [{"width": 390, "height": 844}, {"width": 844, "height": 390}]


@pytest.mark.motion
@pytest.mark.parametrize("viewport", SIZES, ids=["upright", "sideways"])
def test_undo_and_the_foundations_are_on_the_left_and_cards_and_keys_follow(new_page, viewport):
    page = new_page(**chromium.PHONE | {"viewport": viewport})
    page.goto("/settings/")
    with page.expect_response("**/settings/"):
        page.get_by_role("switch", name="Left-handed").check()
    page.goto("/deal/1/")
    middle = viewport["width"] / 2
    assert centre(action(page, "undo"))[0] < middle
    assert centre(page.locator("#foundations"))[0] < middle < centre(page.locator("#cells"))[0]
    assert centre(page.locator("#p1"))[0] < middle
    page.keyboard.type("1a")
    landed(page)
    assert pile(page, "a") == ["6S"]
    assert centre(card(page, "6S")) == pytest.approx(centre(page.locator("#pa")), abs=1)
    card(page, "6S").press("ArrowLeft")
    expect(page.locator("#sS-home")).to_be_focused()
