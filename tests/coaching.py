"""Games and pages for the coach's tests."""

import json
import re

from freecell.engine.deals import deal
from freecell.engine.log import Kind
from freecell.formats.solutions import follow
from game.coach.steps import Course


def course(number, moves):
    played = Course(deal(number))
    played.play(follow(played.start, moves).moves, Kind.MOVE)
    return played


def script_data(response, name):
    """What a page hands to its script: the viewer's `frames`, or a review's `notes`."""
    return json.loads(re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])


def drawn(response):
    """The cards of each place of the first diagram in a page."""
    diagram = response.text.partition('class="arrows"')[0]
    places = re.split(r'data-place="(\w)"', diagram)[1:]
    pairs = zip(places[::2], places[1::2], strict=True)
    return {name: " ".join(re.findall(r'data-face="(\w\w)"', markup)) for name, markup in pairs}
