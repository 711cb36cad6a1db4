"""How a game starts: from a numbered deal, a day's deal or, for practice, any position.

A strict game starts from a position too, so nothing that is told of it can give its number away.
"""

import re
from datetime import date
from typing import NamedTuple

from django.urls import reverse

from freecell.engine import deals
from freecell.engine.errors import Unreadable, excerpt
from freecell.engine.packing import read_packed, unpack
from freecell.engine.position import MAX_CELLS, Position

_KEY = re.compile(
    r"deal:(?P<deal>[1-9]\d{0,5}|1000000):(?P<cells>[0-4])"
    r"|day:(?P<day>\d{4}-\d\d-\d\d):(?P<daily>[1-9]\d{0,5}|1000000)"
    r"|race:(?P<race>[1-9]\d{0,5}|1000000):4"
    r"|(?P<kind>board|strict):(?P<board>.{1,80})",
    re.ASCII,
)


class NotAStart(Unreadable):
    def __init__(self, key: str) -> None:
        super().__init__(f"'{excerpt(key)}' is not the start of a game")


class Start(NamedTuple):
    deal: int | None = None
    cells: int = MAX_CELLS
    day: date | None = None
    board: str = ""
    strict: bool = False
    race: bool = False

    @classmethod
    def practice(cls, packed: str) -> "Start":
        position = read_packed(packed)
        if position.won:
            raise NotAStart(packed)
        return cls(cells=len(position.cells), board=packed)

    @classmethod
    def from_key(cls, key: str) -> "Start":
        match = _KEY.fullmatch(key)
        if not match:
            raise NotAStart(key)
        if match["deal"]:
            return cls(int(match["deal"]), int(match["cells"]))
        if match["race"]:
            return cls(int(match["race"]), race=True)
        if match["board"]:
            return cls.practice(match["board"])._replace(strict=match["kind"] == "strict")
        try:
            return cls(int(match["daily"]), day=date.fromisoformat(match["day"]))
        except ValueError:
            raise NotAStart(key) from None

    @property
    def key(self) -> str:
        """The start as browsers and export files name it."""
        if self.board:
            return f"{'strict' if self.strict else 'board'}:{self.board}"
        if self.day:
            return f"day:{self.day}:{self.deal}"
        return f"{'race' if self.race else 'deal'}:{self.deal}:{self.cells}"

    @property
    def is_ordinary(self) -> bool:
        """Not a day's deal, practice, strict play or a race."""
        return not (self.day or self.board or self.race)

    @property
    def mode(self) -> str:
        """Of a game that has a table of its own, with no help."""
        return "strict" if self.strict else "race" if self.race else ""

    @property
    def is_practice(self) -> bool:
        return bool(self.board) and not self.strict

    @property
    def position(self) -> Position:
        return unpack(self.board) if self.deal is None else deals.deal(self.deal, self.cells)

    @property
    def is_classic(self) -> bool:
        """Whether it is a numbered deal with four cells, all of which have been solved."""
        return self.deal is not None and self.cells == MAX_CELLS

    @property
    def is_impossible(self) -> bool:
        return self.deal in deals.IMPOSSIBLE

    @property
    def next_url(self) -> str:
        """Where "New deal" leads: to a deal with as many cells, which is no lasting choice."""
        fewer = self.deal is not None and not self.is_classic
        return reverse("new", query={"cells": self.cells, "once": 1} if fewer else None)

    def url_to_play(self, **query: str) -> str:
        """Opens the table even for a day that is won, whose plain address leads to its result, and
        a practice position as it is, whatever was tried from there before."""
        return self.url(again="1" if self.day or self.is_practice else "", **query)

    def url(self, **query: str) -> str:
        if self.strict:
            name, parts = "strict", []
        elif self.race:
            name, parts = "races:table", [str(self.deal)]
        elif self.board:
            name, parts = "practice", [self.board]
        elif self.day:
            name, parts = "day", [self.day.isoformat()]
        else:
            name, parts = "deal", [str(self.deal)]
            query = {"cells": "" if self.is_classic else str(self.cells), **query}
        return reverse(name, args=parts, query={k: value for k, value in query.items() if value})
