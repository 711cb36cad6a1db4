"""A profile's games without their logs, for finding the copies of a game from elsewhere.

Copies share an id, or one is a *branch*, whose id names the game that it parted from. So they are
still recognised when records travel there and back, whichever side kept the first id.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from freecell.engine.log import Outcome
from game.models import Game
from game.models.starts import Start
from game.play import families, store
from game.play.copies import Copy

_EVENTS_AT_ONCE = 2_500


class Entry(NamedTuple):
    pk: int
    uid: str
    outcome: str
    length: int
    played_at: int
    counts: bool
    deal: int | None
    cells: int
    board: str
    strict: bool
    race: bool

    @property
    def cards(self) -> Start:
        """Its start, whether or not that was a day's deal."""
        return Start(self.deal, self.cells, None, self.board, self.strict, self.race)

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN

    def read(self) -> Copy:
        """As it was when it was listed."""
        return Copy(store.steps_of(self.pk)[: self.length], Outcome(self.outcome))


class Inventory:
    def __init__(self, profile_id: int) -> None:
        games = Game.objects.filter(profile=profile_id).order_by("pk")
        self.entries = [Entry._make(row) for row in games.values_list(*Entry._fields)]
        self.unfinished = {(each.pk, each.length) for each in self.entries if each.is_open}
        self._families = defaultdict[str, list[Entry]](list)
        for entry in self.entries:
            self._families[families.key_of(entry.uid)].append(entry)

    def copies_of(self, uid: str, start: Start) -> dict[Entry, Copy]:
        family, cards = self._families.get(families.key_of(uid), ()), start._replace(day=None)
        return {entry: entry.read() for entry in family if entry.cards == cards}


def by_length(games: Iterable[tuple[int, int]], most: int) -> Iterator[list[int]]:
    """From each game's id and length, the ids in portions whose logs are quick to go through."""
    portion, events = list[int](), 0
    for pk, length in games:
        portion.append(pk)
        events += length
        if len(portion) >= most or events >= _EVENTS_AT_ONCE:
            yield portion
            portion, events = [], 0
    if portion:
        yield portion
