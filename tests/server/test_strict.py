import json
import re

import pytest
from django.test import Client

from accounts_local.models import Profile
from freecell import solver
from freecell.engine.deals import deal, number_of
from freecell.engine.packing import pack, unpack
from game.models import Game
from game.train import strict
from tests import exports
from tests.playing import Table, line_from

from .test_buttons import Page

pytestmark = pytest.mark.django_db


def table(client):
    return Table(client, "/strict/")


def cards(at):
    return unpack(at.start.removeprefix("strict:"))


def kind(response):
    return re.search(r'id="kind" class="kind">(.*?)<', response.text)[1]


def test_the_deal_stays_until_it_is_won_or_given_up_and_looking_stores_nothing(client):
    first = table(client)
    assert (table(client).uid, table(client).start) == (first.uid, first.start)
    assert not Profile.objects.exists()
    assert table(Client()).start != first.start
    first.play("1a")
    assert (table(client).uid, table(client).version) == (first.uid, 1)
    first.play("give-up")
    assert table(client).start != first.start


def test_another_device_is_given_the_same_deal(client):
    phone = Client()
    table(client).win()
    phone.post(exports.invitation(client))
    assert table(phone).uid == table(client).uid


def test_the_number_is_nowhere_until_the_game_is_over(client, monkeypatch):
    monkeypatch.setattr(strict, "find_deal", lambda *arguments: 873_214)
    at = table(client).play("1a")
    paths = ("/strict/", "/", "/train/", "/unfinished/", "/offline/table/", "/statistics/")
    shown = [at.response.text, exports.export(client).decode()]
    shown += [client.get(path).text for path in paths]
    assert not any(re.search(r"873,?214", text) for text in shown)
    assert client.get(f"/games/{at.uid}/review/").status_code == 404
    assert at.play("give-up").data["deal"] == "873214"
    assert "Strict play · Deal 873214" in client.get(f"/games/{at.uid}/review/").text


@pytest.mark.parametrize("word", ["undo", "redo", "go-back:1", "hint", "show-me:2b"])
def test_the_server_refuses_undo_and_help(client, word):
    at = table(client).play("1a")
    for ask in ("", "hint", "way"):
        assert at.post([at.event(word)], ask=ask).status_code == 422
        assert "no undo, no hints" in at.data["message"]
        assert not {"line", "plan", "reason"} & at.data.keys()
        assert "data-hint" not in at.response.text
    assert at.game.length == 1


def test_it_never_looks_ahead(client, monkeypatch):
    at = table(client)
    for search in ("judge", "advise"):
        monkeypatch.setattr(solver, search, None)
    assert at.play("1a", ask="look").data["verdict"] == "unknown"
    assert "ask" not in at.data
    assert 'data-verdict="unknown"' in client.get("/strict/", {"look": 1, "box": "hint"}).text


def test_a_game_that_goes_a_second_way_is_dropped_though_it_is_won(client):
    at, second = table(client), table(client)
    line = line_from(cards(at))
    at.play("1d" if line[0] != "1d" else "2d")
    whole = [second.event(word) for word in line]
    assert second.send_whole(whole, "").status_code == 409
    assert [(game.moves, game.is_won) for game in Game.objects.all()] == [(1, False)]


def test_no_strict_game_begins_but_the_one_that_was_dealt(client):
    dealt, easy = table(client), table(client)
    easy.start = f"strict:{pack(deal(164))}"
    assert easy.post([easy.event("1a")]).status_code == 409
    assert json.loads(easy.data["saved"])["id"] == dealt.uid
    again = table(client)
    again.uid = "another"
    dealt.play("1a")
    assert again.post([again.event("2a")]).status_code == 409
    dealt.play("give-up")
    assert again.post([again.event("2a")]).status_code == 409
    assert Game.objects.count() == 1


def test_deals_are_proved_and_grow_harder_with_the_streak(client):
    grades = []
    for streak in range(21):
        at = table(client)
        assert kind(at.response) == f"Streak {streak} · Best {streak}"
        start = cards(at)
        grade = solver.rate(number_of(start)).difficulty if len(start.cells) == 4 else 5
        grades.append((-len(start.cells), grade))
        assert at.win().data["state"] == "won"
    assert grades == sorted(grades)
    assert (grades[0], grades[9], grades[20]) == ((-4, 1), (-4, 5), (-1, 5))
    table(client).play("give-up")  # with no move made
    assert kind(table(client).response) == "Streak 0 · Best 21"
    assert len(cards(table(client)).cells) == 4


@pytest.mark.sql
def test_strict_games_have_their_own_statistics(client):
    table(client).win()
    table(client).play("1a", "give-up")
    page = client.get("/statistics/").text
    found = dict(re.findall(r'data-stat="([\w.-]+)">(.*?)<', page))
    wanted = {"strict.played": "2", "strict.won": "1", "strict.longest": "1", "all.played": "0"}
    assert wanted.items() <= found.items()
    assert exports.badges(client) == set()
    client.post("/settings/reset/")
    assert kind(table(client).response) == "Streak 0 · Best 0"


def test_a_deal_that_was_played_strictly_is_no_first_attempt_later(client):
    number = table(client).play("1a", "give-up").game.strict_deal
    assert not Table(client, f"/deal/{number}/").win().game.is_first
    assert Table(client, f"/deal/{number % 1000 + 1}/").win().game.is_first


def test_the_streak_and_the_game_in_play_travel_in_the_export(client):
    table(client).win()
    playing, other = table(client).play("1a"), Client()
    exports.take(other, exports.export(client))
    arrived = table(other)
    assert (arrived.uid, kind(arrived.response)) == (playing.uid, "Streak 1 · Best 1")
    assert number_of(cards(arrived)) == arrived.play("give-up").game.strict_deal


def test_a_file_with_an_undo_in_a_strict_game_is_refused(client):
    table(client).play("1a")
    data = exports.exported(client)
    data["games"][0]["log"].append("e2 undo 100 200")
    assert "Strict play has no undo" in exports.upload(Client(), data).text


def test_continue_opens_it_and_the_lists_leave_it_out(client):
    at = table(client).play("1a")
    assert client.get("/play/").url == "/strict/"
    assert at.uid not in client.get("/unfinished/").text


def test_with_no_script_a_loss_asks_first_and_leads_to_its_review(client):
    at = table(client).play("1a")
    page = Page(client, "/strict/")
    for button in ("undo", "hint", "to-start", "restart", "give-up", "new", "show-me"):
        assert Page(client, "/strict/").press(button).response.status_code == 422
    assert not page.press("ask-resign").response.context["game"].is_over
    assert page.press("resign").response.redirect_chain[-1][0] == f"/games/{at.uid}/review/"
    assert at.game.length == 2


@pytest.mark.parametrize("number", [1, 2, 617, 11982, 500_000, 999_999, 1_000_000])
def test_a_deal_is_known_by_its_cards(number):
    assert number_of(deal(number, 2)) == number
    assert number_of(deal(number + 1_000_000)) is None
