"""The screen reader mode as a plain form. tests/scripts/reader.test.js holds the script to it."""

import html
import re

import pytest
from django.utils import translation

from freecell.config.languages import NAMES
from freecell.engine.deals import deal
from freecell.engine.history import History
from freecell.engine.notation import spell
from game.models import Game
from game.reader import answers, commands, vocabulary
from tests.engine.drawing import board
from tests.playing import winning_line

from .test_buttons import Page
from .test_help import FAR_BACK

pytestmark = pytest.mark.django_db
LOST = FAR_BACK[0]
TABLE = board("""
    Freecells: 9D - - -
    : KS 7H
    : KD 8C
    : KH 9S 8H 7C
    :
    : QC TC
    : QS 8S
    : KC AH
    : QD 4D
""")


class Reader(Page):
    def __init__(self, client, url="/deal/1/"):
        super().__init__(client, url)
        self.press("reader-mode")

    def type(self, text):
        """Gives what the page then says."""
        self.submit(self.form("typed"), command=text)
        return self.data.get("message", "")

    @property
    def lines(self):
        text = re.search(r"data-position-text>(.*?)</div>", self.text, re.S)[1]
        return [html.unescape(line) for line in re.findall("<p>(.*?)</p>", text)]


def test_the_first_button_turns_it_on_and_off_and_it_is_remembered(client):
    page = Page(client, "/deal/617/")
    assert 'data-action="reader-mode"' in re.search("<button.*?>", page.text)[0]
    assert 'name="command"' not in page.text
    assert page.press("reader-mode").data["deal"] == "617"
    assert re.search(r'name="command"[^>]* autofocus', client.get("/daily/").text)
    assert 'name="command"' not in page.press("reader-mode").text


def test_moves_are_told_with_what_they_uncovered_and_can_be_undone(client):
    page = Reader(client)
    assert page.type("7a") == "8 of clubs to free cell A. Uncovers jack of hearts."
    assert page.lines[0] == "Free cells: A 8 of clubs, B empty, C empty, D empty"
    page.type("7b")
    told = "4 of diamonds to free cell C. Uncovers king of hearts."
    assert page.type("4d cell") == f"{told} Went home: ace of hearts, 2 of hearts."
    assert page.lines[1] == "Foundations: 2 of hearts"
    assert page.type("undo") == "Undone: 4 of diamonds to column 7."
    assert page.type(" REDO ") == page.revisit().data["message"] == page.type("last")
    assert page.data["moves"] == "5"


def test_a_whole_line_wins_even_with_auto_play_off_but_sets_no_time(client):
    client.post("/settings/", {"home": "hand"})
    page, line = Reader(client), winning_line(1)
    told = page.type(f"Deal 1 is winnable in {len(line)} moves: {' '.join(line)}")
    assert re.search(r"\. \d\d cards went home\.$", told)
    game = Game.objects.get()
    assert (game.is_won, game.moves, game.timed) == (True, len(line), False)


def test_a_line_with_an_illegal_move_makes_none_and_a_long_one_stays_in_the_field(client):
    page, line = Reader(client), "1a 2b 3a" + " 4c" * 20
    assert page.type(line) == "Move 3 (3a) is not legal. That free cell is taken."
    assert f'name="command" value="{line}"' in page.text
    assert page.type("<b>") == "“<b>” is not a move or a question. For a list, type: help"
    assert "“<b>" not in page.text
    assert 'name="command" value=""' in page.text
    assert not Game.objects.exists()


def test_an_address_asks_questions_but_makes_no_move(client):
    Reader(client)
    assert "Column 1: jack of diamonds, king of diamonds" in client.get("/deal/1/?command=1").text
    for text in ("1a", "hint", "undo", "new"):
        assert client.get("/deal/1/", {"command": text}).status_code == 200
    assert not Game.objects.exists()


def test_a_hint_counts_and_back_works_only_at_a_dead_end(client):
    page = Reader(client, f"/deal/{LOST['deal']}/")
    assert page.type("back").startswith("You can go back when there is no way to win.")
    assert re.match(r"Move the .* from column \d", page.type("hint"))
    page.type(LOST["moves"])
    assert page.data["verdict"] == "lost"
    assert page.type("go back") == "Back at the last position that can be won."
    game = Game.objects.get()
    assert (page.data["verdict"], game.hints) == ("winnable", 1)
    assert game.depth == len(LOST["moves"].split()) - LOST["back"]


def test_a_hint_at_a_dead_end_that_is_showing_is_not_counted(client):
    page = Reader(client, f"/deal/{LOST['deal']}/")
    page.type(LOST["moves"])
    page.type("hint")
    assert page.press("hint").data["verdict"] == "lost"
    assert Game.objects.get().hints == 0


@pytest.mark.parametrize(("typed", "question"), [("Restart", "restart"), ("give up", "resign")])
def test_a_word_that_would_lose_the_game_asks_first(client, typed, question):
    page = Reader(client)
    page.type("1a")
    page.type(typed)
    assert re.search(f'<dialog id="{question}-box"[^>]* open>', page.text)
    assert not Game.objects.get().is_over


def test_with_nothing_to_give_up_the_way_to_another_deal_is_told(client):
    assert Reader(client).type("give up") == "No move has been made yet. For a new deal, type: new"


def understood(text):
    command = commands.read(text, TABLE, auto=False)
    return " ".join(map(spell, command.moves)) or answers.answer(command, History(TABLE))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((text, "16v1") for text in ("16", "1 6", "1-6", "١٦", "7h 8s", "7H8S", "7♥ onto 8♠")),
        *((text, "16v1") for text in ("7h 6", "7 of hearts to the 8 of spades")),
        *((text, "7hv1") for text in ("7h", "ah home", "ah h")),
        ("34", "34v3"),
        ("34v2", "34v2"),
        ("8h 4", "34v2"),
        ("9d 10c", "a5v1"),
        *((text, "8bv1") for text in ("4d cell", "8 cell", "4d to free cell", "4d cell b")),
        *((text, "16v1") for text in ("7 of hearts to column 6", "7h nach 6", "column 1 to 6")),
        *((text, "7hv1") for text in ("7 home", "ah foundation")),
        ("16: 8b", "16v1 8bv1"),
        ("Foundations", "Foundations: empty"),
        ("7h, 8c", "7hv1 8cv1"),
        ("7h8c", "12v1"),
        ("7h 3c", "7hv1 3cv1"),
        (
            "7h 8c",
            "That can be one move or two. For the 7 of hearts, type 7h8c. "
            "For two moves, type 7h, 8c.",
        ),
        (
            "7h 9s",
            "The 7 of hearts can’t go on the 9 of spades. "
            "It needs a card one higher, of the other colour.",
        ),
        ("9s b", "The 9 of spades is not at the end of a column."),
        ("1b 9x", "Move 2: “9x” is not a move. Moves look like 3a, 1h or 35v2."),
        ("1a " * 700, "The text has too many characters. The limit is 2000."),
        ("4", "Column 4: empty"),
        ("Free cell A", "Free cell A: 9 of diamonds"),
        *(
            (text, "9 of spades, column 3. Cards on top of it: 2.")
            for text in ("9s", "Where is 9s?")
        ),
        ("where 7h", "7 of hearts, column 1. Cards on top of it: 0."),
        (
            "moves",
            "ace of hearts home. 7 of hearts to column 2. 9 of diamonds to column 5. "
            "7 of hearts to column 6. Any card that is not covered can go to: "
            "Free cell B, Free cell C, Free cell D, Column 4.",
        ),
    ],
)
def test_what_is_typed(typed, meant):
    assert understood(typed) == meant


def test_an_ace_by_itself_is_a_question_unless_cell_a_has_a_card_to_move():
    assert commands.read("ah", deal(1), auto=True) == commands.Command("where", "AH")
    assert understood("ah") == "The 9 of diamonds can’t go home yet."


@pytest.mark.parametrize("language", NAMES)
def test_every_language_has_its_own_words_and_a_short_position(language):
    with translation.override(language):
        for name, word in vocabulary.commands().items():
            typed = f"{word} 9s" if name == "where" else word.upper() if word.isascii() else word
            assert commands.read(typed, TABLE, auto=True).name == name
            listed = vocabulary.help_for("race") if name == "rivals" else understood("?")
            assert word in listed or name == "help"
        assert commands.read("undo", TABLE, auto=True).name == "undo"
        named = answers.position_lines(TABLE)[0].partition("A ")[2].partition(",")[0]
        assert understood(f"{named} 5") == "a5v1"
        lines = answers.position_lines(deal(1))
    assert len(lines) == 10
    assert len(" ".join(lines).split()) <= 200
