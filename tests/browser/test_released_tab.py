"""A table that was opened under an earlier release, and left open, goes on saving its moves."""

import mimetypes
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.operations.releases import RELEASES
from tests.playing import winning_line

from .devices import expect_stat, lengths
from .table import action, play, saved

pytestmark = pytest.mark.still
LINE = winning_line(1)


@pytest.fixture(params=sorted(RELEASES.glob("*/table.zip")), ids=lambda path: path.parent.name)
def tab(request, new_page, line):
    """The page of deal 1 and its files as that release sent them, in front of today's server."""
    page = new_page(line)
    page.goto("/settings/")  # for its cookies
    with zipfile.ZipFile(request.param) as archive:
        files = {f"/{name}": archive.read(name) for name in archive.namelist()}
    files["/deal/1/"] = files.pop("/page.html")

    def send(route):
        path = urlsplit(route.request.url).path
        route.fulfill(body=files[path], content_type=mimetypes.guess_type(path)[0] or "text/html")

    page.route(lambda url: urlsplit(url).path in files, send)
    page.goto("/deal/1/")
    expect(action(page, "restart")).to_have_text("Deal again")
    return page


def test_it_gets_hints_restarts_and_wins(tab):
    play(tab, "1a")
    action(tab, "hint").click()
    expect(tab.locator('[data-hint="source"]')).to_be_visible()
    expect(tab.locator('.card use[href^="#f-"]')).to_have_count(52)
    action(tab, "restart").press("Enter")
    play(tab, *LINE)
    saved(tab)
    assert lengths(tab) == [3, len(LINE)]
    tab.goto("/statistics/")
    expect_stat(tab, "all.won", 1)
    expect_stat(tab, "all.played", 2)


def test_its_offline_win_of_a_game_given_up_elsewhere_is_one_win(tab, new_page, line):
    play(tab, LINE[0])
    saved(tab)
    line.fault = "error"
    play(tab, *LINE[1:])
    other = new_page()
    other.context.add_cookies(tab.context.cookies())
    other.goto("/deal/2/")
    play(other, "1a")
    saved(other)
    line.fault = ""
    expect(tab.locator("#message")).to_contain_text("kept as its own game")
    saved(tab)
    other.goto("/statistics/")
    expect_stat(other, "all.won", 1)
    expect_stat(other, "all.played", 1)
