"""The screen reader mode with its script, and typing at the table. test_orca.py listens to both."""

import pytest
from playwright.sync_api import expect

from tests.playing import winning_line

from . import checks, chromium
from .pages import LOST, practice
from .table import action, board, card, pile, saved
from .waiting import idle

RUN = practice(["KS 9S 8H 7C 6D", "", "KH TD"])


def turn_on(page, path="/deal/1/"):
    page.goto(path)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#command")).to_be_focused()
    return idle(page)


def say(page, text):
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


@pytest.mark.motion
def test_a_game_is_played_and_won_in_the_field_with_no_server(page):
    turn_on(page).route("**/games/*/", lambda route: route.abort())
    lines = page.locator("[data-position-text] p")
    page.keyboard.type("1a\n")
    expect(page.locator("#announcer")).to_have_text(
        "6 of spades to free cell A. Uncovers 6 of diamonds."
    )
    expect(lines.first).to_contain_text("A 6 of spades")
    say(page, "undo")
    expect(lines.nth(2)).to_contain_text("6 of spades")
    say(page, "1a 2b 3c 4d 5a" + " 6a" * 10)
    expect(page.locator("#message")).to_contain_text("Move 5 (5a) is not legal.")
    expect(page.locator("#command")).to_have_value("1a 2b 3c 4d 5a" + " 6a" * 10)
    say(page, " ".join(winning_line(1)))
    expect(page.locator("#news")).to_contain_text("You won! Moves")
    expect(page.locator("#command")).to_be_focused()
    page.unroute("**/games/*/")
    page.reload()
    saved(page)
    page.goto("/statistics/")
    expect(page.locator('[data-stat="all.won"]')).to_have_text("1")
    expect(page.locator('[data-stat="all.best-time"]')).to_have_text("–")


def test_back_leaves_a_dead_end_and_the_field_keeps_the_focus(page):
    say(turn_on(page, f"/deal/{LOST['deal']}/"), LOST["moves"])
    expect(page.locator("#news")).to_contain_text("Type “back”, or “undo”.")
    say(page, "back")
    expect(board(page)).to_have_attribute("data-verdict", "winnable")
    say(page, "new")
    expect(page.locator("#new-box")).to_be_visible()
    page.keyboard.press("Escape")
    expect(idle(page).locator("#command")).to_be_focused()
    say(page, "give up")
    action(page, "resign").press("Enter")
    expect(page.locator("#news")).to_contain_text("This game is over. For a new deal, type: new")
    expect(page.locator("#command")).to_be_focused()
    say(page, "moves")
    expect(page.locator("#message")).to_contain_text("This game is over.")
    say(page, "restart")
    expect(board(page)).to_have_attribute("data-moves", "0")
    say(page, "give up")
    expect(page.locator("#message")).to_contain_text("No move has been made yet.")


def test_a_hint_at_a_dead_end_that_is_showing_is_not_counted(page):
    say(turn_on(page, f"/deal/{LOST['deal']}/"), LOST["moves"])
    expect(page.locator("#news")).to_contain_text("Type “back”")
    say(page, "hint")
    expect(page.locator("#news div").last).to_contain_text("No way to win. Go back")
    saved(page)
    page.reload()
    assert " hint " not in board(page).get_attribute("data-log")


def test_ctrl_z_in_the_empty_field_undoes_a_move(page):
    say(turn_on(page), "1a")
    expect(board(page)).to_have_attribute("data-moves", "1")
    page.keyboard.press("Control+z")
    expect(page.locator("#announcer")).to_contain_text("Undone")


def test_a_card_that_a_lesson_leaves_out_is_not_said_to_be_home(page):
    turn_on(page).goto("/learn/")
    for typed in ("where 2c", "2c home"):
        say(idle(page), typed)
        expect(page.locator("#message")).to_have_text("The 2 of clubs is not in this lesson.")


def test_turned_on_with_no_server_it_is_on_once_the_server_is_back(page):
    page.goto("/learn/")
    page.route("**/settings/", lambda route: route.abort())
    action(page, "reader-mode").press("Enter")
    expect(page.locator("[data-instruction]")).to_contain_text("Type 21.")
    say(page, "hint")
    expect(page.locator("#announcer")).to_contain_text("Move the 8 of hearts")
    idle(page).unroute("**/settings/")
    page.goto("/deal/7/")
    expect(page.locator("#command")).to_be_focused()


def test_it_fits_a_phone_is_accessible_and_can_be_turned_off(new_page):
    page = turn_on(new_page(**chromium.PHONE))
    assert checks.violations(page) + checks.faults_on_phones(page) == []
    card(page, "6S").tap()
    expect(card(page, "6S")).to_have_attribute("aria-pressed", "true")
    with page.expect_response("**/settings/"):
        action(page, "reader-mode").press("Enter")
    expect(action(page, "reader-mode")).not_to_be_checked()
    expect(page.locator("#command")).to_be_hidden()
    page.reload()
    expect(page.locator("#command")).to_have_count(0)


@pytest.mark.parametrize(
    ("keys", "moved"),
    [("12v2", 2), ("12v4", 4), ("12", 4), ("12 3a", 4), ("12v1 3a", 1), ("13v4", 0)],
)
def test_a_count_can_be_typed_at_the_table(page, keys, moved):
    page.goto(RUN)
    page.keyboard.type(keys.replace(" ", ""))
    expect(board(page)).to_have_attribute("data-moves", f"{len(keys.split())}")
    saved(page)
    assert pile(page, "2") == ["9S", "8H", "7C", "6D"][4 - moved :]
    expect(page.locator('[aria-pressed="true"]')).to_have_count(0)
    expect(page.locator("#message")).to_be_empty()


def test_typing_a_runs_column_names_the_run_and_a_late_count_is_refused(page):
    page.goto(RUN)
    page.keyboard.type("1")
    expect(page.locator("#announcer")).to_have_text(
        "Picked up the run from the 9 of spades to the 6 of diamonds."
    )
    page.keyboard.type("2")
    expect(board(page)).to_have_attribute("data-moves", "1")
    page.keyboard.type("v2")
    expect(page.locator("#message")).to_contain_text("That move is made already.")
