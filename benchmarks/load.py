"""1,000 players, each moving every two seconds with look-ahead on; then as fast as it will go.

    python -m benchmarks.load [--postgres] [--players N] [--unaided]

With `--unaided`, no browser runs the solver, so the server finds each par and verdict.
"""

import asyncio
import statistics
import sys
import time

from tests.crowd import Crowd, for_seconds, query
from tests.servers import Server

from .load_site import arguments, cpu_seconds, percentiles, site

EAGER_PLAYERS = 32
MOST_P99 = 0.25
_LOST_TO_A_LATER_MOVE = 409  # a look at a position that the player has already left


async def measure(crowd: Crowd, every: float, seconds: float) -> bool:
    """Whether there was no error and no lost move."""
    began, theirs, ours = time.monotonic(), cpu_seconds(crowd.server), time.process_time()
    await crowd.play(every, for_seconds(seconds))
    theirs, ours = cpu_seconds(crowd.server) - theirs, time.process_time() - ours
    rate = crowd.saved / (seconds if every else time.monotonic() - began)
    errors = crowd.answers.total() - crowd.answers[200]
    print(f"  {crowd.saved:,} moves, {rate:.0f} a second, {percentiles(crowd.delays)}")
    print(
        f"  CPU for a move: {1000 * theirs / crowd.saved:.2f} ms in the workers,"
        f" {1000 * ours / crowd.saved:.2f} ms here; long searches by status: {dict(crowd.looks)}"
    )
    await crowd.flush()
    wrong = crowd.audit()
    print(f"  failed moves: {errors}; games that differ from the moves made: {wrong}")
    return not errors and not wrong and set(crowd.looks) <= {200, _LOST_TO_A_LATER_MOVE}


async def steady(server: Server, players: int, seconds: float, unaided: bool) -> bool:
    print(f"{players} players, a move every two seconds, for {seconds:.0f} s")
    async with Crowd(server, players, looks_ahead=unaided) as crowd:
        await crowd.spread_out()
        held = await measure(crowd, 2, seconds)
        return held and statistics.quantiles(crowd.delays, n=100)[98] < MOST_P99


async def flat_out(server: Server, seconds: float, unaided: bool) -> bool:
    print(f"{EAGER_PLAYERS} players, each moving as soon as the last move is saved")
    async with Crowd(server, EAGER_PLAYERS, looks_ahead=unaided) as crowd:
        await crowd.spread_out()
        return await measure(crowd, 0, seconds)


def report_disk(server: Server) -> None:
    is_postgres = "DATABASE_URL" in server.environment
    size_in_postgres = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
    size_in_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ((size,),) = query(server, size_in_postgres if is_postgres else size_in_sqlite)
    ((games, events),) = query(server, "SELECT count(*), sum(length) FROM game_game")
    print(f"Disk: {size / games / 1000:.1f} kB a game, of {events / games:.0f} events on average")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--players", type=int, default=1_000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--unaided", action="store_true")
    options = parser.parse_args()
    with site(options.postgres) as server:
        held = asyncio.run(steady(server, options.players, options.seconds, options.unaided))
        held &= asyncio.run(flat_out(server, options.seconds / 3, options.unaided))
        report_disk(server)
    sys.exit(0 if held else "A request failed, a move was lost, or p99 was over 250 ms.")


if __name__ == "__main__":
    main()
