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

# From a move's last key until its verdict is drawn. Chromium slows only a page's own thread, so the
# wait for the worker is noted too.
TIME_VERDICTS = """{
  const post = Worker.prototype.postMessage;
  let searching = 0, pressed = 0;
  window.verdicts = [];
  window.mostBytes = 0;
  Worker.prototype.postMessage = function (question) {
    const asked = performance.now();
    const note = ({ data }) => {
      searching += performance.now() - asked;
      mostBytes = Math.max(mostBytes, data.bytes);
    };
    this.addEventListener("message", note, { once: true, capture: true });
    post.call(this, question);
  };
  addEventListener("keydown", () => ([pressed, searching] = [performance.now(), 0]), true);
  addEventListener("load", () => new MutationObserver(() => {
    const [from, waited] = [pressed, searching];
    requestAnimationFrame(() => verdicts.push([performance.now() - from, waited]));
  }).observe(document.getElementById("lesson"), { attributeFilter: ["data-tone"] }));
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


def verdicts(page: Page, url: str, moves: list[str]) -> tuple[list[list[float]], int]:
    page.goto(url, wait_until="networkidle")
    for move in moves:
        if not page.locator("#next-lesson").is_visible():
            table.play(page, move)
            table.saved(page)
    page.wait_for_timeout(100)
    return page.evaluate("[verdicts, mostBytes]")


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
        for motion in ("reduce", "no-preference"):
            options = {"base_url": server.url, "service_workers": "block", "reduced_motion": motion}
            page = browser.new_context(**chromium.PHONE, **options).new_page()
            page.add_init_script(TIME_VERDICTS)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            for kind, some in visits.items():
                found = [verdicts(page, *visit) for visit in some]
                times = [took + 3 * waited for each, _ in found for took, waited in each]
                flight = "" if motion == "reduce" else ", with the card's flight"
                report(f"judging in a {kind}{flight}", times)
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
