"""How large the cards are, and what their faces show."""

import base64

import pytest
from playwright.sync_api import expect

from .pages import longest_column
from .table import card
from .waiting import idle

# A screen; where a fresh deal ends; its strips, and a column of 19's; a rank in each deck.
SIZES = [
    ((390, 844), 0.55, 44, 20, 16, 21),
    ((820, 1180), 0.60, 70, 34, 28, 42),
    ((1280, 800), 0.75, 44, 24, 22, 32),
    ((1920, 1080), 0.75, 60, 34, 30, 44),
]
MEASURE = """(cards) => {
  const index = getComputedStyle(cards[0].lastChild);
  const sides = [index.top, index.left, index.width, index.height];
  const [top, left, width, height] = sides.map(parseFloat);
  const strip = cards[0].getBoundingClientRect();
  return {
    end: cards.at(-1).getBoundingClientRect().bottom / innerHeight,
    strip: strip.height,
    rank: height * 20.2 / 22,
    is_whole: top + height <= strip.height + 0.1 && left >= 0 && left + width <= strip.width,
  };
}"""
COUNT_SHAPES = """async () => {
  const sheet = new Image();
  sheet.src = document.querySelector('[href$="pictures.svg"]').href;
  await sheet.decode();
  const [width, height] = [100, 110];
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  function shapesIn(column, row) {
    canvas.clearRect(0, 0, width, height);
    canvas.drawImage(sheet, -column * width, -row * height, 13 * width, 7 * height);
    const { data } = canvas.getImageData(0, 0, width, height);
    const ink = new Set([...Array(width * height).keys()].filter((at) => data[4 * at + 3] > 16));
    let shapes = 0;
    for (const first of ink) {
      shapes++;
      const reached = [first];
      for (const at of reached) {
        const beside = [at - 1, at + 1, at - width, at + width];
        reached.push(...beside.filter((next) => ink.delete(next)));
      }
    }
    return shapes;
  }
  const upTo = (count) => [...Array(count).keys()];
  return upTo(6).map((row) => upTo(10).map((column) => shapesIn(column, row)));
}"""
SHARE_FILLED = """() => {
  const sheet = document.documentElement;
  const [{ width, height }, { a, d }] = [sheet.viewBox.baseVal, sheet.getScreenCTM()];
  return [width * a / innerWidth, height * d / innerHeight];
}"""

PLACES_ON_THE_PAGE = """all => all.map(each => each.getBoundingClientRect())
  .filter(({ width }) => width).map(({ x, y, width, height }) => [x, y, width, height])"""
LIGHT_AND_DARK = """async ([png, places]) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  return places.map((place) => {
    const greens = canvas.getImageData(...place).data.filter((_, at) => at % 4 === 1);
    const share = (holds) => greens.filter(holds).length / greens.length;
    return [share((green) => green > 220), share((green) => green < 100)];
  });
}"""


def measure(page, size, deck):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("deck => { document.documentElement.dataset.deck = deck; }", deck)
    return idle(page).locator('[data-pile="1"]').evaluate_all(MEASURE)


def paper(page, code, name):
    return card(page, code).evaluate("(c, name) => getComputedStyle(c.firstChild)[name]", name)


def has_picture(page, code):
    return not paper(page, code, "backgroundSize").startswith("0px")


def test_a_fresh_deal_uses_the_screens_height(page):
    page.goto("/deal/1/")
    for size, end, strip, _, *ranks in SIZES:
        for deck, rank in zip(("standard", "large"), ranks, strict=True):
            found = measure(page, size, deck)
            assert found["is_whole"], (size, deck)
            assert end <= found["end"] < 0.9, (size, deck)
            assert found["strip"] >= strip, (size, deck)
            assert found["rank"] >= rank, (size, deck)


def test_no_rank_of_the_longest_column_is_cut_or_below_the_standard_size(page):
    page.goto(longest_column())
    for size, _, _, strip, rank, _ in [*SIZES, ((320, 568), 0, 0, 18, 14, 0)]:
        for deck in ("standard", "large"):
            found = measure(page, size, deck)
            assert found["is_whole"], (size, deck)
            assert found["strip"] >= strip, (size, deck)
            assert found["rank"] >= rank, (size, deck)


def test_each_card_has_as_many_separate_pips_as_its_rank(page):
    page.goto("/deal/1/")
    assert page.evaluate(COUNT_SHAPES) == [list(range(1, 11))] * 6


def test_the_sheets_stretch_to_any_shape(page):
    """WebKit rounds a face's size to whole pixels. A sheet that kept its shape would slide."""
    page.goto("/deal/1/")
    for sheet in page.locator('link[href*="/cards/"]').evaluate_all("all => all.map(a => a.href)"):
        page.goto(sheet)
        assert page.evaluate(SHARE_FILLED) == pytest.approx([1, 1]), sheet
    assert page.url.endswith(".svg")


def test_a_covered_card_has_no_picture_and_every_card_an_edge(page):
    page.goto("/deal/1/")
    idle(page)
    assert [has_picture(page, code) for code in ("JD", "6S")] == [False, True]
    page.keyboard.type("7a7b7c")
    idle(page)
    assert {paper(page, code, "borderTopWidth") for code in ("JD", "6S", "AH")} == {"1px"}


@pytest.mark.parametrize("path", ["/deal/1/", "/", "/rules/", "/solve/?deal=1", "/settings/"])
def test_a_browser_that_forces_dark_mode_leaves_dark_ink_on_light_paper(new_page, path):
    page = new_page(color_scheme="light")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.goto(path)
    indexes = idle(page).locator(".card .index").evaluate_all(PLACES_ON_THE_PAGE)
    assert indexes
    picture = base64.b64encode(page.screenshot(full_page=True)).decode()
    shares = page.evaluate(LIGHT_AND_DARK, [picture, indexes])
    assert [(light, dark) for light, dark in shares if light < 0.25 or dark < 0.1] == []


@pytest.mark.motion
def test_in_flight_a_card_has_its_picture_for_as_long_as_it_looks_uncovered(page):
    def pictures(*codes):
        return [has_picture(page, code) for code in codes]

    page.clock.install()
    page.goto("/deal/1/")
    page.keyboard.type("6a")
    idle(page).clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.keyboard.type("6b")  # the aces under the 2 of clubs go home, one after the other
    page.keyboard.press("Shift")
    assert pictures("AC", "AS", "QC") == [True, False, False]
    page.clock.run_for(1000)
    assert pictures("AC", "AS", "QC") == [True, True, True]
    page.keyboard.type("8c18")
    page.keyboard.press("Shift")
    assert pictures("7D") == [True]  # until the 6 of spades has landed on it
    page.evaluate("document.getAnimations().forEach(flight => flight.finish())")
    expect(page.locator("[data-plain], [data-awaiting]")).to_have_count(0)
    assert pictures("7D") == [False]


@pytest.mark.motion
def test_cards_that_are_taken_back_fly_in_the_order_of_their_column(page):
    page.goto("/deal/1/")
    page.keyboard.type("6a6b")
    layers = idle(page).evaluate("""() => {
      dispatchEvent(new KeyboardEvent("keydown", { key: "Backspace" }));
      return ["AS", "AC", "2C"].map((code) => +document.getElementById(`c${code}`).style.zIndex);
    }""")
    assert layers[0] < layers[1] < layers[2]
