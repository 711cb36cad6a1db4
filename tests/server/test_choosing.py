import html
import random
import re

import pytest

from accounts_local.models import Profile
from freecell import solver
from freecell.engine.deals import deal
from game.deals import easy, finding
from tests.playing import Table

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _same_draws(monkeypatch):
    monkeypatch.setattr("freecell.engine.deals.random", random.Random(1))


def dealt(client, query):
    """The number and the query of the link that a new deal leads to."""
    match = re.fullmatch(r"/deal/(\d+)/(.*)", client.get(f"/new/?{query}").url)
    return int(match[1]), match[2]


def test_a_new_deal_is_random_and_changes_nothing(client):
    assert dealt(client, "") != dealt(client, "cells=&difficulty=")
    assert not Profile.objects.exists()
    table = Table(client).play("3a")
    assert "no-store" in client.get("/new/")["Cache-Control"]
    assert not table.game.is_over


@pytest.mark.parametrize("cells", range(4))
def test_a_deal_for_fewer_cells_can_be_won_with_them(client, cells):
    number, query = dealt(client, f"cells={cells}")
    assert query == f"?cells={cells}"
    assert Table(client, f"/deal/{number}/{query}").win().game.is_won


@pytest.mark.parametrize("difficulty", solver.Difficulty)
def test_a_deal_has_the_difficulty_that_was_asked_for(client, difficulty):
    number, query = dealt(client, f"difficulty={difficulty}")
    assert (solver.rate(number).difficulty, query) == (difficulty, "")


def test_both_can_be_asked_for_at_once(client):
    number, _ = dealt(client, "cells=+2&difficulty=2")
    assert solver.rate(number).difficulty == 2
    assert solver.solve(deal(number, 2)).line


def kind(client, path):
    return re.search(r'id="kind" class="kind">(.*?)<', client.get(path, follow=True).text)[1]


def test_new_keeps_a_difficulty_until_it_is_changed_and_the_table_shows_it(client):
    dealt(client, "difficulty=1")
    number, _ = dealt(client, "")
    assert solver.rate(number).difficulty == 1
    assert (kind(client, f"/deal/{number}/"), kind(client, "/deal/617/")) == ("Very easy", "")
    assert "Very easy" in Table(client, f"/deal/{number}/").play("1a").response.text
    assert '<small id="choice">Very easy<' in client.get("/").text
    dealt(client, "cells=2")
    assert (dealt(client, "")[1], kind(client, "/new/")) == ("?cells=2", "2 free cells")
    dealt(client, "difficulty=")
    assert (dealt(client, "")[1], kind(client, "/new/")) == ("", "")


@pytest.mark.parametrize("value", ["", "9.9.9", "4.1", "x"])
def test_a_damaged_choice_is_no_choice(client, value):
    client.cookies["freecell_choice"] = value
    assert kind(client, "/new/") == "Easy"


def test_a_newcomers_deals_are_easy_until_their_third_win(client):
    Table(client).play("1a give-up")
    for _ in range(3):
        assert '<small id="choice">Easy<' in client.get("/").text
        number, _ = dealt(client, "")
        assert solver.rate(number).difficulty is solver.Difficulty.EASY
        assert kind(client, f"/deal/{number}/") == "Easy"
        Table(client, f"/deal/{number}/").win()
    assert '<small id="choice"><' in client.get("/").text
    assert {kind(client, "/new/") for _ in range(3)} == {""}
    assert len({solver.rate(dealt(client, "")[0]).difficulty for _ in range(12)}) > 2


@pytest.mark.parametrize(("query", "name"), [("difficulty=", ""), ("difficulty=2", "Easy")])
def test_what_a_newcomer_chooses_holds_before_and_after_their_third_win(client, query, name):
    dealt(client, query)
    for number in (1, 2, 3):
        assert kind(client, "/new/") == name
        Table(client, f"/deal/{number}/").win()
    assert kind(client, "/new/") == name


def test_the_deal_that_follows_one_with_fewer_cells_is_no_lasting_choice(client):
    table = Table(client, "/deal/164/?cells=0").win()
    page = client.get(f"/games/{table.uid}/result/").text
    link = html.unescape(re.search(r'href="([^"]*)" data-action="new"', page)[1])
    assert (kind(client, link), kind(client, "/new/")) == ("0 free cells", "Easy")


@pytest.mark.parametrize(("number", "has_next"), [(easy.DEALS[0], False), (617, True)])
def test_a_newcomers_easy_deal_offers_no_next_which_might_be_hard(client, number, has_next):
    table = Table(client, f"/deal/{number}/").win()
    page = client.get(f"/games/{table.uid}/result/").text
    assert ('data-action="next"' in page) == has_next


def test_a_choice_that_an_earlier_release_stored_holds(client):
    client.cookies["freecell_choice"] = "4.4.617"
    assert kind(client, "/new/") == "Hard"


def test_a_newcomer_waits_for_no_search_and_gets_no_cookie_for_it(client, monkeypatch):
    monkeypatch.delattr("game.views.choosing.find_deal")
    assert kind(client, "/new/") == "Easy"
    assert "freecell_choice" not in client.cookies


@pytest.mark.slow
def test_the_newcomers_deals_are_easy():
    assert {solver.rate(number).difficulty for number in easy.DEALS} == {solver.Difficulty.EASY}


@pytest.mark.parametrize("path", ["/", "/deals/", "/deal/1/", "/deal/"])
def test_the_same_choices_are_offered_everywhere_and_once(client, path):
    page = client.get(path).text
    counts = [page.count(f'name="{name}"') for name in ("difficulty", "cells", "number")]
    assert counts == [6, 5, 1]
    assert re.findall(r'name="(\w+)" value="(\d?)" aria-current="true"', page) == [
        ("difficulty", "2")
    ]


def test_deleting_everything_forgets_the_choice(client):
    dealt(client, "cells=3")
    client.post("/settings/delete/")
    assert dealt(client, "")[1] == ""


def test_a_number_is_played_with_fewer_cells_unless_it_cannot_be_won_so(client):
    assert client.get("/deal/?number=1&cells=3").url == "/deal/1/?cells=3"
    page = client.get("/deal/?number=1&cells=2").text
    assert "Deal 1 can’t be won with 2 free cells." in page
    assert 'href="/deal/1/?cells=2"' in page
    assert client.get("/deal/?number=x&cells=2").status_code == 400
    assert 'id="needs-cells" class="notice">' in client.get("/deal/1/?cells=1").text
    assert 'id="needs-cells" class="notice" hidden>' in client.get("/deal/1/?cells=3").text


def test_it_says_so_when_no_deal_is_found(client, monkeypatch):
    monkeypatch.setattr(finding, "MAX_DRAWN", 3)
    assert "No such deal was found." in client.get("/new/?cells=0").text


@pytest.mark.parametrize("value", ["6", "-1", "1.5", "x", "%00", "9" * 5_000])
@pytest.mark.parametrize(
    ("name", "cause"), [("cells", "from 0 to 4 free cells"), ("difficulty", "from 1 to 5")]
)
def test_a_bad_choice_is_refused_by_name(client, name, cause, value):
    response = client.get(f"/new/?{name}={value}")
    assert response.status_code == 400
    assert cause in response.text
