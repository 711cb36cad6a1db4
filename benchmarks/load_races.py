"""Races of four, for `benchmarks.load`: how long until a card that goes home shows to a rival."""

import asyncio
import random
import re
import time
from collections import deque
from collections.abc import Callable

from freecell import solver
from freecell.engine import autoplay, deals
from freecell.engine.notation import spell
from tests.bare_client import Browser, Reply
from tests.crowd import Crowd, Play
from tests.playing import invitation_in

RACERS = 4
_POLL, _COUNTDOWN = 1, 5  # seconds, as on the pages
_MOVES_LEFT = 15, 30  # when counting begins, since most cards go home late in a game
_SHOWN = re.compile(r'data-racer="(\w+)" data-home="(\d+)"')


class Racer:
    def __init__(self, crowd: Crowd, number: int) -> None:
        self.crowd, self.nickname = crowd, f"Racer{number}"
        self.browser, self.watcher = (
            Browser(crowd.ports[(number + offset) % len(crowd.ports)]) for offset in range(2)
        )
        self.watcher.cookies = self.browser.cookies
        self.chance = random.Random(number)
        # For each rival: the counts of cards home that are yet to show here, and when each was due.
        self.unseen: dict[str, deque[tuple[int, float]]] = {}

    async def enter(self, path: str) -> str:
        """Make a race, or join one. Returns its address."""
        await self.browser.request(path)
        reply = await self.browser.request(path, {"nickname": self.nickname})
        self.race: str = reply.header("HX-Redirect")
        return self.race

    async def sit_down(self, rivals: list["Racer"]) -> None:
        table = (await self.browser.request(self.race)).header("Location")
        position = deals.deal(deal := int(table.split("/")[3]))
        self.rivals, self.homes, line = rivals, [], solver.solve(position).line
        for move in line:
            position = autoplay.play(position, move)
            self.homes.append(sum(position.foundations))
        self.game = Play(deal, [spell(move) for move in line])
        self.unseen = {rival.nickname: deque() for rival in rivals}
        for _ in range(max(1, len(line) - self.chance.randint(*_MOVES_LEFT))):
            self.game.make_move()
        await self._send()

    async def play(self, every: float, until: Callable[[], bool]) -> None:
        due = time.monotonic() + self.chance.random() * every
        while self.game.moves_left and not until():
            await asyncio.sleep(due - time.monotonic())
            self.game.make_move()
            before, home = self.homes[len(self.game.made) - 2 : len(self.game.made)]
            for rival in self.rivals if home > before else ():
                rival.unseen[self.nickname].append((home, due))
            await self._send()
            due += every

    async def watch(self, until: Callable[[], bool]) -> None:
        await asyncio.sleep(self.chance.random() * _POLL)
        seen = ""
        while not until() or any(self.unseen.values()):
            began = time.monotonic()
            reply = await self.watcher.request(f"{self.race}rounds/1/rivals/?seen={seen}")
            if reply.status != 204:  # which says that nothing is new
                if self._count(reply).status != 200:
                    return
                [seen] = re.findall(r'data-seen="(\w+)"', reply.text)
            self.crowd.waits["strip"].append(time.monotonic() - began)
            for nickname, home in _SHOWN.findall(reply.text):
                while (unseen := self.unseen[nickname]) and unseen[0][0] <= int(home):
                    self.crowd.waits["shown"].append(time.monotonic() - unseen.popleft()[1])
            await asyncio.sleep(began + _POLL - time.monotonic())

    async def _send(self) -> None:
        game = self.game
        form = game.form(game.outbox, start=f"race:{game.deal}:4", drawn="true", keeps_log="true")
        reply = self._count(await self.browser.request(f"/games/{game.uid}/", form))
        assert reply.status == 200, reply.status
        game.outbox.clear()

    def _count(self, reply: Reply) -> Reply:
        self.crowd.answers[reply.status] += 1
        return reply


async def start(crowd: Crowd, races: int) -> list[Racer]:
    racers = [Racer(crowd, number) for number in range(races * RACERS)]
    fields = [racers[first : first + RACERS] for first in range(0, len(racers), RACERS)]
    for maker, *others in fields:
        lobby = await maker.browser.request(await maker.enter("/races/"))
        for other in others:
            await other.enter(invitation_in(lobby))
        await maker.browser.request(f"{maker.race}start/", {})
    await asyncio.sleep(_COUNTDOWN if races else 0)
    for field in fields:
        for racer in field:
            await racer.sit_down([each for each in field if each is not racer])
    return racers


async def race(racers: list[Racer], every: float, until: Callable[[], bool]) -> None:
    await asyncio.gather(
        *(each.play(every, until) for each in racers), *(each.watch(until) for each in racers)
    )
    for racer in racers:
        racer.browser.close()
        racer.watcher.close()
