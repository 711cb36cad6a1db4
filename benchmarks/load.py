"""Many players, who each move every two seconds, keep to the server's pace, and open some pages.

    python -m benchmarks.load [--players N] [--races N] [--postgres [--two-servers]]
        [--against REVISION]

It exits 0 if no request fails, no move is lost, each is saved within 15 s, and pages and wins have
a p99 under 250 ms. With 1,000 players or fewer, those, moves and all requests need under 100 ms.
With `--races`, so many races of four run beside them, and a card that goes home must show to each
rival within 3 s. With `--against`, another commit must also fail with a quarter of the players.
"""

import asyncio
import gc
import resource
import sys
import time
from argparse import Namespace
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from tests.crowd import Crowd, for_seconds, query
from tests.servers import ROOT, Server

from . import load_races
from .load_site import arguments, checked_out, cpu_seconds, p99, percentiles, site

EVERY, JOINING, SETTLING = 2, 10, 5  # seconds
BROWSING = 0.5  # of wins, after which a page is opened
MOST_UNSAVED, MOST_P99 = 15, 0.25
FEW, MOST_P99_FOR_FEW = 1_000, 0.1
MOST_UNSHOWN = 3  # seconds
TIMES = 4
_LOST_TO_A_LATER_MOVE = 409  # a look at a position that the player has already left


async def run(servers: list[Server], players: int, options: Namespace) -> Crowd:
    """Waits are counted once all have joined. Failures and unsaved moves count from the start."""
    crowd = Crowd(servers[0], players, options.unaided, browsing=BROWSING, others=servers[1:])
    async with crowd:
        await crowd.spread_out()
        racers = await load_races.start(crowd, options.races)
        gc.freeze()  # or this process's pauses would be taken for the server's
        until = for_seconds(JOINING + SETTLING + options.seconds)
        playing = asyncio.create_task(crowd.play(EVERY, until, JOINING))
        await asyncio.sleep(JOINING + SETTLING)
        crowd.waits.clear()
        crowd.paces.clear()
        racing = asyncio.create_task(load_races.race(racers, EVERY, until))
        saved, theirs, ours = crowd.saved, sum(map(cpu_seconds, servers)), time.process_time()
        await asyncio.sleep(options.seconds)
        theirs, ours = sum(map(cpu_seconds, servers)) - theirs, time.process_time() - ours
        print(
            f"  {(crowd.saved - saved) / options.seconds:.0f} moves saved a second, with"
            f" {theirs / options.seconds:.2f} cores busy in the workers"
            f" and {ours / options.seconds:.2f} here"
        )
        await asyncio.gather(playing, racing)
        await crowd.flush()
    return crowd


def misses(crowd: Crowd) -> list[str]:
    print(f"  answers by the pace that they set: {dict(sorted(crowd.paces.items()))}")
    if shown := crowd.waits.pop("shown", None):
        print(f"  shown {len(shown):7,} times, {percentiles(shown)}, at most {max(shown):.1f} s")
    crowd.waits["all"] = [*chain(*crowd.waits.values())]
    for kind, waits in sorted(crowd.waits.items()):
        print(f"  {kind:6}{len(waits):7,} requests, {percentiles(waits)}")
    print(f"  the longest that a move was unsaved: {crowd.longest_unsaved:.1f} s")
    most = dict.fromkeys(("page", "win"), MOST_P99)
    if crowd.is_current and len(crowd.players) <= FEW:
        most = dict.fromkeys(("all", "moves", "page", "win"), MOST_P99_FOR_FEW)
    checks = {
        f"answers by status: {dict(crowd.answers)}": set(crowd.answers) == {200},
        f"looks by status: {dict(crowd.looks)}": set(crowd.looks) <= {200, _LOST_TO_A_LATER_MOVE},
        "games differ from the moves made": not crowd.audit(),
        f"a move was unsaved for over {MOST_UNSAVED} s": crowd.longest_unsaved <= MOST_UNSAVED,
    }
    if "strip" in crowd.waits:
        checks[f"a rival waited over {MOST_UNSHOWN} s"] = shown and max(shown) <= MOST_UNSHOWN
    for kind, limit in most.items():
        waits = crowd.waits[kind]
        checks[f"{kind}: p99 is not under {limit * 1000:.0f} ms"] = waits and p99(waits) < limit
    return [miss for miss, holds in checks.items() if not holds]


def holds(players: int, options: Namespace, root: Path = ROOT) -> bool:
    with ExitStack() as stack:
        first = stack.enter_context(site(options.postgres, 1 if options.two_servers else 2, root))
        servers = [first]
        if options.two_servers:
            database = first.environment["DATABASE_URL"]
            servers += [stack.enter_context(Server(first.data_dir, 1, root, DATABASE_URL=database))]
        print(f"{players:,} players for {options.seconds:.0f} s, servers: {len(servers)}")
        missed = misses(asyncio.run(run(servers, players, options)))
        report_disk(first)
    print(f"  MISSED: {'; '.join(missed)}" if missed else "  It holds.")
    return not missed


def report_disk(server: Server) -> None:
    is_postgres = "DATABASE_URL" in server.environment
    size_in_postgres = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
    size_in_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ((size,),) = query(server, size_in_postgres if is_postgres else size_in_sqlite)
    ((games, events),) = query(server, "SELECT count(*), sum(length) FROM game_game")
    print(f"  disk: {size / games / 1000:.1f} kB a game, of {events / games:.0f} events on average")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--players", type=int, default=4_000)
    parser.add_argument("--races", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--two-servers", action="store_true", help="each with one worker")
    parser.add_argument("--unaided", action="store_true", help="no browser runs the solver")
    parser.add_argument("--against", metavar="REVISION")
    options = parser.parse_args()
    if options.two_servers and not options.postgres:
        parser.error("--two-servers needs --postgres")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if not holds(options.players, options):
        sys.exit(1)
    if options.against:
        with checked_out(options.against) as root:
            print(f"At {options.against}:")
            if holds(options.players // TIMES, options, root):
                sys.exit(f"That is not over {TIMES} times as many players.")


if __name__ == "__main__":
    main()
