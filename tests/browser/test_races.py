"""Three people race, one of them through an outage, and play a rematch."""

import re

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import checks, chromium
from .devices import expect_stat, lengths
from .table import action, board, layout, play, saved
from .waiting import eventually, idle

OUT_OF_PLACE = """() => {
  const strip = document.getElementById("rivals").getBoundingClientRect();
  const isUnder = ({ top, left, right }) =>
    top < strip.bottom - 1 && left < strip.right && right > strip.left;
  return [...document.querySelectorAll("[data-card], [data-slot], .toolbar button")]
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.width && (isUnder(box) || box.bottom > innerHeight)).length;
}"""


def racer(page, nickname):
    return page.locator(f'[data-racer="{nickname}"]')


def make(page):
    page.goto("/")
    page.get_by_role("link", name="Friends").click()
    page.get_by_label("Your nickname").fill("Ann")
    page.get_by_role("button", name="Make a race").click()
    return page.locator("[data-invite]").get_attribute("data-invite")


def join(page, nickname):
    expect(page.get_by_role("heading", name="You are invited to a race")).to_be_visible()
    page.get_by_label("Your nickname").fill(nickname)
    page.get_by_role("button", name="Join").click()
    expect(racer(page, nickname)).to_be_visible()


def line_of(*pages):
    """A win of the deal that all of them come to."""
    for page in pages:
        expect(page.locator("#strip")).to_be_attached()
    [deal] = {board(page).get_attribute("data-deal") for page in pages}
    return winning_line(int(deal))


def cards_home(page):
    return str(page.locator('[data-card][data-pile^="h"]').count())


def test_three_race_one_through_an_outage_and_then_a_rematch(new_page, line):
    ann, bo, cy = new_page(), new_page(**chromium.PHONE), new_page(line)
    bo.goto(make(ann))
    join(bo, "Bo")
    cy.goto("/races/")
    cy.get_by_label("Code").fill(ann.locator("#invite-code").inner_text().lower())
    cy.keyboard.press("Enter")
    join(cy, "Cy")
    expect(racer(ann, "Cy")).to_be_visible()
    expect(action(bo, "start-race")).to_have_count(0)
    cy.locator("#leave-race").click()  # and is brought along from the question
    expect(action(cy, "leave-race")).to_be_visible()
    action(ann, "start-race").click()
    expect(bo.locator("#countdown, #strip")).to_be_attached()
    bo.touchscreen.tap(1, 300)  # a countdown has no invitation to share
    moves = line_of(ann, bo, cy)
    for width, height in ((320, 568), (844, 390), (820, 1180), (1366, 650)):
        ann.set_viewport_size({"width": width, "height": height})
        eventually(lambda: ann.evaluate(OUT_OF_PLACE), 0)
    assert checks.violations(bo) == []

    ann.keyboard.press("h")
    expect(ann.locator("#message")).to_contain_text("race")
    play(bo, "1a")
    action(bo, "undo").tap()
    play(bo, *moves[:-2])
    saved(bo)
    assert cards_home(bo) != "0"
    expect(racer(ann, "Bo")).to_have_attribute("data-home", cards_home(bo))
    before = layout(bo)
    bo.reload()
    assert layout(bo) == before

    # Cy is the first to win, but the server hears of it last.
    line.fault = "error"
    play(cy, *moves)
    expect(board(cy)).to_have_attribute("data-state", "won")
    play(ann, *moves)
    expect(ann.locator("#box-title")).to_have_text("You came first!")
    expect(racer(bo, "Ann")).to_have_attribute("data-place", "1")
    expect(racer(bo, "Cy")).not_to_have_attribute("data-home", "52")
    expect(cy.locator("#strip.stale")).to_be_attached()
    line.fault = ""
    cy.evaluate("dispatchEvent(new Event('online'))")
    expect(cy.locator('[data-figure="place"]')).to_have_text("2")
    assert lengths(cy) == [len(moves)]

    ann.get_by_role("button", name="Result").click()
    expect(ann.locator("#result-title")).to_contain_text("Ann")
    expect(racer(ann, "Cy")).to_contain_text(str(len(moves)))
    expect(racer(ann, "Bo")).to_contain_text("Cards home")
    assert checks.violations(ann) == []
    cy.get_by_role("button", name="Result").click()
    racer(cy, "Ann").get_by_role("link").click()
    expect(cy.locator("#viewer")).to_be_visible()

    # It brings along Bo, who is still playing, and Cy, who is watching.
    action(ann, "rematch").click()
    for page in (bo, cy):
        expect(
            page.locator('#rivals[data-latest="2"] [data-racer="Ann"]:not([data-place])')
        ).to_be_attached()
    play(bo, *line_of(ann, bo, cy))
    bo.get_by_role("button", name="Result").tap()
    scores = bo.locator("[data-scorer]")
    eventually(lambda: scores.evaluate_all("all => all.map(r => r.dataset.wins)"), ["1", "1", "0"])
    idle(bo).goto("/statistics/")
    expect_stat(bo, "all.played", 1)
    expect_stat(bo, "all.won", 1)


@pytest.mark.slow
def test_the_clock_runs_from_the_start_on_a_device_whose_own_is_wrong(new_page):
    page = new_page()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3e10; }")
    make(page)
    action(page, "start-race").click()
    line_of(page)
    page.go_back()
    expect(page.locator("#your-races, #make")).not_to_have_count(0)
    page.go_forward()
    for _ in range(2):
        expect(page.locator("#clock")).to_have_text(re.compile(r"^0:(?!00)\d\d$"))
        page.reload()
    action(page, "resign").click()
    action(page, "resign").click()
    expect(racer(page, "Ann")).to_contain_text("Gave up")
