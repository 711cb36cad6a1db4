"""The script writes a game's title as the server does, in the page's language."""

from datetime import date

import pytest
from django.utils import translation
from playwright.sync_api import expect

from freecell.config.languages import NAMES
from freecell.engine.deals import deal
from freecell.engine.packing import pack
from game.models.starts import Start
from game.table.table import title
from game.text import words

from .table import play

pytestmark = pytest.mark.still
TITLES = """async ([starts, languages]) => {
  const main = document.querySelector('script[src$="table-main.js"]').src;
  const { titleFor } = await import(new URL("../titles.js", main));
  return languages.map((words) => starts.map((start) => titleFor(start, words)));
}"""
DAILIES = [Start(28, day=date(2028, month, day)) for month in range(1, 13) for day in (2, 29)]
PRACTICE = Start.practice(pack(deal(1)))


def test_every_language_gets_the_servers_titles(page):
    starts, given, wanted = [Start(1_000_000), Start(5, 2), PRACTICE, *DAILIES], [], []
    for language in NAMES:
        with translation.override(language):
            given.append(words.for_titles())
            wanted.append([title(start) for start in starts])
    page.goto("/deal/1/")
    assert page.evaluate(TITLES, [[start.key for start in starts], given]) == wanted


def test_unsent_games_follow_a_change_of_language(page):
    page.route("**/games/*/", lambda route: route.fulfill(status=429))
    urls = ["/daily/2026-10-02/", "/deal/1/", PRACTICE.url()]
    for url in urls:
        page.goto(url)
        play(page, "1a")
    page.goto("/")
    page.locator(".languages summary").click()
    page.get_by_role("button", name="Deutsch").click()
    with translation.override("de"):
        daily, ordinary, practice = "2. Oktober 2026", title(Start(1)), title(PRACTICE)
    expect(page.locator("#continue")).to_contain_text(practice)
    expect(page.locator("#unfinished li > a")).to_contain_text([ordinary, daily])
    for url, name in zip(urls, [daily, ordinary, practice], strict=True):
        page.goto(url)
        expect(page.locator("#moves")).to_have_text("1")
        expect(page.locator("h1")).to_contain_text(name)
