"""What `scripts/make_release_fixtures.py` and the tests of its files agree on."""

import re

from tests.data import HERE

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


def records(visitor):
    return {
        "statistics": dict(_STATISTIC.findall(visitor.get("/statistics/").text)),
        "achievements": sorted(_ACHIEVEMENT.findall(visitor.get("/achievements/").text)),
        "marks": re.findall(r'name="deals" value="(.*?)"', visitor.get("/deals/").text),
    }
