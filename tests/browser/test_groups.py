"""Three people form a group and play two days. One of them has no connection on the second."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from game.daily import days
from tests import groups
from tests.dailies import at, store_day
from tests.playing import winning_line
from tests.waiting import until

from . import checks
from .devices import Line, stored
from .table import action, board, play, saved, take_first_hint
from .waiting import eventually

pytestmark = pytest.mark.django_db(transaction=True)
SATURDAY, SUNDAY, MONDAY = "2036-11-08", "2036-11-09", "2036-11-10"


@pytest.fixture
def lines(live_server):
    """Two ways to a server in this process, so that its clock can be moved and one way can fail."""
    server = SimpleNamespace(port=live_server.thread.port)
    with at(f"{SATURDAY} 09:00") as clock, Line(server) as steady, Line(server) as patchy:
        for deal, day in enumerate(days.span(days.today(), 10), 1):
            store_day(day.isoformat(), deal)
        yield SimpleNamespace(steady=steady, patchy=patchy, clock=clock)


def begin_day(day, lines, *pages):
    """At noon, when the day before has ended everywhere."""
    lines.clock.move_to(f"{day}T12:00:00Z")
    for page in pages:
        page.context.clock.set_system_time(f"{day}T12:00:00Z")


def join(page, nickname):
    # The page before has a field and a button of the same names.
    expect(page.get_by_text("You are invited to a group")).to_be_visible()
    page.get_by_label("Your nickname").fill(nickname)
    page.get_by_role("button", name="Join").click()
    expect(page.locator(f'[data-member="{nickname}"]')).to_be_visible()


def win_today(page, *, undos=0, hint=False):
    page.goto("/daily/")
    deal = int(board(page).get_attribute("data-deal"))
    for _ in range(undos):
        play(page, "1a")
        action(page, "undo").click()
    if hint:
        take_first_hint(page)
        expect(page.locator('[data-hint="source"]')).to_be_visible()
    play(page, *winning_line(deal))
    expect(board(page)).to_have_attribute("data-state", "won")


def expect_rows(page, name, *wanted):
    """With no times, which depend on the machine."""

    def rows():
        found = groups.table(page.content(), name)
        return tuple(" ".join(filter(None, row[:3] + row[-1:])) for row in found)

    eventually(rows, wanted)


@pytest.mark.slow
def test_three_people_two_days_and_one_of_them_offline(new_page, lines):
    ann, bo = new_page(lines.steady), new_page(lines.steady)
    cy = new_page(lines.patchy, service_workers="allow")
    begin_day(SATURDAY, lines, ann, bo, cy)
    ann.goto("/")
    ann.get_by_role("link", name="Friends").click()
    ann.get_by_role("link", name="Groups").click()
    ann.get_by_label("Group name").fill("Family")
    ann.get_by_label("Your nickname").fill("Ann")
    ann.get_by_role("button", name="Make a group").click()
    bo.goto(ann.locator("[data-invite]").get_attribute("data-invite"))
    join(bo, "Bo")
    cy.goto("/groups/")
    cy.get_by_label("Code").fill(ann.locator("#invite-code").inner_text().lower())
    cy.keyboard.press("Enter")
    join(cy, "Cy")
    group = ann.url

    # Saturday's par is 39.
    for page, how in ((ann, {}), (bo, {"hint": True}), (cy, {"undos": 1})):
        win_today(page, **how)
        saved(page)
    expect(cy.locator("#box .places")).to_have_text("Family Place 2 of 3")
    ann.goto(group)
    expect_rows(
        ann,
        "day",
        "1 Ann Clean win 39 100",
        "2 Cy Clean win 41 95",
        "3 Bo Won, for half points 39 50",
    )
    assert checks.violations(ann) == []
    ann.get_by_role("link", name="Watch Cy").click()
    expect(ann.locator("#viewer")).to_be_visible()
    cy.goto("/")
    until(
        lambda: cy.evaluate("navigator.serviceWorker.controller && localStorage['freecell.days']")
    )
    lines.patchy.fault = "error"

    # Sunday's is 30.
    begin_day(SUNDAY, lines, ann, bo, cy)
    for page, how in ((cy, {}), (bo, {"undos": 1}), (ann, {"undos": 2})):
        win_today(page, **how)
    saved(bo), saved(ann)

    begin_day(MONDAY, lines, ann, cy)
    ann.goto(group)
    eventually(lambda: groups.items(ann.content(), "winners"), ["Ann 188 Week of Nov 3, 2036"])
    ann.locator("#day-before").click()
    expect(ann.locator('[data-member="Cy"]')).to_contain_text("No result")
    lines.patchy.fault = ""
    cy.goto("/groups/")
    until(lambda: not any(game["outbox"] for game in stored(cy).values()))
    ann.context.clock.fast_forward(10_000)  # to her page's next refresh
    expect(ann.locator('[data-member="Cy"]')).to_have_attribute("data-moves", "30")
    expect_rows(
        ann, "day", "1 Cy Clean win 30 100", "2 Bo Clean win 32 94", "3 Ann Clean win 34 88"
    )
    expect_rows(ann, "week", "1 Cy 2 195", "2 Ann 2 188", "3 Bo 2 144")
    ann.locator("#day-after").click()
    expect(ann.locator("#winners strong")).to_have_text("Cy")


@pytest.mark.parametrize("language", ["de", pytest.param("ru", marks=pytest.mark.matrix)])
def test_a_narrow_table_breaks_no_word_of_its_headings(new_page, language):
    page = new_page(locale=language, viewport={"width": 320, "height": 568})
    page.goto("/groups/")
    page.fill("#id_name", "Family")
    page.fill("#id_nickname", "Margaret-Elizabeth")
    page.keyboard.press("Enter")
    headings = page.locator("#day thead th:not(:has(.unseen))")
    expect(headings).to_have_count(3)
    lines = """all => all.map((heading) => {
      const text = new Range();
      text.selectNodeContents(heading);
      return text.getClientRects().length;
    })"""
    eventually(lambda: headings.evaluate_all(lines), [1, 1, 1])
