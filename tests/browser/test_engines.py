"""WebKit and Firefox. Every other browser test runs in Chromium alone."""

import time
from pathlib import Path

import pytest

from tests.playing import winning_line

from . import firefox, webkit
from .pages import LOST, STUCK
from .webdriver import BOARD

pytestmark = pytest.mark.slow
BOXES = Path(__file__).with_name("boxes.js").read_text().rstrip(";\n")
# Neither browser makes a window as narrow as a phone's.
SIZES = [(500, 800), (750, 340), (1280, 800)]
DEAL = 1187
SHAPES = """return [...document.querySelectorAll(".card i")].map((paper) => {
  const { width, height } = getComputedStyle(paper);
  return parseFloat(height) / parseFloat(width);
})"""
LEGENDS_ABOVE = """return [...document.querySelectorAll("legend + .choices")].map((choices) =>
  choices.previousElementSibling.getBoundingClientRect().bottom <=
  choices.getBoundingClientRect().top
)"""


@pytest.fixture(params=[webkit, firefox], ids=["webkit", "firefox"])
def window(request, server, tmp_path):
    with request.param.launch(tmp_path, server.url) as window:
        yield window


def play(window, words):
    window.play(words)
    window.wait_for(f"{BOARD}.pending === '0'")


def assert_boxes_fit(window, *among_them):
    def faults():
        found = window.run(f"return (\n{BOXES})()")
        assert found.keys() >= set(among_them)
        return {name: faults for name, faults in found.items() if faults}

    for size in SIZES:
        window.resize(*size)
        # WebKit can report its new size before it has laid the page out for it.
        deadline = time.monotonic() + 10
        while (found := faults()) and time.monotonic() < deadline:
            time.sleep(0.1)
        assert found == {}, size


def assert_cards_have_their_shape(window):
    shapes = window.run(SHAPES)
    assert 1.39 < min(shapes) <= max(shapes) < 1.61


def test_a_deal_is_won_and_every_box_is_the_size_of_its_contents(window):
    window.goto("/")
    assert_boxes_fit(window, "install-box")
    assert_cards_have_their_shape(window)
    window.goto("/settings/")
    assert set(window.run(LEGENDS_ABOVE)) == {True}

    for name, game in {"lost": LOST, "stuck": STUCK}.items():
        window.goto(f"/deal/{game['deal']}/")
        play(window, game["moves"].split())
        window.wait_for("!!document.getElementById('box-go-back')")
        assert_boxes_fit(window, name, "menu-box", "restart-box", "won-box")

    window.goto(f"/deal/{DEAL}/")
    play(window, winning_line(DEAL))
    window.wait_for("""!!document.querySelector('#box a[href$="/result/"]')""")
    assert_boxes_fit(window, "won")
    window.goto("/statistics/")
    assert window.run("""return document.querySelector('[data-stat="all.won"]').innerText""") == "1"

    window.goto("/deal/1/")
    assert_cards_have_their_shape(window)
    window.click("#cTC")
    window.wait_for("document.getElementById('cTC').dataset.pile === 'a'")
    window.drag("#c6S", "#sd")
    window.wait_for("document.getElementById('c6S').dataset.pile === 'd'")
    window.type("2b")
    window.wait_for("document.getElementById('c9C').dataset.pile === 'b'")
