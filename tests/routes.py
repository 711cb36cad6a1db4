"""Every route of the site, found by walking the resolver, so that a new one is tested unasked."""

import json
import re
from types import SimpleNamespace

from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from accounts_local import transfers
from freecell.formats import events
from game.daily import days
from game.groups import membership
from game.models import DailyDeal, Game
from game.races import lobbies
from tests.playing import Table, winning_line
from tests.servers import ROOT


def _walk(resolver, prefix=""):
    for entry in resolver.url_patterns:
        pattern = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from _walk(entry, pattern)
        else:
            yield "/" + normalize(pattern)[0][0]


# Each is a format string, such as `/deal/%(number)s/`.
ROUTES = sorted(set(_walk(get_resolver())))
ADMIN_ROUTES = [route for route in ROUTES if route.startswith("/admin/")]
PLAYER_ROUTES = [route for route in ROUTES if route not in ADMIN_ROUTES]


def field_names():
    """Whatever a form, a link or a script of the site may send."""
    patterns = {
        "templates/**/*.html": r'<(?:input|button|select|textarea)[^>]* name="(\w+)"',
        "game/**/*.py": r'(?:GET|POST|form)\.get\("(\w+)"',
    }
    found = {"held", "card", "before", "after", "position", "edit"}
    found |= {"name", "nickname"}
    for files, pattern in patterns.items():
        for path in ROOT.glob(files):
            found.update(re.findall(pattern, path.read_text()))
    return sorted(found - {"csrfmiddlewaretoken"})


def parameters(route):
    return re.findall(r"%\((\w+)\)s", route)


def addresses(route, player, **chosen):
    """The route with real values, once for each of the player's games if it names one."""
    known = {"board": player.open.position, "day": days.today(), "token": "t" * 43}
    known |= {"device": "d" * 16, "moves": 2}
    if route.startswith("/groups/"):
        group = player.group
        known |= {"key": group.key, "token": group.token, "number": player.friend.pk}
    if route.startswith("/races/"):
        known |= {"key": player.race.key, "token": player.race.token}
    values = {name: known.get(name, "1") for name in parameters(route)}
    urls = [route % (values | {"uid": game.uid} | chosen) for game in (player.open, player.won)]
    return list(dict.fromkeys(urls))


def make_player(deal=617):
    """Someone with a setting, a win that answered a challenge, a game in hand, an invitation,
    a group with the challenger in it, and a race."""
    line = winning_line(5)
    daily = {"deal": 5, "line": " ".join(line), "par": len(line), "difficulty": 1}
    DailyDeal.objects.get_or_create(day=days.today(), defaults=daily)
    client = Client()
    client.post("/settings/", {"speed": "slow"})
    challenge = Table(Client(), f"/deal/{deal}/").win().game
    token = challenge.share_token
    won = Table(client, f"/deal/{deal}/").play(*winning_line(deal), rival=token).game
    game = Table(client, f"/deal/{deal + 1}/").play("1a").game
    transfers.new_invitation(game.profile_id)
    group = membership.make(game.profile_id, f"Group of deal {deal}", f"Owner {deal}", days.today())
    membership.join(challenge.profile_id, group.token, f"Friend {deal}", days.today())
    race = lobbies.make(game.profile_id, f"Racer {deal}", None, None)
    grouped = {"race": race, "group": group, "friend": group.members.get(is_owner=False)}
    return SimpleNamespace(client=client, won=won, open=game, profile_id=game.profile_id, **grouped)


def forms_for(game):
    """Requests that would change the game, if they came from its player."""
    common = {"start": game.start.key, "version": game.version, "event": events.new_id()}
    undo = {"id": events.new_id(), "kind": "undo", "at": 0, "clock": 0, "auto": True}
    batch = common | {"events": json.dumps([undo]), "now": 0}
    return [batch, common | {"do": "restart"}, common | {"do": "hint"}]


def rows(profile_id=None):
    """Every row that belongs to the profile, or to any."""
    found = {}
    for model in apps.get_models():
        names = {field.name for field in model._meta.concrete_fields}
        path = "profile" if "profile" in names else "game__profile" if "game" in names else "pk"
        if path != "pk" or model is Game.profile.field.related_model:
            owned = model.objects.filter(**{path: profile_id} if profile_id else {})
            found[model.__name__] = sorted(map(repr, owned.values()))
    return found


def text_of(response):
    return response.getvalue().decode(errors="replace")
