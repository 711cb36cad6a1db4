"""Many players at a real server, each speaking as the table's script does."""

import asyncio
import json
import random
import secrets
import sqlite3
import time
from collections import Counter, defaultdict, deque
from contextlib import closing
from functools import cache

import psycopg

from freecell import solver
from freecell.engine import deals
from freecell.engine.autoplay import play
from freecell.engine.moves import legal_moves
from freecell.engine.notation import spell
from tests.bare_client import Browser
from tests.servers import ROOT

_DEALS = 1_500
_RETRY = 0.5  # seconds
_PAGES = ("/", "/games/{won}/result/", "/statistics/", "/deal/{deal}/", "/daily/")
# What the service worker fetches again once a game has ended.
_KEPT = ("/offline/table/", "/", "/deals/", "/statistics/", "/achievements/", "/settings/")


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
    def moves_left(self):
        return len(self.words) - len(self.made)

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
        fields["after"] = self.made[self.version - 1] if self.version else ""
        return fields | {"events": json.dumps(batch, separators=(",", ":")), **more}


class Player:
    """Wins one deal after another. tests/browser/test_pacing.py holds its pace to the script's."""

    def __init__(self, crowd, seed):
        self.crowd, self.chance = crowd, random.Random(seed)
        port = crowd.ports[seed % len(crowd.ports)]
        self.browser, self.adviser = (Browser(port, crowd.address) for _ in range(2))
        self.adviser.cookies = self.browser.cookies
        self.games, self.unsaved, self.looking = [], [], None
        self.made_at = deque()  # when each unsaved move was due
        self.next_move_at = self.gather_until = 0
        self.is_server_busy = self.has_outdated_pages = False

    async def arrive(self):
        assert (await self.browser.request("/deal/1/")).status == 200

    def deal(self, number=None, words=None):
        number = number or self.chance.randint(1, _DEALS)
        self.games.append(Play(number, words or careless_win(number)))

    @property
    def game(self):
        if not self.games or not self.games[-1].moves_left:
            self.deal()
        return self.games[-1]

    def move(self):
        game = self.game
        game.make_move()
        self.made_at.append(self.next_move_at)
        if game not in self.unsaved:
            self.unsaved.append(game)

    def next_turn(self, every):
        """When it must next send, if it moves every so many seconds. A win waits for no turn."""
        ends_at = self.next_move_at + (self.game.moves_left - 1) * every
        oldest = self.made_at[0] if self.made_at else self.next_move_at
        return min(max(oldest, self.gather_until), ends_at)

    def move_until(self, moment, every):
        """Moves are made only as they are about to be sent, which spares a timer for each."""
        while self.next_move_at <= moment + 1e-6:
            self.move()
            self.next_move_at += every

    async def send(self):
        """Empty the outbox, unless a request fails. Its moves then go with the next."""
        crowd = self.crowd
        while self.unsaved:
            game = self.unsaved[0]
            batch = game.outbox[:500]
            form = game.form(
                batch, drawn="false" if crowd.looks_ahead else "true", keeps_log="true"
            )
            reply = await self.browser.request(f"/games/{game.uid}/", form)
            crowd.answers[reply.status] += 1
            pace = int(reply.header("FreeCell-Pace") or 0)
            self.gather_until = crowd.clock() + (pace if reply.status == 200 else _RETRY)
            if reply.status != 200:
                return False
            del game.outbox[: len(batch)]
            self.is_server_busy = pace > 0
            crowd.note_saved([self.made_at.popleft() for _ in batch], pace)
            assert reply.header("FreeCell-Game") == f"{game.uid}.{game.version}"
            if not game.outbox:
                self.unsaved.pop(0)
                if crowd.looks_ahead and reply.data("ask"):
                    self._ask(game)
        return True

    async def browse(self, has_won):
        """What a browser fetches between moves. After some wins, its player opens a page."""
        self.has_outdated_pages |= has_won
        if self.has_outdated_pages and not self.is_server_busy:
            self.has_outdated_pages = False
            await self._catch_up()
            for path in _KEPT:
                await self._fetch("page", path)
        if has_won and self.chance.random() < self.crowd.browsing:
            names = {"won": self.games[-1].uid, "deal": self.chance.randint(1, 32_000)}
            self.browser.close()
            self.browser.port = self.chance.choice(self.crowd.ports)
            await self._fetch("page", path := self.chance.choice(_PAGES).format(**names))
            await self._catch_up()
            if path.endswith("/result/") and self.crowd.is_current:
                await self._fetch("par", path.replace("/result/", "/par/"), {})
            if path in ("/", "/daily/"):
                await self._fetch("page", _KEPT[0])
            self.gather_until = 0  # a new page has not been told the pace

    async def _catch_up(self):
        games = "+".join(f"{game.uid}.{game.made[-1]}" for game in self.games if game.made)
        await self._fetch("sync", "/sync/", {"games": games, "reset": 0, "cut_off": 0})

    async def _fetch(self, kind, path, form=None):
        began = time.monotonic()
        self.crowd.answers[(await self.browser.request(path, form)).status] += 1
        self.crowd.waits[kind].append(time.monotonic() - began)

    def _ask(self, game):
        if self.looking is None or self.looking.done():
            self.looking = asyncio.create_task(self._look(game.uid, game.form([], ask="look")))

    async def _look(self, uid, form):
        reply = await self.adviser.request(f"/games/{uid}/", form)
        self.crowd.looks[reply.status] += 1


class Crowd:
    """Use it with `async with`. With `looks_ahead` its browsers have no solver, and ask the server.

    With `browsing`, they fetch what real ones do, and open a page after that share of their wins.
    """

    clock = staticmethod(time.monotonic)

    def __init__(self, server, size, looks_ahead=True, address="", browsing=0.0, others=()):
        self.address = address  # as a proxy would tell it
        self.server, self.ports = server, [each.port for each in (server, *others)]
        self.is_current = getattr(server, "root", ROOT) == ROOT  # and not an earlier release
        self.looks_ahead, self.browsing = looks_ahead, browsing
        self.players = [Player(self, seed) for seed in range(size)]
        self.start_counting()

    async def __aenter__(self):
        await self._each(Player.arrive)
        return self

    async def __aexit__(self, *error):
        for player in self.players:
            if player.looking:
                await player.looking
            player.browser.close()
            player.adviser.close()

    async def _each(self, task):
        async def take_turns(players):
            for player in players:
                await task(player)

        await asyncio.gather(*(take_turns(self.players[first::4]) for first in range(4)))

    async def spread_out(self):
        """Put each player at a random point of a game, so that wins come at their usual rate."""

        async def begin(player):
            for _ in range(player.chance.randrange(1, player.game.moves_left)):
                player.move()
            assert await player.send()

        for number in range(1, _DEALS + 1):
            careless_win(number)
        await self._each(begin)
        self.start_counting()

    def start_counting(self):
        self.answers, self.looks = Counter(), Counter()  # by status
        self.paces, self.saved, self.longest_unsaved = Counter(), 0, 0
        self.waits = defaultdict(list)  # in seconds, for each kind of request

    def note_saved(self, made_at, pace):
        self.saved += len(made_at)
        self.paces[pace] += 1
        self.longest_unsaved = max(self.longest_unsaved, self.clock() - made_at[0])

    async def play(self, every, until, joining=0):
        """Each player moves every so many seconds. They join over `joining` seconds."""
        await asyncio.gather(*(self._play(each, every, until, joining) for each in self.players))

    async def _play(self, player, every, until, joining):
        player.next_move_at = self.clock() + player.chance.random() * max(every, joining)
        player.gather_until = 0
        while True:
            turn = player.next_turn(every)
            await asyncio.sleep(turn - self.clock())
            if until():
                return
            game = player.game
            player.move_until(turn, every)
            if await player.send():
                # From when it was due, so that a slow server can't hide its own backlog.
                self.waits["moves" if game.moves_left else "win"].append(self.clock() - turn)
                if self.browsing:
                    await player.browse(has_won=not game.moves_left)

    async def play_flat_out(self, until):
        """Each player moves as soon as the last move is saved, whatever the server asks."""

        async def play(player):
            while not until():
                player.next_move_at = self.clock()
                player.move()
                await asyncio.sleep(0 if await player.send() else 0.05)

        await asyncio.gather(*map(play, self.players))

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
