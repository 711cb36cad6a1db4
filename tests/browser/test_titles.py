"""The script writes a game's title as the server does, in the page's language."""

from django.utils import translation
from playwright.sync_api import expect

from freecell.engine.deals import deal
from freecell.engine.packing import pack
from game.models.starts import Start
from game.table.table import title

from .table import play

PRACTICE = Start.practice(pack(deal(1)))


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
        daily, ordinary, practice = "02.10.2026", title(Start(1)), title(PRACTICE)
    expect(page.locator("#continue")).to_contain_text(practice)
    expect(page.locator("#unfinished li > a")).to_contain_text([ordinary, daily])
    for url, name in zip(urls, [daily, ordinary, practice], strict=True):
        page.goto(url)
        expect(page.locator("#moves")).to_have_text("1")
        expect(page.locator("h1")).to_contain_text(name)
