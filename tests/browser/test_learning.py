"""The lessons, played from nothing but their own words."""

import re

import pytest
from playwright.sync_api import expect

from freecell import solver
from game.learn.lessons import LESSONS, WHOLE_DEAL

from . import chromium
from .devices import stored
from .table import action, board, card, expect_layout, layout, play
from .waiting import idle

ADVICE = re.compile(
    r"Move the (?:run .*? from the )?(\w+ of \w+) .*?"
    r"(?:onto the (\w+ of \w+)|to (?:column (\d)|a free cell)|(home))"
)


def obey(page, sentence):
    """By the names that a screen reader says, and the key that it presses."""
    moved, onto, column, home = ADVICE.match(sentence).groups()
    empty = rf"Column {column}: empty" if column else r"Free cell .: empty"
    target = f"{onto}," if onto else r"\w+ foundation" if home else empty
    for name in (f"{moved},", target):
        page.locator("#board").get_by_role("button", name=re.compile(f"^{name}")).last.press(
            "Enter"
        )


def test_the_lessons_are_finished_from_their_own_instructions_and_count_for_nothing(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto("/")
    page.get_by_role("link", name="Learn to play").click()
    instruction = page.locator("[data-instruction]")
    for number in range(1, len(LESSONS)):
        expect(page.locator("h1")).to_have_text(f"Lesson {number} of 7")
        while sentence := instruction.text_content():
            obey(page, sentence)
            expect(instruction).not_to_have_text(sentence)
            expect(page.locator("#announcer")).to_contain_text(instruction.text_content() or "Well")
        expect(page.get_by_role("button", name="Next lesson")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator("#lesson")).to_contain_text("Press Hint")
    while board(page).get_attribute("data-state") == "playing":
        page.keyboard.press("h")
        expect(page.locator("#message")).to_contain_text("Move the")
        obey(page, page.locator("#message").text_content())
    page.get_by_role("link", name="Play a real game").click()
    expect(page.locator("#kind")).to_have_text("Easy")
    assert (posts, stored(idle(page))) == ([], {})
    assert solver.rate(WHOLE_DEAL).difficulty == solver.Difficulty.VERY_EASY


def test_by_touch_a_lesson_takes_no_other_move_and_is_taken_up_where_it_was_left(new_page):
    page = new_page(**chromium.PHONE)
    page.goto("/learn/")
    page.get_by_role("button", name="Skip").tap()
    before = layout(idle(page))
    card(page, "9S").tap()
    expect(page.locator("#message")).to_have_text(
        "Try my move first. Move the queen of clubs from column 2 to a free cell."
    )
    expect_layout(page, before)
    card(page, "QC").tap()
    expect(page.locator("[data-instruction]")).to_contain_text("8 of diamonds")
    action(page, "undo").tap()
    expect(card(page, "QC")).to_have_attribute("data-hint", "source")
    page.get_by_role("link", name="Leave the lessons").tap()
    expect(page.locator("#continue")).to_be_hidden()
    page.get_by_role("link", name="Learn to play").tap()
    expect(page.locator("h1")).to_have_text("Lesson 2 of 7")
    play(page, "2c 21 c4")
    expect(page.get_by_role("button", name="Next lesson")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (568, 320)])
def test_on_a_small_phone_a_refusal_leaves_the_instruction_in_sight(new_page, width, height):
    page = new_page(**chromium.PHONE | {"viewport": {"width": width, "height": height}})
    for number in range(1, len(LESSONS)):
        page.goto(f"/learn/?lesson={number}")
        expect(page.locator("[data-instruction]")).not_to_be_empty()
        play(page, "1h")
        expect(page.locator("#message")).to_be_in_viewport(ratio=0.99)
        box = idle(page).locator("[data-instruction]").bounding_box()
        foot = [box["x"] + box["width"] / 2, box["y"] + box["height"] - 2]
        assert page.evaluate("at => document.elementFromPoint(...at)?.id", foot) == "lesson-move"
