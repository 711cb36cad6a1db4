"""What a browser pays: the bytes of a first visit, and how promptly cards move and hints come.

python -m benchmarks.browser [visit] [cpu] [motion] [hints]
"""

import statistics
import sys
import tempfile
from itertools import pairwise

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import chromium, table
from tests.data import careless_games
from tests.playing import winning_line
from tests.servers import Server

from . import move_cpu
from .first_visit import first_visit

DEAL = 164
FRAME = 1000 / 60
SLOW_LINE = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}

RECORD = """() => {
  window.frames_ = [];
  window.presses = [];
  const tick = (time) => { frames_.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
  addEventListener("pointerup", (press) => {
    requestAnimationFrame(() => presses.push({
      took: performance.now() - press.timeStamp,
      moving: press.target.getAnimations().some(({ playState }) => playState === "running"),
    }));
  }, true);
}"""

# Chromium slows only a page's own thread, so the time spent waiting for the worker is noted too.
TIME_HINTS = """{
  const post = Worker.prototype.postMessage;
  let searching = 0;
  Worker.prototype.postMessage = function (question) {
    const asked = performance.now();
    const note = () => (searching += performance.now() - asked);
    this.addEventListener("message", note, { once: true });
    post.call(this, question);
  };
  window.timeHint = () => new Promise((done) => {
    const asked = performance.now();
    searching = 0;
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => done([performance.now() - asked, searching]));
    }).observe(document.body, { subtree: true, attributeFilter: ["data-hint"] });
    document.querySelector('[data-action="hint"]').click();
  });
}"""


def slow_phone(
    browser: Browser, server: Server, deal: int = DEAL, moves: str = "", setting: str = "all"
) -> Page:
    page = browser.new_context(**chromium.PHONE, service_workers="block").new_page()
    page.add_init_script(TIME_HINTS)
    page.goto(f"{server.url}/deal/{deal}/", wait_until="networkidle")
    page.evaluate("setting => (document.documentElement.dataset.help = setting)", setting)
    table.play(page, moves)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    session.send("Network.emulateNetworkConditions", SLOW_LINE)
    page.evaluate(RECORD)
    page.wait_for_timeout(1000)
    return page


def report_frames(page: Page, name: str) -> None:
    times = page.evaluate("() => frames_.splice(0)")
    dropped = sum(max(0, round((b - a) / FRAME) - 1) for a, b in pairwise(times))
    print(f"{name}: {dropped} of {len(times) + dropped} frames dropped")


def presses(page: Page) -> None:
    for _ in range(20):
        page.touchscreen.tap(*table.centre(page.locator('[data-pile="1"]').last))
        page.wait_for_timeout(600)
        page.keyboard.press("Backspace")
        page.wait_for_timeout(600)
    results = page.evaluate("() => presses")
    times = [press["took"] for press in results]
    prompt = sum(press["moving"] for press in results)
    print(f"press: the card is moving in the next frame in {prompt} of {len(results)} taps")
    print(f"  that frame begins after {statistics.median(times):.0f} ms (worst {max(times):.0f})")


def drag(page: Page) -> None:
    x, y = table.centre(page.locator('[data-pile="4"]').last)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("() => frames_.splice(0)")
    for step in range(1, 181):
        page.mouse.move(x + step % 90, y + step)
    report_frames(page, "drag")
    page.keyboard.press("Escape")
    page.mouse.up()


def finish(page: Page) -> None:
    *line, last = winning_line(DEAL)
    table.type_moves(page, *line)
    table.saved(page)
    table.landed(page)
    page.evaluate("() => frames_.splice(0)")
    table.play(page, last)
    page.wait_for_timeout(6000)
    report_frames(page, "finish")


def hints(browser: Browser, server: Server, setting: str) -> None:
    """Each is a game's first hint, which needs a new line. With help set to `all`, that is found
    while the player thinks, here for a second; with `hints`, only once it is asked for."""
    times = []
    for game in [game for game in careless_games() if game["verdict"] == "winnable"][:25]:
        page = slow_phone(browser, server, game["deal"], game["moves"], setting)
        times.append(page.evaluate("timeHint()"))
        page.context.close()
    as_run = [took for took, _ in times]
    all_slowed = [took + 3 * searching for took, searching in times]
    rows = {f"hint ({setting})": as_run, "  with the worker's time taken four times": all_slowed}
    for name, some in rows.items():
        print(f"{name}: {statistics.median(some):.0f} ms (worst {max(some):.0f})")


def visits(browser: Browser, server: Server) -> None:
    for language in ("en", "ta"):
        first_visit(browser, server, language)


def cpu(browser: Browser, server: Server) -> None:
    move_cpu.against_bare(browser, server)
    move_cpu.with_backlog(browser, server)


def motion(browser: Browser, server: Server) -> None:
    page = slow_phone(browser, server)
    for measure in (presses, drag, finish):
        measure(page)
    page.context.close()


def all_hints(browser: Browser, server: Server) -> None:
    for setting in ("all", "hints"):
        hints(browser, server, setting)


PARTS = {"visit": visits, "cpu": cpu, "motion": motion, "hints": all_hints}


def main(names: list[str]) -> None:
    if not set(names) <= set(PARTS):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**chromium.launch_options())
        for name in names or PARTS:
            PARTS[name](browser, server)


if __name__ == "__main__":
    main(sys.argv[1:])
