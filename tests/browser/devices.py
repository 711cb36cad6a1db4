"""A browser that keeps its profile on disk, and a line to the server that can go wrong."""

import json
import socket
import socketserver
import threading
from contextlib import suppress

from playwright.sync_api import expect

from tests.waiting import until

from . import chromium
from .waiting import WATCH_ACTIVITY

COPIES = """async () => {
  const copies = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) {
      const text = name.includes("pages") ? await (await cache.match(key))?.text() : "";
      copies[new URL(key.url).pathname] = text ?? "";
    }
  }
  return copies;
}"""


class Device:
    def __init__(self, playwright, folder, url):
        self.options = {"reduced_motion": "reduce", **chromium.DESKTOP}
        self.playwright, self.folder, self.url = playwright, folder, url
        self.faults = []
        self.open()

    def open(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.folder, base_url=self.url, **chromium.launch_options(light=True), **self.options
        )
        self.context.add_init_script(WATCH_ACTIVITY)
        self.context.on("weberror", lambda error: self.faults.append(error.error.stack))
        self.page = self.context.pages[0]

    def restart(self):
        """Close the browser and open it again, with nothing left in its HTTP cache."""
        self.context.new_cdp_session(self.page).send("Network.clearBrowserCache")
        self.context.close()
        self.open()
        return self.page

    def visit(self, url="/"):
        """Open a page, and stay until the worker has taken it over."""
        self.page.goto(url)
        until(lambda: self.page.evaluate("navigator.serviceWorker.controller !== null"))
        return self.page

    def copies(self):
        """What the worker has kept, by path: the text of each page, and "" for each file."""
        return self.page.evaluate(COPIES)

    def wait_for_copy(self, path, text):
        until(lambda: text in self.copies().get(path, ""))


def lengths(page):
    """How many events the server has of each of the player's games, the fewest first."""
    games = page.request.get("/settings/export/").json()["games"]
    return sorted(len(game["log"]) for game in games)


def stored(page):
    items = page.evaluate("({ ...localStorage })")
    return {key: json.loads(text) for key, text in items.items() if ".game." in key}


def expect_stat(page, name, value):
    expect(page.locator(f'[data-stat="{name}"]')).to_have_text(str(value))


class Line(socketserver.ThreadingTCPServer):
    """Passes bytes to a test's server, unless `fault` is `hang`, `drop`, `error`, `cut` (half a
    page) or `mute` (the server acts, and its answer is lost)."""

    daemon_threads = True
    BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 11\r\n\r\nBad Gateway"

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.fault, self.posts = server.port, "", []
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def repeat(self, post):
        """Deliver one of the `posts` of moves once more, as a network may."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=30) as upstream:
            upstream.sendall(post)
            upstream.recv(1)

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    sent = b""  # of the latest request

    def handle(self):
        line = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", line.port)) as upstream:
            threading.Thread(target=self.answer, args=[upstream], daemon=True).start()
            while data := self.request.recv(65536):
                if line.fault == "drop":
                    break
                if line.fault == "error":
                    self.request.sendall(line.BAD_GATEWAY)
                    break
                if line.fault != "hang":
                    upstream.sendall(data)
                    self.note(data)

    def note(self, data):
        self.sent = data if data.startswith((b"GET ", b"POST ")) else self.sent + data
        head, _, body = self.sent.partition(b"\r\n\r\n")
        if head.startswith(b"POST /games/") and b"Content-Length: %d\r" % len(body) in self.sent:
            self.server.posts.append(self.sent)

    def answer(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                if self.server.fault == "mute":
                    self.request.shutdown(socket.SHUT_RDWR)
                    return
                if self.server.fault == "cut":
                    self.request.sendall(data[:1500])
                    return
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
