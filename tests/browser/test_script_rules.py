"""The script's drawing of a position, against the server's."""

from freecell.engine.packing import unpack
from game.table import drawing
from tests.scripts import vectors

from .waiting import idle

DRAW = """async (cases) => {
  const main = document.querySelector('script[src$="table-main.js"]').src;
  const {arrange} = await import(new URL("../table/draw/piles.js", main));
  const {unpack} = await import(new URL("../engine/packing.js", main));
  const buttons = (root) => [...root.querySelectorAll(".pile:not([hidden]) button")].map((button) =>
    [button.parentElement.id, ...[...button.attributes].map((a) => `${a.name}=${a.value}`).sort()]);
  let before;
  return cases.map(([word, html]) => {
    const position = unpack(word);
    const hasSameCells = `${Object.keys(position.piles)}` === `${Object.keys(before?.piles ?? {})}`;
    arrange(position, hasSameCells ? before : undefined);
    before = position;
    return [buttons(document), buttons(new DOMParser().parseFromString(html, "text/html"))];
  });
}"""


def test_the_script_arranges_the_buttons_as_the_server_draws_them(page):
    steps = [step for game in vectors.games(12, 60, seed=2) for step in game["steps"][::6]]
    words = [step["expected"]["position"] for step in steps if "position" in step["expected"]]
    cases = [(word, str(drawing.draw(unpack(word)))) for word in words]
    assert len(cases) > 50
    page.goto("/deal/1/")
    for ours, theirs in idle(page).evaluate(DRAW, cases):
        assert ours == theirs
