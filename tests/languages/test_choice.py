import json
from datetime import date

import pytest
from django.utils import translation

from freecell.config.languages import NAMES
from game.text import local
from tests.playing import Table

from . import catalogues

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translation.deactivate()


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("pt-BR,pt;q=0.9", "pt"),
        ("zh-TW", "zh-hant"),
        ("zh-Hant-HK", "zh-hant"),
        ("zh-CN", "zh-hans"),
        ("no", "nb"),
        ("tl-PH", "fil"),
        ("iw", "he"),
        ("DE_at", "de"),
        ("eu, fr;q=0.2, ja;q=0.5", "ja"),
        ("fr;q=0", "en"),
        ("eu", "en"),
        ("no such; header", "en"),
    ],
)
def test_the_game_starts_in_the_browsers_language(client, asked, given):
    page = client.get("/rules/", headers={"Accept-Language": asked})
    assert f'<html lang="{given}"' in page.text


def test_a_chosen_language_is_kept_and_renewed(client):
    assert client.post("/language/", {"language": "fi"}).url == "/"
    page = client.get("/deal/1/", headers={"Accept-Language": "de", "Accept": "text/html"})
    assert '<html lang="fi"' in page.text
    assert page.cookies["freecell_language"]["max-age"] == 400 * 24 * 3600


def test_a_language_that_we_lack_is_refused(client):
    assert client.post("/language/", {"language": "xx"}).status_code == 400


def test_a_shared_link_opens_in_the_readers_language(client):
    link = Table(client).win().data["share-url"]
    client.cookies.clear()
    assert '<html lang="ja"' in client.get(link, headers={"Accept-Language": "ja"}).text


@pytest.mark.parametrize("language", catalogues.LANGUAGES)
def test_the_table_and_the_manifest_are_served_in_each_language(client, language):
    headers, catalogue = {"Accept-Language": language}, catalogues.read(language)
    page = client.get("/deal/617000/", headers=headers).text
    assert catalogue["Deal %(number)s"].string % {"number": "617000"} in page
    assert ('dir="rtl"' in page) == (language in ("ar", "fa", "he", "ur"))
    manifest = json.loads(client.get("/manifest.webmanifest", headers=headers).content)
    assert manifest["description"] in {message.string for message in catalogue}


def test_home_lists_each_language_in_its_own_name(client):
    page = client.get("/", headers={"Accept-Language": "de"}).text
    assert all(f">{name}</button>" in page for name in NAMES.values())


@pytest.mark.parametrize(
    ("language", "day", "number"),
    [
        ("pl", "31 października 2026", "1\xa0000\xa0000"),
        ("fil", "Oktubre 31, 2026", "1,000,000"),
        ("hi", "31 अक्टूबर 2026", "10,00,000"),
    ],
)
def test_dates_and_numbers_follow_the_locale(language, day, number):
    with translation.override(language):
        assert (local.day(date(2026, 10, 31)), local.number(1_000_000)) == (day, number)


def test_the_admin_is_all_in_english(client):
    assert "Log in" in client.get("/admin/login/", headers={"Accept-Language": "de"}).text
