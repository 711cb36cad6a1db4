"""A table that was left open under an earlier release keeps its moves until it is reloaded."""

import mimetypes
import zipfile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.operations.releases import RELEASES

from .devices import lengths
from .table import action, board, play, saved


@pytest.fixture(params=sorted(RELEASES.glob("*/table.zip")), ids=lambda path: path.parent.name)
def tab(request, page, server):
    """The page of deal 1 and its files as that release sent them, in front of today's server."""
    page.goto("/settings/")  # for the profile's cookie
    page.context.clear_cookies(name="freecell_csrf")
    page.context.add_cookies([{"name": "csrftoken", "value": "a" * 32, "url": server.url}])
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


def test_it_is_told_to_reload_and_its_moves_are_then_saved(tab):
    play(tab, "1a 2b")
    expect(tab.locator("#message")).to_contain_text("Reload it")
    tab.unroute_all()
    tab.reload()
    expect(board(tab)).to_have_attribute("data-moves", "2")
    saved(tab)
    assert lengths(tab) == [2]
