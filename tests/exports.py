"""Takes records from one test client to another, as a player would."""

import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile

from accounts_local import tokens
from accounts_local.models import Profile
from accounts_local.players import COOKIE
from game.models import Badge, Game
from game.records import totals


def export(client):
    return b"".join(client.get("/settings/export/").streaming_content)


def exported(client):
    return json.loads(export(client))


def upload(client, data):
    content = data if isinstance(data, bytes) else json.dumps(data).encode()
    file = SimpleUploadedFile("freecell.json", content)
    return client.post("/settings/import/", {"file": file}, follow=True)


def take(client, data):
    """Import a file that must be accepted. Returns how many games were new."""
    response = upload(client, data)
    assert response.status_code == 200, re.search(r'role="alert">(.*?)<', response.text)[1]
    return int(re.search(r"Imported (\d+)", response.text)[1])


def invitation(client):
    return re.search(r'href="http://testserver(/transfer/.+?)"', client.post("/transfer/").text)[1]


def profile(client):
    return Profile.objects.get(devices=tokens.digest(client.cookies[COOKIE].value))


def games(client):
    return Game.objects.filter(profile=profile(client)).order_by("started_at", "pk")


def tally(client):
    return totals.read(profile(client).pk).tally("all")


def badges(client):
    return set(Badge.objects.filter(profile=profile(client)).values_list("slug", flat=True))


def make_key(client, **form):
    return re.search(r'data-recovery-key="(.+?)"', client.post("/settings/key/", form).text)[1]
