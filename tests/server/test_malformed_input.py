"""Seeded nonsense for every route. `FUZZ_ROUNDS=300` in the environment sends more of it."""

import json
import os
import random
from urllib.parse import quote, urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import routes
from tests.routes import ADMIN_ROUTES, PLAYER_ROUTES, addresses, parameters, text_of

pytestmark = pytest.mark.django_db

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
FIELDS = routes.field_names()
TEXTS = [
    *("", " ", "\0", "a\0b", "\r\nX: y", "\ufeff1", "\u202e", "💥", "²", "١٢", "%", "%s", "{0}"),
    *("-1", "0", "1", "3", "1.5", "1e999", "nan", str(2**31), str(2**63), "9" * 5_000, "x" * 5_000),
    *("'\"><script>", "' OR 1=1 --", "../..", "//other.example", "null", "[]", "{}", "[" * 3_000),
    *("0000-00-00", "9999-12-31", "0001-01", "2026-02-30", "2026-13", "true", "hint", "way", "AS"),
    *("h", "hh", "3av9", "0000.----........", "dddd.........", "deal:11982:0", "day:2026-01-01:1"),
]
JSON_VALUES = [
    None,
    True,
    -1,
    0,
    2**70,
    1e400,
    "\ud800",
    [],
    {},
    [[]],
    "go-back",
    "show-me",
    *TEXTS,
]
HEADERS = [
    *("Accept-Language", "Accept", "Cookie", "Host", "Origin", "Referer", "X-Forwarded-For"),
    *("HX-Request", "HX-Current-URL", "HX-Trigger", "If-None-Match", "X-CSRFToken"),
]
CONTENT_TYPES = [
    "application/json",
    "application/x-www-form-urlencoded",
    "application/x-www-form-urlencoded; charset=utf-16",
    "multipart/form-data",
    "multipart/form-data; boundary=x",
]


def spoilt_form(chance, player):
    """A request that nearly works, so that it gets past the first check."""
    form = chance.choice([{}, {"deal": 1}, {"held": "AS"} | routes.forms_for(player.open)[1]])
    form = chance.choice([form, *routes.forms_for(player.open)])
    names = chance.sample(FIELDS, chance.choice([0, 1, 3, 10, len(FIELDS)]))
    if "events" in form and chance.random() < 0.6:
        [event] = json.loads(form["events"])
        event[chance.choice([*event, "move", "steps"])] = chance.choice(JSON_VALUES)
        form["events"] = json.dumps([event])
    elif form:
        names.append(chance.choice(list(form)))
    return form | {name: chance.choice(TEXTS) for name in names}


def send_nonsense(chance, route, player):
    spoilt = {name: quote(chance.choice(TEXTS)) for name in parameters(route)}
    url = chance.choice(addresses(route, player, **spoilt if chance.random() < 0.4 else {}))
    form, client = spoilt_form(chance, player), player.client
    # A server gives header bytes to the application as Latin-1, and refuses control characters.
    text = chance.choice([text for text in TEXTS if text.isprintable()]).encode().decode("latin-1")
    headers = {chance.choice(HEADERS): text}
    match chance.randrange(7):
        case 0 | 1:
            return client.get(f"{url}?{urlencode(form)}&%ff=%c3", headers=headers)
        case 2 | 3:
            return client.post(url, urlencode(form), CONTENT_TYPES[1], headers=headers)
        case 4:
            content = chance.choice([chance.randbytes(200), chance.choice(TEXTS).encode()])
            return client.post(url, form | {"file": SimpleUploadedFile("a.json", content)})
        case 5:
            kind = {"CONTENT_TYPE": chance.choice(CONTENT_TYPES)}
            return client.generic("POST", url, chance.randbytes(200), **kind)
    return client.generic(chance.choice(["HEAD", "PUT", "DELETE", "OPTIONS", "BREW"]), url)


def check(route, player, rounds):
    chance = random.Random(route)
    for _ in range(rounds):
        response = send_nonsense(chance, route, player)  # the client raises what the view raised
        assert response.status_code < 500, response.request
        if response.get("Content-Type", "").startswith("text/html"):
            assert "'\"><script>" not in text_of(response), response.request


@pytest.mark.parametrize("route", PLAYER_ROUTES)
def test_no_route_fails_on_malformed_input(route, settings):
    settings.BACKUPS = 0  # or one would be overdue, and its health check rightly fail
    check(route, routes.make_player(), ROUNDS * (15 if route == "/games/%(uid)s/" else 1))


@pytest.mark.parametrize("is_admin", [False, True])
def test_nor_does_the_admin(django_user_model, is_admin):
    player = routes.make_player()
    for number, route in enumerate(ADMIN_ROUTES):
        if is_admin:  # a new one each time, since nonsense can delete an admin or log one out
            player.client.force_login(django_user_model.objects.create_superuser(f"admin{number}"))
        check(route, player, ROUNDS // 6)


@pytest.mark.sql
@pytest.mark.parametrize("text", ["a\0b", "x" * 5_000, str(2**63)], ids=["NUL", "long", "huge"])
def test_what_a_database_would_refuse_never_reaches_it(admin_user, text):
    """Chance seldom hits these, and only PostgreSQL objects to them."""
    player = routes.make_player()
    client = player.client
    client.force_login(admin_user)
    for route in filter(parameters, routes.ROUTES):
        [url] = addresses(route, player, **dict.fromkeys(parameters(route), quote(text)))
        assert client.get(url).status_code < 500, route
    for route in set(ADMIN_ROUTES) - set(filter(parameters, ADMIN_ROUTES)):
        assert client.get(route, {"q": text, "p": text}).status_code < 500, route
    client.cookies.clear()
    form = {"username": text, "password": text}
    assert client.post("/admin/login/", form, headers={"User-Agent": "x" * 5_000}).status_code < 500
