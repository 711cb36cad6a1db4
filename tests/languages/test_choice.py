import json
from datetime import date

import pytest
from django.utils import translation

from accounts_local.language import ARRIVAL_COOKIE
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


def opened(client, url, browser="en"):
    """The language of a page that a person opens."""
    response = client.get(url, headers={"Accept": "text/html", "Accept-Language": browser})
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize("language", NAMES)
def test_each_language_has_an_address(client, language):
    assert opened(client, f"/{language}/rules/", browser="sv") == language


def test_a_plain_address_is_in_the_browsers_language_and_remembers_none(client):
    assert [opened(client, "/", browser) for browser in ("de", "fr")] == ["de", "fr"]


def test_a_visitor_stays_in_the_language_of_the_address_by_which_they_last_arrived(client):
    urls = ["/de/", "/deal/1/", "/", "/fr/rules/", "/settings/"]
    assert [opened(client, url) for url in urls] == ["de", "de", "de", "fr", "fr"]


def test_an_address_does_not_replace_an_earlier_choice(client):
    client.post("/language/", {"language": "fi"})
    assert [opened(client, url) for url in ("/de/", "/rules/")] == ["de", "fi"]


def test_nor_if_the_browser_left_its_cookies_out(client):
    opened(client, "/de/")
    client.cookies["freecell_language"] = "fi"
    assert opened(client, "/rules/") == "fi"


def test_a_choice_replaces_the_language_of_arrival(client):
    opened(client, "/de/")
    assert client.post("/language/", {"language": "fi", "from": "home"}).url == "/"
    assert not client.cookies[ARRIVAL_COOKIE].value
    assert [opened(client, url) for url in ("/", "/de/", "/")] == ["fi", "de", "fi"]


@pytest.mark.parametrize("headers", [{"Accept": "*/*"}, {"HX-Request": "true"}])
def test_a_request_in_the_background_changes_no_language(client, headers):
    opened(client, "/fr/")
    assert client.get("/de/", headers=headers)["Content-Language"] == "de"
    assert opened(client, "/") == "fr"


def test_a_day_that_is_won_leads_to_its_result_in_the_same_language(client):
    Table(client, "/daily/").win()
    result = client.get("/de/daily/", headers={"Accept": "text/html"}).url
    assert opened(client, result) == "de"


def test_a_cookie_that_names_no_language_is_ignored(client):
    client.cookies[ARRIVAL_COOKIE] = "xx"
    assert opened(client, "/", browser="it") == "it"


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("/no/", "/nb/"),
        ("/pt-BR/rules/", "/pt/rules/"),
        ("/pt_BR/rules", "/pt/rules/"),
        ("/zh-TW", "/zh-hant/"),
        ("/zh-Hans/", "/zh-hans/"),
        ("/es-419/deals/?from=101", "/es/deals/?from=101"),
        ("/DE/", "/de/"),
        ("/de", "/de/"),
        ("/de/rules", "/de/rules/"),
    ],
)
def test_another_code_for_a_language_leads_to_ours(client, typed, ours):
    response = client.get(typed)
    assert (response.status_code, response.url) == (301, ours)


@pytest.mark.parametrize(
    "url",
    [
        *("/xx/", "/eu/rules/", "/no-such/", "/de/de/", "/no//rules/"),
        *("/de/settings/", "/de/deal/1/", "/de/admin/", "/de/sw.js", "/no/settings/"),
    ],
)
def test_only_our_languages_and_public_pages_have_such_addresses(client, url):
    assert client.get(url, headers={"Accept": "text/html"}).status_code == 404
    assert opened(client, "/") == "en"
