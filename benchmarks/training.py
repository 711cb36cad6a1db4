"""Making puzzles, judging their moves in a browser, finding drills, and dealing strict games.

python -m benchmarks.training [puzzles] [judging] [drills] [strict]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from playwright.sync_api import Page, sync_playwright  # noqa: E402

from freecell import solver  # noqa: E402
from freecell.engine import log  # noqa: E402
from freecell.engine.deals import deal  # noqa: E402
from freecell.engine.notation import read_moves  # noqa: E402
from freecell.engine.packing import pack  # noqa: E402
from freecell.solver.puzzles import LENGTHS, SEEDS  # noqa: E402
from game.deals.finding import find_deal  # noqa: E402
from game.train import mistakes, strict  # noqa: E402
from tests.browser import chromium, table  # noqa: E402
from tests.data import careless_games  # noqa: E402
from tests.playing import line_from  # noqa: E402
from tests.servers import Server  # noqa: E402
from tests.solver.positions import history_of  # noqa: E402
from tests.training import solution, wrong_move  # noqa: E402

# From a move's last key until the frame that shows its verdict.
TIME_VERDICTS = """{
  let pressed = 0;
  window.verdicts = [];
  addEventListener("keydown", () => (pressed = performance.now()), true);
  addEventListener("load", () => new MutationObserver(() => {
    requestAnimationFrame(() => verdicts.push(performance.now() - pressed));
  }).observe(document.getElementById("lesson"), { attributeFilter: ["data-tone"] }));
}"""

# Chromium slows only a page's own thread, so the worker's time is noted, to be taken four times.
TIME_WORKER = """() => {
  const [post, encode] = [postMessage, TextEncoder.prototype.encode];
  let began = 0;
  Object.assign(self, { worked: 0, mostBytes: 0 });
  TextEncoder.prototype.encode = function (request) {
    began = performance.now();
    return encode.call(this, request);
  };
  self.postMessage = (answer) => {
    worked += performance.now() - began;
    mostBytes = Math.max(mostBytes, answer.bytes);
    post(answer);
  };
}"""


def report(name: str, milliseconds: Iterable[float]) -> None:
    times = sorted(milliseconds)
    print(f"{name:<44}{statistics.median(times):>8.1f} ms{times[-1]:>8.0f} ms{len(times):>6}")


def timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def puzzles() -> None:
    for moves in LENGTHS:
        makers = (partial(solver.make_puzzle, moves, seed) for seed in random.sample(SEEDS, 1000))
        report(f"making a puzzle of {moves} moves", map(timed, makers))


def verdicts(page: Page, url: str, moves: list[str]) -> tuple[list[float], int]:
    """The time of each, and the most memory that the worker had."""
    with page.expect_worker() as started:
        page.goto(url, wait_until="networkidle")
    worker, times = started.value, []
    worker.evaluate(TIME_WORKER)
    for move in moves:
        if not page.locator("#next-lesson").is_visible():
            table.play(page, move)
            took = page.wait_for_function("() => verdicts.pop()").json_value()
            times.append(took + 3 * worker.evaluate("[worked, (worked = 0)][0]"))
            table.saved(page)
            page.wait_for_timeout(300)
    return times, worker.evaluate("mostBytes")


def judging() -> None:
    """In each puzzle a wrong move, and then the right ones but the last. Likewise in each drill."""
    visits = {"puzzle": [], "drill": []}
    for moves in LENGTHS:
        for seed in random.sample(SEEDS, 4):
            wrong = wrong_move(solver.make_puzzle(moves, seed).position, moves)
            line = [wrong, *solution(moves, seed).split()[:-1]]
            visits["puzzle"].append((f"/puzzles/{moves}/{seed}/", line))
    for game in random.sample([each for each in careless_games() if each.get("back")], 15):
        start = (history := history_of(game)).at(history.depth - game["back"]).position
        line = [game["moves"].split()[-game["back"]], *line_from(start)[:3]]
        visits["drill"].append((f"/drills/{game['deal']}/{pack(start)}/", line))
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**chromium.launch_options())
        options = {"base_url": server.url, "service_workers": "block"}
        page = browser.new_context(**chromium.PHONE, **options).new_page()
        page.add_init_script(TIME_VERDICTS)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for kind, some in visits.items():
            found = [verdicts(page, *visit) for visit in some]
            report(f"judging a move in a {kind}", (took for each, _ in found for took in each))
            print(f"  the worker's memory: {max(most for _, most in found) / 1e6:.1f} MB")


def drills() -> None:
    def search(game):
        events = [log.Event("", log.Kind.MOVE, move=move) for move in read_moves(game["moves"])]
        return list(mistakes.thrown_away(deal(game["deal"]), events))

    searches = (partial(search, game) for game in careless_games())
    report("finding the drills of a careless game", map(timed, searches))


def dealing() -> None:
    for streak, cells, difficulty in strict.LADDER:
        finding = partial(find_deal, cells, difficulty)
        report(f"dealing a strict game at a streak of {streak}", map(timed, [finding] * 20))


PARTS = {"puzzles": puzzles, "judging": judging, "drills": drills, "strict": dealing}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    print(f"{'':<44}{'median':>11}{'worst':>11}{'of':>6}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
