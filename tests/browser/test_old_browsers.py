"""Browsers without container queries, such as Safari on iOS 15."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import old_safari
from .table import action, board, card, play, saved
from .waiting import idle

pytestmark = pytest.mark.slow
SIZES = [(320, 568), (375, 667), (667, 375), (768, 1024), (1024, 768)]
MISFITS = """(cards, least) => cards.filter((card) => {
  const { left, right, top } = card.getBoundingClientRect(), width = card.clientWidth;
  const holder = card.closest(".felt, .stage, .page").getBoundingClientRect();
  const index = parseFloat(getComputedStyle(card.lastChild).height);
  const isReadable = width >= least && width <= 140 && index > 12 && index < width / 2;
  const isOut = left < holder.left - 1 || right > holder.right + 1 || top > holder.bottom - 18;
  return !isReadable || isOut;
}).map((card) => card.className)"""


def assert_cards_fit(page, selector, least):
    cards = page.locator(f"{selector}:visible")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        idle(page)
        assert cards.count(), (page.url, width)
        assert cards.evaluate_all(MISFITS, least) == [], (page.url, width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("make_old", [old_safari.before_16, old_safari.before_15_4])
def test_cards_can_be_read_on_every_page(new_page, make_old):
    page = new_page()
    page.context.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    make_old(page)
    page.goto("/deal/1/")
    assert page.evaluate("getComputedStyle(document.forms.cards).containerType") == "normal"
    assert_cards_fit(page, ".pile .card", least=36)
    for path in ("/", "/rules/", "/solve/?deal=1"):
        page.goto(path)
        assert_cards_fit(page, ".card:not(.miniature *)", least=30)


def test_from_15_4_the_script_plays(page):
    old_safari.before_16(page)
    page.goto("/deal/1/")
    play(page, *winning_line(1))
    saved(page)
    expect(page.get_by_role("dialog", name="You won!")).to_be_in_viewport(ratio=1)
    assert page.evaluate("AbortSignal.timeout(1) instanceof AbortSignal")


def test_before_15_4_the_forms_play(new_page):
    page = new_page(viewport={"width": 375, "height": 667})
    page.context.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    old_safari.before_15_4(page)
    page.goto("/deal/1/?cells=2")
    expect(page.locator(".sheet:visible, .scripted:visible")).to_have_count(0)
    card(page, "TC").click()
    expect(card(page, "TC")).to_have_attribute("aria-pressed", "true")
    page.locator('[data-slot="a"]').click()
    expect(board(page)).to_have_attribute("data-moves", "1")
    for name, way_out in {"menu": "Close", "new": "Cancel"}.items():
        action(page, name).click()
        expect(page.locator(f"#{name}-box")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name=way_out).click()
        expect(page.locator(".sheet:visible")).to_have_count(0)
        expect(board(page)).to_have_attribute("data-moves", "1")
