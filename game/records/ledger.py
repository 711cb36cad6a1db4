"""Adding games up. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, NamedTuple

from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from game.daily import clean
from game.models import Game

MAIN_GROUPS = ("all", "ordinary", "daily")


class Result(NamedTuple):
    """As much of a game that counts as the records need. Results sort as their games ended."""

    played_at: int
    uid: str
    outcome: str
    cells: int
    day: date | None
    moves: int
    clock: int
    timed: bool
    undos: int
    hints: int
    shown: int
    peak_cells: int
    is_first: bool
    deal: int | None
    before_reset: bool

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls._make(getattr(game, name) for name in cls._fields)

    @property
    def won(self) -> bool:
        return self.outcome == Outcome.WON

    @property
    def groups(self) -> tuple[str, ...]:
        """Those that it counts in, the widest first."""
        if self.cells < MAX_CELLS:
            return (f"cells-{self.cells}",)
        return ("all", "daily" if self.day else "ordinary")


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    streak: int = 0
    longest: int = 0
    best_time: int | None = None  # in milliseconds, but whole seconds: as the clock showed it
    fewest_moves: int | None = None
    clean: int = 0
    clean_streak: int = 0

    @property
    def rate(self) -> int | None:
        """The nearest percentage, except that 0 means no wins and 100 no losses."""
        if not self.played:
            return None
        nearest = (200 * self.won + self.played) // (2 * self.played)
        return min(max(nearest, 1), 99) if 0 < self.won < self.played else nearest

    def add(self, result: Result) -> None:
        self.played += 1
        is_clean = clean.is_clean(result)
        self.clean += is_clean
        self.clean_streak = self.clean_streak + 1 if is_clean else 0
        if not result.won:
            self.streak = 0
            return
        self.won += 1
        self.streak += 1
        self.longest = max(self.longest, self.streak)
        if not result.shown:
            self.fewest_moves = _least(self.fewest_moves, result.moves)
            if result.timed:
                self.best_time = _least(self.best_time, result.clock // 1000 * 1000)


@dataclass
class Career(Tally):
    """Every game with four cells, whatever the cut-off. Achievements are judged on it."""

    daily_wins: int = 0
    wins_without_undo: int = 0
    wins_without_hint: int = 0
    fewest_cells: int | None = None

    def add(self, result: Result) -> None:
        super().add(result)
        if result.won:
            self.daily_wins += result.day is not None
            self.wins_without_undo += not result.undos
            self.wins_without_hint += not clean.was_helped(result)
            self.fewest_cells = _least(self.fewest_cells, result.peak_cells)


@dataclass
class Ledger:
    cut_off: int = 0
    last_end: int = -1
    career: Career = field(default_factory=Career)
    groups: dict[str, Tally] = field(default_factory=dict)

    @classmethod
    def of(cls, results: Iterable[Result], cut_off: int = 0) -> "Ledger":
        ledger = cls(cut_off)
        for result in sorted(results, key=lambda result: (result.played_at, result.uid)):
            ledger.add(result)
        return ledger

    @classmethod
    def from_json(cls, data: Any) -> "Ledger | None":
        """None if it is damaged, or from a release that kept other figures."""
        try:
            groups = {name: Tally(**tally) for name, tally in data["groups"].items()}
            ledger = cls(data["cut_off"], data["last_end"], Career(**data["career"]), groups)
        except (AttributeError, KeyError, TypeError):
            return None
        return ledger if ledger.to_json() == data else None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def tally(self, group: str) -> Tally:
        return self.groups.get(group) or Tally()

    def add(self, result: Result) -> None:
        """Count a game that ended after all those counted so far."""
        self.last_end = result.played_at
        if result.cells == MAX_CELLS:
            self.career.add(result)
        if not self.cut_off or (result.played_at > self.cut_off and not result.before_reset):
            for group in result.groups:
                self.groups[group] = self.tally(group)
                self.groups[group].add(result)


def _least(best: int | None, value: int) -> int:
    return value if best is None else min(best, value)
