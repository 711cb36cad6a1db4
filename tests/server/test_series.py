"""Playing the deals in order, and what Home offers whom."""

import re

import pytest

from freecell.formats import events
from game.deals import series
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


def actions(html):
    """Those that deal, as their classes and their words."""
    pattern = r'class="button ?([\w ]*)"[^>]*data-action="(?:next|new)"[^>]*>(.*?)</(?:a|button)>'
    found = re.findall(pattern, html.partition("<template id=")[0], re.S)
    return [(kind, " ".join(re.sub("<.*?>", " ", words).split())) for kind, words in found]


def win(client, number):
    return actions(Table(client, f"/deal/{number}/").win().response.text)


def home(client):
    return actions(client.get("/").text)[0]


def controls(client):
    page = client.get("/").text.partition('class="small-print"')[0]
    return len(re.findall(r"<(?:a|button|input)(?![^>]* hidden)[ >]", page))


def test_next_is_the_main_action_once_two_deals_follow_each_other(client):
    assert win(client, 2) == [("primary", "New deal"), ("quiet", "Next: deal 3")]
    assert home(client) == ("large primary", "New deal")
    assert win(client, 3) == [("primary", "Next: deal 4"), ("quiet", "New deal")]
    win(client, 617)
    assert home(client) == ("large primary", "Next: deal 4")


def test_next_passes_over_deals_that_are_won_or_marked_so_a_replay_loses_no_place(client):
    client.post("/deals/elsewhere/", {"deals": "1-200, 203-210"})
    win(client, 201)
    assert win(client, 202)[0] == ("primary", "Next: deal 211")
    win(client, 211)
    assert win(client, 169)[0] == ("primary", "Next: deal 212")
    assert home(client)[1] == "Next: deal 212"


def test_one_old_win_does_not_make_a_random_deal_a_series(client, monkeypatch):
    monkeypatch.setattr(series, "_LOOKED_BACK", 2)
    for number in (500, 7, 9):
        win(client, number)
    assert win(client, 501)[0] == ("primary", "New deal")
    assert home(client)[1] == "New deal"


def test_home_offers_a_lost_deal_again_and_leaves_a_begun_one_to_continue(client):
    assert win(client, 1)[0] == ("primary", "Next: deal 2")
    table = Table(client, "/deal/2/").play("1a")
    assert home(client) == ("large", "New deal")
    table.play("give-up")
    assert home(client) == ("large primary", "Next: deal 2")


def test_an_impossible_deal_is_stepped_over_with_a_word(client):
    client.post("/deals/elsewhere/", {"deals": "1-11980"})
    assert home(client)[1] == "Next: deal 11981"
    table = Table(client, "/deal/11981/").win()
    assert actions(table.response.text)[0] == ("primary", "Next: deal 11983")
    assert "Deal 11982 can’t be won, so it is skipped." in table.response.text
    assert home(client)[1] == "Next: deal 11983 Deal 11982 can’t be won, so it is skipped."
    assert win(client, 11983)[0] == ("primary", "Next: deal 11984")
    assert home(client)[1] == "Next: deal 11984"


@pytest.mark.parametrize("url", ["/deal/1000000/", "/deal/1/?cells=3", "/daily/"])
def test_no_deal_follows_the_last_or_a_game_of_another_kind(client, url):
    assert actions(Table(client, url).win().response.text) == [("primary", "New deal")]


def test_with_no_script_next_gives_a_game_up_and_deals_the_next(client):
    table = Table(client, "/deal/1/").play("1a")
    form = {"start": table.start, "version": 1, "event": events.new_id(), "do": "next"}
    assert client.post(f"/games/{table.uid}/", form).url == "/deal/2/"
    assert table.game.outcome == "given-up"


def test_a_table_tells_of_the_shortest_earlier_win_of_its_deal(client):
    assert client.get("/deal/1/earlier/").status_code == 204
    Table(client).win()
    Table(client).play("1a undo").win()
    told = re.compile(rf"You won this deal on \w+ \d+, \d+, in {len(winning_line(1))} moves\.</p>")
    assert told.search(client.get("/deal/1/").text)
    assert told.search(client.get("/deal/1/earlier/").text)
    assert not any(told.search(client.get(url).text) for url in ("/deal/2/", "/deal/1/?cells=3"))


def test_home_offers_the_lessons_until_the_first_win_and_gets_no_busier(client):
    Table(client, "/deal/5/").play("1a give-up")
    assert 'href="/learn/"' in client.get("/").text
    as_a_beginner = controls(client)
    win(client, 617)
    assert 'href="/learn/"' not in client.get("/").text
    plain = controls(client)
    win(client, 1)
    assert as_a_beginner == plain == controls(client) > 7
