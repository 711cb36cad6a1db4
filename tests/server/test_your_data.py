"""Resetting, deleting, the profile's cookie, and what the privacy page says."""

from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts_local.players import COOKIE
from game.player_data import erasing
from game.records import challenges
from tests.exports import badges, export, exported, invitation, profile, tally
from tests.playing import Table

pytestmark = pytest.mark.django_db


def players_rows():
    models = [
        m for app in ("game", "accounts_local") for m in apps.get_app_config(app).get_models()
    ]
    return {m.__name__: m.objects.count() for m in models if m.__name__ != "Allowance"}


@pytest.mark.parametrize("url", ["/settings/reset/", "/settings/delete/"])
def test_a_get_only_asks(client, url):
    Table(client).win()
    before = export(client)
    assert 'method="post"' in client.get(url).text
    assert export(client) == before


@pytest.mark.parametrize("url", ["/settings/reset/", "/settings/delete/"])
def test_a_visitor_with_no_records_may_say_yes_too(client, url):
    assert client.post(url, follow=True).status_code == 200
    assert players_rows()["Profile"] == 0


def test_a_reset_clears_statistics_and_keeps_achievements(client):
    Table(client).win()
    client.post("/settings/reset/")
    assert tally(client).played == 0
    assert "wins-1" in badges(client)


@pytest.mark.sql
def test_deleting_removes_one_players_every_row_and_link(client, monkeypatch):
    monkeypatch.setattr(erasing, "_GAMES_AT_ONCE", 1)
    Table(Client(), "/deal/2/").win()
    others, phone = players_rows(), Client()
    win = Table(client).win().game
    Table(client, "/deal/3/").play("1a")
    client.post("/settings/reset/")
    phone.post(invitation(client))
    link, token = invitation(client), client.cookies[COOKIE].value

    response = client.post("/settings/delete/")
    assert players_rows() == others | {"Erasure": 3}  # the phone's token, the old one and the new
    assert challenges.find(win.share_token, win.start) is None
    assert phone.get(link).status_code == 410
    assert exported(phone)["games"] == []
    assert response.cookies[COOKIE].value != token
    assert response["Clear-Site-Data"] == '"storage"'


def test_only_the_page_right_after_deleting_clears_the_browsers_storage(client):
    assert "js/forget.js" in client.post("/settings/delete/", follow=True).text
    assert "js/forget.js" not in client.get("/settings/").text


def test_the_cookie_and_the_profile_are_renewed_with_use(client):
    Table(client).play("1a")
    token, later = client.cookies[COOKIE].value, timezone.now() + timedelta(days=399)
    with time_machine.travel(later):
        cookie = client.get("/", headers={"Accept": "text/html"}).cookies[COOKIE]
    assert (cookie.value, cookie["max-age"], cookie["httponly"]) == (token, 400 * 86_400, True)
    assert profile(client).seen_on == later.date()


def test_the_cookie_survives_an_admins_login_and_logout(client, django_user_model):
    Table(client).play("1a")
    django_user_model.objects.create_superuser("admin", password="a long password")
    client.post(reverse("admin:login"), {"username": "admin", "password": "a long password"})
    assert client.get("/admin/").status_code == 200
    client.post(reverse("admin:logout"))
    assert client.get("/admin/").status_code == 302
    assert Table(client).version == 1


def test_with_cookies_blocked_a_change_says_that_it_cannot_be_saved():
    response = Client(enforce_csrf_checks=True).post("/settings/", {"theme": "dark"})
    assert "Cookies are blocked" in response.text


def test_a_player_gets_only_the_cookies_that_the_privacy_page_tells_of(client):
    Table(client).win()
    client.post("/settings/", {"theme": "dark"})
    assert {name for name, c in client.cookies.items() if c.value} == {
        *(COOKIE, "freecell_csrf", "freecell_messages")
    }
    page = client.get("/privacy/").text
    assert [name for name in client.cookies if name not in page] == []
    assert 360 < client.cookies["freecell_csrf"]["max-age"] / 86_400 <= 400


def test_every_cookie_has_a_name_of_our_own(client, django_user_model):
    django_user_model.objects.create_superuser("curator", password="a long password")
    Table(client).play("1a")
    client.post("/settings/", {"theme": "dark"})
    client.post("/language/", {"language": "fi"})
    client.post("/admin/login/", {"username": "curator", "password": "a long password"})
    names = {"profile", "visitor", "csrf", "messages", "language", "admin"}
    assert set(client.cookies) == {f"freecell_{name}" for name in names}


def test_another_apps_cookies_are_neither_read_nor_changed(client):
    theirs = {"csrftoken": "?", "sessionid": "x" * 32, "messages": "x", "django_language": "de"}
    client.cookies.load(theirs)
    for path in ("/settings/", "/settings/", "/admin/login/"):
        page = client.get(path, headers={"Accept": "text/html"})
        assert '<html lang="en"' in page.text
        assert not theirs.keys() & page.cookies.keys()


def test_a_language_that_was_chosen_under_the_cookies_earlier_name_is_kept(client):
    client.cookies.load({COOKIE: "t" * 43, "csrftoken": "a" * 32, "django_language": "fi"})
    for _ in range(2):
        assert '<html lang="fi"' in client.get("/settings/").text
        client.cookies["django_language"] = "de"


def test_the_privacy_page_gives_this_servers_figures(client, settings):
    settings.KEEP_PROFILES_DAYS, settings.CONTACT = 90, ""
    page = client.get("/privacy/").text
    assert "for 400 days after your last visit" in page
    assert "After 90 days without a visit" in page
    assert "Problems and ideas" not in page


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("help@example.org", '<a href="mailto:help@example.org">'),
        ("https://example.org/help", '<a href="https://example.org/help"'),
        ("javascript:alert(1)", ">javascript:alert(1)</p>"),
        ("<b>the front desk</b>", "&lt;b&gt;the front desk"),
    ],
)
def test_the_contact_is_a_safe_link_or_plain_text(client, settings, contact, shown):
    settings.CONTACT = contact
    assert shown in client.get("/privacy/").text
