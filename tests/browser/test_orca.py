"""What a real screen reader says, left in its default mode. See orca.py."""

import re
from statistics import median

import pytest

from tests.operations.tools import Visitor
from tests.playing import Table, invitation_in, winning_line

from . import orca
from .pages import LOST
from .table import play

pytestmark = pytest.mark.slow
DEAL = 10913  # a short one


@pytest.fixture
def reader(playwright, server):
    with orca.launch(playwright, server.url) as reader:
        yield reader


def once(heard):
    """Its text, in which no sentence of three words or more comes twice."""
    sentences = [
        each.strip(" .\xa0").lower() for said in heard for each in re.split(r"[.!?] ", said)
    ]
    long = [each for each in sentences if len(each.split()) > 2]
    assert len(long) == len(set(long)), heard
    assert "blank" not in sentences, heard
    return heard.text


def turn_on(reader, path):
    reader.open(path, until="Screen reader mode")
    assert not reader.in_focus_mode
    assert "Screen reader mode switch off" in reader.press("Tab").text
    heard = reader.press("Return", until="Focus mode")
    assert "Move or question entry" in heard.text
    return heard


def test_a_blind_newcomer_learns_is_refused_meets_a_dead_end_and_wins(reader):
    turn_on(reader, "/deal/1/")

    said = once(reader.open("/learn/", until="Move or question"))
    assert len(said.partition("Move the 8 of hearts")[0].split()) < 70
    assert once(reader.type("1a\n")).startswith("Try my move first. Move the 8 of hearts")
    while move := re.search(r"Type (\w\w)\.", said):
        said = once(reader.type(f"{move[1]}\n"))
    assert "Well played!" in said
    assert "free cell" in once(reader.type("next\n"))

    reader.open(f"/deal/{LOST['deal']}/", until="Move or question")
    said = once(reader.type(f"{LOST['moves']}\n", until="Go back"))
    assert f"No way to win. Go back {LOST['back']} moves. Type “back”" in said
    assert once(reader.type("back\n")) == "Back at the last position that can be won."
    assert "Give up this game? It will count as a loss." in once(
        reader.type("new\n", until="Give up")
    )
    reader.press("Escape", until="Focus mode")

    reader.open(f"/deal/{DEAL}/", until="Move or question")
    assert once(reader.type("a1\n")) == "There is no card there."
    assert re.match(r"Move the .*column \d", once(reader.type("hint\n", until="Move the")))
    *line, last = winning_line(DEAL)
    moves = [reader.type(f"{word}\n") for word in line]
    assert all(
        len(heard) == 1 and re.search("Uncovers|empty|home|column", once(heard)) for heard in moves
    )
    assert median(len(heard.text.split()) for heard in moves) <= 14
    win = once(reader.type(f"{last}\n", until="Achievements"))
    assert re.search(rf"You won! Moves {len(line) + 1}\. Time \d+:\d\d\.", win)
    assert re.search(r"\d\d cards went home", win)
    assert len(win.split()) <= 45
    past = reader.open("/statistics/", until=f"Deal {DEAL}").text
    assert re.search(rf"Deal {DEAL}\s+Won\s+\d+ moves\s", past)


def test_without_the_mode_cards_sheets_and_boxes_are_each_heard_once(reader):
    def press(selector, until=""):
        reader.page.locator(selector).focus()
        reader.listen()
        return once(reader.press("Return", until=until))

    lesson = reader.open("/learn/", until="Undo").text
    assert lesson.count("Move the 8 of hearts") == 1
    assert lesson.index("Move the 8 of hearts") < lesson.index("Free cell A")

    reader.open(f"/deal/{LOST['deal']}/", until="Undo")
    assert "Picked up the" in press("#p1 .card:last-child")
    assert "to free cell A. Uncovers" in press("#sa")
    assert re.fullmatch(r"Undone: .* to column 1\.", once(reader.press("ctrl+z")))
    play(reader.page, LOST["moves"])
    assert "Press F8 to go back" in reader.listen("No way to win").text
    assert once(reader.press("F8")) == "Back at the last position that can be won."
    assert "Give up this game?" in once(reader.press("F2", until="Cancel"))
    assert "Back at the last" not in reader.press("Escape").text
    assert "Menu" in press('[data-action="menu"]', until="Close")
    assert "Restart this deal?" in press('#menu-box [data-action="restart"]', until="Cancel")
    reader.press("Escape")
    assert "Deal number entry" in once(reader.press("F3", until="Focus mode"))


def test_a_rival_interrupts_nothing_and_is_heard_when_asked_for(reader, server):
    rival = Visitor(server.url)
    rival.get("/races/")
    lobby = rival.post("/races/", {"nickname": "Bo", "difficulty": "1"})
    turn_on(reader, "/deal/1/")
    reader.open(invitation_in(lobby), until="invited")
    reader.page.get_by_label("Your nickname").fill("Ann")
    reader.page.get_by_role("button", name="Join").click()
    reader.page.wait_for_selector('[data-racer="Ann"]')
    rival.post(f"{lobby.path}start/", {})
    reader.listen(until="Move or question")
    assert once(reader.type("rivals\n")) == "Bo: Cards home: 0"

    Table(rival, lobby.path).win()
    reader.page.wait_for_selector('[data-racer="Bo"][data-place="1"]')
    assert reader.listen() == []
    assert once(reader.type("rivals\n")) == "Bo: Place 1"
    assert "position, rivals." in reader.type("help\n").text
    assert "to free cell A" in once(reader.type("1a\n"))


def test_in_firefox_a_hint_is_said_once_and_typing_goes_on_after_a_question(playwright, server):
    with orca.launch(playwright, server.url, browser="firefox") as reader:
        page = reader.open("/deal/", until="All deals").text
        assert "Deal number" in page
        assert "invalid" not in page
        reader.open("/deal/1/", until="Undo")
        reader.press("Tab")
        reader.press("Return", until="Focus mode")
        assert once(reader.type("1a\n", until="Uncovers")).startswith("6 of spades to free cell A.")
        assert once(reader.type("hint\n", until="The aim")).count("Move the") == 1
        reader.type("restart\n", until="Cancel")
        reader.press("shift+Tab")
        reader.press("Return", until="Focus mode")
        assert reader.type("2a\n", until="Uncovers").text.startswith("9 of clubs to free cell A.")
