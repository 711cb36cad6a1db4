"""A finished game's page, the ways to it, and the text that it shares."""

import html
import re
from unittest.mock import Mock

import pytest
from django.test import Client

from freecell import solver
from freecell.engine import deals
from freecell.engine.log import Kind
from freecell.engine.packing import pack
from game import limits
from game.limits import searches
from game.records import sharing
from tests.dailies import at, open_day, store_day, win_days
from tests.playing import Table, board_data, winning_line

pytestmark = pytest.mark.django_db
DAY = "2026-11-16"
LINE = winning_line(1)


@pytest.fixture(autouse=True)
def clock():
    with at(f"{DAY} 12:00"):
        store_day(DAY)
        yield


def address(table):
    return f"/games/{table.uid}/result/"


def links(page):
    """Those that show, by their words."""
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*(?<! hidden)>(.*?)</a>', page, re.S)
    return {re.sub(r"<.*?>", "", words).strip(): html.unescape(href) for href, words in found}


def shared(response):
    text = re.search(r'<textarea id="share-text".*?>(.*?)</textarea>', response.text, re.S)[1]
    return html.unescape(text).split("\n")


@pytest.mark.parametrize(
    "start", ["/deal/1/", "/daily/", f"/practice/{pack(deals.deal(1))}/"], ids=lambda url: url[1:5]
)
@pytest.mark.parametrize(
    ("words", "heading"),
    [
        (LINE, "You won!"),
        ([*LINE[:-1], f"show-me:{LINE[-1]}"], "That is how to win it"),
        (["1a", "give-up"], "This game is over."),
    ],
    ids=["won", "shown", "given up"],
)
def test_every_finished_game_has_a_page_for_its_player_alone(client, start, words, heading):
    table = Table(client, start).play(words[0])
    assert client.get(address(table)).status_code == 404
    assert links(table.play(*words[1:]).response.text)["Result"] == address(table)
    page = client.get(address(table))
    assert f"<h1>{heading}</h1>" in page.text
    assert 'data-action="share"' in page.text
    assert links(client.get(links(page.text)["Review"]).text)["Result"] == address(table)
    again = Table(client, links(page.text)["Restart"])
    assert (again.start, again.version) == (table.start, 0)
    assert Client().get(address(table)).status_code == 404


@pytest.mark.parametrize(
    ("url", "names"),
    [
        ("/daily/", ["Share", "New deal", "Result", "Restart"]),
        ("/deal/7/", ["New deal", "Next: deal 8", "Share", "Result", "Restart"]),
    ],
)
def test_the_box_has_one_main_action_which_after_a_daily_win_is_share(client, url, names):
    box = Table(client, url).win().response.text.partition('<div class="buttons">')[2]
    found = re.findall(r"<(?:a|button) (.*?)>(.*?)</(?:a|button)>", box, re.S)
    assert [re.sub("<.*?>", "", words).strip() for _, words in found] == names
    assert ["primary" in tag for tag, _ in found] == [name == names[0] for name in names]


def test_home_the_calendar_and_past_games_lead_to_a_result(client):
    assert "Result" not in links(client.get("/").text.partition("<template")[0])
    table = open_day(client, DAY).win()
    open_day(client, DAY).play("1a")
    for path in ("/", "/calendar/"):
        page = client.get(path).text.partition("<template")[0]
        assert client.get(links(page)["Result"]).url == address(table)
    assert address(table) in links(client.get("/statistics/").text).values()


def test_a_days_result_leads_to_the_wins_that_hold_its_bests(client):
    first = open_day(client, DAY, pace=300).play("3a undo").win()
    assert "?result=" not in client.get(address(first)).text
    with at(f"{DAY} 13:00"):
        shortest = open_day(client, DAY, pace=200).win()
    with at(f"{DAY} 14:00"):
        fastest = open_day(client, DAY, pace=50).play("3a undo").win()

    def bests(table):
        found = links(client.get(address(table)).text).items()
        return {name: client.get(href).url for name, href in found if "?result=" in href}

    moves = {f"Fewest moves {len(LINE)}": address(shortest)}
    time = {"Best time 0:02": address(fastest)}
    assert [bests(each) for each in (first, shortest, fastest)] == [moves | time, time, moves]


@pytest.mark.parametrize(("words", "main"), [(LINE, "share"), (["1a", "give-up"], "restart")])
def test_the_page_has_one_main_action(client, words, main):
    page = client.get(address(Table(client).play(*words))).text
    assert re.findall(r'class="button primary[^>]*data-action="(\w+)"', page) == [main]
    assert page.count('data-action="share"') == page.count('data-action="restart"') == 1


def test_a_won_day_opens_on_its_first_win_unless_it_is_being_played_again(client):
    open_day(client, DAY).play("1a give-up")
    first = Table(client, "/daily/").win()
    with at(f"{DAY} 13:00"):
        replay = open_day(client, DAY).play(LINE[0])
        assert Table(client, "/daily/").uid == replay.uid
        replay.play(*LINE[1:])
    for path in ("/daily/", f"/daily/{DAY}/", f"/daily/{DAY}/?utm_source=chat"):
        assert client.get(path).url == address(first)
    assert board_data(client.get(first.game.get_absolute_url()))["state"] == "won"


def test_a_won_day_is_played_again_with_no_script(client):
    won = open_day(client, DAY).win()
    form = {"start": won.start, "version": won.version, "event": "e", "do": "ask-restart"}
    fresh = Table(client, client.post(f"/games/{won.uid}/", form).url)
    assert fresh.version == 0
    assert 'aria-pressed="true"' in client.get(f"/daily/{DAY}/?card=6S").text
    put_back = {"start": fresh.start, "version": 0, "event": "e", "held": "6S", "card": "6S"}
    assert board_data(client.post(f"/games/{fresh.uid}/", put_back, follow=True))["moves"] == "0"


def test_a_daily_is_given_up_from_its_menu_with_no_script(client):
    def has_button():
        return " hidden" not in re.search('<button id="resign".*?>', client.get("/daily/").text)[0]

    assert not has_button()
    table = open_day(client, DAY).play("3a")
    assert has_button()
    form = {"start": table.start, "version": table.version, "event": "e"}
    question = client.post(f"/games/{table.uid}/", form | {"do": "ask-resign"}, follow=True)
    assert re.search('<dialog id="resign-box"[^>]* open>', question.text)
    assert not table.game.is_over
    result = client.post(f"/games/{table.uid}/", form | {"do": "resign"}, follow=True)
    assert result.redirect_chain == [(address(table), 302)]
    assert table.game.outcome == "given-up"
    assert "data-stretch" not in result.text


def test_a_replay_is_shared_as_one_and_takes_no_credit_for_the_first_wins_place(client):
    client.post("/groups/", {"name": "Cousins", "nickname": "Ann"})
    first = open_day(client, DAY).win()
    with at(f"{DAY} 13:00"):
        again = Table(client, first.game.again_url).win()
    texts = [shared(client.get(address(each))) for each in (first, again)]
    assert ["Not a first attempt" in lines for lines in texts] == [False, True]
    assert ["Cousins" in each.response.text for each in (first, again)] == [True, False]


def test_a_dailys_table_shows_its_deal_number(client):
    title = "Daily deal, Nov 16, 2026<small> · Deal 1</small>"
    assert f">{title}</h1>" in client.get("/daily/").text


def test_a_daily_win_is_shared_in_five_lines(client, settings):
    settings.SITE_NAME = "Tuesday Club"
    store_day("2026-11-15", 2)
    win_days(client, "2026-11-15")
    table = open_day(client, DAY, pace=2000)
    table.play(*LINE[:9], "undo redo", *LINE[9:-2], "hint", *LINE[-2:])
    lines = shared(client.get(address(table)))
    assert lines == [
        "Tuesday Club · Daily deal, Nov 16, 2026 · Deal 1",
        f"Moves {len(LINE) + 2} · Par {len(LINE)} · Time 1:{2 * len(LINE) - 54}",
        "2 days in a row",
        "🟩🟩🟨🟩🟩🟩🟩🟩🟩🟦",
        f"http://testserver/daily/{DAY}/?challenge={table.game.share_token}",
    ]
    assert shared(client.get(table.game.get_absolute_url())) == lines


def test_a_daily_game_is_dated_by_its_day_and_any_other_is_left_to_the_device(client):
    store_day("2026-11-02", 2)
    open_day(client, "2026-11-02").win()
    ended = Table(client).win().game.played_at
    past = client.get("/statistics/").text.partition('<section id="past"')[2]
    assert sorted(re.findall(r"<span>(.*2026.*)</span>", past)) == [
        f'<game-date data-at="{ended}" data-style="medium">Nov 16, 2026</game-date>',
        "Nov 2, 2026",
    ]
    assert "You won this deal on November 2, 2026" in client.get("/deal/2/").text


def test_the_text_is_shown_with_no_script_when_share_is_pressed(client):
    url = address(Table(client).win())
    assert 'id="shared" class="field" hidden' in client.get(url).text
    assert 'id="shared" class="field">' in client.get(f"{url}?box=share").text


def test_par_can_be_asked_for_again_if_the_solver_was_busy(client, monkeypatch):
    def busy(request):
        raise limits.Busy

    table = Table(client, "/deal/2/").win()
    with monkeypatch.context() as patch:
        patch.setattr(searches, "permit_for", busy)
        assert client.post(f"/games/{table.uid}/par/").status_code == limits.Busy.status
    assert "Par" not in shared(client.get(address(table)))[1]
    assert f"Par {solver.par(2)}" in shared(client.post(f"/games/{table.uid}/par/", follow=True))[1]


@pytest.mark.parametrize("par", [31, None])
def test_the_page_makes_no_search_and_asks_for_par_only_once(client, monkeypatch, par):
    table, search = Table(client, "/deal/2/").win(), Mock(return_value=par)
    monkeypatch.setattr(solver, "par", search)
    asking = f"/games/{table.uid}/par/"
    assert f'hx-post="{asking}"' in client.get(address(table)).text
    search.assert_not_called()
    for _ in range(2):
        client.post(asking)
    page = client.get(address(table)).text
    assert re.findall(r'data-figure="par">(.*?)<', page) == (["31"] if par else [])
    assert asking not in page
    search.assert_called_once_with(2, 4)


@pytest.mark.parametrize(
    ("log", "row"),
    [
        ("move", "s"),
        ("move undo redo give-up", "sus"),
        ("hint hint move move hint give-up", "hs"),
        ("move undo show-me", "suh"),
        ("move " * 19 + "undo", "sssssssssu"),
        ("undo hint move " + "move " * 23, "hsssssssss"),
        ("hint give-up", ""),
    ],
)
def test_a_square_shows_the_most_help_in_its_stretch(log, row):
    assert "".join(each[0] for each in sharing.stretches_of(map(Kind, log.split()))) == row
