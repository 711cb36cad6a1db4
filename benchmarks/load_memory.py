"""The workers' memory over 100,000 moves, with look-ahead on.

    python -m benchmarks.load_memory [--postgres]

A search's memory is freed when it ends, so each reading is taken while no request is running.
"""

import asyncio
import sys

from tests.crowd import Crowd
from tests.servers import Server

from .load_site import arguments, megabytes, site

READINGS = 10
MOST_GROWTH = 1.1


async def watch(server: Server, moves: int) -> list[float]:
    totals = []
    async with Crowd(server, 32) as crowd:
        await crowd.spread_out()
        for goal in range(moves // READINGS, moves + 1, moves // READINGS):
            await crowd.play_flat_out(lambda goal=goal: crowd.saved >= goal)
            await asyncio.gather(*(player.looking for player in crowd.players if player.looking))
            totals.append(sum(megabytes(server)))
            print(f"{crowd.saved:8,} moves: {megabytes(server)} MB", flush=True)
    print(f"Peaks: {megabytes(server, 'VmHWM')} MB; answers by status: {dict(crowd.answers)}")
    return totals


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--moves", type=int, default=100_000)
    options = parser.parse_args()
    with site(options.postgres) as server:
        totals = asyncio.run(watch(server, options.moves))
    growth = totals[-1] / totals[1]  # the first fifth fills the caches
    print(f"The last reading is {growth:.3f} times the second.")
    sys.exit(0 if growth <= MOST_GROWTH else "Memory is not flat.")


if __name__ == "__main__":
    main()
