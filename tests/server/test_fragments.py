"""htmx gets a part of a page, and a browser with no script the whole, from the same address."""

import pytest
from django.urls import reverse

from tests.dailies import at, store_day
from tests.playing import Table

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _one_day():
    with at("2026-11-16 12:00"):
        store_day("2026-11-16")
        yield


@pytest.mark.parametrize(
    ("path", "form", "status", "start"),
    [
        ("/", None, 200, '<div id="daily" class="feature daily-card"'),
        ("/calendar/?month=2026-10", None, 200, '<div id="daily" class="flow calendar"'),
        ("/statistics/", None, 200, '<section id="past"'),
    ],
)
def test_the_part_is_what_the_page_holds(client, path, form, status, start):
    Table(client).win()
    ask = client.post if form else client.get
    page, part = ask(path, form), ask(path, form, headers=HTMX)
    assert page.status_code == part.status_code == status
    assert part.text.strip().startswith(start)
    assert part.text.strip() in page.text
    assert "<html" in page.text
    assert "HX-Request" in page["Vary"]
    assert "HX-Request" in part["Vary"]
    assert "FreeCell-Time" in part


def test_a_form_that_succeeds_leaves_the_page(client):
    assert client.get("/deal/?number=7").url == "/deal/7/"
    assert client.get("/deal/?number=7", headers=HTMX)["HX-Redirect"] == "/deal/7/"


@pytest.mark.parametrize(
    ("path", "form", "goal"),
    [
        ("/solve/", {"deal": "7"}, "/solve/?deal=7"),
        ("/deals/elsewhere/", {"deals": "7"}, "/deals/?undo=7&by=remove"),
    ],
)
def test_a_posted_form_leaves_the_page_or_is_answered_with_it(client, path, form, goal):
    assert client.post(path, form, headers=HTMX)["HX-Redirect"] == goal
    refusal = client.post(path, dict.fromkeys(form, "0"), headers=HTMX)
    assert (refusal.status_code, "FreeCell-Time" in refusal) == (400, True)


def test_every_board_names_its_game_and_version(client):
    table = Table(client)
    assert table.play("2a").response["FreeCell-Game"] == f"{table.uid}.1"
    for refused in ([table.event("3a")], [{"id": "?"}]):
        assert table.post(refused).status_code == 422
        assert table.response["FreeCell-Game"] == f"{table.uid}.1"
    assert "FreeCell-Game" not in table.post([], start="nowhere")


def test_a_form_whose_invitation_has_gone_gets_a_sentence_to_show_in_place(client):
    url = reverse("groups:invitation", args=["t" * 43])
    response = client.post(url, {"nickname": "Bo"}, headers={"HX-Request": "true"})
    assert response.text.startswith("This invitation is wrong or out of date.")
    assert "FreeCell-Time" in response.headers
