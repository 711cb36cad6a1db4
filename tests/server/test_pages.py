"""Home, choosing a deal, and the pages that go wrong."""

import pytest

from freecell.engine.deals import IMPOSSIBLE
from game.views import errors
from tests.playing import Table, board_data

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["1941", "#1,941", " 1 941 ", "1.941", "١٩٤١", "１９４１"])
def test_a_deal_is_chosen_as_people_type_it(client, typed):
    assert client.get("/deal/", {"number": typed}).url == "/deal/1941/"


@pytest.mark.parametrize("typed", ["0", "1000001", "abc", "", "-5", "1.5", "9" * 5000])
def test_a_number_that_is_no_deal_gets_the_range(client, typed):
    response = client.get("/deal/", {"number": typed})
    assert response.status_code == 400
    assert "from 1 to 1,000,000" in response.text


def test_what_was_typed_comes_back_as_text(client):
    assert 'value="&quot;&gt;&lt;b&gt;"' in client.get("/deal/", {"number": '"><b>'}).text


def test_a_link_to_no_deal_is_not_found_and_gets_the_range(client):
    response = client.get("/deal/1000001/")
    assert response.status_code == 404
    assert "from 1 to 1,000,000" in response.text


@pytest.mark.parametrize("number", sorted(IMPOSSIBLE))
def test_an_impossible_deal_says_what_it_is(client, number):
    response = client.get(f"/deal/{number}/")
    assert '<div id="impossible" class="notice">' in response.text
    assert board_data(response)["verdict"] == "lost"


def test_a_deals_link_has_a_preview_title(client):
    assert 'property="og:title" content="FreeCell · Deal 617"' in client.get("/deal/617/").text


def test_continue_is_the_game_played_last(client):
    assert client.get("/play/").url == "/new/"
    Table(client, "/deal/617/").play("1a")
    assert client.get("/play/").url == "/deal/617/"
    assert "<small>Deal 617</small>" in client.get("/").text


def test_error_pages_look_like_the_game(client, rf):
    for response in (client.get("/nowhere/"), errors.server_error(rf.get("/"))):
        assert "img/felix/stuck.svg" in response.text
        assert f"Error {response.status_code}" in response.text
