"""Playing the deals in order, and what Home offers whom."""

import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from freecell.formats import events
from freecell.server.schema import Migrate
from game.daily import days
from tests.dailies import store_day
from tests.exports import export, invitation, take
from tests.playing import Table, winning_line

pytestmark = pytest.mark.django_db


def actions(html):
    """Those that deal, as whether they lead and their words."""
    pattern = r'<(?:a|button) ([^>]*)data-action="(?:next|new)"[^>]*>(.*?)</(?:a|button)>'
    found = re.findall(pattern, html.partition("<template id=")[0], re.S)
    return [
        ("primary" if "primary" in tag else "quiet", " ".join(re.sub("<.*?>", " ", words).split()))
        for tag, words in found
    ]


def win(client, number, **fields):
    table = Table(client, f"/deal/{number}/").play(*winning_line(number), **fields)
    return actions(table.response.text)


def home(client):
    return actions(client.get("/").text)[0]


def test_next_is_the_main_action_once_two_deals_follow_each_other(client):
    assert win(client, 2) == [("primary", "New deal"), ("quiet", "Next: deal 3")]
    assert home(client) == ("primary", "Play Easy")
    assert win(client, 3) == [("primary", "Next: deal 4"), ("quiet", "New deal")]
    win(client, 617)
    assert home(client) == ("primary", "Next: deal 4")


def test_next_passes_over_deals_that_are_won_or_marked_so_a_replay_loses_no_place(client):
    client.post("/deals/elsewhere/", {"deals": "1-200, 203-210"})
    win(client, 201)
    assert win(client, 202)[0] == ("primary", "Next: deal 211")
    win(client, 211)
    assert win(client, 169)[0] == ("primary", "Next: deal 212")
    assert home(client)[1] == "Next: deal 212"


def lose(client, number, **fields):
    return actions(Table(client, f"/deal/{number}/").play("1a give-up", **fields).response.text)


def play(client, games):
    """From such as `5 >-6`: deal 5 is won, and 6 is lost after Next. Gives the last box."""
    for word in games.split():
        number, by_next = int(word.lstrip(">")), "true" if ">" in word else ""
        box = (win if number > 0 else lose)(client, abs(number), by_next=by_next)
    return box


@pytest.mark.parametrize(
    "elsewhere",
    [
        "9005",
        "-9005",
        "9011",
        "9005 9006",
        "8999",
        "9501 9500",
        "9500 7 9501",
        "9005 9011",
        "-9500 -9501",
    ],
)
def test_a_game_elsewhere_never_moves_the_series(client, elsewhere):
    client.post("/deals/elsewhere/", {"deals": "1-8412, 9000-9010"})
    play(client, "8413 8414 8415")
    assert play(client, elsewhere)[0] == ("primary", "New deal")
    assert home(client)[1] == "Next: deal 8416"
    assert win(client, 8416)[0] == ("primary", "Next: deal 8417")


@pytest.mark.parametrize(
    ("games", "offered"),
    [
        ("5000", "Play Easy"),
        ("500 7 501", "Play"),
        ("5000 5001", "Next: deal 5002"),
        ("1 2 5000 5001", "Next: deal 3"),
        ("1 2 5000 >5001", "Next: deal 5002"),
        ("5000 >5001 1", "Next: deal 5002"),
        ("1 2 3 5000 >5001 2 3 4", "Next: deal 5002"),
        ("5000 5001 7 5002 9 5003", "Next: deal 5004"),
        ("5000 >-5001", "Next: deal 5001"),
        ("5000 >-5001 >5002", "Next: deal 5003"),
        ("5000 >-5001 5002", "Next: deal 5001"),
        ("5000 >-5001 >5002 5001", "Next: deal 5003"),
    ],
)
def test_a_series_moves_by_next_or_by_the_deal_that_it_offers(client, games, offered):
    play(client, games)
    assert home(client)[1] == offered


def test_a_next_that_arrives_late_does_not_undo_a_later_one(client):
    offline = Table(client, "/deal/7/")
    play(client, "5000 >5001")
    assert offline.post([offline.event("1a") | {"at": 1}], by_next="true").status_code == 200
    assert 'data-deal="5002"' in client.get("/").text


@pytest.mark.parametrize("way", ["import", "link"])
def test_a_series_goes_along_to_another_device(client, way):
    play(other := Client(), "5000 >5001")
    play(client, "1")
    take(client, export(other)) if way == "import" else other.post(invitation(client))
    assert home(client)[1] == "Next: deal 5002"


@pytest.mark.sql
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_a_series(client):
    play(client, "1 11981 >11983 617")
    call_command(Migrate(), "game", "0009", verbosity=0)
    call_command(Migrate(), verbosity=0)
    assert home(client)[1] == "Next: deal 11984"


def test_the_results_next_moves_the_series(client):
    play(client, "1")
    table = Table(client, "/deal/617/").win()
    page = client.get(f"/games/{table.uid}/result/").text.partition('<form id="act"')[2]
    form = dict(re.findall(r'name="(\w+)" value="(.*?)"', page.partition("</form>")[0]))
    assert client.post(f"/games/{table.uid}/", form | {"do": "next"}).url == "/deal/618/"
    assert home(client)[1] == "Next: deal 618"


def test_a_daily_deal_neither_moves_a_series_nor_breaks_it(client):
    store_day(days.today().isoformat(), 3)
    play(client, "5000 >-5001")
    Table(client, "/daily/").win()
    assert play(client, ">5002")[0] == ("primary", "Next: deal 5003")
    play(client, "4")
    assert home(client)[1] == "Next: deal 5003"


def test_the_new_sheet_and_the_offline_table_are_told_the_same(client):
    def told(url):
        return json.loads(re.search(r'id="series"[^>]*>(.*?)</', client.get(url).text)[1])

    client.post("/deals/elsewhere/", {"deals": "1-8412, 9000-9010"})
    win(client, 9005)
    assert told("/offline/table/")["inOrder"] == 8413
    in_order = [n for n in (8413, 8414, 9006, 9011, 9012) if told(f"/deal/{n}/")["inOrder"]]
    assert in_order == [8413]


def test_home_offers_a_lost_deal_again_and_leaves_a_begun_one_to_continue(client):
    assert win(client, 1)[0] == ("primary", "Next: deal 2")
    table = Table(client, "/deal/2/").play("1a")
    assert home(client) == ("quiet", "New deal Easy")
    table.play("give-up")
    assert home(client) == ("primary", "Next: deal 2")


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
    assert [words for _, words in actions(Table(client, url).win().response.text)] == ["New deal"]


def test_with_no_script_next_gives_a_game_up_and_deals_the_next(client):
    table = Table(client, "/deal/1/").play("1a")
    form = {"start": table.start, "version": 1, "event": events.new_id(), "do": "next"}
    assert client.post(f"/games/{table.uid}/", form).url == "/deal/2/"
    assert table.game.outcome == "given-up"


def test_a_table_tells_of_the_shortest_earlier_win_of_its_deal(client):
    assert client.get("/deal/1/earlier/").status_code == 204
    Table(client).win()
    Table(client).play("1a undo").win()
    date = r"<game-date.*?>\w+ \d+, \d+</game-date>"
    told = re.compile(rf"You won this deal on {date}, in {len(winning_line(1))} moves\.</p>")
    assert told.search(client.get("/deal/1/").text)
    assert told.search(client.get("/deal/1/earlier/").text)
    assert not any(told.search(client.get(url).text) for url in ("/deal/2/", "/deal/1/?cells=3"))


def test_home_offers_the_lessons_until_the_first_win_and_achievements_always(client):
    def offers():
        page = client.get("/").text
        return 'href="/learn/"' in page, 'href="/achievements/"' in page

    Table(client, "/deal/5/").play("1a give-up")
    assert offers() == (True, True)
    for number in (617, 1):  # the second begins a series
        win(client, number)
        assert offers() == (False, True)
