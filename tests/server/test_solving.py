import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts_local.models import Profile
from freecell import solver
from freecell.engine.deals import deal
from freecell.engine.notation import write_board
from freecell.engine.packing import pack
from freecell.formats.boards import read_board
from freecell.formats.solutions import follow
from game.coach import solving
from game.coach.forms import SolveForm
from tests.coaching import drawn, script_data
from tests.data import INPUTS, outside
from tests.engine.drawing import after
from tests.playing import Table, winning_line
from tests.training import CARELESS_DEAL, CARELESS_MOVES

pytestmark = pytest.mark.django_db

BOARD = write_board(deal(1))
COLUMNS = "\n".join(" ".join(card.code for card in column) for column in deal(1).columns)
# Eight lines, of which the first has eight cards and the others fewer and fewer.
EITHER_WAY = """Foundations: C-4 D-4 H-4 S-4
5C 5D 5H 5S 6C 6D 6H 6S
7C 7D 7H 7S 8C 8D 8H
8S 9C 9D 9H 9S TC
TD TH TS JC JD
JH JS QC QD
QH QS KC
KD KH
KS
"""


@pytest.fixture(autouse=True)
def _no_remembered_answers():
    solving.answer.cache_clear()


def ask(client, **fields):
    return client.post("/solve/", fields, follow=True)


def upload(data):
    return SimpleUploadedFile("board.txt", data)


def field(response, name):
    """A text area's value, as a browser reads it."""
    pattern = rf'<textarea id="{name}"[^>]*>\n?(.*?)</textarea>'
    return html.unescape(re.search(pattern, response.text, re.DOTALL)[1])


def problems(response):
    assert response.status_code == 400
    return " ".join(response.context["form"].problems)


def test_a_deal_gets_a_short_solution_that_wins(client):
    page = ask(client, deal=" #1 ")
    assert "This position can be won." in page.text
    assert f"Shortest win found: {solver.par(1)} moves." in page.text
    assert drawn(page)["1"] == "JD KD 2S 4C 3S 6D 6S"
    assert not Profile.objects.exists()
    assert Table(client).play(field(page, "notation")).game.is_won


def test_it_opens_after_the_moves_so_far_and_can_be_played_on_as_practice(client):
    page = ask(client, deal="1", moves="3A, 4b", cells="3")
    assert (drawn(page)["a"], drawn(page)["b"], "d" in drawn(page)) == ("2H", "6H", False)
    practice = Table(client, page.context["frame"]["practice"]).play(field(page, "notation")).game
    assert practice.is_won
    assert not practice.counts


@pytest.mark.parametrize(
    "question",
    [{"deal": "1", "moves": "3a 4b", "cells": "3"}, {"board": BOARD, "moves": "3a", "cells": "2"}],
)
def test_a_results_link_shows_anyone_the_same_and_can_be_changed(client, question):
    page = ask(client, **question)
    solving.answer.cache_clear()
    shared = Client().get(page.context["link"])
    assert script_data(shared, "frames") == script_data(page, "frames")
    assert '<meta name="robots" content="noindex, nofollow">' in shared.text
    typed = client.get(page.context["edit_url"]).context["typed"]
    assert ask(client, **typed).context["link"] == page.context["link"]


def test_a_lost_position_is_shown_the_way_back(client):
    page = ask(client, deal=CARELESS_DEAL, moves=CARELESS_MOVES)
    assert "This position can’t be won." in page.text
    assert "It could be won 1 move ago." in page.text
    assert page.context["frame"]["text"] == "Take back 1 move."
    assert follow(deal(CARELESS_DEAL), f"{CARELESS_MOVES[:-3]} {field(page, 'notation')}").won


def test_an_impossible_deal_has_no_solution(client):
    page = ask(client, deal="11982")
    assert "This position can’t be won." in page.text
    assert 'id="notation"' not in page.text


def test_an_undecided_position_is_not_called_lost(client, monkeypatch):
    undecided = solver.Answer(solver.Verdict.UNKNOWN, (), 1)
    monkeypatch.setattr(solver, "solve_short", lambda position: undecided)
    page = ask(client, deal="1")
    assert "This position is too hard to decide." in page.text
    assert "can’t be won" not in page.text


def test_a_board_that_is_already_won_needs_no_moves(client):
    page = ask(client, board="Foundations: C-K D-K H-K S-K")
    assert [frame["text"] for frame in script_data(page, "frames")] == ["All the cards are home."]


@pytest.mark.parametrize("heading", ["#1", "Deal 1:", "FreeCell game #1, solved in a day"])
def test_a_solution_pasted_with_its_number_plays_back(client, heading):
    page = ask(client, moves=f"{heading}\r\n{' '.join(winning_line(1))}")
    assert page.context["at"] == 0
    assert page.context["last"] == len(winning_line(1))
    assert script_data(page, "frames")[-1]["text"] == "All the cards are home."


def test_published_solutions_survive_the_trip_through_their_link(client):
    for row in outside("solutions.tsv").read_text().splitlines()[1::20]:
        number, cells, moves = row.split("\t")
        assert ask(client, deal=number, cells=cells, moves=moves).context["plays_back"], number


def test_boards_as_people_write_them_are_read_or_refused_in_words():
    for row in map(json.loads, outside("boards.jsonl").read_text().splitlines()):
        form = SolveForm({"source": "board", "board": row["text"]})
        assert form.is_valid() == ("flaw" not in row), row["path"]
        if form.is_valid():
            assert form.question.start == read_board(row["means"])
        else:
            assert "could not be read" not in form.problems[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_is_read_in_any_usual_encoding(client, encoding):
    data = COLUMNS.replace("\n", "\r\n").replace("H", "♥").replace("T", "10").encode(encoding)
    response = client.post("/solve/", {"source": "board", "file": upload(data)})
    assert response.url == f"/solve/?position={pack(deal(1))}"


def test_only_the_chosen_source_is_read(client):
    both = {"deal": "2", "board": BOARD}
    assert client.post("/solve/", both | {"source": "deal"}).url == "/solve/?deal=2"
    assert "position=" in client.post("/solve/", both | {"source": "board"}).url


def test_it_asks_whether_lines_are_rows_or_columns(client):
    page = ask(client, board=EITHER_WAY)
    assert problems(page) == "Each line could be a row or a column. Which board is yours?"
    assert page.text.count('name="lines"') == 2
    assert drawn(ask(client, board=EITHER_WAY, lines="rows"))["8"] == "6S"
    assert drawn(ask(client, board=EITHER_WAY, lines="columns"))["8"] == "KS"


def test_the_question_about_a_deck_on_one_line_does_not_speak_of_lines(client):
    deck = COLUMNS.replace("\n", " ")
    page = ask(client, board=deck)
    assert "Each line" not in page.text
    assert page.text.count("This is my board") == 2
    answer = client.post("/solve/", {"board": deck, "lines": "columns"})
    assert answer.url == client.post("/solve/", {"board": BOARD}).url


def test_an_uncertain_board_is_drawn_and_the_players_choice_is_solved(client):
    text = (INPUTS / "ninth-line-silent.txt").read_text("utf-8")
    page = ask(client, board=text)
    assert "does not show for certain" in problems(page)
    answers = re.findall(r'name="reading" value="(.+?)"', page.text)
    assert len(answers) == page.text.count('class="diagram"') - 1 == 2  # the picker is one too
    for answer in answers:
        response = client.post("/solve/", {"board": text, "reading": answer})
        assert response.url == f"/solve/?position={answer}"
    assert "does not show" in problems(ask(client, board=text, reading=pack(deal(2))))


def test_a_board_with_two_cells_is_solved_with_the_number_that_the_player_chooses(client):
    text = (INPUTS / "pysol-two-cells.board").read_text()
    page = ask(client, board=text, cells="4")
    assert "How many does your game have?" in problems(page)
    two, four = re.findall(r'name="reading" value="(.+?)"', page.text)
    assert "can’t be won" in ask(client, board=text, cells="4", reading=two).text
    assert "can be won" in ask(client, board=text, cells="4", reading=four).text
    assert "can’t be won" in ask(client, board=text, cells="2").text


def test_cards_that_were_set_out_are_not_asked_about(client):
    position = after(deal(1), "1a 2b 3c 4d")
    assert "another game" in problems(ask(client, board=write_board(position)))
    response = client.post("/solve/", {"source": "picked", "picked": write_board(position)})
    assert response.url == f"/solve/?position={pack(position)}"


def test_a_lost_position_under_a_top_row_is_called_lost(client):
    page = ask(client, board=(INPUTS / "top-row-false-verdict.txt").read_text("utf-8"))
    assert "This position can’t be won." in page.text
    assert drawn(page)["a"] == "2S"


def test_freecell_pros_deals_are_solved_and_lead_to_no_numbered_table(client):
    page = ask(client, deal="8,589,934,591")
    assert follow(deal(2**33 - 1), field(page, "notation")).won
    assert "/deal/" not in page.text
    assert client.get(page.context["frame"]["practice"]).status_code == 200
    assert client.get("/deal/1000001/").status_code == 404
    assert ask(client, moves=(INPUTS / "pro-deal-number.txt").read_text()).context["plays_back"]
    assert "1 to 8,589,934,591" in problems(ask(client, deal="8589934592"))


@pytest.mark.parametrize("name", ["deal", "board", "moves"])
def test_a_copied_link_can_be_pasted_into_any_field(client, name):
    link = ask(client, deal="1", moves="3a 4b", cells="3").context["link"]
    assert ask(client, **{name: link}).context["link"] == link


REFUSALS = [
    ({"board": COLUMNS.replace(" AD", "")}, "add this line: Foundations: D-A"),
    ({"board": '{"columns": [["JD",'}, "Line 1: the JSON is damaged or incomplete."),
    ({"deal": "1", "moves": "JD to temp"}, "The jack of diamonds is not at the end of a column."),
    ({"deal": "1", "moves": "6S to empty pile"}, "The 6 of spades has nowhere to go."),
    ({"board": BOARD.replace(" 5H", "")}, "The 5 of hearts is missing."),
    (
        {"board": BOARD.replace("5H", "KC")},
        "The king of clubs is there twice. The 5 of hearts is missing.",
    ),
    ({"board": BOARD.replace("5H", "5H 5H 5H")}, "The 5 of hearts is there more than twice."),
    ({"board": COLUMNS.partition("\n")[2]}, "These cards are missing: 2 of spades, 3 of spades,"),
    ({"board": "5H 6H"}, "These cards are missing: AC, AD, AH, AS, 2C,"),
    ({"board": BOARD.replace("5H", "<i>")}, "is not a card. Cards look like"),
    ({"board": "\n  hello"}, "There are no cards here."),
    ({"board": BOARD.replace(" 5H", "\n: 5H")}, "A board has 8 columns, and this one has 9."),
    (
        {"board": BOARD.replace(" 6S", "").replace("- - - -", "6S"), "cells": "0"},
        "more cards in the free cells",
    ),
    ({"board": "x" * 10_001}, "too many characters. The limit is 10,000."),
    ({"board": BOARD.replace("- -", "- - - -")}, "at most 4 free cells, and this board has 8."),
    ({"board": f"Eight Off\n{BOARD}"}, "This board is from another game (Eight Off)."),
    ({"board": '<kpat-game deal-number="24">'}, "Its deal number is 24."),
    ({"deal": "47038300998351211829"}, "one of PySolFC’s own deals"),
    ({"deal": "0"}, "There is no such deal."),
    ({"moves": "3a"}, "There is no such deal."),
    ({"deal": "1", "moves": "3a zz"}, "Move 2: “zz” is not a move."),
    ({"deal": "1", "moves": "3a 4a"}, "Move 2 (4a) is not legal. That free cell is taken."),
    ({"deal": "1", "moves": "3a" + " ab ba" * 375}, "too many moves. The limit is 750."),
    ({"deal": "1", "cells": "5"}, "A game has from 0 to 4 free cells."),
    ({"position": "0000.----.A"}, "This link is damaged or incomplete."),
]


@pytest.mark.parametrize(("fields", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_refusal_names_the_cause_and_keeps_what_was_typed(client, fields, cause):
    page = ask(client, **fields)
    assert cause in problems(page)
    assert [field(page, "board"), field(page, "moves")] == [
        fields.get("board", ""),
        fields.get("moves", ""),
    ]
    assert "<i>" not in page.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "There are no cards here."),
        (b"\x89PNG\r\n\x1a\n\xff", "That file is not plain text."),
        (b"5H " * 20_000, "The limit is 10,000."),
    ],
    ids=["empty", "picture", "long"],
)
def test_a_bad_file_is_refused_by_name(client, data, cause):
    assert cause in problems(ask(client, source="board", file=upload(data)))


def test_a_refused_files_text_can_be_corrected_in_the_form(client):
    flawed = BOARD.replace(" 5H", "")
    assert field(ask(client, file=upload(flawed.encode("utf-16"))), "board") == flawed


@pytest.mark.parametrize("name", SolveForm.base_fields)
def test_no_field_of_a_link_can_cause_a_crash(client, name):
    for value in ("\0", "", "-1", "²", "x" * 3_000):
        assert client.get("/solve/", {"deal": "1", name: value}).status_code in (200, 400)


def test_a_file_that_holds_only_a_deals_number_is_that_deal(client):
    answer = ask(client, source="board", file=upload(b"ms73008\n"))
    assert "deal=73008" in answer.redirect_chain[0][0]
