"""Plays games through Django's test client, speaking as the table's script does."""

import html
import json
import re
from functools import cache

from django.apps import apps

from freecell import solver
from freecell.engine import deals
from freecell.engine.notation import write_line
from freecell.engine.packing import unpack
from freecell.formats import events


@cache
def winning_line(number, cells=4):
    """Moves that win a deal with auto-play on, such as `["3a", "35v2", …]`."""
    return line_from(deals.deal(number, cells))


def line_from(start):
    return write_line(start, solver.solve_short(start, solver.QUICK).line).split()


def board_data(response):
    """The `data-` attributes of the board in a page or a fragment."""
    tag = re.search(r'<div id="board"[^>]*>', response.text)[0]
    return {name: html.unescape(value) for name, value in re.findall(r'data-([\w-]+)="(.*?)"', tag)}


def invitation_in(response):
    """The path of a group's or a race's."""
    return re.search(r'data-invite="http://[^/]+(.*?)"', response.text)[1]


class Table:
    """One tab's view of a game. Its clock gains `pace` milliseconds with each event."""

    def __init__(self, client, url="/deal/1/", pace=100):
        self.client, self.pace, self.plan = client, pace, ""
        self.response = client.get(url, follow=True)
        saved = json.loads(self.data["saved"])
        self.uid, self.start = saved["id"], saved["start"]
        self.version, self.clock = saved["state"]["version"], saved["state"]["clock"]

    @property
    def data(self):
        return board_data(self.response)

    @property
    def game(self):
        return apps.get_model("game", "Game").objects.filter(uid=self.uid).latest("pk")

    def event(self, word, auto=True):
        """From `3a`, `undo`, `redo`, `hint`, `give-up`, `go-back:3` or `show-me:3a`."""
        kind, _, detail = word.partition(":")
        if re.fullmatch(r"\w\w(v\w)?", word):
            kind, detail = "move", word
        self.clock += self.pace
        event = {"id": events.new_id(), "kind": kind, "clock": self.clock, "auto": auto}
        return event | ({"steps": int(detail)} if kind == "go-back" else {"move": detail or None})

    def post(self, batch, **fields):
        """Send events as they are, timed so that the last has just happened."""
        now = events.now()
        timed = [{"at": now - self.clock + (event.get("clock") or 0), **event} for event in batch]
        form = {"start": self.start, "version": self.version}
        form |= {"events": json.dumps(timed), "now": now, **fields}
        if self.plan and fields.get("ask"):
            form.setdefault("plan", self.plan)
        self.response = self.client.post(
            f"/games/{self.uid}/", form, headers={"HX-Request": "true"}
        )
        return self.response

    def play(self, *words, auto=True, **fields):
        """Send a batch that the server must accept."""
        batch = [self.event(word, auto) for word in " ".join(words).split()]
        assert self.post(batch, **fields).status_code == 200, self.response.text[:600]
        self.version, self.plan = int(self.data["version"]), self.data.get("plan", self.plan)
        return self

    @property
    def log(self):
        """The acknowledged events, as a browser keeps them."""
        from game.play import store  # benchmarks import this module without Django set up

        return ",".join(store.log_as_text(self.game.pk))

    def send_whole(self, batch, earlier):
        """As the script does after a 409. If it is taken, the table follows the server's game."""
        if self.post(batch, earlier=earlier).status_code == 200:
            saved = json.loads(self.data["saved"])
            self.uid, self.start, self.version = (
                saved["id"],
                saved["start"],
                saved["state"]["version"],
            )
        return self.response

    def win(self):
        """Win a deal of any kind from its start."""
        kind, *rest = self.start.split(":")
        if kind == "strict":
            return self.play(*line_from(unpack(rest[0])))
        deal = (int(rest[0]), int(rest[1])) if kind != "day" else (int(rest[1]),)
        return self.play(*winning_line(*deal))
