"""Unsteady and quick hands. Deal 1's free cards are 6S 9C 2H 6H 6C 3D 8C TC."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .table import action, board, card, centre, landed, play, touch_drag
from .waiting import idle


@pytest.fixture
def page(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/deal/1/")
    return page


def choose(page, **settings):
    page.evaluate(
        "chosen => { Object.assign(document.documentElement.dataset, chosen); }", settings
    )


def stroke(page, start, *offsets, at=None):
    """A touch that passes through these offsets from its start. `at` is its time, in seconds: it
    then rests before it lifts, so that it flings nothing."""
    session = page.context.new_cdp_session(page)
    points = [{"x": start[0] + dx, "y": start[1] + dy} for dx, dy in [(0, 0), *offsets]]
    steps = [("touchStart", points[:1]), *(("touchMove", [point]) for point in points[1:])]
    for kind, touches in [*steps, ("touchEnd", [])]:
        timing = {"timestamp": at + (0 if touches else 0.1)} if at else {}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **timing})
    session.detach()


def test_a_press_that_never_leaves_its_card_is_a_tap(page):
    stroke(page, centre(card(page, "TC")), (0, 18), (-20, 30))
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")
    choose(page, tap="pick")
    stroke(page, centre(card(page, "6S")), (18, -18))
    expect(card(page, "6S")).to_have_attribute("aria-pressed", "true")
    stroke(page, centre(card(page, "7D")), (-18, 18))
    expect(card(page, "6S")).to_have_attribute("data-pile", "8")


def test_a_card_that_is_dragged_away_and_brought_back_stays(page):
    stroke(page, centre(card(page, "TC")), (-40, 0), (-120, 90), (2, 2))
    expect(page.locator("[data-drag]")).to_have_count(0)
    expect(board(page)).to_have_attribute("data-moves", "0")


@pytest.mark.parametrize(("unsteady", "moves"), [("off", "2"), ("on", "1")])
def test_unsteady_hands_have_a_longer_guard_against_a_second_tap(page, unsteady, moves):
    choose(page, unsteady=unsteady)
    x, y = centre(card(page, "TC"))
    now = page.evaluate("Date.now() / 1000")
    stroke(page, (x, y - 20), at=now)
    stroke(page, (x, y - 30), at=now + 0.7)
    expect(board(page)).to_have_attribute("data-moves", moves)


def corners(box):
    left, top = box["x"] + 2, box["y"] + 2
    return [(left + x, top + y) for x in (0, box["width"] - 4) for y in (0, box["height"] - 4)]


@pytest.mark.parametrize("tap", ["move", "pick"])
def test_unsteady_hands_may_tap_again_anywhere_on_the_same_card(page, tap):
    choose(page, unsteady="on", tap=tap)
    ten, now = card(page, "TC"), page.evaluate("Date.now() / 1000")
    was = corners(ten.bounding_box())
    stroke(page, was[-1], at=now)
    marked = ("data-pile", "a") if tap == "move" else ("aria-pressed", "true")
    expect(ten).to_have_attribute(*marked)
    for point in (*was, *corners(ten.bounding_box())):
        stroke(page, point, at=now + 0.5)
        expect(ten).to_have_attribute(*marked)
        expect(board(page)).to_have_attribute("data-moves", "1" if tap == "move" else "0")
    stroke(page, centre(card(page, "6S")), at=now + 0.6)  # another card takes its tap
    if tap == "move":
        expect(board(page)).to_have_attribute("data-moves", "2")
    else:
        expect(ten).not_to_have_attribute(*marked)


def test_unsteady_hands_may_tap_again_anywhere_on_the_same_tool(page):
    choose(page, unsteady="on")
    play(page, "8a 7b")
    (x, y), now = centre(action(page, "undo")), page.evaluate("Date.now() / 1000")
    stroke(page, (x - 22, y), at=now)
    stroke(page, (x + 22, y), at=now + 0.5)
    expect(board(page)).to_have_attribute("data-moves", "3")


def test_a_drag_is_no_fling_so_the_next_tap_counts(page):
    page.evaluate("addEventListener('touchmove', e => { window.isOurs = e.defaultPrevented; })")
    touch_drag(page, card(page, "TC"), page.locator('[data-slot="a"]'))
    page.wait_for_function("() => window.isOurs")
    page.touchscreen.tap(*centre(action(page, "undo")))
    expect(board(page)).to_have_attribute("data-moves", "2")


@pytest.mark.motion
def test_the_win_box_takes_no_tap_until_it_shows(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/deal/1/")
    *line, last = winning_line(1)
    play(page, *line)
    landed(page)
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    play(page, last)
    new = page.locator("#box-new")
    page.touchscreen.tap(*centre(new))
    expect(board(page)).to_have_attribute("data-state", "won")
    expect(page.locator("#box-result")).to_be_attached()  # the server's parts move the buttons
    page.locator("#box").evaluate("box => box.getAnimations().forEach(each => each.finish())")
    page.touchscreen.tap(*centre(new))
    expect(board(page)).to_have_attribute("data-moves", "0")


def test_when_taps_pick_up_a_double_click_sends_a_card_home_or_to_a_cell(page):
    page.goto("/deal/1/")
    choose(page, tap="pick", home="hand")
    play(page, "7a 7b 7c")
    for code, pile in (("AH", "h"), ("6S", "d")):
        page.mouse.dblclick(*centre(card(page, code)))
        expect(card(page, code)).to_have_attribute("data-pile", pile)


def test_a_touch_that_drifts_on_a_tool_presses_it_once(page):
    play(page, "8a 7b 7c")
    for moves, drift in enumerate((10, 22), start=4):
        stroke(page, centre(action(page, "undo")), (-drift / 2, 0), (-drift, 0))
        expect(board(page)).to_have_attribute("data-moves", str(moves))


NOTE_CLICKS = """() => {
  window.clicks = [];
  addEventListener("click", (event) => {
    clicks.push(event.target);
    event.preventDefault();
    event.stopPropagation();
  }, true);
}"""


def touch(page, start, offset):
    stroke(page, start, offset, at=page.evaluate("Date.now() / 1000 - 0.1"))


def slide(page, start, offset):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + offset[0], start[1] + offset[1], steps=3)
    page.mouse.up()


@pytest.mark.parametrize(
    ("path", "controls"),
    [
        ("/deal/1/?box=menu", ["#menu-box .close", "#to-statistics", ".tiles a"]),
        ("/settings/", [".choices label", "label.row", ".languages summary", "a.row"]),
    ],
)
def test_every_control_takes_one_click_from_an_unsteady_press_that_drifts(page, path, controls):
    page.goto(path)
    choose(page, unsteady="on")
    page.evaluate(NOTE_CLICKS)
    for selector in controls:
        control = page.locator(selector).first
        for press, dx, dy in ((touch, 26, 0), (touch, 7, 7), (slide, 26, 12), (touch, 0, 26)):
            control.evaluate("control => control.scrollIntoView({ block: 'center' })")
            control.scroll_into_view_if_needed()  # which waits until the page is at rest
            x, y = centre(control)
            press(page, (x - dx / 2, y - dy / 2), (dx, dy))
            page.wait_for_function("() => clicks.length")
            hits = control.evaluate("control => clicks.splice(0).map(at => control.contains(at))")
            assert hits == [True], (selector, press, dx, dy)


def test_an_unsteady_swipe_from_a_button_scrolls_the_page_and_presses_nothing(page):
    page.goto("/settings/")
    choose(page, unsteady="on")
    page.evaluate(NOTE_CLICKS)
    stroke(page, centre(page.locator(".choices label").nth(4)), (0, -18), (0, -60), (0, -150))
    page.wait_for_function("() => scrollY > 100")
    assert idle(page).evaluate("clicks.length") == 0


def test_a_hand_that_rests_on_the_felt_blocks_no_tap(page):
    x, y = centre(card(page, "TC"))
    hand, finger = {"x": 200, "y": 700, "id": 1}, {"x": x, "y": y, "id": 2}
    session = page.context.new_cdp_session(page)
    for kind, points in (("Start", [hand]), ("Start", [hand, finger]), ("End", [finger])):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")
