"""A player who knows only the accessibility tree and the announcements wins a deal."""

import re

from playwright.sync_api import expect

from freecell import solver
from freecell.engine.autoplay import play
from freecell.engine.cards import DECK
from freecell.engine.moves import carried
from freecell.engine.position import COLUMNS, Position
from freecell.formats.english import card_name

NAMES = {card: card_name(card).removeprefix("the ") for card in DECK}
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll('[aria-live], [role="status"]')) {
    const hear = () => region.textContent && heard.push(region.textContent.trim());
    new MutationObserver(hear).observe(region, {childList: true, characterData: true});
  }
}"""


def read_the_deal(page):
    """Go from heading to heading, reading the buttons under each."""
    cards = {name: card for card, name in NAMES.items()}
    _, *columns = re.split(r'heading "Column \d"', page.get_by_role("main").aria_snapshot())
    names = [re.findall(r'button "(\w+ of \w+), column', column) for column in columns]
    return Position(tuple(tuple(cards[name] for name in each) for each in names), (None,) * 4)


def target_name(position, move):
    if move.target == "h":
        return "Clubs foundation"
    if cards := position.pile(move.target):
        return NAMES[cards[-1]]
    return f"{'Column' if move.target in COLUMNS else 'Free cell'} {move.target.upper()}: empty"


def test_a_deal_is_won_by_ear(page):
    page.goto("/deal/1187/")
    page.evaluate(LISTEN)
    position = read_the_deal(page)
    for move in solver.solve_short(position, solver.QUICK).line:
        lifted, after = carried(position, move)[0], play(position, move)
        for name in (NAMES[lifted], target_name(position, move)):
            # A screen reader's click: it comes from no pointer.
            page.get_by_role("button", name=re.compile(f"^{name}")).dispatch_event("click")
            page.wait_for_function("() => heard.length")
        page.wait_for_function("(count) => heard.length >= count", arg=3 if after.won else 2)
        picked, moved, *news = page.evaluate("() => heard.splice(0)")
        assert re.match(f"Picked up the (run from the )?{NAMES[lifted]}", picked)
        assert moved.startswith(NAMES[lifted])
        gone = sum(after.foundations) - sum(position.foundations) - (move.target == "h")
        assert (f"{gone} cards went home" in moved) == (gone > 2)
        assert ("Went home: " in moved) == (0 < gone <= 2)
        assert bool(news) == after.won
        position = after
    assert news[0].startswith("Moves ")
    expect(page.get_by_role("dialog", name="You won!").locator(":focus")).to_have_text("New deal")
