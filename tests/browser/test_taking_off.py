"""A card moves first, and the page catches up. Whatever comes in between, nothing is lost."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .devices import lengths
from .table import action, board, card, drag, expect_layout, layout, pile, play, saved
from .waiting import eventually, idle

pytestmark = pytest.mark.motion

SIDEWAYS = {"width": 844, "height": 390}
PRESS = """(keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key })))"""
# What the page is like just after the input that starts a card, in the same task.
WATCH = """(type) => addEventListener(type, () => {
  const [flight] = document.getAnimations().filter((each) => each.effect.target.dataset.card);
  const button = flight?.effect.target;
  window.seen ??= button && {
    card: button.dataset.card,
    pile: button.parentElement.id,
    stored: Object.values(localStorage).some((text) => text.includes('"outbox":[{')),
    pending: document.querySelector("[data-board]").dataset.pending,
  };
})"""
# For each move: how far from where its first flight ends the card comes to rest, in pixels.
MISSES = """async (moves) => {
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const misses = [];
  for (const [source, target] of moves) {
    press(source);
    press(target);
    const flights = document.getAnimations().filter((each) => each.effect.target.dataset.card);
    for (const flight of flights) flight.finish();
    const ends = flights.map(({ effect: { target } }) => [target, target.getBoundingClientRect()]);
    press("Shift");
    for (const flight of document.getAnimations()) flight.finish();
    for (const [button, { x, y }] of ends) {
      const rest = button.getBoundingClientRect();
      misses.push(Math.hypot(rest.x - x, rest.y - y));
    }
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
  }
  return misses;
}"""
CARDS_IN_SIGHT = """() => [...document.querySelectorAll("[data-card]")].filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  return width > 1 && right > 0 && left < innerWidth;
}).map((each) => each.dataset.card).sort()"""


@pytest.fixture
def page(page):
    page.goto("/deal/1/")
    return idle(page)


@pytest.mark.parametrize(
    ("event", "move"),
    [
        ("keydown", lambda page: page.keyboard.type("8a")),
        ("click", lambda page: card(page, "TC").click()),
        (
            "pointerup",
            lambda page: drag(page, card(page, "TC"), page.locator('[data-slot="a"]')),
        ),
    ],
    ids=["keys", "tap", "drop"],
)
def test_the_first_frame_only_starts_the_card(page, event, move):
    page.evaluate(WATCH, event)
    move(page)
    assert page.evaluate("seen") == {"card": "TC", "pile": "p8", "stored": False, "pending": "1"}
    expect(card(page, "TC")).to_have_attribute("data-pile", "a")
    expect(page.locator("#cTC:focus")).to_have_count(int(event != "keydown"))
    expect(page.locator("#announcer")).to_contain_text("10 of clubs")
    saved(page)
    assert idle(page).locator(".card[style], [data-whole], [data-target]").count() == 0


def test_so_does_that_of_the_undo_button(page):
    play(page, "8a")
    idle(page).evaluate(WATCH, "click")
    action(page, "undo").click()
    assert page.evaluate("seen") == {"card": "TC", "pile": "pa", "stored": False, "pending": "1"}
    expect(card(page, "TC")).to_have_attribute("data-pile", "8")


@pytest.mark.parametrize(
    "size", [chromium.PHONE["viewport"], SIDEWAYS, {"width": 1280, "height": 540}]
)
def test_a_card_flies_to_where_it_will_rest_though_the_window_has_changed(page, size):
    page.set_viewport_size(size)
    page.keyboard.press("Tab")  # keys bring up the columns' names, which may take room
    line = winning_line(1)[:24]
    misses = idle(page).evaluate(MISSES, [list(word[:2]) for word in line])
    expect(board(page)).to_have_attribute("data-version", "24")
    assert len(misses) >= 24
    assert max(misses) < 2


def test_quick_moves_and_an_undo_in_flight_are_all_kept(page):
    page.evaluate(PRESS, [*"8a18", "Backspace", *"2b", "Backspace", "Backspace", *"5d"])
    saved(page)
    assert lengths(page) == [7]
    assert [pile(page, name) for name in "abd"] == [[], [], ["6C"]]
    shown = layout(idle(page))
    assert page.locator(".card[style]").count() == 0
    page.evaluate("localStorage.clear()")
    page.reload()
    expect_layout(page, shown)


@pytest.mark.parametrize("leave", ["location.reload()", "location.assign('/rules/')"])
def test_a_move_is_kept_though_the_page_is_left_as_it_takes_off(page, leave):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so that no timer catches up
    with page.expect_navigation():
        page.evaluate(f"() => {{ ({PRESS})(['8', 'a']); {leave}; }}")
    page.clock.resume()
    eventually(lambda: lengths(page), [1])


def test_turning_the_phone_in_flight_strands_no_card(page):
    page.evaluate(PRESS, [*"8a"])
    page.set_viewport_size(SIDEWAYS)
    saved(page)
    rest, cell = (each.bounding_box() for each in (card(idle(page), "TC"), page.locator("#pa")))
    assert (rest["x"], rest["y"]) == (cell["x"], cell["y"])


def test_the_focus_stays_where_it_was_put_during_the_flight(page):
    page.evaluate(f"() => {{ ({PRESS})(['8', 'a']); document.getElementById('c6S').focus(); }}")
    saved(page)
    expect(card(page, "6S")).to_be_focused()


def test_a_card_is_called_back_if_another_tab_has_moved_first(page):
    play(page, "2b")
    other = page.context.new_page()
    other.goto("/deal/1/")
    idle(other)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.evaluate(PRESS, [*"8a"])
    other.evaluate(PRESS, [*"1a", "Shift"])
    page.clock.resume()
    eventually(lambda: pile(page, "a"), ["6S"])
    eventually(lambda: lengths(page), [2])
    assert idle(page).locator(".card[style], [data-whole]").count() == 0


def test_turning_the_phone_during_the_celebration_leaves_only_the_kings(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/deal/1187/")
    play(page, *winning_line(1187))
    eventually(lambda: "KS" in page.evaluate(CARDS_IN_SIGHT), False)
    page.set_viewport_size(SIDEWAYS)
    eventually(lambda: page.evaluate(CARDS_IN_SIGHT), ["KC", "KD", "KH", "KS"])
