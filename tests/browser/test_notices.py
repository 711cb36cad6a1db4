"""No notice hides a card, and nothing under a notice or a message takes a tap."""

import pytest
from playwright.sync_api import expect

from . import chromium
from .pages import LOST, longest_column, reach
from .table import action, board, card, centre, play, saved
from .waiting import eventually, idle

SIZES = [(320, 568), (390, 844), (568, 320), (750, 340), (820, 1180), (1280, 800)]
LONG_SENTENCE = "This browser’s storage is full, so leaving this page will lose your latest moves."
COVERED = """(notices) => {
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const boxes = notices.map((notice) => notice.getBoundingClientRect());
  return [...document.querySelectorAll(".pile button")]
    .filter((button) => boxes.some((box) => overlap(box, button.getBoundingClientRect())))
    .map((button) => button.id);
}"""
PLACES = "all => all.map(card => JSON.stringify(card.getBoundingClientRect()))"


def each_size(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        idle(page)
        yield width, height


def covered(page):
    """The cards and places that a notice, or a message that is showing, lies over."""
    return page.locator(":is(.notice, #unsaved, #message):visible").evaluate_all(COVERED)


def strips(page, column):
    return page.locator(f'[data-pile="{column}"]').evaluate_all(
        "all => all.map(c => c.offsetHeight)"
    )


def open_after_giving_up(page, url):
    """Its notice comes on top of any others."""
    page.goto("/deal/1/")
    play(page, "8a")
    action(page, "new").press("Enter")
    action(page, "give-up").press("Enter")
    saved(page)
    page.goto(url)
    expect(page.locator("#answered")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "ta"])
def test_three_notices_at_once_hide_no_card(new_page, language):
    page = new_page(locale=language)
    open_after_giving_up(page, "/deal/11982/?challenge=gone")
    expect(page.locator(".notice:visible")).to_have_count(3)
    for size in each_size(page):
        assert covered(page) == [], size
        assert min(strips(page, 1)) >= 18, size


def test_a_notice_during_play_leaves_room_for_19_cards(page):
    page.goto(longest_column())
    page.locator("#unsaved").evaluate(
        """(unsaved, text) => {
          unsaved.hidden = false;
          const notice = `<div class="notice lasting"><p>${text}</p></div>`;
          unsaved.insertAdjacentHTML("beforebegin", notice);
        }""",
        LONG_SENTENCE,
    )
    for size in each_size(page):
        assert covered(page) == [], size
        assert min(strips(page, 1)) >= (16 if size[1] > 500 else 13), size


def test_a_tap_on_a_notice_plays_no_card(new_page):
    page = new_page(**chromium.PHONE | {"viewport": {"width": 750, "height": 340}})
    page.goto("/deal/11982/?challenge=gone")
    idle(page)
    for text in page.locator(".notice:visible p").all():
        box = text.bounding_box()
        for share in (0.1, 0.3, 0.5, 0.7, 0.9):
            page.touchscreen.tap(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
    expect(board(idle(page))).to_have_attribute("data-moves", "0")
    expect(page.locator("#message")).to_be_empty()


def test_cards_stay_put_when_a_notice_goes(page):
    page.goto("/deal/2/?challenge=gone")
    expect(page.locator("#challenge")).to_be_visible()
    column = page.locator('[data-pile="2"]')
    roomy = [size for size in SIZES if size[1] > 320]
    before = [column.evaluate_all(PLACES) for size in each_size(page) if size in roomy]
    play(page, "8a")
    expect(page.locator("#challenge")).to_be_hidden()
    assert [column.evaluate_all(PLACES) for size in each_size(page) if size in roomy] == before


def test_a_double_tap_on_the_message_only_dismisses_it(new_page):
    page = new_page(**chromium.PHONE)
    page.set_viewport_size({"width": 750, "height": 340})
    page.clock.install()
    page.goto(longest_column())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so that it does not fade
    message = page.locator("#message")
    card(page, "2C").tap()
    expect(message).to_contain_text("That card is covered")
    message.evaluate("line => { line.style = `left: 0`; }")
    x, _ = centre(card(page, "AS"))
    _, y = centre(message)
    eventually(lambda: "cAS" in covered(page), True)
    page.mouse.dblclick(x, y)
    expect(message).to_be_empty()
    expect(board(page)).to_have_attribute("data-moves", "0")


def test_with_no_script_to_dismiss_it_the_message_hides_no_card(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{longest_column()}?card=AS")
    page.locator("#message").evaluate("(line, text) => { line.textContent = text; }", LONG_SENTENCE)
    for size in each_size(page):
        assert covered(page) == [], size


@pytest.mark.parametrize("language", ["en", "ta"])
def test_a_dead_end_covers_no_pile(new_page, language):
    page = new_page(locale=language)
    reach(page, LOST)
    expect(action(page, "go-back")).to_be_visible()
    for size in each_size(page):
        assert page.locator("#box").evaluate_all(COVERED) == [], size
        expect(action(page, "keep-playing")).to_be_in_viewport(ratio=0.9)


def test_a_long_note_wraps(page):
    page.goto("/deal/11982/")
    note = page.locator("#impossible p")
    note.evaluate(
        "(note, text) => { note.textContent = text; }", "https://example.org/" + "w" * 180
    )
    for size in each_size(page):
        assert note.evaluate("note => note.scrollWidth <= note.clientWidth"), size
        expect(note).to_be_in_viewport(ratio=0.99)
