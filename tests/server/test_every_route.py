"""What must hold for each route, whoever added it."""

import re
from html.parser import HTMLParser

import pytest
from django.test import Client

from accounts_local.players import COOKIE
from freecell.server.policy import POLICY
from game.public.addresses import path_of
from game.public.pages import PAGES
from tests import groups, routes
from tests.playing import Table
from tests.routes import ADMIN_ROUTES, PLAYER_ROUTES, ROUTES, addresses, rows, text_of
from tests.servers import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def player():
    return routes.make_player()


def all_addresses(some_routes, player):
    return [url for route in some_routes for url in addresses(route, player)]


def test_the_walk_finds_the_routes():
    assert {"/", "/deal/%(number)s/", "/games/%(uid)s/", "/admin/login/"} <= set(ROUTES)
    assert "/en/rules/" in ROUTES


def test_only_public_pages_and_numbered_deals_may_be_listed(player):
    public = {path_of(route, language) for route in PAGES for language in (None, "en")}
    listed = set()
    for url in all_addresses(PLAYER_ROUTES, player):
        response = player.client.get(url)
        is_page = "<html" in text_of(response)
        if is_page and '<meta name="robots" content="noindex' not in response.text:
            listed.add(url)
    assert listed == {*public, "/deal/1/"}


def test_no_route_shows_another_players_games(player):
    stranger = routes.make_player(deal=100)
    secrets = [player.won.uid, player.open.uid, player.won.share_token, player.open.position]
    urls = [url for url in all_addresses(PLAYER_ROUTES, player) if secrets[-1] not in url]
    for game in (player.open, player.won):
        naming_it = dict.fromkeys(("game", "before", "after"), game.uid)
        for url in [*urls, game.start.url()]:
            response = stranger.client.get(url, naming_it)
            shown = text_of(response) + response.get("Location", "")
            # A page may repeat the address that it was asked by, query and all.
            shown = shown.replace(url, "").replace(f"={game.uid}", "")
            assert [secret for secret in secrets if secret in shown] == [], url
            if player.won.uid in url or player.open.uid in url:
                assert response.status_code in (404, 405), url
    assert player.open.uid in player.client.get(player.open.start.url()).text


def test_no_route_shows_a_group_to_a_stranger(player):
    stranger, group = routes.make_player(deal=100), player.group
    invitation = f"/groups/join/{group.token}/"
    assert groups.leaks(stranger.client, group, all_addresses(PLAYER_ROUTES, player)) == {
        invitation: {group.name, groups.code_of(group)}
    }
    seen = groups.leaks(player.client, group, [group.get_absolute_url()])
    assert seen[group.get_absolute_url()] >= {group.name, group.token, player.friend.nickname}


@pytest.mark.parametrize("goes_by", ["members/{}/remove/", "leave/"])
def test_nor_to_a_former_member(player, goes_by):
    former, group = routes.make_player(deal=100), player.group
    groups.join(former.client, group, "Former")
    for each in (player, former):  # so that they could watch
        Table(each.client, "/daily/").win()
    player.friend = group.members.get(is_owner=True)
    urls = all_addresses(PLAYER_ROUTES, player)
    assert len(groups.leaks(former.client, group, urls, methods=["get"])) >= 6

    actor = former if goes_by == "leave/" else player
    number = group.members.get(nickname="Former").pk
    actor.client.post(group.get_absolute_url() + goes_by.format(number))
    invitation = f"/groups/join/{group.token}/"  # whoever left by choice may come back
    group.refresh_from_db()
    before = rows(player.profile_id)
    shown = groups.leaks(former.client, group, urls)
    assert list(shown) == ([invitation] if goes_by == "leave/" else [])
    assert rows(player.profile_id) == before


def test_a_shared_win_does_not_give_away_its_games_id(client, player):
    page = client.get(player.won.start.url(challenge=player.won.share_token)).text
    assert f"Won in {player.won.moves} moves" in page
    assert player.won.uid not in page


def test_no_route_changes_another_players_games(player):
    before, stranger = rows(player.profile_id), routes.make_player(deal=100).client
    naming_it = {"game": player.open.uid}
    for url in all_addresses(PLAYER_ROUTES, player):
        for form in routes.forms_for(player.open):
            for version in (0, player.open.version):
                response = stranger.post(url, form | naming_it | {"version": version})
                assert player.open.position not in text_of(response) or "practice" in url, url
    assert rows(player.profile_id) == before
    player.client.post(f"/games/{player.open.uid}/", routes.forms_for(player.open)[0])
    assert rows(player.profile_id) != before


def test_the_admin_is_closed_to_players(player):
    for url in all_addresses(set(ADMIN_ROUTES) - {"/admin/login/"}, player):
        for response in (player.client.get(url), player.client.post(url)):
            assert response.status_code == 302, url
            assert response.url.startswith("/admin/login/") or url == "/admin/logout/"


def test_a_get_never_changes_a_players_data(player):
    before, form = rows(), routes.forms_for(player.open)[0] | {"do": "restart", "speed": "fast"}
    for url in all_addresses(PLAYER_ROUTES, player):
        for client in (player.client, Client()):
            text_of(client.get(url, form))
            assert rows() == before, url


@pytest.mark.parametrize("attack", ["no token", "wrong token", "another site", "no cookies"])
def test_every_write_needs_the_csrf_token(player, admin_user, attack):
    forger = Client(enforce_csrf_checks=True)
    if attack != "no cookies":
        forger.cookies = player.client.cookies
        forger.force_login(admin_user)
    token = player.client.cookies["freecell_csrf"].value
    headers = {
        "wrong token": {"X-CSRFToken": "a" * 32},
        "another site": {"X-CSRFToken": token, "Origin": "http://other.example"},
    }.get(attack, {})
    before, form = rows(), routes.forms_for(player.open)[0]
    for url in all_addresses(ROUTES, player):
        response = forger.post(url, form, headers=headers)
        assert response.status_code in (403, 405), url
        assert COOKIE not in response.cookies, f"{url} would replace the player's own cookie"
    assert rows() == before


class Inline(HTMLParser):
    """Finds what the content security policy would block."""

    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        named = {name: value or "" for name, value in attributes}
        is_code = tag == "script" and "src" not in named and "json" not in named.get("type", "")
        loads = named.get("src", "") + (named.get("href", "") if tag in ("link", "use") else "")
        if (
            is_code
            or tag == "style"
            or any(re.match(r"style$|on|hx-on", name) for name in named)
            or re.match(r"data:|(https?:)?//(?!testserver)", loads)
            or named.get("href", "").startswith("javascript:")
        ):
            self.found.append(self.get_starttag_text())


@pytest.mark.parametrize(
    "markup", ["<script>", "<p style=x>", "<a onclick=x>", "<style>", "<img src=//a.example>"]
)
def test_inline_code_would_be_noticed(markup):
    assert Inline(markup).found == [markup]


def test_every_answer_has_the_policy_and_keeps_to_it(player, admin_user):
    player.client.force_login(admin_user)
    special = ["/nowhere/", "/solve/?deal=1", player.won.get_absolute_url(), "/daily/"]
    for url in [*all_addresses(ROUTES, player), *special]:
        response = player.client.get(url)
        assert response["Content-Security-Policy"] == POLICY, url
        assert response["X-Content-Type-Options"] == "nosniff", url
        if response["Content-Type"].startswith("text/html"):
            assert Inline(text_of(response)).found == [], url


def test_no_template_holds_inline_code():
    found = {path.name: Inline(path.read_text()).found for path in ROOT.glob("templates/**/*.*")}
    assert {name: tags for name, tags in found.items() if tags} == {}


def test_what_is_a_players_own_is_kept_from_shared_caches(player):
    for url in all_addresses(PLAYER_ROUTES, player):
        response = player.client.get(url)
        if cookie := response.cookies.get(COOKIE):
            assert "private" in response["Cache-Control"], url
            assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
