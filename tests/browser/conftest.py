import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import NoonServer

from . import chromium
from .devices import Line
from .waiting import WATCH_ACTIVITY

# Playwright keeps an event loop in this thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
expect.set_options(timeout=20_000)

# Playwright waits for a button to show, but not for the script that answers it. So that no click
# can come between the two, a page takes none until its scripts have run.
NO_CLICKS_UNTIL_SCRIPTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body * { pointer-events: none !important }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""


def pytest_itemcollected(item):
    """A test with a line that can fail, or a server to stop, is about an outage."""
    if {"line", "own_server"} & set(item.fixturenames):
        item.add_marker("slow")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The tours go first. They are the longest tests, and at the end other cores would wait."""
    items.sort(key=lambda item: item.path.name != "test_every_page.py")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    browser = playwright.chromium.launch(**chromium.launch_options(light=True))
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all the tests that neither stop it nor change what others see."""
    with NoonServer(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def line(server):
    """Another address for the shared server, which a test may make fail."""
    with Line(server) as line:
        yield line


@pytest.fixture
def own_server(tmp_path):
    with NoonServer(tmp_path / "data") as own:
        yield own


@pytest.fixture
def new_page(request, browser, server):
    """Opens a page as a new player. A script's error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(on=server, **options):
        defaults = {"base_url": on.url, "service_workers": "block", **chromium.DESKTOP}
        if not request.node.get_closest_marker("motion"):
            defaults["reduced_motion"] = "reduce"
        context = browser.new_context(**(defaults | options))
        if options.get("java_script_enabled", True):
            context.add_init_script(NO_CLICKS_UNTIL_SCRIPTED)
            context.add_init_script(WATCH_ACTIVITY)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", note_breach)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
