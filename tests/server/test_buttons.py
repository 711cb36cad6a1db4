"""Playing with no JavaScript, by the forms that the page holds."""

import html
import re

import pytest

from freecell.engine.deals import deal
from freecell.engine.moves import carried, check
from freecell.engine.notation import read_move
from freecell.engine.packing import pack, unpack
from game import limits
from game.daily import days
from game.models import Game
from game.text import words
from tests.dailies import store_day
from tests.data import careless_games
from tests.playing import Table, board_data, winning_line

from .test_help import FAR_BACK, HARD

pytestmark = pytest.mark.django_db


class Page:
    def __init__(self, client, url="/deal/1/"):
        self.client, self.url, self.response = client, url, client.get(url)

    @property
    def data(self):
        return board_data(self.response)

    @property
    def position(self):
        return unpack(re.search(r'"position":"(.*?)"', self.data["saved"])[1])

    def form(self, name):
        found = re.search(rf'<form id="{name}".*?action="(.*?)"(.*?)</form>', self.text, re.S)
        fields = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', found[2])
        return found[1], {name: html.unescape(value) for name, value in fields}

    @property
    def text(self):
        return self.response.text

    def submit(self, form, **button):
        action, fields = form
        self.response = self.client.post(action, fields | button, follow=True)
        return self

    def revisit(self):
        """Go to the address in the bar."""
        request = self.response.request
        self.response = self.client.get(
            f"{request['PATH_INFO']}?{request['QUERY_STRING']}", follow=True
        )
        return self

    def press(self, name):
        return self.submit(self.form("act"), do=name)

    def pick_up(self, code):
        action, fields = self.form("cards")
        self.response = self.client.get(action, fields | {"card": code})
        return self

    def play(self, *words):
        for word in words:
            position = self.position
            move = check(position, read_move(word))
            self.pick_up(carried(position, move)[0].code)
            onto = () if move.target == "h" else position.pile(move.target)
            button = {"card": onto[-1].code} if onto else {"slot": move.target}
            self.submit(self.form("cards"), **button)
        return self


def test_a_deal_can_be_won_with_forms_alone(client):
    page = Page(client).play(*winning_line(1))
    assert page.data["state"] == "won"
    assert Game.objects.get().par


def test_picking_up_and_putting_back_begins_no_game(client):
    page = Page(client).pick_up("6S")
    assert page.submit(page.form("cards"), card="6S").response.status_code == 200
    assert not Game.objects.exists()


def test_an_illegal_move_says_why(client):
    page = Page(client).pick_up("6S")
    assert page.submit(page.form("cards"), slot="h").response.status_code == 422
    assert "can’t go home yet" in page.data["message"]


@pytest.mark.parametrize("before", [(), ("3c",)])
def test_a_double_click_on_a_place_moves_once_and_is_no_error(client, before):
    page = Page(client).play(*before).pick_up("6S")
    form = page.form("cards")
    page.submit(form, slot="a").submit(form, slot="a")
    assert (page.response.status_code, int(page.data["moves"])) == (200, len(before) + 1)


@pytest.mark.parametrize(("name", "version"), [("undo", 3), ("show-me", 3), ("restart", 3)])
def test_a_double_click_on_a_button_acts_once(client, name, version):
    page = Page(client).play("1a", "2b")
    form = page.form("act")
    page.submit(form, do=name).submit(form, do=name)
    assert (page.response.status_code, Game.objects.get().version) == (200, version)


def test_a_page_from_before_a_hint_still_plays(client):
    page = Page(client).play("1a")
    form = page.form("act")
    assert page.submit(form, do="hint").submit(form, do="undo").data["moves"] == "2"


@pytest.mark.parametrize("name", ["undo", "restart", "give-up"])
def test_a_stale_page_changes_nothing(client, name):
    stale = Page(client).play("1a")
    Page(client).play("2b")
    assert stale.press(name).response.status_code == 409
    assert Game.objects.get().version == 2


def test_the_clock_adds_up_the_gaps_and_caps_each(client, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    page = Page(client)
    for seconds, act in [(500, "1a"), (7, "2b"), (20, "hint"), (5, "3c"), (3_000, "4d")]:
        time_machine.shift(seconds)
        page.press(act) if act == "hint" else page.play(act)
    assert Game.objects.get().clock == (7 + 20 + 5 + 60) * 1_000


def test_a_new_deal_asks_first(client):
    page = Page(client).play("1a").press("new")
    assert re.search(r'<dialog id="new-box"[^>]* open', page.text)
    assert not Game.objects.get().is_over
    assert page.press("give-up").data["version"] == "0"
    assert Game.objects.get().counts


def test_hints_keep_to_one_line_and_win(client):
    page = Page(client, "/deal/617/")
    for word in winning_line(617):
        position = page.press("hint").position
        assert page.data["message"] == words.describe_move(
            position, check(position, read_move(word))
        )
        page.play(word)
    assert page.data["state"] == "won"


@pytest.mark.parametrize("game", [FAR_BACK[0], HARD], ids=["at a glance", "hard"])
def test_no_way_to_win_has_its_way_back(client, game):
    page = Page(client, f"/deal/{game['deal']}/").play(*game["moves"].split())
    assert f'data-steps="{game["back"]}"' in page.text
    assert page.press("go-back").data["verdict"] == "winnable"
    assert Game.objects.get().depth == len(game["moves"].split()) - game["back"]


def test_keep_playing_holds_until_the_game_has_been_winnable_again(client):
    def has_box():
        return 'data-box="lost"' in page.text.partition("<template")[0]

    game = FAR_BACK[0]
    page = Page(client, f"/deal/{game['deal']}/").play(*game["moves"].split())
    assert has_box()
    for name in ("keep-playing", "undo", "redo", *["undo"] * game["back"]):
        page.press(name)
        assert not has_box()
        page.pick_up("").revisit()
        assert not has_box()
    page.press("redo")
    assert has_box()


def test_show_me_the_way_plays_one_move_a_press(client):
    lost = next(g for g in careless_games() if g["verdict"] == "lost" and g["back"] > 1)
    url = f"/deal/{lost['deal']}/"
    Table(client, url).play(lost["moves"])
    page = Page(client, url).press("show-me")
    assert Game.objects.get().depth == len(lost["moves"].split()) - lost["back"]
    for _ in range(100):
        if page.press("show-me").data["state"] == "won":
            break
    assert Game.objects.get().outcome == "shown"


def test_a_game_that_is_too_long_says_so_on_the_table_and_can_be_dealt_again(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAME_EVENTS", 2)
    page = Page(client).play("1a", "2b", "3c")
    assert (page.response.status_code, page.data["moves"]) == (413, "2")
    assert "too long" in page.data["message"]
    assert page.press("restart").data["moves"] == "0"


@pytest.mark.parametrize("before", [(), ("1a",)])
def test_the_address_after_a_hint_shows_it_again_and_counts_no_other(client, before):
    page = Page(client).play(*before).press("hint")
    hint = page.data["message"]
    assert hint.startswith("Move the")
    assert page.revisit().revisit().data["message"] == hint
    assert Game.objects.get().hints == 1


@pytest.mark.parametrize("words", ["", "1a", "hint 1a", "1a hint undo"])
def test_no_address_gives_a_hint_that_was_not_counted(client, words):
    table = Table(client).play(words)
    page = Page(client, f"/deal/1/?game={table.uid}&box=hint")
    assert "data-hint=" not in page.text
    assert "message" not in page.data


def test_the_address_after_show_me_the_way_makes_no_move(client):
    page = Page(client).play("1a").press("show-me").revisit()
    assert "Show the next move" in page.text
    assert (Game.objects.get().shown, Game.objects.get().hints) == (1, 1)


@pytest.mark.parametrize("before", [(), ("1a",)])
def test_the_address_after_a_refusal_leads_back_to_the_table(client, before):
    page = Page(client, "/deal/617/?cells=3").play(*before).press("redo")
    assert page.response.status_code == 422
    assert (page.revisit().data["deal"], int(page.data["moves"])) == ("617", len(before))
    assert page.form("act")[1]["start"] == "deal:617:3"


@pytest.mark.parametrize("before", [(), ("1a",)])
def test_a_dailys_first_hint_says_what_it_costs_and_waits(client, before):
    store_day(days.today().isoformat())
    page = Page(client, "/daily/").play(*before)
    form = page.form("act")
    page.submit(form, do="hint").submit(form, do="hint").revisit()
    assert "not ranked" in page.data["message"]
    assert "data-hint=" not in page.text
    assert not Game.objects.filter(hints__gt=0).exists()
    assert 'data-hint="source"' in page.press("hint").text
    assert 'data-hint="source"' in page.play("2b").press("hint").text
    assert Game.objects.get().hints == 2


@pytest.mark.parametrize(
    ("kind", "cost"), [("deal", "counts as help"), ("daily", "not ranked"), ("practice", "")]
)
def test_a_dead_end_says_what_being_shown_the_way_costs(client, kind, cost):
    lost = next(g for g in careless_games() if g["verdict"] == "lost" and g["back"] > 1)
    store_day(days.today().isoformat(), lost["deal"])
    detail = {"deal": lost["deal"], "daily": days.today(), "practice": pack(deal(lost["deal"]))}
    table = Table(client, f"/{kind}/{detail[kind]}/").play(lost["moves"], ask="look")
    assert 'data-action="show-me"' in table.response.text
    lines = re.findall(r'<p id="box-cost".*', table.response.text)
    assert [cost in line and "loss" in line for line in lines] == [True] * bool(cost)
