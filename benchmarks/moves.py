"""What a move costs a gunicorn worker in CPU time, beside an empty view and late in a long game.

    python -m benchmarks.moves [--postgres]

The players win deal after deal, so the averages include first moves and wins. The kinds of request
take turns in short rounds, so that a busy machine slows them all alike.
"""

import asyncio
import statistics
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

from tests.crowd import Crowd, Player
from tests.servers import Server

from .load_site import arguments, cpu_seconds, site

ROUND = 100
LONG_GAMES = 20
# Deal 1 can be won from here, and one card can go from cell to cell for ever.
ENDLESS = ["2a", *["ab", "ba"] * 1_100]

Step = Callable[[], Awaitable[None]]


async def empty(player: Player, form: dict[str, str] | None) -> None:
    assert (await player.browser.request("/empty/", form)).status == 200


async def move(player: Player, times: int = 1) -> None:
    for _ in range(times):
        player.move()
    assert await player.send()


async def cost(server: Server, step: Step, times: int) -> float:
    began = cpu_seconds(server)
    for _ in range(times):
        await step()
    return (cpu_seconds(server) - began) / times


async def beside_empty_view(server: Server, rounds: int) -> float:
    async with Crowd(server, 2, looks_ahead=False) as crowd, Crowd(server, 1) as unaided:
        single, gathering = crowd.players
        steps: dict[str, Step] = {
            "empty view, GET": partial(empty, single, None),
            "empty view, POST": partial(empty, single, {"events": "[]"}),
            "a move": partial(move, single),
            "five moves at once": partial(move, gathering, 5),
            "a move, with no solver": partial(move, unaided.players[0]),
        }
        costs = defaultdict[str, list[float]](list)
        for number in range(-5, rounds):  # the first five fill the caches
            for name, step in steps.items():
                taken = await cost(server, step, ROUND)
                costs[name] += [taken] if number >= 0 else []
    means = {name: statistics.mean(taken) for name, taken in costs.items()}
    for name, mean in means.items():
        print(f"{name:28}{mean * 1e6:6.0f} µs {mean / means['empty view, GET']:6.2f}x")
    return means["a move"] / means["empty view, GET"]


async def late_in_a_long_game(server: Server) -> float:
    """Moves 6 to 15 against moves 1,996 to 2,005, which meet the same positions."""
    costs = defaultdict[int, list[float]](list)
    async with Crowd(server, 2 * LONG_GAMES, looks_ahead=False) as crowd:
        depths = dict(zip(crowd.players, [10, 2_000] * LONG_GAMES, strict=True))
        for player, depth in depths.items():
            player.deal(1, ENDLESS)
            await move(player, depth - 5)
        for player, depth in depths.items():
            costs[depth].append(await cost(server, partial(move, player), 10))
    early, late = (statistics.median(costs[depth]) for depth in (10, 2_000))
    print(f"{'move 10':28}{early * 1e6:6.0f} µs")
    print(f"{'move 2,000':28}{late * 1e6:6.0f} µs {late / early:6.2f}x")
    return late / early


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    options = parser.parse_args()
    with site(options.postgres, 1, DJANGO_SETTINGS_MODULE="benchmarks.moves_site") as server:
        ratio = asyncio.run(beside_empty_view(server, options.rounds))
        growth = asyncio.run(late_in_a_long_game(server))
    if ratio > 4 or growth > 1.5:
        sys.exit("A move should cost at most 4 empty views, and move 2,000 at most 1.5 of move 10.")


if __name__ == "__main__":
    main()
