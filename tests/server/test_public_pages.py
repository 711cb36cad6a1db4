"""What search engines and link previews are told."""

from html.parser import HTMLParser
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from babel import Locale
from django.test import Client
from django.urls import reverse, translate_url
from django.utils import translation

from freecell.config.languages import NAMES
from freecell.server.logged_paths import blanked
from game.daily import days
from game.public.addresses import path_of
from game.public.pages import PAGES
from game.views import errors
from tests.playing import Table

pytestmark = pytest.mark.django_db

SITE = "http://testserver"


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    translation.deactivate()


class Head(HTMLParser):
    """A page's `said`, by the name of each tag, and its `alternates`, by language."""

    def __init__(self, response):
        super().__init__()
        self.said, self.alternates = {}, {}
        self.feed(response.text.partition("</head>")[0])

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if "hreflang" in named:
            self.alternates[named["hreflang"]] = named["href"]
        elif named.get("rel") == "canonical":
            self.note("canonical", named["href"])
        elif tag == "meta":
            for name in filter(None, map(named.get, ("name", "property"))):
                self.note(name, named["content"])

    def handle_data(self, data):
        if self.lasttag == "title" and data.strip():
            self.note("title", data)

    def note(self, name, value):
        assert name not in self.said
        self.said[name] = value


def said(client, url, **options):
    return Head(client.get(url, **options)).said


def test_each_public_page_has_words_of_its_own_which_its_preview_repeats(client):
    heads = [said(client, reverse(route)) for route in PAGES]
    for name in ("title", "description"):
        assert len({head[name] for head in heads}) == len(PAGES)
        assert all(head[name] == head[f"og:{name}"] for head in heads)
    for head in heads:
        assert "solitaire" in head["title"]
        assert head["title"].count("FreeCell") == 1
        assert len(head["title"]) <= 60  # a list of results cuts off the rest
        assert len(head["description"]) <= 160


def test_a_hosts_own_name_follows_the_title(client, settings):
    before = said(client, "/rules/")["title"]
    settings.SITE_NAME = 'Tom & "Jo" <Club>'
    head = said(client, "/rules/")
    assert head["title"] == head["og:title"] == f'{before} · Tom & "Jo" <Club>'


@pytest.mark.parametrize("route", PAGES)
def test_each_address_of_a_page_is_canonical_and_names_all_the_others(client, route):
    plain = reverse(route)
    everywhere = {code: f"{SITE}/{code}{plain}" for code in NAMES} | {"x-default": SITE + plain}
    for code in ("x-default", "en", "de", "zh-hant"):
        head = Head(client.get(everywhere[code], headers={"Accept-Language": "fr"}))
        assert head.alternates == everywhere
        assert head.said["canonical"] == head.said["og:url"] == everywhere[code]
        assert "robots" not in head.said


def test_the_addresses_are_those_that_django_would_give():
    with translation.override("en"):
        assert translate_url("/en/rules/", "zh-hans") == path_of("rules", "zh-hans")


@pytest.mark.parametrize("code", NAMES)
def test_a_languages_code_is_a_standard_one(code):
    assert str(Locale.parse(code, sep="-")).lower() == code.replace("-", "_")


def test_a_tracking_tag_leaves_a_page_as_it_is(client):
    assert said(client, "/de/?utm_source=news&fbclid=1") == said(client, "/de/")


@pytest.mark.parametrize(
    "url",
    [
        *("/solve/?deal=1", "/de/solve/?deal=1&edit=1", "/deals/?from=101", "/learn/?lesson=2"),
        *("/daily/?challenge=abc", "/?utm_source=news&anything", "/calendar/", "/statistics/"),
        *("/nowhere/", "/de/nowhere/", "/deal/0/", "/deal/1/?cells=9", "/deal/?number=x"),
    ],
)
def test_errors_personal_pages_and_endless_ones_are_not_to_be_listed(client, url):
    head = Head(client.get(url))
    assert "noindex" in head.said["robots"]
    assert "canonical" not in head.said
    assert head.alternates == {}


def test_nor_is_the_answer_to_a_form(client):
    assert "noindex" in Head(client.post("/solve/", {"deal": "x"})).said["robots"]


def test_nor_an_error_at_a_public_address(client, time_machine):
    time_machine.move_to(days.FIRST_DAY.replace(year=2020))
    failed = errors.server_error(client.get("/rules/").wsgi_request)
    for head in (Head(failed).said, said(client, "/daily/")):
        assert "noindex" in head["robots"]
        assert "solitaire" not in head["title"]


@pytest.mark.parametrize("url", ["/deal/1941/", "/deal/1,941/", "/deal/1941/?utm_medium=mail"])
def test_a_numbered_deal_has_one_address_and_a_description(client, url):
    head = Head(client.get(url))
    assert head.said["canonical"] == head.said["og:url"] == f"{SITE}/deal/1941/"
    assert "deal 1941" in head.said["description"]
    assert "robots" not in head.said
    assert head.alternates == {}


def test_a_challenge_keeps_its_preview_and_its_link_but_is_not_listed(client):
    table = Table(client, "/deal/617/").win()
    head = said(Client(), link := table.data["share-url"])
    assert head["og:title"].startswith(f"FreeCell · Deal 617 · Won in {table.game.moves} moves")
    assert (head["og:url"], head["canonical"]) == (SITE + link, f"{SITE}/deal/617/")
    assert "noindex" in head["robots"]


def test_a_query_comes_back_as_text(client):
    page = client.get("/deal/1/", QUERY_STRING='a="><b>&copy=1').text
    assert f'content="{SITE}/deal/1/?a=%22%3E%3Cb%3E&amp;copy=1"' in page


def test_the_header_marks_the_page_at_each_of_its_addresses(client):
    assert 'href="/rules/" aria-current="page"' in client.get("/de/rules/").text


def test_the_log_shows_a_languages_address():
    assert [blanked(f"/{code}/rules/") for code in NAMES] == [f"/{code}/rules/" for code in NAMES]


NAMING_THE_SITE = ["/", "/de/rules/", "/deal/1/", "/sitemap.xml", "/robots.txt"]


@pytest.mark.parametrize("url", NAMING_THE_SITE)
def test_one_requests_host_is_never_shown_to_another(client, url):
    hosts = ["one.example", "two.example:8000"]
    for host, other in (hosts, hosts[::-1]):
        text = client.get(url, headers={"Host": host, "X-Forwarded-Host": other}).text
        assert f"http://{host}/" in text
        assert other not in text


@pytest.mark.parametrize("url", NAMING_THE_SITE)
def test_the_operators_address_is_used_whichever_was_asked_for(client, settings, url):
    settings.SITE_URL = "https://cards.example.org"
    text = client.get(url, headers={"Host": "localhost"}).text.partition("</head>")[0]
    assert "https://cards.example.org/" in text
    assert "localhost" not in text


def test_a_host_that_is_refused_is_not_repeated(client):
    response = client.get("/", headers={"Host": "not a host"})
    assert response.status_code == 400
    assert "not a host" not in response.text


def test_the_sitemap_lists_each_page_in_each_language_as_the_page_itself_does(client):
    listed = {
        entry.findtext("{*}loc"): {
            link.get("hreflang"): link.get("href") for link in entry.findall("{*}link")
        }
        for entry in ElementTree.fromstring(client.get("/sitemap.xml").content)
    }
    assert set(listed) == {f"{SITE}/{code}{reverse(route)}" for code in NAMES for route in PAGES}
    for route in PAGES:
        url = f"{SITE}/ja{reverse(route)}"
        assert listed[url] == Head(client.get(url)).alternates


def test_the_sitemap_asks_no_database_and_may_be_cached(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = client.get("/sitemap.xml", headers={"Accept": "text/html"})
    assert (response["Cache-Control"], list(response.cookies)) == ("max-age=86400", [])
    again = client.get("/sitemap.xml", headers={"If-None-Match": response["ETag"]})
    assert again.status_code == 304


def test_crawlers_are_sent_to_the_sitemap_and_may_read_each_pages_own_answer(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert rules.site_maps() == [f"{SITE}/sitemap.xml"]
    public = [path_of(route, language) for route in PAGES for language in (None, "de")]
    for url in (*public, "/calendar/", "/connect/", "/settings/", "/statistics/"):
        assert rules.can_fetch("any", url), url
    for url in ("/solve/?deal=1", "/deals/?from=101", "/calendar/?month=2026-10", "/new/"):
        assert not rules.can_fetch("any", url), url
