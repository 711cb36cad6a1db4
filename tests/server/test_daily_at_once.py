"""Real processes that publish the same days at the same moment."""

import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import NoonServer


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with NoonServer(tmp_path_factory.mktemp("data"), workers=2) as server:
        yield server


def test_a_crowd_that_asks_for_a_missing_day_all_get_one_deal(site):
    def ask(_):
        with urllib.request.urlopen(f"{site.url}/daily/2026-10-04/", timeout=60) as response:
            return re.search(r'data-deal="(\d+)"', response.read().decode())[1]

    with ThreadPoolExecutor(20) as crowd:
        (deal,) = set(crowd.map(ask, range(20)))
    assert re.search(rf"deal {deal} .* kept", site.manage("publish_daily", "--date", "2026-10-04"))


def test_two_commands_at_once_publish_each_day_once(site):
    def run(_):
        return site.manage("publish_daily", "--date", "2026-10-05", "--days", "4")

    with ThreadPoolExecutor(2) as pair:
        one, other = pair.map(run, range(2))
    assert (one + other).count("published") == 4
    assert re.findall(r"deal \d+", one) == re.findall(r"deal \d+", other)
