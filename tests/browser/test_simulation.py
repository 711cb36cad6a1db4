"""Three real browsers against a real server, through seeded stories of what can go wrong.

It checks that no game is lost or counted twice. `STORIES` and `STEPS` make it longer, `FIRST_STORY`
picks the seed, and `SITE` names another checkout to serve. A seed fixes the player's choices, and
the order in which their moves arrive.
"""

import json
import os
import re
from collections import defaultdict

import pytest

from freecell.engine import log
from freecell.engine.log import Outcome
from freecell.formats import log_lines
from game.models.starts import Start
from tests.servers import ROOT, Server

from .simulation.device import Device
from .simulation.story import Story

FIRST = int(os.environ.get("FIRST_STORY", "1"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("STORIES", "1")))
STEPS = int(os.environ.get("STEPS", "20"))


@pytest.fixture(params=SEEDS)
def story(request, browser, tmp_path):
    with Server(tmp_path, root=os.environ.get("SITE", ROOT)) as server:
        story = Story(browser, server, request.param)
        yield story
        print(*story.told, sep="\n")
        for device in story.devices:
            device.close()


def come_together(story):
    """Every line is mended, all devices are linked, and each opens the game again."""
    host, *guests = story.devices
    for device in story.devices:
        device.line.fault = ""
        story.save(device)
    for guest in guests:
        story.link(guest, host)
    for device in story.devices:
        story.catch_up(device)


def outcomes(export):
    """The outcome of each copy of each game that has begun, by deal, from replaying the logs."""
    found = defaultdict(dict)
    for game in json.loads(export)["games"]:
        start = Start.from_key(game["start"])
        state = log.replay(log.begin(start.position), log_lines.read_all(game["log"]))
        if state.history.depth or state.history.undone:
            found[start.deal][game["id"]] = state.outcome
    return found


def totals(device):
    figures = dict(re.findall(r'data-stat="(.*?)">(.*?)<', device.get("/statistics/")))
    return int(figures["all.won"]), int(figures["all.played"])


@pytest.mark.slow
def test_each_win_counts_once_and_no_game_is_lost_unless_it_was_given_up(story, browser):
    story.run(STEPS)
    come_together(story)
    host = story.devices[0]
    export = host.get("/settings/export/")
    games = outcomes(export)
    won = {deal for deal, copies in games.items() if Outcome.WON in copies.values()}
    lost = {deal for deal, copies in games.items() if Outcome.GIVEN_UP in copies.values()} - won
    assert won == story.won, "a win has vanished"
    assert games.keys() == story.begun, "a game has vanished"
    assert lost <= story.given_up, "a loss that nobody chose"
    assert totals(host) == (len(won), len(won | lost)), "the totals are not a recount"

    unfinished = {uid for c in games.values() for uid, end in c.items() if end is Outcome.OPEN}
    pages = "".join(
        host.get(f"/unfinished/?page={n + 1}") for n in range(len(unfinished) // 20 + 1)
    )
    assert set(re.findall(r'data-game="([\w-]+)"', pages)) == unfinished
    story.devices.append(newcomer := Device(browser, story.server, "newcomer"))
    newcomer.take(export)
    assert totals(newcomer) == totals(host)
    assert [fault for device in story.devices for fault in device.faults] == []
