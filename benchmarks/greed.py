"""What greedy clients can take, and what is left for others.

python -m benchmarks.greed [--postgres]
"""

import asyncio
import secrets
import sys
import time
from collections import Counter
from collections.abc import Callable

from tests.crowd import Crowd, Play, Player, for_seconds, hard_deal
from tests.servers import Server

from .load_site import arguments, percentiles, site

HOGS, PUPILS, SECONDS = 40, 30, 20
HEAD_START = 8  # seconds. In their first rush, nothing tells the hogs from their neighbours.
_PATIENCE = 600  # seconds of writing, after which there is plainly no limit


async def ask_for_hint(player: Player, game: Play, **more: str) -> int:
    hint = {"id": secrets.token_urlsafe(12), "kind": "hint", "at": 0, "auto": True}
    reply = await player.browser.request(
        f"/games/{game.uid}/", game.form([hint], ask="hint", **more)
    )
    return int(reply.status)


async def hog(player: Player, until: Callable[[], bool], answers: Counter[int]) -> None:
    while not until():
        deal = hard_deal()
        status = await ask_for_hint(player, Play(deal, []), start=f"deal:{deal}:3")
        answers[status] += 1
        await asyncio.sleep(0 if status == 200 else 0.5)  # sooner than it is told to


async def pupil(
    player: Player, until: Callable[[], bool], answers: Counter[int], waits: list[float]
) -> None:
    """A move and a hint every two seconds."""
    await asyncio.sleep(2 * player.chance.random())
    while not until():
        player.move()
        assert await player.send()
        game, began = player.games[-1], time.monotonic()
        if len(game.made) < len(game.words):
            answers[await ask_for_hint(player, game)] += 1
            waits.append(time.monotonic() - began)
        await asyncio.sleep(2)


async def hints(server: Server, name: str, hogs: int, hogs_at: str) -> bool:
    """Whether every ordinary hint was answered."""
    ordinary, hard, waits = Counter[int](), Counter[int](), list[float]()
    async with (
        Crowd(server, PUPILS, looks_ahead=False, address="192.0.2.1") as classroom,
        Crowd(server, hogs, address=hogs_at) as greedy,
    ):
        await classroom.spread_out()
        until = for_seconds(SECONDS + (HEAD_START if hogs else 0))
        hogging = asyncio.gather(*(hog(player, until, hard) for player in greedy.players))
        await asyncio.sleep(HEAD_START if hogs else 0)
        await asyncio.gather(*(pupil(each, until, ordinary, waits) for each in classroom.players))
        await hogging
    print(f"{PUPILS} pupils' hints, {name}: {dict(ordinary)}, {percentiles(waits)}")
    print(f"  the hogs' hints: {dict(hard)}")
    return set(ordinary) == {200}


async def writing(server: Server) -> bool:
    """Whether one client that sends the largest batches is refused in the end."""
    async with Crowd(server, 1, looks_ahead=False, address="192.0.2.9") as crowd:
        (player,), began, until = crowd.players, time.monotonic(), for_seconds(_PATIENCE)
        while not until() and await player.send():
            player.deal(1, ["2a", *["ab", "ba"] * 5_000])
            for _ in player.games[-1].words:
                player.move()
        print(
            f"One client writing flat out: {crowd.saved:,} events in"
            f" {time.monotonic() - began:.0f} s, then {dict(crowd.answers)}"
        )
        return bool(crowd.answers[429])


def main() -> None:
    hard_deal()
    with site(arguments(__doc__).parse_args().postgres, FREECELL_PROXIES="1") as server:
        held = [
            asyncio.run(hints(server, "alone", 0, "")),
            asyncio.run(hints(server, f"with {HOGS} hogs elsewhere", HOGS, "192.0.2.2")),
            asyncio.run(hints(server, f"with {HOGS} hogs at their address", HOGS, "192.0.2.1")),
            asyncio.run(writing(server)),
        ]
    sys.exit(0 if all(held) else "An ordinary hint was refused, or writing was not.")


if __name__ == "__main__":
    main()
