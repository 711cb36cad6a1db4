"""What pages and a winning move cost a player with 20,000 games, against one with 10.

    python -m benchmarks.records

Requests go through the whole of Django, in this process, to a SQLite file or to `DATABASE_URL`.
One game in ten is a daily deal with its crown. Nobody has a daily streak of seven, so each daily
win has to look for one.
"""

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable
from datetime import timedelta

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from freecell.formats import events  # noqa: E402
from game.daily import crowns  # noqa: E402
from game.models import Game, Totals  # noqa: E402
from game.play import store  # noqa: E402
from game.records import totals  # noqa: E402
from tests import careers  # noqa: E402
from tests.playing import Table, winning_line  # noqa: E402

from .scratch import Span, scratch_database, watch_transactions  # noqa: E402

FEW, MANY = 10, 20_000
MOST_RATIO = 2


@transaction.atomic
def player_with(count: int) -> careers.Player:
    """Their games are copies, logs and all, of a win and a loss that the referee has checked. Three
    in four are numbered in order, and the others are spread over the million."""
    player, today = careers.Player(), timezone.now().date()
    win, loss = careers.Player().plays("WL")
    logs = {game.outcome: game.read_log() for game in (win, loss)}
    for number in range(count):
        game = loss if number % 4 == 3 else win
        game.pk, game.profile_id, game.uid = None, player.id, events.new_id()
        game.played_at, game.share_token = player.time - number * 3_600_000, None
        game.deal = 1 + (number * 7_919 % 10**6 if number % 4 == 3 else number - number // 4)
        game.par, game.started_at = 30, game.played_at - game.clock
        game.day = None if number % 10 else today - timedelta(1 + number // 10 * 7 // 6)
        game.save(force_insert=True)
        store.append(game, logs[game.outcome], after=0)
    crowns.rebuild(player.id)
    totals.recount(player.id)
    return player


def page(client: Client, url: str) -> float:
    began = time.perf_counter()
    response = client.get(url)
    spent = time.perf_counter() - began
    assert response.status_code == 200, url
    return spent


def last_page(player: careers.Player) -> float:
    games = Game.objects.filter(Game.OVER, profile=player.id).order_by("played_at")
    return page(player.client, f"/statistics/?before={games[FEW - 1].uid}")


def winning_move(player: careers.Player, url: str) -> float:
    """Time a game's last move, then forget the game, so that the history keeps its length."""
    stored = Totals.objects.get(pk=player.id)
    *moves, last = winning_line(careers.DEAL)
    table = Table(player.client, url).play(*moves)
    batch = [table.event(last)]
    began = time.perf_counter()
    table.post(batch)
    spent = time.perf_counter() - began
    assert table.data["state"] == "won"
    assert totals.read(player.id).career.won == stored.ledger["career"]["won"] + 1
    Game.objects.filter(profile=player.id, uid=table.uid).delete()
    stored.save()
    return spent


def late_wins(player: careers.Player) -> None:
    """Each was played before the player's last game, so all their games are added up again."""
    lengths, spent = list[Span](), []
    watch_transactions(lengths)
    for number in range(11):
        began = time.perf_counter()
        player.finish(ended=player.time - 10**7 - number)
        spent.append(time.perf_counter() - began)
    print(
        f"A late win among {MANY:,} games takes {1000 * statistics.median(spent):.0f} ms."
        f" The longest transaction of 11 such wins takes {1000 * max(lengths)[0]:.0f} ms."
    )


def compare(rounds: int) -> float:
    """Print the median cost of each request, and return the worst ratio."""
    players, today = [player_with(FEW), player_with(MANY)], careers.daily(timezone.now().date())
    requests: dict[str, Callable[[careers.Player], float]] = {
        "home": lambda player: page(player.client, "/"),
        "statistics": lambda player: page(player.client, "/statistics/"),
        "statistics, oldest games": last_page,
        "statistics, one deal": lambda player: page(player.client, "/statistics/?deal=5"),
        "map": lambda player: page(player.client, "/deals/"),
        "map, a hundred all won": lambda player: page(player.client, "/deals/?from=1"),
        "a deal": lambda player: page(player.client, "/deal/5/"),
        "achievements": lambda player: page(player.client, "/achievements/"),
        "winning move": lambda player: winning_move(player, f"/deal/{careers.DEAL}/"),
        "winning move, daily deal": lambda player: winning_move(player, today.url()),
    }
    print(f"{'median of ' + str(rounds):26}{FEW:>6} games{MANY:>8,} games   ratio")
    ratios = []
    for name, request in requests.items():
        # The players take turns, so that a busy machine slows both alike.
        timings = [[request(player) for player in players] for _ in range(rounds)]
        few, many = (1000 * statistics.median(each) for each in zip(*timings, strict=True))
        ratios.append(many / few)
        print(f"{name:26}{few:9.1f} ms{many:11.1f} ms{many / few:8.2f}")
    late_wins(players[1])
    return max(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=51)
    rounds = parser.parse_args().rounds
    with scratch_database():
        worst = compare(rounds)
    sys.exit(0 if worst <= MOST_RATIO else f"A request costs {worst:.1f} times as much.")


if __name__ == "__main__":
    main()
