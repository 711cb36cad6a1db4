"""What a winning move costs a player with 20,000 games, against one with 10.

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

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.utils import timezone  # noqa: E402

from game.models import Game, Totals  # noqa: E402
from game.records import totals  # noqa: E402
from tests import careers  # noqa: E402
from tests.playing import Table, winning_line  # noqa: E402

from .pages_players import Past, give_past  # noqa: E402
from .scratch import Span, scratch_database, watch_transactions  # noqa: E402

FEW, MANY = 10, 20_000
MOST_RATIO = 2


def player_with(count: int) -> careers.Player:
    player = careers.Player()
    give_past(player, Past(finished=count, dailies=count // 10))
    return player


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
