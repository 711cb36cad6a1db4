"""What the page of a group of 200 with a year of play costs, against that of a group of 5.

    python -m benchmarks.groups

Requests go through the whole of Django, compression included, in this process, to a SQLite file or
to `DATABASE_URL`. Every member has won every day, it is Sunday, and the reader may watch them all.
The time is this process's CPU, which includes SQLite's work and leaves out PostgreSQL's.
"""

import argparse
import os
import statistics
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from tests import groups  # noqa: E402
from tests.dailies import at  # noqa: E402

from .scratch import scratch_database  # noqa: E402

FEW, MANY, DAYS = 5, 200, 365
MOST_RATIO = 3
SUNDAY = "2027-10-31 18:00"


def cost(client: Client, url: str, headers: dict[str, str]) -> float:
    began = time.process_time()
    response = client.get(url, headers={"Accept-Encoding": "gzip", **headers})
    spent = time.process_time() - began
    assert response.status_code == 200, url
    return spent


def queries(client: Client, url: str, headers: dict[str, str]) -> int:
    with CaptureQueriesContext(connection) as made:
        cost(client, url, headers)
    return len(made)


def compare(rounds: int) -> float:
    """Print the median cost of each request, and return the worst ratio."""
    with transaction.atomic():
        crowds = [groups.crowd(FEW, DAYS), groups.crowd(MANY, DAYS)]
    requests = {
        "the group's page": ("{}", {}),
        "a refresh with news": ("{}", {"HX-Request": "true"}),
        "a day in spring": ("{}?day=2027-04-04", {}),
        "Home": ("/", {}),
    }
    print(f"{'median of ' + str(rounds):22}{FEW:>4} members{MANY:>5} members   ratio   queries")
    ratios = []
    for name, (url, headers) in requests.items():
        asked = [
            (client, url.format(group.get_absolute_url()), headers) for group, client in crowds
        ]
        # The groups take turns, so that a busy machine slows both alike.
        timings = [[cost(*each) for each in asked] for _ in range(rounds)]
        few, many = (1000 * statistics.median(each) for each in zip(*timings, strict=True))
        ratios.append(many / few)
        counts = " and ".join(str(queries(*each)) for each in asked)
        print(f"{name:22}{few:9.1f} ms{many:10.1f} ms{many / few:8.2f}   {counts}")
    return max(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=101)
    rounds = parser.parse_args().rounds
    with scratch_database(), at(SUNDAY):
        worst = compare(rounds)
    sys.exit(0 if worst <= MOST_RATIO else f"A request costs {worst:.1f} times as much.")


if __name__ == "__main__":
    main()
