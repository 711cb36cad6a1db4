"""500 players, each moving every two seconds with look-ahead on; then as fast as it will go.

    python -m benchmarks.load [--postgres] [--hard N]

With `--hard`, that many more players ask without pause for hints that take a whole search.
"""

import asyncio
import secrets
import sys
import time
from collections import Counter
from collections.abc import Callable

from tests.crowd import Crowd, Play, Player, for_seconds, hard_deal
from tests.servers import Server

from .load_site import arguments, cpu_seconds, percentiles, site

EAGER_PLAYERS = 32
_LOST_TO_A_LATER_MOVE = 409  # a look at a position that the player has already left


async def measure(crowd: Crowd, every: float, seconds: float) -> bool:
    """Whether there was no error and no lost move."""
    began, cpu_began = time.monotonic(), cpu_seconds(crowd.server)
    await crowd.play(every, for_seconds(seconds))
    cores = (cpu_seconds(crowd.server) - cpu_began) / (time.monotonic() - began)
    rate = crowd.saved / (seconds if every else time.monotonic() - began)
    errors = crowd.answers.total() - crowd.answers[200]
    print(f"  {crowd.saved:,} moves, {rate:.0f} a second, {percentiles(crowd.delays)}")
    print(f"  workers' CPU: {cores:.2f} cores; long searches by status: {dict(crowd.looks)}")
    await crowd.flush()
    wrong = crowd.audit()
    print(f"  failed moves: {errors}; games that differ from the moves made: {wrong}")
    return not errors and not wrong


async def steady(server: Server, players: int, seconds: float, hard: int) -> bool:
    print(f"{players} players, a move every two seconds, for {seconds:.0f} s")
    async with Crowd(server, players) as crowd, Crowd(server, hard) as hogs:
        await crowd.spread_out()
        deal, answers = hard_deal() if hard else 0, Counter[int]()
        until = for_seconds(seconds)
        asking = asyncio.gather(*(ask_hard(hog, deal, until, answers) for hog in hogs.players))
        held = await measure(crowd, 2, seconds)
        await asking
    if hard:
        print(f"  hard hints for {hard} more players, by status: {dict(answers)}")
        return held
    return held and set(crowd.looks) <= {200, _LOST_TO_A_LATER_MOVE}


async def flat_out(server: Server, seconds: float) -> bool:
    print(f"{EAGER_PLAYERS} players, each moving as soon as the last move is saved")
    async with Crowd(server, EAGER_PLAYERS) as crowd:
        await crowd.spread_out()
        return await measure(crowd, 0, seconds)


async def ask_hard(hog: Player, deal: int, until: Callable[[], bool], tally: Counter[int]) -> None:
    while not until():
        game = Play(deal, [])
        hint = {"id": secrets.token_urlsafe(12), "kind": "hint", "at": 0, "auto": True}
        form = game.form([hint], ask="hint", start=f"deal:{deal}:3")
        reply = await hog.browser.request(f"/games/{game.uid}/", form)
        tally[reply.status] += 1
        await asyncio.sleep(0 if reply.status == 200 else 0.5)  # sooner than it is told to


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--hard", type=int, default=0, metavar="N")
    options = parser.parse_args()
    with site(options.postgres) as server:
        held = asyncio.run(steady(server, options.players, options.seconds, options.hard))
        if not options.hard:
            held &= asyncio.run(flat_out(server, options.seconds / 3))
    sys.exit(0 if held else "A request failed, or a move was lost.")


if __name__ == "__main__":
    main()
