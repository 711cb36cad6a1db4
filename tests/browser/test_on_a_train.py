"""One visit, and two days later the whole daily game with the server really stopped."""

import random
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from freecell import solver
from freecell.engine.deals import deal
from freecell.engine.history import History
from freecell.engine.moves import is_stuck, legal_moves
from freecell.engine.notation import spell
from tests.conftest import require
from tests.servers import Server

from . import webkit
from .webdriver import BOARD, Window

VISIT = datetime(2036, 3, 10, 12, tzinfo=UTC)
LATER = VISIT + timedelta(days=2)
CROWN = f'[data-day="{LATER.date()}"][data-earned="true"]'
SERVE_AT = """import sys, time_machine, freecell.cli
time_machine.travel({}).start()
sys.exit(freecell.cli.main())"""
FOLLOW_HINT = """
const find = (selector) => document.querySelector(selector);
for (const end of [find('[data-hint="source"]'), find('[data-hint="target"]')]) end.click();
if (!find('[data-state="won"]')) find('[data-action="hint"]').click();
"""


@contextmanager
def in_chromium(request, server):
    page = request.getfixturevalue("new_page")(server, service_workers="allow")

    def send(command, url="", script="", args=()):
        if command == "Navigate":
            return page.goto(url)
        return page.evaluate(f"all => (function () {{ {script} }})(...all)", list(args))

    yield Window(send, server.url), page.context.clock.set_system_time


@contextmanager
def in_webkit(request, server):
    """WebDriver has no clock to set, so libfaketime moves the whole browser's."""
    folder = request.getfixturevalue("tmp_path")
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    offset = folder / "clock"

    def set_clock(moment):
        (folder / "draft").write_text(f"{(moment - datetime.now(UTC)).total_seconds():+.0f}")
        (folder / "draft").replace(offset)

    set_clock(VISIT)
    settings = {
        "LD_PRELOAD": str(require(library, "libfaketime")),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
    }
    with webkit.launch(folder / "browser", server.url, **settings) as window:
        yield window, set_clock


def start_at(server, moment):
    server.program = [sys.executable, "-c", SERVE_AT.format(moment.timestamp())]
    server.start()


@pytest.fixture
def stoppable(tmp_path):
    server = Server(tmp_path / "data")
    start_at(server, VISIT)
    yield server
    server.stop()


def way_to_lose(number):
    """Careless moves into a position that is lost, though cards can still move."""
    chance = random.Random(number)
    while True:
        history, moves = History(deal(number)), []
        while len(moves) < 12 and not is_stuck(history.position):
            if solver.judge(history.position, solver.THOROUGH) is solver.Verdict.LOST:
                return moves, solver.way_back(history)
            moves.append(chance.choice(list(legal_moves(history.position))))
            history = history.play(moves[-1], auto=True)


def expect_text(window, selector, pattern):
    window.wait_for(f"/{pattern}/.test(document.querySelector('{selector}')?.textContent.trim())")


@pytest.mark.slow
@pytest.mark.parametrize(
    "browse",
    [in_chromium, in_webkit],
    ids=["chromium", "webkit"],
)
def test_the_daily_is_lost_taken_back_and_won_by_hints_with_no_server(request, stoppable, browse):
    with browse(request, stoppable) as (window, set_clock):
        set_clock(VISIT)
        window.goto("/")
        window.wait_for("navigator.serviceWorker.controller !== null")
        window.wait_for("JSON.parse(localStorage['freecell.days'] ?? '{}').complete")
        stoppable.stop()
        set_clock(LATER)
        window.wait_for(f"Date.now() >= {(LATER - timedelta(hours=1)).timestamp() * 1000}")

        window.goto("/daily/")
        window.wait_for("'laid' in document.documentElement.dataset")
        number = int(window.run(f"return {BOARD}.deal"))
        expect_text(window, "h1", f"^Daily deal, Mar 12, 2036 · Deal {number}$")
        moves, back = way_to_lose(number)
        window.play(map(spell, moves))
        expect_text(window, "#box-go-back", f"^Go back {back} move")
        expect_text(window, "#box-title", "^No way to win$")
        window.run("document.getElementById('box-go-back').click()")

        ask = """document.querySelector('[data-action="hint"]').click()"""
        window.run(ask)
        expect_text(window, "#message", "not ranked")
        window.run(f"setTimeout(() => {ask}, 700)")  # any sooner would be a double tap
        hints = 0
        while window.run(f"return {BOARD}.state") != "won":
            window.wait_for("!!document.querySelector('[data-hint]')")
            window.run(FOLLOW_HINT)
            hints += 1
        window.wait_for(f"document.querySelector('#box {CROWN} img')?.naturalWidth")
        expect_text(window, '[data-figure="par"]', f"^{solver.par(number)}$")

        start_at(stoppable, LATER + timedelta(hours=1))
        window.wait_for(f"{BOARD}.pending === '0'")
        window.goto("/statistics/")
        for name in ("daily.won", "daily.played", "all.won", "all.played"):
            expect_text(window, f'[data-stat="{name}"]', "^1$")
        window.goto("/calendar/")
        window.wait_for(f"document.querySelectorAll('{CROWN}').length === 1")
        window.run("fetch('/settings/export/').then((r) => r.json()).then((e) => (window.all = e))")
        (game,) = window.wait_for("window.all?.games")
        assert sum(line.split()[1] == "hint" for line in game["log"]) == hints
