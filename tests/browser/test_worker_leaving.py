"""Another program takes the port that FreeCell had."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from freecell.server.policy import POLICY
from tests.waiting import until

from .devices import stored
from .table import board, play
from .waiting import eventually

pytestmark = pytest.mark.slow
WORKERS = "navigator.serviceWorker.getRegistrations().then(all => all.length)"


class Program(BaseHTTPRequestHandler):
    """Gives one answer to every request, as soon as the test lets it."""

    def do_GET(self):
        line = self.server
        line.may_answer.wait()
        is_arrival = self.path == "/sign-in/"
        self.send_response(200 if is_arrival else line.status)
        for name, value in {"Content-Type": "text/html", **line.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"<h1>Another program</h1>")

    def log_message(self, *arguments):
        pass


@contextmanager
def answering(line, status, headers=None):
    """The line keeps listening, since a port that was let go might be taken by another test."""
    line.status, line.headers, line.may_answer = status, headers or {}, threading.Event()
    line.may_answer.set()
    line.RequestHandlerClass = Program
    try:
        yield
    finally:
        line.may_answer.set()


@pytest.fixture
def page(new_page, line):
    """The browser has the worker and an unsaved move, and the line hangs up on every request."""
    page = new_page(on=line, service_workers="allow")
    page.goto("/deal/1/")
    until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    line.fault = "drop"
    play(page, "8a")
    page.evaluate("caches.open('not-ours').then(() => {})")
    return page


def assert_gone(page):
    expect(page.locator("h1")).to_have_text("Another program")
    until(lambda: page.evaluate(WORKERS) == 0)
    eventually(lambda: page.evaluate("caches.keys()"), ["not-ours"])
    eventually(lambda: [len(game["outbox"]) for game in stored(page).values()], [1])


@pytest.mark.parametrize("status", [302, 404, 200, 500])
def test_the_worker_leaves_whatever_the_answer(page, line, status):
    page.goto("about:blank")
    with answering(line, status, {"Location": "/sign-in/"}):
        page.goto("/")
        assert_gone(page)


def test_a_slow_program_gets_its_page_back(page, line):
    page.goto("about:blank")
    with answering(line, 200):
        line.may_answer.clear()
        page.goto("/rules/", wait_until="commit")
        expect(page.locator("html[data-kept]")).to_be_attached()
        line.may_answer.set()
        assert_gone(page)


def test_a_table_that_is_still_open_brings_no_copies_back(page, line):
    table = page
    table.evaluate(
        "navigator.serviceWorker.ready.then(({ active }) => { window.worker = active; })"
    )
    with answering(line, 200):
        page = table.context.new_page()
        page.goto("/")
        assert_gone(page)
        with table.context.expect_event("requestfinished", lambda sent: sent.service_worker):
            table.evaluate("worker.postMessage({ changed: 'look' })")
        assert_gone(page)


def test_the_worker_stays_through_an_outage(page, line):
    def assert_playable():
        page.goto("/deal/1/")
        expect(board(page)).to_have_attribute("data-moves", "1")
        eventually(lambda: page.evaluate(WORKERS), 1)

    assert_playable()
    for status, headers in [(502, {}), (503, {}), (500, {"Content-Security-Policy": POLICY})]:
        with answering(line, status, headers):
            assert_playable()
