"""The solver in the browser's worker: its answers, how they are counted, and when it fails."""

import json

import pytest
from django.utils import translation
from playwright.sync_api import expect

from freecell import solver
from freecell.engine.deals import deal
from freecell.engine.moves import check
from freecell.engine.notation import read_move
from game.text import words
from tests.playing import winning_line
from tests.waiting import until

from .devices import stored
from .pages import LOST, STUCK, reach
from .table import action, board, play, saved
from .waiting import eventually

FOLLOW_HINTS = """async (most) => {
  const find = (selector) => document.querySelector(selector);
  for (let made = 0; made < most && !find('[data-state="won"]'); made++) {
    find('[data-action="hint"]').click();
    const late = Date.now() + 20_000;
    while (!find("[data-hint]") && Date.now() < late) await new Promise((go) => setTimeout(go));
    for (const end of [find('[data-hint="source"]'), find('[data-hint="target"]')]) end.click();
  }
}"""


def cut_off(page):
    page.route("**/games/*/", lambda route: route.abort())


def reconnect(page):
    page.unroute("**/games/*/")
    page.evaluate("dispatchEvent(new Event('online'))")
    saved(page)


def logs(page):
    games = page.request.get("/settings/export/").json()["games"]
    return [[line.split()[1] for line in game["log"]] for game in games]


def test_hints_need_no_answer_from_the_server_and_are_logged_in_their_places(page):
    page.goto("/deal/1/")
    cut_off(page)
    for keys in ("h", "1ah", "2b"):
        play(page, keys)
        expect(page.locator("[data-hint]")).to_have_count(2 if "h" in keys else 0)
    play(page, "h")
    expect(page.locator("#message")).to_contain_text("Move the")
    expect(board(page)).to_have_attribute("data-pending", "5")
    page.reload()
    reconnect(page)
    eventually(lambda: logs(page), [["hint", "1av1", "hint", "2bv1", "hint"]])


def test_a_hint_stays_marked_when_the_server_acknowledges_it(page):
    page.goto("/deal/1/")
    play(page, "1ah")
    expect(page.locator("#message")).to_contain_text("Move the")
    saved(page)
    expect(page.locator("[data-hint]")).to_have_count(2)


def test_a_reload_does_not_wipe_a_hint_given_before_the_first_move(page):
    page.goto("/deal/1/")
    cut_off(page)
    play(page, "h")
    expect(board(page)).to_have_attribute("data-pending", "1")
    expect(page.locator("[data-hint]")).to_have_count(2)
    page.reload()
    play(page, "1a")
    reconnect(page)
    # The first page's hint may have been on its way by itself.
    eventually(lambda: [log for log in logs(page) if log != ["hint"]], [["hint", "1av1"]])


def test_a_hint_before_the_first_move_counts_in_the_game_that_another_tab_begins(page):
    other = page.context.new_page()
    for tab in (other, page):
        tab.goto("/deal/1/")
    play(page, "h")
    expect(page.locator("#message")).to_contain_text("Move the")
    saved(page)
    until(lambda: stored(other))
    play(other, "1a")
    saved(other)
    eventually(lambda: ["hint", "1av1"] in logs(page), True)
    expect(page.locator("#message")).to_be_empty()


def test_a_hinted_deal_keeps_its_hint_while_another_is_begun(page):
    page.goto("/deal/1/")
    play(page, "h")
    expect(page.locator("[data-hint]")).to_have_count(2)
    saved(page)
    for number in (2, 1):
        page.goto(f"/deal/{number}/")
        play(page, "1a")
        saved(page)
    eventually(lambda: sorted(logs(page)), [["1av1"], ["hint", "1av1"]])


def test_a_hint_puts_the_held_card_back(page):
    page.goto("/deal/1/")
    play(page, "2")
    action(page, "hint").click()
    expect(page.locator("[data-hint]")).to_have_count(2)
    expect(page.locator('[aria-pressed="true"]')).to_have_count(0)


def test_hints_win_when_cards_go_home_by_hand(page):
    page.goto("/deal/1187/")
    page.evaluate("document.documentElement.dataset.home = 'hand'")
    cut_off(page)
    page.evaluate(FOLLOW_HINTS, 110)
    expect(board(page)).to_have_attribute("data-state", "won")


def test_with_no_server_a_dead_end_has_its_way_back_and_keep_playing_holds(page):
    page.goto(f"/deal/{LOST['deal']}/")
    cut_off(page)
    play(page, LOST["moves"])
    expect(action(page, "go-back")).to_have_text(f"Go back {LOST['back']} moves")
    expect(page.locator("#box-text")).to_have_count(0)
    action(page, "keep-playing").click()
    page.reload()
    expect(board(page)).to_have_attribute("data-verdict", "lost")
    expect(page.locator("#box")).to_have_count(0)
    for key in ["Control+z"] * LOST["back"] + ["Control+y"]:
        page.keyboard.press(key)
    expect(action(page, "go-back")).to_have_text("Go back 1 move")

    page.goto(f"/deal/{STUCK['deal']}/")
    play(page, STUCK["moves"])
    expect(page.get_by_role("dialog", name="No more moves").locator(":focus")).to_be_visible()
    expect(action(page, "go-back")).to_contain_text(f"Go back {STUCK['back']} move")


@pytest.mark.parametrize("language", ["ar", "ru", "fr", "ja", "he"])
def test_the_way_back_has_the_servers_plural_forms(new_page, language):
    page = new_page(locale=language)
    page.goto("/deal/1/")
    counts = [*range(1, 30), 100, 101, 102, 111, 122]
    said = page.evaluate(
        """async (counts) => {
          const main = document.querySelector('script[src$="table-main.js"]').src;
          const { sayCount } = await import(new URL("../table/words.js", main));
          return counts.map((steps) => sayCount("goBack", steps, { steps }));
        }""",
        counts,
    )
    with translation.override(language):
        one, several = "Go back %(steps)s move", "Go back %(steps)s moves"
        assert said == [translation.ngettext(one, several, n) % {"steps": n} for n in counts]


def test_par_is_found_here_and_its_memory_is_given_back(page):
    page.goto("/deal/1/")
    (first,) = until(lambda: page.evaluate("1") and page.workers)
    closed = []
    first.on("close", closed.append)
    with page.expect_worker():
        play(page, *winning_line(1))
        expect(page.locator('#box a[href$="/result/"]')).to_be_visible()
        expect(page.locator('[data-figure="par"]')).to_have_text(str(solver.par(1)))
    until(lambda: page.evaluate("1") and closed)
    action(page, "new").click()
    expect(board(page)).to_have_attribute("data-moves", "0")
    cut_off(page)
    play(page, "h")
    expect(page.locator("#message")).to_contain_text("Move the")


def with_core(page, **reply):
    """Put a core in the worker that gives one answer to everything."""
    core = f"export const startCore = () => ({{ask: () => ({json.dumps(reply)}), bytes() {{}}}})"
    sources = 'import "../solver/worker.js"'
    script = {"content_type": "text/javascript"}
    page.context.route("**/built/worker.js", lambda route: route.fulfill(body=sources, **script))
    page.context.route("**/core.js", lambda route: route.fulfill(body=core, **script))


def test_an_undecided_position_is_never_called_lost(page):
    with_core(page, verdict="unknown")
    page.goto(f"/deal/{LOST['deal']}/")
    cut_off(page)
    play(page, LOST["moves"], "h")
    expect(page.locator("#message")).to_contain_text("too hard to decide")
    expect(board(page)).to_have_attribute("data-verdict", "unknown")
    expect(page.locator("#box")).to_have_count(0)


@pytest.mark.parametrize("line", ["12", "1a"], ids=["illegal", "no win"])
def test_a_line_that_the_rules_do_not_win_by_is_never_shown(page, line):
    with_core(page, verdict="winnable", line=line, reason=None)
    page.goto("/deal/1/")
    cut_off(page)
    play(page, "h")
    expect(page.locator("#message")).to_have_text("Hints need a connection.")
    expect(page.locator("[data-hint]")).to_have_count(0)


def test_the_server_helps_where_the_module_does_not_run(page):
    page.context.route("**/core.wasm", lambda route: route.fulfill(body="not a module"))
    page.goto("/deal/1/")
    with page.expect_request(lambda request: "ask=hint" in (request.post_data or "")):
        play(page, "h")
    first = check(deal(1), read_move(winning_line(1)[0]))
    expect(page.locator("#message")).to_contain_text(words.describe_move(deal(1), first))
    expect(page.locator("[data-hint-reason]")).to_have_text(
        "The aim is to reach the queen of spades."
    )
    reach(page, LOST)
    expect(action(page, "go-back")).to_have_text(f"Go back {LOST['back']} moves")
