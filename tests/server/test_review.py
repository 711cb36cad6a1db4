import random
from datetime import timedelta
from itertools import pairwise
from unittest.mock import patch

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from freecell import solver
from freecell.engine.autoplay import play, safe_move
from freecell.engine.deals import deal
from freecell.engine.log import Kind
from freecell.engine.moves import carry, check, legal_moves
from freecell.engine.notation import read_move, spell
from freecell.engine.packing import pack
from freecell.solver import Verdict
from game.coach import analysis, reviews, steps
from game.coach.analysis import Analysis
from game.coach.faults import Fault, faults_in, worst
from game.models import Review
from tests.coaching import course, drawn, script_data
from tests.data import careless_games
from tests.playing import Table, winning_line
from tests.training import CARELESS_DEAL, CARELESS_MOVES

pytestmark = pytest.mark.django_db
SCRIPT = {"HX-Request": "true"}


def analysed(played):
    review = Analysis(played)
    review.search(states=10**9)
    return review


def address(table):
    return f"/games/{table.uid}/review/"


def careless(client):
    return Table(client, f"/deal/{CARELESS_DEAL}/").play(CARELESS_MOVES)


def worked_out(table):
    """The page, once its script would have stopped asking."""
    for _ in range(100):
        if "hx-post" not in table.client.post(address(table), headers=SCRIPT).text:
            return table.client.get(address(table))
    pytest.fail("the review never ends")


@pytest.mark.parametrize("part", range(4))
def test_the_fatal_move_is_marked_in_every_lost_game(monkeypatch, part):
    # Verdicts come from the complete search, so shortening the lines would only take time.
    monkeypatch.setattr(solver, "QUICK", 1)
    monkeypatch.setattr(analysis, "MAX_CHECKS", 0)
    lost = [game for game in careless_games() if game["verdict"] == "lost"]
    assert len(lost) == 363
    for game in lost[part::4]:
        review = analysed(course(game["deal"], game["moves"]))
        (fault,) = faults_in(review, review.assessments())
        assert (fault.kind, fault.step) == ("fatal", len(game["moves"].split()) - game["back"])
        better = play(review.course.steps[fault.step].before, fault.better)
        assert solver.judge(better, solver.THOROUGH) is not Verdict.LOST, game


def test_no_position_is_further_from_a_win_than_the_next_plus_one():
    line = " ".join(map(spell, solver.solve(deal(617)).line))
    distances = [assessment.distance for assessment in analysed(course(617, line)).assessments()]
    assert distances[-1] == 0
    assert 0 < distances[0] <= solver.par(617)
    assert all(here <= after + 1 for here, after in pairwise(distances))


def test_a_game_in_par_has_no_faults():
    review = analysed(course(1, " ".join(map(spell, solver.solve_short(deal(1)).line))))
    assert list(faults_in(review, review.assessments())) == []


def test_the_costliest_moves_are_marked_with_a_move_that_is_better():
    review = analysed(course(617, " ".join(map(spell, solver.solve(deal(617)).line))))
    assessments = review.assessments()
    faults = list(faults_in(review, assessments))
    assert 1 <= len(faults) <= 3
    for step, cost, better in faults:
        played = review.course.steps[step]
        assert cost == 1 + assessments[step + 1].distance - assessments[step].distance >= 2
        assert not play(played.before, better).won
        assert play(played.before, better) != played.after


def test_a_losing_move_that_was_taken_back_is_still_shown(client):
    table = careless(client).play("undo undo go-back:8").win()
    page = worked_out(table)
    frames, notes = script_data(page, "frames"), script_data(page, "notes")
    assert [n for n, note in enumerate(notes) if note.get("fault") == "fatal"] == [9]
    assert frames[9]["text"] == "Next move: Move the 2 of spades from column 8 to a free cell."
    assert notes[9]["advice"].startswith("Better: Move the ")
    assert notes[9]["judgement"] == "This move would have lost the game, but it was taken back."
    assert frames[10]["text"] == "Next move: Take back 10 moves."
    assert notes[10] == {"standing": "This position can’t be won."}
    assert frames[11]["position"] == pack(deal(CARELESS_DEAL))
    assert frames[-1]["text"] == "All the cards are home."
    assert "optimal" not in page.text


def test_a_losing_move_that_was_taken_back_and_made_again_lost_the_game_the_second_time(client):
    notes = script_data(worked_out(careless(client).play("undo redo give-up")), "notes")
    assert [note["judgement"] for note in notes if note.get("fault") == "fatal"] == [
        "This move would have lost the game, but it was taken back.",
        "This move lost the game.",
    ]


def test_a_review_opens_on_the_move_that_lost_and_asks_before_it_tells_a_better(client):
    table = careless(client).play("give-up")
    assert client.post(address(table)).url == address(table)
    page = worked_out(table)
    assert (page.context["at"], page.context["note"]["fault"]) == (9, "fatal")
    assert page.context["position"] == course(CARELESS_DEAL, CARELESS_MOVES).steps[9].before
    assert 'data-text="reason"></span>' in page.text
    assert "better-from" not in page.text
    told = client.get(address(table), {"step": 10, "reveal": 1}).text
    assert 'data-text="reason">The aim is to ' in told
    assert "better-from" in told
    assert client.get(address(table), {"step": 1}).context["at"] == 0


def test_with_no_move_that_lost_a_review_opens_on_the_one_that_cost_most():
    costly = [Fault(step, cost, None) for step, cost in [(1, 2), (5, 4), (9, 3)]]
    fatal = [Fault(step, None, None) for step in (2, 7)]
    assert [worst(faults).step for faults in (costly, costly + fatal)] == [5, 7]
    assert worst([]) is None


def test_a_second_try_from_here_opens_the_position_shown_and_keeps_the_first(client):
    link = worked_out(careless(client).play("give-up")).context["frame"]["practice"]
    first = Table(client, link).play("8c")
    second = Table(client, link)
    assert (second.version, second.start) == (0, first.start)
    assert Table(client, f"{link.partition('?')[0]}?game={second.uid}").uid == second.uid
    assert second.play("1c").uid != first.uid
    assert not first.game.is_over


def test_the_table_after_a_game_that_was_given_up_offers_its_review(client):
    table = careless(client).play("give-up")
    assert address(table) in client.get("/deal/5/").text
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert address(table) not in client.get("/deal/5/").text


def test_a_redone_move_is_a_step_and_a_hint_is_not(client):
    table = Table(client).play("3a hint undo redo show-me:4b give-up")
    assert [frame["text"] for frame in script_data(client.get(address(table)), "frames")] == [
        "Next move: Move the 2 of hearts from column 3 to a free cell.",
        "Next move: Take back 1 move.",
        "Next move: Move the 2 of hearts from column 3 to a free cell.",
        "Next move: Move the 6 of hearts from column 4 to a free cell. This move was made for you.",
        "",
    ]


def test_sending_safe_cards_home_by_hand_costs_nothing(client):
    position, words = deal(1), []
    for move in solver.solve_short(position).line:
        while move:
            position, words = carry(position, move), [*words, spell(move)]
            move = safe_move(position)
    notes = script_data(worked_out(Table(client).play(*words, auto=False)), "notes")
    assert notes[0] == {"standing": f"Shortest win found: {solver.par(1)} moves."}
    assert not any("fault" in note for note in notes)


def test_the_better_move_is_legal_where_cards_go_home_by_hand(client, monkeypatch):
    monkeypatch.setattr(analysis, "MIN_COST", 1)
    # The aces of clubs and spades are uncovered and left where they are.
    table = Table(client).play("6a 6b 6c 5d give-up", auto=False)
    review = analysed(steps.course_of(table.game))
    faults = list(faults_in(review, review.assessments()))
    assert faults
    for fault in faults:
        assert not play(review.course.steps[fault.step].before, fault.better).won


@pytest.mark.parametrize("seed", range(8))
def test_every_winning_move_is_legal_however_cards_went_home(seed):
    chance, played = (
        random.Random(seed),
        steps.Course(course(1, " ".join(winning_line(1)[:-6])).end),
    )
    for _ in range(40):
        if moves := [move for move in legal_moves(played.end) if move.target != "h"]:
            move = max(chance.sample(moves, min(3, len(moves))), key=lambda move: move.count)
            played.steps.append(steps.Step(played.end, carry(played.end, move), move, 1, Kind.MOVE))
    review = analysed(played)
    for position, assessment in zip(played.positions, review.assessments(), strict=True):
        if assessment.line:
            assert check(review.judged(position), assessment.line[0]) == assessment.line[0]


def test_opening_a_review_searches_and_saves_nothing(client, monkeypatch):
    table = Table(client).win()
    monkeypatch.delattr(solver, "solve_short")
    page = client.get(address(table))
    assert len(script_data(page, "frames")) == len(winning_line(1)) + 1
    assert "hx-post" in page.text
    assert not Review.objects.exists()


def test_it_fills_in_by_slices_and_is_worked_out_only_once(client, monkeypatch):
    table, searches, solve = Table(client).win(), [], solver.solve_short
    monkeypatch.setattr(solver, "solve_short", lambda *how: searches.append(how) or solve(*how))
    monkeypatch.setattr(reviews, "SLICE_STATES", 20_000)
    first = script_data(client.post(address(table), headers=SCRIPT), "notes")
    assert first[0]
    assert not first[10]
    assert script_data(worked_out(table), "notes")[10]
    assert len(searches) == len(set(searches))
    monkeypatch.delattr(solver, "solve_short")
    assert client.post(address(table), headers=SCRIPT).status_code == 200


def test_a_slower_tab_does_not_undo_work(client):
    game = Table(client).win().game
    slow, quick = reviews.load(game), reviews.load(game)
    reviews.advance(game, quick, slices=2)
    reviews.advance(game, slow)
    assert Review.objects.get().searched == quick.searched > slow.searched


def test_a_position_that_cannot_be_decided_is_not_called_lost(client, monkeypatch):
    table = careless(client).play("give-up")
    monkeypatch.setattr(solver, "solve_short", lambda *how: solver.Answer(Verdict.UNKNOWN, (), 1))
    page = worked_out(table)
    assert "too hard to decide" in page.text
    assert "can’t be won" not in page.text
    assert "No move lost the game" not in page.text


def test_no_move_is_blamed_in_an_impossible_deal(client):
    page = worked_out(Table(client, "/deal/11982/?cells=2").play("1a give-up"))
    assert "This deal can’t be won, however it is played." in page.text
    assert "This move lost the game" not in page.text


def test_it_works_by_links_and_one_button(client):
    table = careless(client).play("give-up")
    page = client.post(address(table), {"step": "10"}, follow=True)
    assert '<p data-text="judgement">This move lost the game.</p>' in page.text
    assert drawn(page)["8"] == "AD 8D QC 2S"
    assert 'href="?step=11" rel="nofollow" data-go="next"' in page.text
    assert drawn(client.get(address(table), {"step": "11"}))["c"] == "2S"


@pytest.mark.parametrize(
    ("step", "at"), [("", 0), ("x", 0), ("-4", 0), ("2", 1), ("99", 2), ("9" * 5_000, 0)]
)
def test_any_step_in_a_link_shows_some_step(client, step, at):
    table = Table(client).play("3a 4b give-up")
    assert client.get(address(table), {"step": step}).context["at"] == at


def test_trying_from_a_position_is_practice(client):
    table = Table(client).play("3a 4b give-up")
    frame = script_data(client.get(address(table)), "frames")[1]
    practice = Table(client, frame["practice"]).play("4b give-up").game
    assert practice.board == pack(play(deal(1), read_move("3a")))
    assert not practice.counts
    assert client.get(f"/games/{practice.uid}/review/").context["last"] == 1


def test_a_very_long_game_is_cut_short_and_says_so(client):
    table = Table(client).play("3a", *["ab ba"] * 400).play(*["ab ba"] * 200, "give-up")
    page = worked_out(table)
    assert len(script_data(page, "frames")) == steps.MAX_EVENTS + 1
    assert f"only its first {steps.MAX_EVENTS:,} moves" in page.text


def test_only_the_player_can_review_a_game_and_only_once_it_is_over(client):
    table, stranger = Table(client).play("3a"), Client()
    assert client.get(address(table)).status_code == 404
    assert client.post(address(table)).status_code == 404
    table.play("give-up")
    Table(stranger).play("4a")
    assert stranger.get(address(table)).status_code == 404
    assert stranger.post(address(table)).status_code == 404
    assert client.get(address(table)).status_code == 200


def test_a_page_works_out_the_shortest_wins_once(client):
    table = Table(client).win()
    worked_out(table)
    real = Analysis._shortest_wins
    with patch.object(Analysis, "_shortest_wins", autospec=True, side_effect=real) as finding:
        assert "Shortest win found" in client.get(address(table)).text
    assert finding.call_count == 1
