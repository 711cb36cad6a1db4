"""The main thread's CPU time for a move, against the least that a move can cost a browser."""

import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.browser import chromium, table
from tests.playing import winning_line
from tests.servers import Server

BARE = Path(__file__).with_name("bare-table.html")
DEAL, MOVES, ROUNDS, UNSENT = 1, 24, 3, 200
SETTLE = 450  # milliseconds for the cards to land, and the server to answer

KEYS_TO_FRAME = """(keys) => new Promise((done) => {
  for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key }));
  requestAnimationFrame(() => setTimeout(done));
})"""
COPY_GAME = """(copies) => {
  const key = Object.keys(localStorage).find((name) => name.startsWith("freecell.game."));
  const game = JSON.parse(localStorage[key]);
  localStorage.clear();
  for (let id = 0; id < copies; id++) {
    localStorage[`freecell.game.copy${id}`] = JSON.stringify({ ...game, id: `copy${id}` });
  }
}"""

Cost = tuple[float, float]  # milliseconds until the next frame, and until all is still


def meter(page: Page) -> Callable[[str], Cost]:
    """Gives a function that makes a move by its two keys, and says what it cost."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(float(m["value"]) for m in metrics if m["name"] == "TaskDuration")

    def move(keys: str) -> Cost:
        start = spent()
        page.evaluate(KEYS_TO_FRAME, keys)
        drawn = spent()
        page.wait_for_timeout(SETTLE)
        return drawn - start, spent() - start

    page.wait_for_timeout(1500)
    return move


def new_page(browser: Browser) -> Page:
    return browser.new_context(**chromium.PHONE, service_workers="block").new_page()


def bare(browser: Browser) -> Page:
    page = new_page(browser)
    page.goto(BARE.as_uri())
    return page


def online(browser: Browser, server: Server) -> Page:
    page = new_page(browser)
    page.goto(f"{server.url}/deal/{DEAL}/", wait_until="networkidle")
    return page


def offline(browser: Browser, server: Server, unsent: int) -> Page:
    """A table that can't save, in a browser that holds so many won games."""
    page = new_page(browser)
    page.route("**/games/*/", lambda route: route.abort())
    page.goto(f"{server.url}/deal/2/")
    table.play(page, *winning_line(2))
    page.goto(f"{server.url}/healthz")
    page.evaluate(COPY_GAME, unsent)
    page.goto(f"{server.url}/deal/{DEAL}/", wait_until="load")
    return page


def compare(name: str, ours: Callable[[], Page], base: Callable[[], Page], is_bare: bool) -> None:
    """The two pages take turns, so that a busy moment costs both alike."""
    costs: list[tuple[Cost, Cost]] = []
    for _ in range(ROUNDS):
        pages = ours(), base()
        first, second = map(meter, pages)
        for turn, word in enumerate(winning_line(DEAL)[:MOVES]):
            keys = f"{turn % 8 + 1}{(turn + 3) % 8 + 1}" if is_bare else word[:2]
            costs.append((first(word[:2]), second(keys)))
        if table.board(pages[0]).get_attribute("data-version") != str(MOVES):
            raise SystemExit("the table did not take every move")
        for page in pages:
            page.context.close()
    print(name)
    for part, span in enumerate(("to the next frame", "until all is still")):
        top, bottom = (statistics.median(pair[side][part] for pair in costs) for side in (0, 1))
        print(f"  {span}: {top:.2f} ms over {bottom:.2f} ms = {top / bottom:.2f}")


def against_bare(browser: Browser, server: Server) -> None:
    pages = partial(online, browser, server), partial(bare, browser)
    compare("a move, over one on the bare table", *pages, is_bare=True)


def with_backlog(browser: Browser, server: Server) -> None:
    full, empty = (partial(offline, browser, server, count) for count in (UNSENT, 0))
    compare(f"a move with {UNSENT} unsent games, over one with none", full, empty, is_bare=False)
