"""A browser with its service worker, a clock that can be changed, and a line that can fail."""

import re
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import Error

from freecell import solver
from freecell.engine.autoplay import play
from freecell.engine.moves import check
from freecell.formats.boards import read_board
from tests.waiting import until

from .. import chromium
from ..devices import Line

DOUBLE_TAP = 700  # milliseconds, within which a daily game ignores a second press of Hint


class Device:
    def __init__(self, browser, server, name):
        self.name, self.line, self.faults = name, Line(server), []
        self.context = browser.new_context(
            base_url=self.line.url, reduced_motion="reduce", **chromium.DESKTOP
        )
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        for script in ("table.js", "requests.js"):
            self.context.add_init_script(path=Path(__file__).with_name(script))
        self.page = self.context.new_page()
        self.open("/")
        until(lambda: self.ask("navigator.serviceWorker.controller !== null"))

    def close(self):
        self.context.close()
        self.line.__exit__()

    def open(self, url):
        """A page may reload itself, or lead on to another, while this one is being opened."""

        def opened():
            with suppress(Error):
                return self.page.goto(url)

        until(opened)

    def ask(self, script, *arguments):
        """None if the page was just being replaced."""
        try:
            self.page.wait_for_load_state()
            return self.page.evaluate(script, *arguments)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise
            return None

    def look(self):
        seen = self.ask("simulated.look()")
        return seen and SimpleNamespace(**seen)

    def play(self, table, most):
        """Make so many moves towards a win. Gives the table then, or None if it had changed."""
        position, moves = _position(table.piles), []
        for move in solver.solve(position).line[:most]:
            checked = check(position, move)
            moves.append([checked.source, checked.target, checked.count])
            position = play(position, move)
        seen = self.ask("([seen, moves]) => simulated.play(seen, moves)", [vars(table), moves])
        return seen and SimpleNamespace(**seen)

    def press(self, action, answer=""):
        seen = self.ask("([action, answer]) => simulated.press(action, answer)", [action, answer])
        return seen and SimpleNamespace(**seen)

    def shift_clock(self, milliseconds):
        self.ask("by => (localStorage.skew = Number(localStorage.skew ?? 0) + by)", milliseconds)

    def take_hint(self):
        self.press("hint")
        if "/daily/" in self.page.url:  # where the first press may only say what it costs
            self.page.wait_for_timeout(DOUBLE_TAP)
            self.press("hint")
        until(lambda: self.ask("document.querySelector('[data-hint]') !== null"))

    def settle(self):
        until(lambda: self.ask("requests.areReady()"))

    def send_next(self):
        """Let one request go, and say what it was. Gives "" if there was none."""
        self.settle()
        sent = self.ask("requests.sendNext()")
        self.settle()
        return "the page was replaced" if sent is None else sent

    def catch_up(self):
        """Send again what the server has lost. For a device that has nothing else to send."""
        self.open("/rules/")
        self.ask("requests.setFree(true)")
        self.open("/rules/")
        until(lambda: self.ask("simulated.hasCaughtUp()"))
        self.ask("requests.setFree(false)")

    def post(self, url, **body):
        """As one of the site's forms would, whatever page is showing."""
        token = next(c["value"] for c in self.context.cookies() if c["name"] == "freecell_csrf")
        response = self.context.request.post(url, headers={"X-CSRFToken": token}, **body)
        assert response.ok, f"{url}: {response.status}"
        return response.text()

    def get(self, url):
        return self.context.request.get(url).text()

    def join(self, host):
        self.post(re.search(r"/transfer/[\w-]{20,}/", host.post("/transfer/"))[0])

    def take(self, export):
        file = {"name": "freecell.json", "mimeType": "text/plain", "buffer": export.encode()}
        self.post("/settings/import/", multipart={"file": file})


def _position(piles):
    home = {card[1]: card[0] for card in piles["h"]}  # the top card of each suit is its last
    return read_board(
        "\n".join(
            [
                "Foundations: " + " ".join(f"{suit}-{home.get(suit, 0)}" for suit in "HCDS"),
                "Freecells: " + " ".join("".join(piles[name]) or "-" for name in "abcd"),
                *(": " + " ".join(piles[name]) for name in "12345678"),
            ]
        )
    )
