"""Puzzles, drills, practice and strict play, on the table."""

import re

import pytest
from playwright.sync_api import expect

from freecell.engine import autoplay
from freecell.engine.notation import read_move, write_line
from freecell.engine.packing import pack
from freecell.solver import Verdict, make_puzzle, solve_exact
from tests import clock
from tests.playing import line_from
from tests.solver.positions import history_of
from tests.training import (
    CARELESS_DEAL,
    CARELESS_MOVES,
    THROWN_AWAY,
    first_moves,
    solution,
    wrong_move,
)

from . import chromium
from .devices import expect_stat, stored
from .pages import LOST, served_position
from .table import action, board, ends, layout, play, saved
from .test_offline import Tab
from .test_reader import say, turn_on
from .waiting import idle

LOSING = CARELESS_MOVES.split()[-1]


def words(page):
    return page.locator("#lesson-text")


def solve_shown(page):
    """The puzzle that the address names."""
    expect(page.locator("html[data-laid]")).to_be_attached()
    play(page, solution(*map(int, page.url.split("/")[-3:-1])))
    expect(page.locator("#box-title")).to_have_text("Solved!")


def next_puzzle(page):
    url = page.url
    page.locator('#box [data-action="new"]').press("Enter")
    expect(page).not_to_have_url(url)


def test_a_beginner_starts_at_two_moves_and_rises_to_three(page):
    page.goto("/")
    page.get_by_role("link", name="Train").click()
    page.get_by_role("link", name="Win in 2 moves").click()
    for level in (2, 3, 4):
        expect(board(page)).to_have_attribute("data-goal", "2")
        solve_shown(page)
        expect(page.locator("#box-outcome")).to_contain_text(f"You go up to level {level}.")
        next_puzzle(page)
    expect(board(page)).to_have_attribute("data-goal", "3")
    assert not stored(page)
    idle(page).goto("/train/")
    expect(page.locator("#level")).to_have_attribute("data-level", "4")
    page.goto("/statistics/")
    expect_stat(page, "all.played", "0")


@pytest.mark.motion
def test_a_wrong_move_is_taken_back_and_a_nudge_and_the_solution_follow(new_page):
    page, puzzle = new_page(**chromium.PHONE), make_puzzle(3, 5)
    page.goto("/settings/")
    page.locator('[name="home"][type="checkbox"]').uncheck()
    idle(page).goto("/puzzles/3/5/")
    before = layout(idle(page))
    play(page, wrong_move(puzzle.position, 3))
    expect(words(page)).to_contain_text("It is taken back.")
    saved(page)
    assert layout(idle(page)) == before
    expect(board(page)).to_have_attribute("data-moves", "0")

    action(page, "nudge").tap()
    source, _ = ends(page, solution(3, 5).split()[0])
    expect(source).to_have_attribute("data-hint", "source")
    expect(page.locator('[data-hint="target"]')).to_have_count(0)
    action(page, "solution").tap()
    for made in range(3):
        expect(board(page)).to_have_attribute("data-moves", str(made))
        saved(page)
        expect(page.locator("#lesson-move")).to_contain_text(re.compile("The aim is|That sends"))
        action(page, "step").press("Enter")
    expect(page.locator("#box-title")).to_have_text("That is how to win it")


def test_any_line_that_wins_in_time_is_right(page):
    starts = ((seed, make_puzzle(4, seed).position) for seed in range(50))
    seed, start, first = next(
        (seed, start, move)
        for seed, start in starts
        for move in first_moves(start, 4, Verdict.WINNABLE)
        if move[0] != solution(4, seed)[0]
    )
    after = autoplay.play(start, read_move(first))
    page.goto(f"/puzzles/4/{seed}/")
    play(page, first)
    expect(words(page)).to_have_text("Right. 3 moves to go.")
    play(page, write_line(after, solve_exact(after).line))
    expect(page.locator("#box-outcome")).to_contain_text("Solved at the first try.")


def test_hint_first_says_that_it_costs_the_first_try(page):
    page.goto("/puzzles/3/5/")
    action(page, "hint").click()
    expect(page.locator("#lesson-move")).to_contain_text("miss")
    expect(page.locator("[data-hint]")).to_have_count(0)
    solve_shown(page)
    expect(page.locator("#box-outcome")).to_contain_text("Solved at the first try.")


def test_a_reload_does_not_wipe_a_miss(page):
    page.goto("/puzzles/2/1/")
    play(page, wrong_move(make_puzzle(2, 1).position, 2))
    saved(page)
    page.reload()
    solve_shown(page)
    expect(page.locator("#box-outcome")).to_be_hidden()
    expect(page.locator("#kind")).to_have_text("Level 1")


def test_todays_puzzle_is_shared_with_no_spoiler(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/puzzles/today/")
    expect(page.locator("#kind")).to_have_text("Today’s puzzle")
    play(page, wrong_move(make_puzzle(4, 20261118).position, 4))
    saved(page)
    solve_shown(page)
    page.locator('#box [data-action="share"]').click()
    expect(page.locator("#message")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "FreeCell · Win in 4 moves",
        "Can you solve this FreeCell puzzle?",
        "🟥🟩🟩🟩",
        page.url.partition("?")[0],
    ]
    idle(page).goto("/train/")
    expect(page.locator("#daily-puzzle")).to_have_attribute("data-solved", "true")
    page.locator("#daily-puzzle").click()
    page.evaluate("navigator.clipboard.writeText('')")
    action(idle(page), "share").click()
    expect(page.locator("#message")).to_contain_text("Copied")
    assert "🟥🟩🟩🟩" in page.evaluate("navigator.clipboard.readText()")


def test_a_puzzle_is_played_by_typing_and_each_verdict_is_said_with_its_move(page):
    turn_on(page, "/puzzles/3/5/")
    said, line = page.locator("#announcer"), solution(3, 5).split()
    say(page, wrong_move(make_puzzle(3, 5).position, 3))
    expect(said).to_contain_text(". That move does not win in time. It is taken back. Type")
    saved(page)
    say(page, "hint")
    expect(said).to_contain_text("Move the ")
    say(page, line[0])
    expect(said).to_contain_text(". Right. 2 moves to go.")
    say(page, " ".join(line[1:]))
    expect(page.locator("#news")).to_contain_text("Solved!")
    say(page, "new")
    expect(said).to_have_text("Send every card home in 2 moves.")
    expect(page.locator("#command")).to_be_focused()


def test_puzzles_are_made_offline_and_their_results_are_sent_later(new_page, line):
    device = Tab(new_page(line, service_workers="allow"))
    page = device.visit("/train/")
    line.fault = "drop"
    page.goto("/puzzles/5/77/")
    expect(page.locator("html[data-kept]")).to_be_attached()
    solve_shown(page)
    next_puzzle(page)
    solve_shown(page)
    page.goto("/train/")
    expect(page.locator("#level")).to_have_text("3")
    page.locator("#next-puzzle").click()
    expect(page.locator("#kind")).to_have_text("Level 3")
    line.fault = ""
    with page.expect_response("**/train/results/"):
        page.goto("/rules/")
    page.goto("/train/")
    expect(page.locator("#level")).to_have_attribute("data-level", "3")


def throw_away(page):
    page.goto(f"/deal/{CARELESS_DEAL}/")
    play(page, CARELESS_MOVES)
    for name in ("menu", "resign", "resign"):
        action(page, name).press("Enter")
    saved(page)


def open_drill(page):
    page.goto("/train/")
    page.locator("#next-drill").click()
    expect(words(page)).to_have_text("Here you lost deal 106091. Find a move that still wins.")


def pass_drill(page):
    """Returns how many moves it took."""
    for made, move in enumerate(line_from(THROWN_AWAY), 1):
        play(page, move)
        saved(page)
        if page.locator("#next-lesson").is_visible():
            return made
    return None


def test_a_drill_that_is_missed_comes_back_on_the_next_day(new_page, own_server):
    page = new_page(own_server)
    throw_away(page)
    open_drill(page)
    play(page, LOSING)
    expect(words(page)).to_have_text("That move loses the game. It is taken back.")
    saved(page)
    assert pass_drill(page) in range(1, 9)
    expect(words(page)).to_contain_text("This drill will come back tomorrow.")
    expect(page.locator("#next-lesson")).to_have_text("Close")
    page.locator("#next-lesson").click()
    expect(page.locator("#mistakes")).to_contain_text("Next drill: November 19")

    own_server.stop()
    own_server.program = clock.command(days_later=1)
    own_server.start()
    open_drill(page)
    made = pass_drill(page)
    expect(words(page)).to_contain_text("Well played!")
    for _ in range(made):
        action(page, "undo").click()
    expect(words(page)).to_have_text("The game can still be won.")
    play(page, LOSING)
    expect(words(page)).to_have_text("This position can’t be won.")
    page.keyboard.press("F2")
    expect(page.locator("#mistakes")).to_contain_text("Next drill: November 22")
    expect(idle(page).locator("#to-table")).to_have_text("Play")


def test_a_review_asks_before_it_shows_its_answer(page):
    throw_away(page)
    page.locator("#box-review").click()
    expect(page.get_by_text("Can you find a better move?")).to_be_visible()
    expect(page.locator("#findings progress")).to_have_count(0)
    expect(page.locator('.better-from, [data-text="advice"]:not(:empty)')).to_have_count(0)
    assert page.locator("[data-drill]").get_attribute("href").endswith(f"/{pack(THROWN_AWAY)}/")
    action(page, "reveal").click()
    expect(page.locator('[data-text="advice"]')).to_contain_text("Better: ")
    expect(page.locator(".better-from")).to_have_count(1)


def test_try_from_here_says_whether_each_move_keeps_the_win(page):
    page.goto("/settings/")
    page.locator('[name="help"][value="hints"]').check()
    game = history_of(LOST)
    start = game.at(game.depth - LOST["back"]).position
    idle(page).goto(f"/practice/{pack(start)}/")
    play(page, LOST["moves"].split()[-LOST["back"]])
    expect(page.locator("#message")).to_have_text("This position can’t be won.")
    action(page, "undo").click()
    play(page, line_from(start)[0])
    expect(page.locator("#message")).to_have_text("The game can still be won.")


def test_strict_play_has_no_way_back_and_a_loss_leads_to_its_review(page):
    page.goto("/strict/")
    line = line_from(served_position(page))
    play(page, line[0])
    for key in ("Control+z", "Backspace", "h", "F2"):
        page.keyboard.press(key)
        expect(page.locator("#message")).to_contain_text("next deal" if key == "F2" else "no undo")
    saved(page)
    page.reload()
    expect(board(page)).to_have_attribute("data-moves", "1")
    expect(board(page)).to_have_attribute("data-deal", "")
    expect(board(page)).to_have_attribute("data-verdict", "unknown")
    play(page, *line[1:])
    expect(page.locator("#kind")).to_have_text("Streak 1 · Best 1")
    expect(page.locator("#box-deal")).to_contain_text("Deal ")

    action(page, "new").click()
    expect(board(page)).to_have_attribute("data-moves", "0")
    play(page, "1a")
    for _ in range(2):
        action(page, "resign").press("Enter")
    page.wait_for_url("**/review/**")
    action(page, "new").click()
    expect(page.locator("#kind")).to_have_text("Streak 0 · Best 1")


def test_a_strict_game_that_was_won_in_an_outage_is_not_dealt_again(page):
    page.goto("/strict/")
    idle(page).route("**/games/**", lambda route: route.abort())
    play(page, *line_from(served_position(page)))
    expect(board(page)).to_have_attribute("data-state", "won")
    page.goto("/strict/")
    expect(board(page)).to_have_attribute("data-state", "won")
    page.unroute("**/games/**")
    expect(page.locator("#kind")).to_have_text("Streak 1 · Best 1")


def test_a_strict_game_goes_on_offline_under_its_own_rules(new_page, line):
    page = Tab(new_page(line, service_workers="allow")).visit("/strict/")
    first, *rest = line_from(served_position(page))
    play(page, first)
    saved(page)
    line.fault = "drop"
    page.goto("/strict/")
    expect(board(page)).to_have_attribute("data-moves", "1")
    page.keyboard.press("Control+z")
    expect(page.locator("#message")).to_contain_text("no undo")
    play(page, *rest)
    expect(board(page)).to_have_attribute("data-state", "won")
