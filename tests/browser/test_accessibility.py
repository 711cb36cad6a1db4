import re

import pytest
from playwright.sync_api import expect

from .pages import STUCK, longest_column, reach
from .table import action, card, play
from .waiting import idle


@pytest.mark.parametrize(
    ("width", "height"), [(320, 568), (667, 375), (844, 390), (390, 844), (1280, 800)]
)
def test_a_column_of_19_cards_is_readable_and_reachable(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto(longest_column())
    strips = (
        idle(page)
        .locator('[data-pile="1"]')
        .evaluate_all("""all => all.map(card => {
      const {x, y, width, height} = card.getBoundingClientRect();
      const ends = [y + 1, y + 17].map(at => document.elementFromPoint(x + width / 2, at));
      return ends.every(hit => hit === card) && height;
    })""")
    )
    assert len(strips) == 19
    assert min(strips) >= 18
    assert page.evaluate("() => document.documentElement.scrollHeight") <= height


def test_with_reduced_motion_cards_fade_and_do_not_fly(page):
    page.goto("/deal/1/")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    changing = card(page, "TC").evaluate("""card => {
      for (const key of "8a") dispatchEvent(new KeyboardEvent("keydown", {key}));
      return card.getAnimations().flatMap(fade => Object.keys(fade.effect.getKeyframes()[0]));
    }""")
    assert "opacity" in changing
    assert "transform" not in changing


def test_with_forced_colours_the_suits_and_the_held_card_still_show(new_page):
    page = new_page(forced_colors="active")
    page.goto("/deal/1/")
    page.keyboard.press("8")
    expect(card(page, "TC")).to_have_attribute("aria-pressed", "true")
    paper, index = card(page, "TC").locator("*").all()
    expect(paper).to_have_css("outline-style", "solid")
    expect(paper).to_have_css("background-color", "rgb(253, 251, 245)")
    expect(index).to_have_css("background-image", re.compile("indexes.svg"))


@pytest.mark.motion
def test_focus_is_never_lost(page):
    def assert_kept():
        assert idle(page).evaluate("() => document.activeElement.checkVisibility()")
        expect(page.locator("body")).not_to_be_focused()

    reach(page, STUCK)
    action(page, "undo").press("Enter")
    assert_kept()
    page.keyboard.press("Control+y")
    expect(action(page, "go-back")).to_be_visible()  # or the server's box could come back later
    page.keyboard.press("Escape")
    assert_kept()
    action(page, "new").press("Enter")
    action(page, "give-up").press("Enter")
    assert_kept()
    page.goto("/deal/1/")
    play(page, "7a 7b 7cv1")
    expect(card(page, "4D")).to_be_focused()
    page.keyboard.press("Backspace")
    idle(page)
    expect(card(page, "4D")).to_be_focused()


def test_keys_read_out_the_table(page):
    page.goto("/deal/1/")
    play(page, "7a 7b 7c")
    expect(page.locator("#announcer")).to_have_text(
        "4 of diamonds to free cell C. Uncovers king of hearts. "
        "Went home: ace of hearts, 2 of hearts."
    )
    for keys, said in (
        (["Shift+Digit7"], "Column 7: 7 of clubs, king of hearts"),
        (["e"], "Free cell C: 4 of diamonds. Free cell D: empty"),
        (["f"], "Diamonds foundation: empty. Hearts foundation: 2 of hearts"),
        (["w", "1", "0", "d"], "10 of diamonds, column 2. Cards on top of it: 2."),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#message")).to_contain_text(said)
