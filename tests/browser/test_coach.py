import re

import pytest
from playwright.sync_api import expect

from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.formats.solutions import follow
from tests.data import INPUTS
from tests.playing import winning_line
from tests.training import CARELESS_DEAL, CARELESS_MOVES

from . import chromium
from .table import action, board, pile, play, saved
from .waiting import eventually, idle


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def drawn(page, place):
    cards = page.locator(f'#viewer [data-place="{place}"] .card')
    return cards.evaluate_all("all => all.map(card => card.dataset.face).join(' ')")


def caption(page):
    return page.locator(".caption")


def start(page, url):
    page.goto(url)
    saved(page)


def win(page, number):
    play(page, *winning_line(number))
    expect(board(page)).to_have_attribute("data-state", "won")
    saved(page)


def test_a_review_shows_the_move_that_lost_and_lets_the_player_try_again(page):
    start(page, f"/deal/{CARELESS_DEAL}/")
    play(page, CARELESS_MOVES)
    for _ in range(10):
        page.locator('.toolbar [data-action="undo"]').dispatch_event("click")
    win(page, CARELESS_DEAL)
    # A busy server only delays the review.
    page.route("**/review/", _busy_once())
    link(page, "Result").click()
    link(page, "Review").click()
    page.get_by_role("link", name="but it was taken back.").click()
    expect(caption(page)).to_contain_text("Next move: Move the 2 of spades from column 8")
    link(page, "Show the answer").click()
    expect(caption(page)).to_contain_text("Better: Move the")
    expect(page.locator(".from")).to_have_attribute("data-face", "2S")
    expect(page.locator(".arrows path")).to_have_count(2)
    expect(page.locator(".cursor")).to_have_attribute("x1", "9")
    expect(page.locator(".working")).to_have_count(0)
    link(page, "Try from here").click()
    expect(page.get_by_role("heading", name="Practice")).to_be_visible()
    eventually(lambda: pile(page, "8"), ["AD", "8D", "QC", "2S"])


def _busy_once():
    refused = []

    def answer(route):
        if route.request.method == "POST" and not refused:
            refused.append(route.fulfill(status=429, body="Busy"))
        else:
            route.continue_()

    return answer


def test_a_friend_takes_up_a_challenge_and_watches_the_first_game(new_page):
    first, friend = new_page(), new_page()
    start(first, "/deal/1/")
    play(first, "3a")
    first.keyboard.press("Control+z")
    win(first, 1)
    moves = len(winning_line(1))
    start(friend, board(first).get_attribute("data-share-url"))
    expect(friend.locator("#challenge")).to_contain_text(f"Won in {moves + 2} moves")
    play(friend, winning_line(1)[0])
    expect(friend.locator("#challenge")).to_be_hidden()
    play(friend, *winning_line(1)[1:])
    expect(friend.locator("#box")).to_contain_text("You beat your friend!")
    link(friend, "Result").click()
    expect(friend.get_by_role("row", name=f"Moves {moves} {moves + 2}")).to_be_visible()
    link(friend, "Watch your friend’s game").click()
    expect(caption(friend)).to_contain_text("Next move: Move the 2 of hearts from column 3")
    link(friend, "Next step").click()
    expect(caption(friend)).to_contain_text("Next move: Take back 1 move.")


def test_a_solution_is_stepped_through_by_button_key_and_slider(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/solve/")
    page.get_by_role("radio", name="Board as text").check()
    page.get_by_role("textbox", name="Board as text").fill(write_board(deal(1)).lower())
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("button", name="Copy the solution").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    line = page.evaluate("() => navigator.clipboard.readText()").split()
    assert follow(deal(1), " ".join(line)).won

    def expect_position_after(moves):
        position = follow(deal(1), " ".join(line[:moves])).position
        expect(page.get_by_role("slider")).to_have_value(str(moves))
        places = "abcd12345678"
        wanted = [" ".join(card.code for card in position.pile(place)) for place in places]
        eventually(lambda: [drawn(page, place) for place in places], wanted)

    link(page, "Next step").click()
    page.keyboard.press("ArrowRight")
    expect_position_after(2)
    page.keyboard.press("End")
    expect(caption(page)).to_contain_text("All the cards are home.")
    expect(link(page, "Try from here")).to_be_hidden()
    page.get_by_role("slider").fill("20")
    page.keyboard.press("ArrowLeft")
    expect_position_after(19)
    expect(page).to_have_url(re.compile("step=20$"))
    page.reload()
    expect_position_after(19)


def test_a_solution_is_stepped_through_with_no_script(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/solve/")
    page.get_by_role("textbox", name="Deal number").fill("1")
    page.get_by_label("Moves so far").fill("3a")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator('[data-place="a"] .card')).to_have_attribute("data-face", "2H")
    link(page, "Previous step").click()
    expect(caption(page)).to_contain_text("Step 1 of")
    expect(page.locator('[data-place="a"] .card')).to_have_count(0)


def test_a_board_is_set_out_card_by_card_and_kept_when_refused(new_page):
    page = new_page(**chromium.PHONE)

    def put(place, *cards):
        page.get_by_role("radio", name=place).check()
        for card in cards:
            page.get_by_role("button", name=card, exact=True).tap()

    page.goto("/solve/")
    page.get_by_role("radio", name="Set out the cards").check()
    put("Clubs foundation", "king of clubs", "king of diamonds", "10 of hearts", "jack of spades")
    put("Column 3", "jack of hearts", "king of hearts", "queen of hearts", "king of hearts")
    put("Free cell B", "king of spades", "queen of spades")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("alert")).to_have_text("The king of hearts is missing.")
    put("Column 8", "king of hearts")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("This position can be won.")
    eventually(lambda: [drawn(page, place) for place in "ab38"], ["QS", "KS", "JH QH", "KH"])


def test_none_of_the_boards_offered_leads_to_the_picker_and_loses_nothing(page):
    text = (INPUTS / "rows-with-gaps-closed.txt").read_text()
    page.goto("/solve/")
    page.get_by_role("radio", name="Board as text").check()
    page.get_by_role("textbox", name="Board as text").fill(text)
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("button", name="None of these: set the cards out").click()
    expect(page.get_by_role("radio", name="Set out the cards")).to_be_focused()
    expect(page.locator('.deck [aria-pressed="true"]')).to_have_count(52)
    expect(page.locator("#board")).to_have_value(text)
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("[data-verdict]")).to_be_visible()
    eventually(lambda: drawn(page, "a"), "JS")


def test_the_picker_keeps_its_cards_over_back_and_a_reload(page):
    def expect_the_cards():
        expect(page.get_by_role("radio", name="Set out the cards")).to_be_checked()
        expect(page.get_by_role("radio", name="Column 1: king of spades")).to_be_visible()
        expect(page.locator('.deck [aria-pressed="true"]')).to_have_count(52)
        expect(page.locator('#picker [data-place="d"]')).to_be_hidden()

    page.goto("/solve/")
    page.get_by_role("radio", name="Set out the cards").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("button", name="king of spades").click()
    page.get_by_role("radio", name="Clubs foundation").check()
    for card in ("king of clubs", "king of diamonds", "king of hearts", "queen of spades"):
        page.get_by_role("button", name=card).click()
    page.reload()
    expect_the_cards()
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("This position can be won.")
    page.go_back()
    expect_the_cards()
    page.goto("/solve/?again")
    expect(page.locator('.deck [aria-pressed="true"]')).to_have_count(0)


@pytest.mark.parametrize(("choice", "cells"), [("2 free cells", 2), ("Very easy", 4)])
def test_a_challenge_is_chosen_in_one_press(page, choice, cells):
    page.goto("/deals/")
    action(page, "choose").click()
    page.get_by_role("button", name=choice).click()
    expect(page.locator("#cells [data-slot]")).to_have_count(cells)
    assert idle(page).url.endswith("?cells=2") == (cells == 2)
