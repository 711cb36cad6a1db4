"""Tells which of a profile's games are copies of a game from elsewhere.

Copies share an id, and one's log begins with the other's. A copy that went another way becomes a
*branch*, whose id names the game that it parted from. So copies are still recognised when records
travel there and back, whichever side kept the first id.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from freecell.engine import log
from freecell.engine.notation import spell
from game import families
from game.models import Event, Game
from game.starts import Start

# An event without its times, which a server may have corrected.
Step = tuple[str, str, str, int, bool]


class Entry(NamedTuple):
    pk: int
    uid: str
    hand: str | None
    length: int
    played_at: int
    counts: bool
    deal: int | None
    cells: int
    board: str

    @property
    def cards(self) -> Start:
        """Its start, whether or not that was a day's deal."""
        return Start(self.deal, self.cells, None, self.board)

    def read_steps(self) -> list[Step]:
        rows = Event.objects.filter(game=self.pk, number__lte=self.length).order_by("number")
        return list(rows.values_list("uid", "kind", "move", "steps", "auto"))


class Shelf:
    def __init__(self, profile_id: int) -> None:
        games = Game.objects.filter(profile=profile_id).order_by("pk")
        self.entries = [Entry._make(row) for row in games.values_list(*Entry._fields)]
        self._families = defaultdict[str, list[Entry]](list)
        for entry in self.entries:
            self._families[families.key_of(entry.uid)].append(entry)

    def kin(self, uid: str, start: Start) -> list[Entry]:
        """The games that may be copies of this one."""
        family, cards = self._families.get(families.key_of(uid), ()), start._replace(day=None)
        return [entry for entry in family if entry.cards == cards]


def steps_of(events: Iterable[log.Event]) -> list[Step]:
    return [(e.id, e.kind.value, spell(e.move) if e.move else "", e.steps, e.auto) for e in events]


def holding(kin: Iterable[Entry], steps: list[Step]) -> Entry | None:
    """The game whose log has all these steps, and perhaps more."""
    long_enough = (entry for entry in kin if entry.length >= len(steps))
    return next((entry for entry in long_enough if entry.read_steps()[: len(steps)] == steps), None)


def outgrown(kin: Iterable[Entry], steps: list[Step]) -> Entry | None:
    """The unfinished game that these steps carry on."""
    unfinished = (entry for entry in kin if entry.hand)
    return next(
        (entry for entry in unfinished if entry.read_steps() == steps[: entry.length]), None
    )
