import re
from datetime import date
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from accounts_local.models import Profile
from accounts_local.preferences import Preferences
from game.daily import seasons
from game.models import Crown, Season
from game.preferences.form import SETTINGS
from game.preferences.themes import THEMES
from tests.exports import exported, profile, take

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def applied(client):
    tag = re.search(r"<html[^>]*>", client.get("/rules/").text)[0]
    return dict(re.findall(r'data-(\w+)="(.*?)"', tag))


def radio(client, theme):
    return re.search(rf'<input[^>]*value="{theme}"[^>]*>', client.get("/settings/").text)[0]


def test_the_page_offers_every_value_of_every_preference(client):
    page = client.get("/settings/").text
    offered = set(re.findall(r'<input [^>]*name="(\w+)" value="(\w+)"', page))
    kinds = get_type_hints(Preferences).items()
    assert offered >= {(name, value) for name, kind in kinds for value in get_args(kind) or THEMES}
    assert set(SETTINGS) == set(Preferences._fields)
    assert not Profile.objects.exists()


def test_every_theme_has_colours_and_every_season_a_theme():
    styles = Path(finders.find("css/themes.css")).read_text()
    assert set(re.findall(r'data-theme="(\w+)"', styles)) | {"classic"} == set(THEMES)
    assert set(seasons.SEASONS) <= set(THEMES)


def test_a_post_changes_only_the_settings_that_it_names(client):
    assert client.post("/settings/", {"theme": "dark"}, headers=HTMX).status_code == 204
    assert client.post("/settings/", {"tap": " Pick "}, headers=HTMX).status_code == 204
    assert applied(client) == Preferences(theme="dark", tap="pick")._asdict()
    assert applied(Client()) == Preferences()._asdict()


def test_without_scripts_the_whole_form_is_saved(client):
    wanted = Preferences(home="hand", suits="four", sound="on")._asdict()
    assert "Saved." in client.post("/settings/", wanted, follow=True).text
    assert applied(client) == wanted


def test_a_switch_that_is_on_overrides_the_hidden_field_before_it(client):
    client.post("/settings/", {"deck": ["standard", "large"], "home": ["hand"]})
    assert applied(client) == Preferences(deck="large", home="hand")._asdict()


def test_left_handed_travels_in_an_export_and_a_file_without_it_imports(client):
    client.post("/settings/", {"hand": "left"})
    file = exported(client)
    for preferences, hand in ((file["preferences"], "left"), ({"sound": "on"}, "right")):
        other = Client()
        take(other, file | {"preferences": preferences})
        assert applied(other)["hand"] == hand


@pytest.mark.parametrize("value", ["warp", "a\0b", "<b>" * 500])
def test_an_unknown_value_is_refused_and_nothing_is_saved(client, value):
    response = client.post("/settings/", {"speed": value, "theme": "dark"})
    assert response.status_code == 400
    assert "Animation speed: Select a valid choice" in response.text
    assert "<b>" not in response.text
    assert applied(client) == Preferences()._asdict()


def test_a_locked_theme_is_refused_with_the_way_to_earn_it(client):
    response = client.post("/settings/", {"theme": "halloween"}, headers=HTMX)
    assert response.status_code == 400
    assert "Win any daily deal from October 26 to November 1." in response.text
    assert "disabled" in radio(client, "halloween")
    assert applied(client)["theme"] == "classic"


def test_the_way_to_a_theme_follows_the_admins_dates(client):
    seasons.store_defaults()
    Season.objects.filter(slug="christmas").update(last_month=2, last_day=29)
    assert "from December 21 to February 29." in client.get("/settings/").text


def test_a_pumpkin_unlocks_its_own_theme_only(client):
    client.post("/settings/", {"sound": "on"})
    Crown.objects.create(profile=profile(client), day=date(2026, 10, 31), season="halloween")
    assert "disabled" not in radio(client, "halloween")
    client.post("/settings/", {"theme": "halloween"})
    assert client.post("/settings/", {"theme": "christmas"}).status_code == 400
    assert applied(client)["theme"] == "halloween"


@pytest.mark.parametrize(
    "url",
    ["/settings/", "/settings/import/", "/settings/reset/", "/settings/delete/", "/transfer/"],
)
def test_every_change_needs_the_csrf_token(url):
    client = Client(enforce_csrf_checks=True)
    client.get("/settings/")
    assert client.post(url, {"theme": "dark"}).status_code == 403
