"""What the table sends, and when, as the server gets busy."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.crowd import Crowd
from tests.playing import winning_line

from .devices import Device, lengths
from .gate import Gate
from .table import board, play, saved
from .waiting import eventually, idle

DEAL, EVERY, TICK = 1187, 2, 0.5
FILL_STORAGE = "() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }"
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def gate(server):
    with Gate(server) as gate:
        yield gate


def with_stopped_clock(page, deal):
    page.clock.install()
    page.goto(f"/deal/{deal}/")
    idle(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    return page


@pytest.fixture
def gathering(new_page, gate):
    """A table that has saved one move, and has made two more that wait their turn."""
    gate.pace, page = 10, with_stopped_clock(new_page(on=gate), 1)
    play(page, "8a")
    page.clock.run_for(100)
    saved(page)
    play(page, "18 2b")
    page.clock.run_for(9_000)
    expect(board(page)).to_have_attribute("data-pending", "2")
    assert sizes(gate) == [1]
    return page


def sizes(gate):
    return [size for _, size in gate.batches]


def move_with_full_storage(page):
    page.evaluate(FILL_STORAGE)
    play(page, "4c")
    page.clock.run_for(100)


def pace_at(second):
    return 0 if second < 5 else 5 if second < 14 else 10


def as_the_benchmark_sends(gate, line):
    """After each tick: the sizes of the batches so far, and how many moves wait."""
    now, history = SimpleNamespace(second=0.0), []

    async def play_through():
        async with Crowd(SimpleNamespace(port=gate.server_port), 1, looks_ahead=False) as crowd:
            crowd.clock, [player] = lambda: now.second, crowd.players
            player.deal(DEAL, line)
            while sum(sizes(gate)) < len(line):
                gate.pace, now.second = pace_at(now.second), now.second + TICK
                if (turn := player.next_turn(EVERY)) < now.second + 0.01 and now.second % EVERY:
                    player.move_until(turn, EVERY)
                    assert await player.send()
                history.append(sizes(gate))

    thread = threading.Thread(target=asyncio.run, args=[play_through()])  # Playwright has this one
    thread.start()
    thread.join()
    gate.batches.clear()
    return history


def test_the_benchmarks_players_send_just_what_the_script_does_and_when(new_page, gate):
    line = winning_line(DEAL)
    history = as_the_benchmark_sends(gate, line)
    assert history[-1][:4] == [1, 1, 1, 1]
    assert max(history[-1]) == 5
    assert len(history) * TICK == (len(line) - 1) * EVERY + TICK  # the win waited for no turn

    page, made = with_stopped_clock(new_page(on=gate), DEAL), 0
    for tick, batches in enumerate(history):
        gate.pace = pace_at(tick * TICK)
        if tick * TICK % EVERY == 0:
            play(page, line[made])
            made += 1
        page.clock.run_for(int(1000 * TICK))
        expect(board(page)).to_have_attribute("data-pending", str(made - sum(batches)))
        assert sizes(gate) == batches
        expect(page.locator("#unsaved")).to_be_hidden()


def test_a_player_who_is_waiting_their_turn_is_not_told_that_moves_are_unsaved(gathering, gate):
    expect(gathering.locator("#unsaved")).to_be_hidden()
    gathering.clock.run_for(1_100)
    saved(gathering)
    assert sizes(gate) == [1, 2]


def test_they_are_told_if_their_turn_comes_and_no_answer_does(gathering, gate):
    gate.fault, gate.where = "hang", "/games/"
    gathering.clock.run_for(1_100)
    eventually(lambda: sum(path.startswith("/games/") for path in gate.posts), 2)
    gathering.clock.run_for(1_600)
    expect(gathering.locator("#unsaved")).to_be_visible()


@pytest.mark.parametrize(
    ("act", "size"),
    [
        (lambda page: page.keyboard.press("h"), 3),
        (lambda page: page.evaluate(HIDE), 2),
        (move_with_full_storage, 3),
    ],
    ids=["a hint", "a hidden page", "full storage"],
)
def test_some_things_wait_for_no_turn(gathering, gate, act, size):
    act(gathering)
    eventually(lambda: sum(sizes(gate)), 1 + size)
    saved(gathering)


def test_giving_up_waits_for_no_turn(gathering, gate):
    gathering.keyboard.press("F2")
    gathering.locator('[data-action="give-up"]').press("Enter")
    gathering.clock.run_for(100)
    eventually(lambda: sizes(gate), [1, 3])


def test_gathered_moves_are_sent_by_a_page_that_is_left_for_another_site(gathering):
    gathering.goto("about:blank")
    eventually(lambda: lengths(gathering), [3])


def test_a_drawn_move_gets_a_receipt_which_htmx_swaps_in(page):
    page.goto("/deal/1/")
    idle(page)
    page.evaluate("addEventListener('htmx:afterSwap', ({ target }) => (swapped = target.id))")
    with page.expect_response("**/games/*/") as answer:
        play(page, "8a")
    assert answer.value.text() == '<b id="moves">1</b>'
    eventually(lambda: page.evaluate("window.swapped"), "moves")
    expect(board(page)).to_have_attribute("data-verdict", "winnable")


def test_a_table_with_no_solver_gets_the_board_and_its_verdict(page):
    page.add_init_script("delete window.Worker")
    page.goto("/deal/1/")
    idle(page)
    with page.expect_response("**/games/*/") as answer:
        play(page, "8a")
    assert answer.value.text().count("data-card=") == 52
    expect(board(page)).to_have_attribute("data-verdict", "winnable")


@pytest.mark.slow
def test_pages_for_offline_play_are_fetched_again_only_once_the_server_is_quiet(
    playwright, tmp_path, gate
):
    device, won = Device(playwright, tmp_path, gate.url), 'data-stat="all.won">1<'
    gate.pace, page = 2, device.visit(f"/deal/{DEAL}/")
    device.wait_for_copy("/settings/", "<html")
    play(page, *winning_line(DEAL))
    saved(page)
    assert idle(page).evaluate("localStorage['freecell.outdated']")
    assert won not in device.copies()["/statistics/"]
    gate.pace = 0
    page.goto("/deal/1/")
    play(page, "8a")
    device.wait_for_copy("/statistics/", won)
    device.context.close()


@pytest.mark.parametrize("is_full", [False, True])
def test_a_table_says_that_it_keeps_its_log_only_if_storage_has_it(page, is_full):
    page.goto("/deal/1/")
    if is_full:
        page.evaluate(FILL_STORAGE)
    play(page, "8a")
    saved(page)
    with page.expect_request("**/games/*/") as batch:
        play(page, "18")
    assert ("keeps_log=true" in batch.value.post_data) is not is_full
