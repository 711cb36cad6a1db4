"""What `scripts/make_release_fixtures.py` and the tests of its files agree on."""

import json
import re
import time

from freecell.engine.packing import pack
from freecell.formats import events
from tests.data import HERE
from tests.playing import Table, invitation_in
from tests.training import CARELESS_DEAL, THROWN_AWAY

from .tools import Visitor

RELEASES = HERE / "releases"
TOKEN = "the-player-of-the-release-fixtures".ljust(43, "-")
# Not the daily streak, which ends as the days go by.
_STATISTIC = re.compile(r'data-stat="((?!daily\.streak)[\w.-]+)"[^>]*>([^<]*)<')
_ACHIEVEMENT = re.compile(r'data-achievement="([\w-]+)"[^>]*data-earned="true"')


def first_visit(server):
    """The fixtures' player, whose cookie was set by an earlier release."""
    visitor = Visitor(server.url)
    visitor.get("/deal/1/")
    for cookie in visitor.jar:
        if cookie.name == "freecell_visitor":
            visitor.jar.clear(cookie.domain, cookie.path, cookie.name)
            cookie.name, cookie.value = "freecell_profile", TOKEN
            visitor.jar.set_cookie(cookie)
            break
    return visitor


def train(visitor):
    """Solve a puzzle, pass a drill, and win a strict game."""
    puzzle = {"moves": 2, "seed": 1, "first_try": True, "solved": True}
    drill = {"deal": CARELESS_DEAL, "position": pack(THROWN_AWAY), "passed": True}
    now = events.now()
    puzzles, drills = (json.dumps([each | {"at": now}]) for each in (puzzle, drill))
    visitor.post("/train/results/", {"now": now, "puzzles": puzzles, "drills": drills})
    Table(visitor, "/strict/").win()


def meet_a_friend(visitor):
    """They react to the player's daily win in a group, and win a race that the player gives up."""
    friend = Visitor(visitor.url)
    for kind in ("groups", "races"):
        invitation = invitation_in(visitor.post(f"/{kind}/", {"name": "Family", "nickname": "Me"}))
        friend.get(invitation)
        friend.post(invitation, {"nickname": "Friend"})
    group, race = _address(friend, "groups"), _address(friend, "races")
    choices = friend.get(f"{group}?" + re.search(r"react=\d+", friend.get(group).text)[0])
    friend.post(re.search(r'action="([^"]*/react/)"', choices.text)[1], {"reaction": "bravo"})
    visitor.post(f"{race}start/", {})
    time.sleep(5)  # the countdown
    Table(friend, race).win()
    Table(visitor, race).play("1a give-up")


def _address(visitor, kind):
    found = re.search(rf"/{kind}/[0-9a-f]{{16}}/", visitor.get(f"/{kind}/").text)
    return found and found[0]


def friends(visitor, day):
    """What `meet_a_friend` left on that day."""
    group, race = _address(visitor, "groups"), _address(visitor, "races")
    pages = (f"{group}?day={day}", f"{group}month/?month={day[:7]}", race)
    shown = "".join(visitor.get(page).text for page in pages)
    return re.findall(r'data-(?:reaction|points|wins)="(\w+)"', shown)


def records(visitor):
    return {
        "training": dict(_STATISTIC.findall(visitor.get("/train/").text)),
        "statistics": dict(_STATISTIC.findall(visitor.get("/statistics/").text)),
        "achievements": sorted(_ACHIEVEMENT.findall(visitor.get("/achievements/").text)),
        "marks": re.findall(r'name="deals" value="(.*?)"', visitor.get("/deals/").text),
    }
