"""Tells which of a profile's games are copies of a game from elsewhere.

Copies share an id, and one's log begins with the other's. A copy that went another way becomes a
*branch*, whose id names the game that it parted from. So copies are still recognised when records
travel there and back, whichever side kept the first id.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from freecell.formats.events import Step
from game.models import Event, Game
from game.models.starts import Start
from game.play import families


class Entry(NamedTuple):
    pk: int
    uid: str
    slot: str | None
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


_COLUMNS = ["hand" if field == "slot" else field for field in Entry._fields]


class Inventory:
    """A profile's games, without their logs."""

    def __init__(self, profile_id: int) -> None:
        games = Game.objects.filter(profile=profile_id).order_by("pk")
        self.entries = [Entry._make(row) for row in games.values_list(*_COLUMNS)]
        self.unfinished = {(entry.pk, entry.length) for entry in self.entries if entry.slot}
        self._families = defaultdict[str, list[Entry]](list)
        for entry in self.entries:
            self._families[families.key_of(entry.uid)].append(entry)

    def candidates(self, uid: str, start: Start) -> list[Entry]:
        """The games that may be copies of this one."""
        family, cards = self._families.get(families.key_of(uid), ()), start._replace(day=None)
        return [entry for entry in family if entry.cards == cards]


def holding(candidates: Iterable[Entry], steps: list[Step]) -> Entry | None:
    """The game whose log has all these steps, and perhaps more."""
    long_enough = (entry for entry in candidates if entry.length >= len(steps))
    return next((entry for entry in long_enough if entry.read_steps()[: len(steps)] == steps), None)


def outgrown(candidates: Iterable[Entry], steps: list[Step]) -> Entry | None:
    """The unfinished game that these steps carry on."""
    unfinished = (entry for entry in candidates if entry.slot)
    return next((each for each in unfinished if each.read_steps() == steps[: each.length]), None)
