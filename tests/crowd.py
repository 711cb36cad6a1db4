"""Many players at a real server, each speaking as the table's script does.

It is one thread and a bare HTTP client, because it shares its cores with the server it measures.
"""

import asyncio
import json
import random
import re
import secrets
import sqlite3
import time
import zlib
from collections import Counter, defaultdict
from contextlib import closing
from functools import cache
from typing import NamedTuple

import psycopg

from freecell import solver
from freecell.engine import deals
from freecell.engine.autoplay import play
from freecell.engine.moves import legal_moves
from freecell.engine.notation import spell

_HEADERS = (
    "Accept: */*\r\nAccept-Encoding: gzip, deflate, br\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) FreeCell benchmark\r\n"
)
_DEALS = 300
_IDLE = 60  # seconds: less than the server keeps a connection, so that any break is a failure


class Reply(NamedTuple):
    status: int  # 0 if the connection failed
    head: str = ""
    body: bytes = b""

    def data(self, name):
        """An attribute of the board, which opens a fragment."""
        packed = "Content-Encoding: gzip" in self.head
        opening = zlib.decompressobj(31).decompress(self.body, 400) if packed else self.body
        match = re.search(f'data-{name}="([^"]*)"', opening.decode(errors="ignore"))
        return match and match[1]


class Browser:
    """One kept-alive connection, and its cookies."""

    def __init__(self, port, address=""):
        self.port, self.cookies, self.streams, self.used_at = port, {}, None, 0
        self.headers = _HEADERS + (f"X-Forwarded-For: {address}\r\n" if address else "")

    async def request(self, path, form=None):
        if time.monotonic() > self.used_at + _IDLE:
            self.close()
        self.used_at = time.monotonic()
        try:
            return await self._exchange(self._message(path, form))
        except (OSError, asyncio.IncompleteReadError):
            self.close()
            return Reply(0)

    def close(self):
        if self.streams:
            self.streams[1].close()
            self.streams = None

    def _message(self, path, form):
        host, cookies = f"127.0.0.1:{self.port}", "; ".join(map("=".join, self.cookies.items()))
        head = f"{path} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookies}\r\n{self.headers}"
        if form is None:
            return f"GET {head}\r\n".encode()
        # No value here has a character that needs escaping, and `urlencode` is slow.
        body = "&".join([f"{name}={value}" for name, value in form.items()])
        return (
            f"POST {head}Origin: http://{host}\r\nHX-Request: true\r\n"
            f"X-CSRFToken: {self.cookies['freecell_csrf']}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        ).encode()

    async def _exchange(self, message):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(message)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        body = await reader.readexactly(
            int(head.partition("Content-Length: ")[2].partition("\r")[0])
        )
        if "Set-Cookie" in head:
            self.cookies.update(re.findall(r"Set-Cookie: *(\w+)=([^;]*)", head))
        if "Connection: close" in head:
            self.close()
        return Reply(int(head[9:12]), head, body)


@cache
def careless_win(number):
    """A win in which one move in five is followed by a few random ones, and then by undos."""
    chance, position, words = random.Random(number), deals.deal(number), []
    for move in solver.solve(position).line:
        astray, steps = position, 0
        for _ in range(chance.randint(1, 4) if chance.random() < 0.2 else 0):
            moves = [move for move in legal_moves(astray) if not play(astray, move).won]
            if moves:
                wrong = chance.choice(moves)
                astray, steps = play(astray, wrong), steps + 1
                words.append(spell(wrong))
        words += ["undo"] * steps + [spell(move)]
        position = play(position, move)
    return words


@cache
def hard_deal() -> int:
    """The first deal that, with three cells, takes at least half of a whole search."""
    undecided = solver.Verdict.UNKNOWN
    numbers = range(1, 1_000_001)
    return next(n for n in numbers if solver.judge(deals.deal(n, 3), 120_000) is undecided)


class Play:
    """A game as a player's browser knows it."""

    def __init__(self, deal, words):
        self.uid, self.deal, self.words = secrets.token_urlsafe(12), deal, words
        self.made, self.outbox = [], []  # every event's id, and the events not yet acknowledged

    @property
    def version(self):
        return len(self.made) - len(self.outbox)

    def make_move(self):
        word, uid = self.words[len(self.made)], f"{random.getrandbits(64):016x}"
        kind = {"kind": "undo"} if word == "undo" else {"kind": "move", "move": word}
        self.made.append(uid)
        self.outbox.append({"id": uid, **kind, "at": _now(), "clock": len(self.made), "auto": True})

    def form(self, batch, **more):
        fields = {"start": f"deal:{self.deal}:4", "version": self.version, "now": _now()}
        return fields | {"events": json.dumps(batch, separators=(",", ":")), **more}


class Player:
    """Wins one deal after another. A move that fails stays in the outbox, to go with the next."""

    def __init__(self, crowd, seed):
        self.crowd, self.chance = crowd, random.Random(seed)
        self.browser, self.adviser = (Browser(crowd.port, crowd.address) for _ in range(2))
        self.adviser.cookies = self.browser.cookies
        self.games, self.unsaved, self.looking = [], [], None

    async def arrive(self):
        assert (await self.browser.request("/deal/1/")).status == 200

    def deal(self, number=None, words=None):
        number = number or self.chance.randint(1, _DEALS)
        self.games.append(Play(number, words or careless_win(number)))

    def move(self):
        if not self.games or len(self.games[-1].made) == len(self.games[-1].words):
            self.deal()
        self.games[-1].make_move()
        if self.games[-1] not in self.unsaved:
            self.unsaved.append(self.games[-1])

    async def send(self):
        """Empty the outbox, unless a request fails."""
        while self.unsaved:
            game = self.unsaved[0]
            batch = game.outbox[:500]
            reply = await self.browser.request(f"/games/{game.uid}/", game.form(batch))
            self.crowd.answers[reply.status] += 1
            if reply.status != 200:
                return False
            del game.outbox[: len(batch)]
            self.crowd.saved += len(batch)
            assert f"FreeCell-Game: {game.uid}.{game.version}\r" in reply.head
            if not game.outbox:
                self.unsaved.pop(0)
                if self.crowd.looks_ahead and reply.data("ask"):
                    self._ask(game)
        return True

    def _ask(self, game):
        if self.looking is None or self.looking.done():
            self.looking = asyncio.create_task(self._look(game.uid, game.form([], ask="look")))

    async def _look(self, uid, form):
        reply = await self.adviser.request(f"/games/{uid}/", form)
        self.crowd.looks[reply.status] += 1


class Crowd:
    """Use it with `async with`. It counts the answers to moves and to looks ahead by status."""

    def __init__(self, server, size, looks_ahead=True, address=""):
        self.address = address  # as a proxy would tell it
        self.server, self.port, self.looks_ahead = server, server.port, looks_ahead
        self.players = [Player(self, seed) for seed in range(size)]
        self.answers, self.looks, self.saved, self.delays = Counter(), Counter(), 0, []

    async def __aenter__(self):
        for player in self.players:
            await player.arrive()
        return self

    async def __aexit__(self, *error):
        for player in self.players:
            if player.looking:
                await player.looking
            player.browser.close()
            player.adviser.close()

    async def spread_out(self):
        """Put each player at a random point of a game, so that wins come at their usual rate."""
        for number in range(1, _DEALS + 1):
            careless_win(number)
        for player in self.players:
            player.deal()
            for _ in range(player.chance.randrange(1, len(player.games[-1].words))):
                player.move()
            assert await player.send()
        self.start_counting()

    def start_counting(self):
        self.answers, self.looks, self.saved, self.delays = Counter(), Counter(), 0, []

    async def play(self, every, until):
        """Each player moves every so many seconds, or with 0 as soon as the last move is saved."""
        await asyncio.gather(*(self._play(player, every, until) for player in self.players))

    async def _play(self, player, every, until):
        due = time.monotonic() + player.chance.random() * every
        while True:
            await asyncio.sleep(due - time.monotonic())
            if until():
                return
            player.move()
            if await player.send():
                # From when the move was due, so that a slow server can't hide its own backlog.
                self.delays.append(time.monotonic() - due)
            elif not every:
                await asyncio.sleep(0.05)
            due = due + every if every else time.monotonic()

    async def flush(self, patience=120):
        deadline = time.monotonic() + patience
        for player in self.players:
            while not await player.send():
                assert time.monotonic() < deadline, f"moves are still unsaved: {self.answers}"
                await asyncio.sleep(0.1)

    def audit(self):
        """Count the games that lack an acknowledged move, or hold anything but the moves made."""
        logs, versions = defaultdict(list), {}
        for uid, version, event in query(self.server, _LOGS):
            logs[uid].append(event)
            versions[uid] = version
        games = [game for player in self.players for game in player.games]
        return sum(
            not game.version <= len(log := logs[game.uid]) == versions.get(game.uid, 0)
            or log != game.made[: len(log)]
            for game in games
        )


_LOGS = (
    "SELECT g.uid, g.version, e.uid FROM game_game g JOIN game_event e ON e.game_id = g.id"
    " ORDER BY g.id, e.number"
)


def connect(server):
    """A connection of our own to the server's database."""
    if url := server.environment.get("DATABASE_URL"):
        return psycopg.connect(url, autocommit=True)
    return sqlite3.connect(server.data_dir / "freecell.sqlite3", 60, isolation_level=None)


def query(server, sql):
    with closing(connect(server)) as database:
        return database.execute(sql).fetchall()


def for_seconds(seconds):
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline


def _now():
    return time.time_ns() // 1_000_000
