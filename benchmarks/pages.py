"""What each page costs a gunicorn worker in CPU time, for an ordinary player and a large one.

    python -m benchmarks.pages [--rounds N] [PART OF A NAME ...]

The ordinary player has 200 finished games, 20 of them daily deals, 3 unfinished ones and a group
of 5. The large one has 20,000, 400, 2,000 and a group of 200, and has marked 333,333 separate
ranges as won elsewhere. They are in races of 5 and of 20. Both groups have played every day for a
year. The database is SQLite, or an empty one in `DATABASE_URL`.

The two players and an empty view take turns, so that a busy machine slows them all alike. Each
turn's first request is not counted.
"""

import argparse
import os
import statistics
import sys
import time
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from accounts_local.players import COOKIE  # noqa: E402
from freecell.engine.deals import LAST_DEAL  # noqa: E402
from freecell.engine.packing import pack  # noqa: E402
from game.daily import days  # noqa: E402
from game.deals import elsewhere  # noqa: E402
from game.models import Game  # noqa: E402
from game.races import MAX_RACERS  # noqa: E402
from game.races.rounds import COUNTDOWN  # noqa: E402
from tests import careers, groups, races  # noqa: E402
from tests.playing import Table, winning_line  # noqa: E402
from tests.servers import Server  # noqa: E402
from tests.training import CARELESS_DEAL, THROWN_AWAY  # noqa: E402

from .load_site import cpu_seconds  # noqa: E402
from .pages_players import Past, give_past  # noqa: E402

MOST_EMPTY_VIEWS, MOST_RATIO = 10, 2
ORDINARY = Past(finished=200, dailies=20, unfinished=2)
LARGE = Past(finished=20_000, dailies=400, unfinished=2_000)
_TIMES = 4  # requests in each turn


class Request(NamedTuple):
    path: str
    is_htmx: bool = False
    form: dict[str, object] | None = None


class Visitor(NamedTuple):
    headers: dict[str, str]
    requests: dict[str, Request]


def visitor(past: Past, members: int, *, has_marks: bool = False) -> Visitor:
    """They have won today's deal, and have yet to play yesterday's."""
    with transaction.atomic():
        group, client = groups.crowd(members, 365)
    owner, player = group.members.get(is_owner=True), careers.Player()
    player.id, player.client = owner.profile_id, client
    daily = Game.objects.get(profile=player.id)
    give_past(player, past)
    if has_marks:
        elsewhere.mark(player.id, ((first, first + 1) for first in range(1, LAST_DEAL, 3)))
    link = Table(Client(), "/deal/30001/").win().data["share-url"]
    answer = Table(client, link).play(*winning_line(30_001), rival=link.partition("=")[2])
    won = Table(client, "/deal/30002/").play(*groups.line(detours=20, deal=30_002))
    client.post(f"/games/{won.uid}/review/")
    lost = Table(client, "/deal/30003/").play("1a give-up")
    Table(client, "/deal/30004/").play(*winning_line(30_004)[:12])
    groups.new_game(client, yesterday := (days.today() - timedelta(1)).isoformat())
    lobby, race = (races.make(client, nickname) for nickname in ("Waiting", "Racing"))
    for number in range(1, min(members, MAX_RACERS)):
        for each in (lobby, race):
            races.join(each, f"Racer {number}")
    races.press_start(client, race)
    time.sleep(COUNTDOWN / 1000)
    client.force_login(User.objects.create_superuser(f"admin of {members}"))
    oldest = Game.objects.filter(Game.OVER, profile=player.id).order_by("played_at")[20]
    of_group, month = group.get_absolute_url(), f"{days.today() - timedelta(31):%Y-%m}"
    stored = " ".join(f"{game.uid}.last" for game in Game.objects.filter(profile=player.id)[:20])
    pages = {
        "Home": "/",
        "a new deal's table": "/deal/765432/",
        "a table in play": "/deal/30004/",
        "a deal won before": "/deal/5/",
        "a daily table": f"/daily/{yesterday}/",
        "/daily/, once won": "/daily/",
        "result": f"/games/{won.uid}/result/",
        "result of a daily deal": f"/games/{daily.uid}/result/",
        "result of a challenge": f"/games/{answer.uid}/result/",
        "review": f"/games/{won.uid}/review/",
        "a friend's game": f"/games/{answer.uid}/friend/",
        "a solution": "/solve/?deal=617",
        "a full month's calendar": f"/calendar/?month={month}",
        "map, deals 1 to 100": "/deals/?from=1",
        "a puzzle": "/puzzles/5/617/",
        "a drill": f"/drills/{CARELESS_DEAL}/{pack(THROWN_AWAY)}/",
        "a group": of_group,
        "a group's settings": f"{of_group}settings/",
        "a group's month": f"{of_group}month/?month={month}",
        "a member's record": f"{of_group}members/{owner.pk}/",
        "a race's lobby": lobby.get_absolute_url(),
        "a race's table": client.get(race.get_absolute_url()).url,
        "a member's game": f"{of_group}members/{owner.pk}/games/{days.today()}/",
    }
    parts = {
        "Home's daily card": "/",
        "an earlier win": "/deal/5/earlier/",
        "a loss's notice": f"/games/{lost.uid}/result/",
        "older games": f"/statistics/?before={oldest.uid}",
        "games of one deal": "/statistics/?deal=5",
        "a month": f"/calendar/?month={month}",
        "map": "/deals/?from=101",
        "the list of groups": "/groups/",
        "a group's news": of_group,
        "a race's rivals": f"{race.get_absolute_url()}rounds/1/rivals/",
    }
    plain = """
        /new/ /play/ /unfinished/ /statistics/ /achievements/ /calendar/ /deals/ /settings/ /rules/
        /learn/ /privacy/ /solve/ /groups/ /offline/ /offline/table/ /offline/days/
        /races/ /train/ /strict/ /offline/puzzle/ /calendar/?held=1 /sw.js /manifest.webmanifest
        /admin/
    """
    requests = {name: Request(path) for name, path in pages.items()}
    requests |= {path: Request(path) for path in plain.split()}
    requests |= {f"htmx: {name}": Request(path, is_htmx=True) for name, path in parts.items()}
    requests["/sync/"] = Request("/sync/", form={"games": stored, "reset": 0, "cut_off": 0})
    return Visitor(_headers(client), requests)


def _headers(client: Client) -> dict[str, str]:
    names = (COOKIE, settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return {
        "Cookie": "; ".join(f"{name}={client.cookies[name].value}" for name in names),
        "X-CSRFToken": client.cookies[settings.CSRF_COOKIE_NAME].value,
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept-Encoding": "gzip",
    }


def cost(server: Server, headers: dict[str, str], request: Request) -> float:
    """In seconds. The request that opens the connection is left out."""
    method, body = ("POST", urlencode(request.form)) if request.form else ("GET", None)
    headers = headers | ({"HX-Request": "true"} if request.is_htmx else {})
    with closing(HTTPConnection("127.0.0.1", server.port)) as browser:
        readings = []
        for _ in range(1 + _TIMES):
            browser.request(method, request.path, body, headers)
            response = browser.getresponse()
            response.read()
            assert response.status in (200, 302), (request.path, response.status)
            readings.append(cpu_seconds(server))
    return (readings[-1] - readings[0]) / _TIMES


def compare(server: Server, pair: list[Visitor], names: list[str], rounds: int) -> list[str]:
    """Print the median costs, and return the names of those that miss a target."""
    print(f"{'in empty views':28}ordinary   large   ratio   empty view")
    misses = []
    for name in names:
        turn = [(pair[0].headers, Request("/empty/"))]
        turn += [(each.headers, each.requests[name]) for each in pair]
        timings = [[cost(server, *asked) for asked in turn] for _ in range(rounds)]
        empty, usual, large = map(statistics.median, zip(*timings, strict=True))
        is_miss = usual > MOST_EMPTY_VIEWS * empty or large > MOST_RATIO * usual
        figures = f"{usual / empty:8.1f}{large / empty:8.1f}{large / usual:8.2f}{empty * 1e3:10.2f}"
        print(f"{name:28}{figures} ms{'   missed' if is_miss else ''}", flush=True)
        misses += [name] if is_miss else []
    return misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("only", nargs="*", default=[""])
    options = parser.parse_args()
    environment = {"DJANGO_SETTINGS_MODULE": "benchmarks.moves_site"}
    if connection.vendor == "postgresql":
        environment["DATABASE_URL"] = os.environ["DATABASE_URL"]
    with Server(settings.DATA_DIR, **environment) as server:
        pair = [visitor(ORDINARY, 5), visitor(LARGE, 200, has_marks=True)]
        names = [name for name in pair[0].requests if any(part in name for part in options.only)]
        misses = compare(server, pair, names, options.rounds)
    if misses:
        sys.exit(
            f"Over {MOST_EMPTY_VIEWS} empty views, or over {MOST_RATIO} times as much for the large"
            f" player: {'; '.join(misses)}"
        )


if __name__ == "__main__":
    main()
