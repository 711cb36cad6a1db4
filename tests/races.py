"""Makes, joins and runs races through their pages."""

import re

from django.test import Client

from game.models import Race
from game.races.rounds import COUNTDOWN
from tests.playing import Table

HTMX = {"HX-Request": "true"}


def make(client, nickname="Ann", difficulty="1", url="/races/"):
    response = client.post(url, {"nickname": nickname, "difficulty": difficulty})
    assert response.status_code == 302, response.text
    return Race.objects.get(key=response.url.split("/")[2])


def try_to_join(client, race, nickname):
    return client.post(race.invitation_url, {"nickname": nickname})


def join(race, nickname):
    client = Client()
    assert try_to_join(client, race, nickname).url == race.get_absolute_url()
    return client


def lobby(*nicknames):
    """A race, then a client for each racer. The first is its maker."""
    maker = Client()
    race = make(maker, nicknames[0])
    return race, maker, *(join(race, nickname) for nickname in nicknames[1:])


def press_start(client, race):
    """Returns how many rounds the race then has."""
    client.post(f"{race.get_absolute_url()}start/")
    race.refresh_from_db()
    return race.rounds


def start(client, race, clock):
    """`clock` is moved to the end of the countdown."""
    assert race.rounds + 1 == press_start(client, race)
    clock.shift(COUNTDOWN / 1000)


def table(client, race):
    return Table(client, race.get_absolute_url())


def strip(client, race, seen=""):
    url = f"{race.get_absolute_url()}rounds/{race.rounds}/rivals/"
    return client.get(url, {"seen": seen}, headers=HTMX)


def homes(response):
    """Each racer that it shows, and their cards home."""
    found = re.findall(r'data-racer="(.*?)" data-home="(\d+)"', response.text)
    return {nickname: int(home) for nickname, home in found}


def places(response):
    found = re.findall(r'data-racer="(.*?)" data-home="\d+" data-place="(\d+)"', response.text)
    return {nickname: int(place) for nickname, place in found}


def score(response):
    found = re.findall(r'data-scorer="(.*?)" data-wins="(\d+)"', response.text)
    return {nickname: int(wins) for nickname, wins in found}
