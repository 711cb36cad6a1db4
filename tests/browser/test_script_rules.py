"""The script's copy of the rules, and its drawing of a position, against the server's."""

import json
from collections import Counter

import pytest

from freecell.engine import deals, refusals
from freecell.engine.packing import pack, unpack
from game.table import drawing

from . import vectors

PLAY = """async (games) => {
  const [rules, history, packing] =
    await modules("engine/rules", "engine/history", "engine/packing");
  return JSON.stringify(JSON.parse(games).map(({deal, cells, steps}) => {
    let state = history.begin(rules.deal(deal, cells));
    return steps.map(({deed}) => {
      const change = history.apply(state, deed);
      if (change.refusal) return change;
      const {clock, ...rest} = (state = change.state);
      return {...rest, stuck: rules.isStuck(packing.unpack(state.position))};
    });
  }));
}"""
DRAW = """async (cases) => {
  const [{arrange}, {unpack}] = await modules("table/draw/piles", "engine/packing");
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


@pytest.fixture
def page(page):
    page.goto("/deal/1/")
    page.evaluate("""() => {
      const main = document.querySelector('script[src$="table-main.js"]').src + "/../../";
      window.modules = (...names) => Promise.all(names.map(n => import(new URL(`${n}.js`, main))));
    }""")
    return page


def test_the_script_agrees_with_the_engine_on_random_play(page):
    games = vectors.games(count=250, length=90)
    played = json.loads(page.evaluate(PLAY, json.dumps(games)))
    assert played == [[step["expected"] for step in game["steps"]] for game in games]
    seen = Counter(
        step["expected"].get("refusal", step["deed"]["kind"])
        for game in games
        for step in game["steps"]
    )
    assert seen["move"] >= 10_000
    kinds = [k for k in refusals.Refusal.__subclasses__() if k.__module__ == refusals.__name__]
    assert {kind.__name__ for kind in kinds} <= set(seen)


def test_the_script_deals_as_the_engine_does_and_knows_the_impossible_deals(page):
    numbers = [1, 2, 617, 32_000, *sorted(deals.IMPOSSIBLE), 1_000_000]
    dealt, impossible = page.evaluate(
        """async (numbers) => {
          const [rules, {pack}] = await modules("engine/rules", "engine/packing");
          return [numbers.map(number => pack(rules.deal(number))), rules.IMPOSSIBLE];
        }""",
        numbers,
    )
    assert dealt == [pack(deals.deal(number)) for number in numbers]
    assert set(impossible) == deals.IMPOSSIBLE


def test_the_script_arranges_the_buttons_as_the_server_draws_them(page):
    steps = [step for game in vectors.games(12, 60, seed=2) for step in game["steps"][::6]]
    words = [step["expected"]["position"] for step in steps if "position" in step["expected"]]
    cases = [(word, str(drawing.draw(unpack(word)))) for word in words]
    assert len(cases) > 50
    for ours, theirs in page.evaluate(DRAW, cases):
        assert ours == theirs
