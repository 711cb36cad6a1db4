"""What the table points out: a hint, a card that is sought, and those that go home next."""

import pytest
from playwright.sync_api import expect

from . import chromium
from .table import action, board, card, centre, play, saved
from .waiting import idle

ARROW_JOINS_THE_MARKS = """() => {
  const path = document.querySelector("#hint-arrow path");
  const length = Number(path.getAttribute("d").match(/L([\\d.]+) 0 /)[1]);
  return Object.entries({ source: 0, target: length }).every(([end, along]) => {
    const { x, y } = new DOMPoint(along, 0).matrixTransform(path.getScreenCTM());
    return document.elementFromPoint(x, y + 2)?.dataset.hint === end;
  });
}"""
TAP_EVERY_HINT = """async () => {
  const board = document.querySelector("[data-board]");
  const source = () => board.querySelector('[data-hint="source"]');
  for (let turn = 0; turn < 120 && board.dataset.state !== "won"; turn++) {
    document.querySelector('[data-action="hint"]').click();
    do await new Promise((go) => setTimeout(go));
    while (!source());
    const [card, tap] = [source(), { bubbles: true, isPrimary: true, clientX: 100 * (turn % 2) }];
    for (const type of ["down", "up"]) card.dispatchEvent(new PointerEvent(`pointer${type}`, tap));
  }
}"""
ON_TOP = """(card) => {
  const { x, y } = card.getBoundingClientRect();
  const isOnTop = card.contains(document.elementFromPoint(x + 20, y + 120));
  return isOnTop && !getComputedStyle(card.firstChild).backgroundSize.startsWith("0px");
}"""


@pytest.fixture
def page(page):
    page.goto("/deal/1/")
    return page


def shows_names(page):
    label = "pile => getComputedStyle(pile, '::after').content"
    return "3" in idle(page).locator("#p3").evaluate(label)


def is_whole(page, code):
    return card(idle(page), code).evaluate(ON_TOP)


def test_a_hint_has_an_arrow_and_its_sentence_close_under_the_cards(page):
    assert not shows_names(page)
    action(page, "hint").click()
    arrow = page.locator("#hint-arrow path")
    expect(arrow).to_be_visible()
    for width, height in ((1280, 800), (820, 1180), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(ARROW_JOINS_THE_MARKS)
        idle(page)
        ends = [card(page, code).bounding_box() for code in ("6S", "TC")]
        longest, shortest = (end["y"] + end["height"] for end in ends)
        assert shortest < page.locator("#message").bounding_box()["y"] < longest + 24
    assert shows_names(page)
    card(page, "TC").click()
    expect(arrow).to_have_count(0)
    assert not shows_names(page)


def test_tapping_the_hinted_card_wins_deal_22(page):
    page.goto("/deal/22/")
    page.evaluate(TAP_EVERY_HINT)
    expect(board(page)).to_have_attribute("data-state", "won")


def test_keys_bring_the_names_and_the_focus_ring_and_a_pointer_takes_them_away(page):
    def has_ring():
        style = "card => getComputedStyle(card.firstChild).outlineStyle"
        return idle(page).locator(".card:focus").evaluate(style) != "none"

    play(page, "8av1")
    assert shows_names(page)
    assert has_ring()
    page.mouse.move(*centre(card(page, "6S")))
    page.mouse.down()
    page.mouse.move(*centre(card(page, "7D")), steps=2)
    page.mouse.up()
    expect(card(page, "6S")).to_have_attribute("data-pile", "8")
    assert not shows_names(page)
    assert not has_ring()


def test_finding_a_card_lights_it_until_escape(page):
    assert not is_whole(page, "QH")
    page.keyboard.type("wqh")
    assert is_whole(page, "QH")
    page.keyboard.press("Escape")
    assert not is_whole(page, "QH")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_holding_or_right_clicking_a_covered_card_shows_it_and_moves_nothing(page):
    play(page, "8a 18")
    card(page, "KD").click(button="right")
    assert is_whole(page, "KD")
    page.mouse.move(*centre(card(page, "9D")))
    page.mouse.down()
    expect(card(page, "9D")).to_have_attribute("data-lit", "")
    assert not is_whole(page, "KD")
    page.mouse.up()
    expect(page.locator("[data-lit]")).to_have_count(0)
    expect(page.locator("#message")).to_be_empty()
    expect(board(page)).to_have_attribute("data-moves", "2")


def test_a_setting_from_another_tab_marks_the_next_cards(new_page):
    def marked():
        tinted = "c => getComputedStyle(c.firstChild).borderLeftWidth !== '1px'"
        found = f"all => all.filter({tinted}).map(c => c.dataset.card).sort().join(' ')"
        return idle(page).locator("[data-card]").evaluate_all(found)

    page = new_page(**chromium.PHONE)
    page.goto("/deal/1/")
    assert marked() == ""
    expect(page.locator("#room")).to_be_hidden()
    other = page.context.new_page()
    other.goto("/settings/")
    other.locator('[name="marks"][value="on"]').check()
    other.get_by_label("Large print").check()
    expect(page.locator("html")).to_have_attribute("data-deck", "large")
    assert marked() == "AC AD AH AS"
    expect(page.locator("#room")).to_have_text("5")
    play(page, "7a 7b 7c")
    for _ in ("the script's", "the server's"):
        assert marked() == "3H AC AD AS"
        expect(page.locator("#room")).to_have_text("2")
        saved(page)
        page.reload()
