import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import chromium
from .table import action, play, saved

STUCK = "/deal/91022/", "1a 7d 1b 2c"
SCREENS = {
    "desktop": chromium.DESKTOP,
    "phone": chromium.PHONE,
    "sideways": {"viewport": {"width": 844, "height": 390}},
    "small": {"viewport": {"width": 320, "height": 568}},
}
# He stays five seconds, so what he covers is noted in the page, as soon as he has a place.
WATCH = """() => new MutationObserver(() => {
  const felix = document.getElementById("felix");
  if (!felix?.style.left) return;
  const [left, top] = [felix.offsetLeft, felix.offsetTop];
  const [right, bottom] = [left + felix.offsetWidth, top + felix.offsetHeight];
  // In the box's corner he hides only what the box already hides.
  const hidden = felix.dataset.side === "corner" || felix.dataset.pose !== "stuck";
  const controls = document.querySelectorAll(hidden ? "a, button:not(.pile *)" : "a, button");
  const covered = [...controls].filter((control) => {
    const area = control.getBoundingClientRect();
    return area.left < right && left < area.right && area.top < bottom && top < area.bottom;
  });
  window.seen = {
    pose: felix.dataset.pose,
    covered: covered.map((control) => control.textContent),
    onScreen: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight,
    focus: document.activeElement.closest("dialog")?.id,
  };
}).observe(document.body, { subtree: true, attributeFilter: ["style"] })"""


def open_deal(page, url):
    page.goto(url)
    page.evaluate(WATCH)


def sighting(page):
    return page.wait_for_function("() => window.seen").json_value()


def test_a_first_win_is_announced_cheered_and_recorded(new_page):
    page = new_page(**chromium.PHONE)
    open_deal(page, "/deal/2/")
    play(page, *winning_line(2))
    saved(page)
    expect(page.locator('[data-new-achievement="wins-1"]')).to_be_visible()
    expect(page.locator("[aria-live]", has_text="Achievements earned: First win")).to_have_count(1)
    expect(action(page, "new")).to_be_in_viewport(ratio=1)
    assert sighting(page) == {"pose": "cheer", "covered": [], "onScreen": True, "focus": "box"}
    expect(page.locator("#felix")).to_have_count(0)  # he leaves by himself

    page.goto("/")
    page.get_by_role("link", name="Achievements").click()
    expect(page.locator('[data-achievement="wins-1"]')).to_have_attribute("data-earned", "true")
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator('[data-stat="all.won"]')).to_have_text("1")
    expect(page.locator("[data-difficulty]", has_text="1 of 1")).to_have_count(1)
    page.get_by_role("link", name="Deal 2").click()
    page.get_by_role("link", name="Restart").click()
    expect(page.locator('[data-board][data-deal="2"]')).to_have_attribute("data-moves", "0")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_switch_shows_the_figures_of_one_kind_of_game(new_page, scripts):
    winner, page = new_page(), new_page(java_script_enabled=scripts)
    winner.goto("/deal/2/")
    play(winner, *winning_line(2))
    saved(winner)
    page.context.add_cookies(winner.context.cookies())
    page.goto("/statistics/")
    shown = page.locator("[data-stat]:visible")
    expect(shown).to_have_count(4)
    expect(shown.first).to_have_attribute("data-stat", "all.won")
    page.get_by_text("Daily deals").click()
    expect(shown).to_have_text(["0", "–", "0", "–"])
    page.keyboard.press("ArrowLeft")
    page.get_by_text("More statistics").click()
    expect(shown).to_have_count(10)
    expect(page.locator('[data-stat^="ordinary."]:visible')).to_have_count(10)


@pytest.mark.motion
@pytest.mark.parametrize("screen", SCREENS)
def test_felix_points_the_way_back_and_covers_no_control(new_page, screen):
    page = new_page(**SCREENS[screen])
    open_deal(page, STUCK[0])
    play(page, STUCK[1])
    assert sighting(page) == {"pose": "stuck", "covered": [], "onScreen": True, "focus": "box"}


def test_felix_leaves_at_a_tap_and_leaves_the_focus_alone(page):
    # Without the timer that would send him away anyway.
    page.add_init_script("""const later = setTimeout;
        window.setTimeout = (task, delay) => delay === 5000 ? 0 : later(task, delay);""")
    page.goto(STUCK[0])
    play(page, STUCK[1])
    page.locator("#felix").click()
    expect(page.locator("#felix")).to_have_count(0)
    expect(page.locator("#box :focus")).to_be_visible()
