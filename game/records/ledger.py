"""Adding games up. Nothing here touches the database."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product
from string import ascii_letters
from typing import Any, NamedTuple

from freecell.engine.log import Outcome
from freecell.engine.position import MAX_CELLS
from freecell.solver import Difficulty
from game.daily import clean
from game.models import Game

MAIN_GROUPS = ("all", "ordinary", "daily")


class Kind(NamedTuple):
    """All that streaks depend on in a result."""

    grade: str  # "l" for a loss, "w" for a win, or "c" for a clean win
    is_shown: bool  # it ended after the last reset
    groups: tuple[str, ...]


_GROUPS = [("all", "ordinary"), ("all", "daily"), *((f"cells-{n}",) for n in range(MAX_CELLS))]
# Stored ledgers have these letters, so they must keep their meanings.
_LETTERS = dict(
    zip(map(Kind._make, product("lwc", (True, False), _GROUPS)), ascii_letters, strict=False)
)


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
    difficulty: int | None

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
    timed_wins: int = 0  # those that could set the best time
    seconds: int = 0  # that they took together

    @property
    def rate(self) -> int | None:
        """The nearest percentage, except that 0 means no wins and 100 no losses."""
        if not self.played:
            return None
        nearest = (200 * self.won + self.played) // (2 * self.played)
        return min(max(nearest, 1), 99) if 0 < self.won < self.played else nearest

    @property
    def average_time(self) -> int | None:
        """In milliseconds, to the nearest second."""
        wins = self.timed_wins
        return (2 * self.seconds + wins) // (2 * wins) * 1000 if wins else None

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
                self.timed_wins += 1
                self.seconds += result.clock // 1000

    def find_streaks(self, grades: str) -> None:
        """From the `Kind.grade` of each of its games, in the order of their ends."""
        runs = grades.split("l")
        self.streak, self.longest = len(runs[-1]), max(map(len, runs))
        self.clean_streak = len(grades) - len(grades.rstrip("c"))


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


def _none_rated() -> list[int]:
    return [0] * (max(Difficulty) + 1)


@dataclass
class Ledger:
    cut_off: int = 0
    last_end: int = -1
    career: Career = field(default_factory=Career)
    groups: dict[str, Tally] = field(default_factory=dict)
    # A letter for each game's `Kind`, in the order of their ends. Only streaks depend on that
    # order, so a game that arrives late is counted without reading the others.
    order: str = ""
    # The games of "all" that are rated, and the wins among them, at the index of their difficulty.
    rated: list[int] = field(default_factory=_none_rated)
    rated_wins: list[int] = field(default_factory=_none_rated)

    @classmethod
    def of(cls, results: Iterable[Result], cut_off: int = 0) -> "Ledger":
        ledger = cls(cut_off)
        ledger.order = "".join(map(ledger._add, sorted(results, key=lambda result: result[:2])))
        return ledger

    @classmethod
    def from_json(cls, data: Any) -> "Ledger | None":
        """None if it is damaged, or from a release that kept other figures."""
        try:
            groups = {name: Tally(**tally) for name, tally in data["groups"].items()}
            ledger = cls(**data | {"career": Career(**data["career"]), "groups": groups})
        except (AttributeError, KeyError, TypeError):
            return None
        return ledger if ledger.to_json() == data else None

    def to_json(self) -> dict[str, Any]:
        groups = {name: dict(vars(tally)) for name, tally in self.groups.items()}
        return vars(self) | {"career": dict(vars(self.career)), "groups": groups}

    def tally(self, group: str) -> Tally:
        return self.groups.get(group) or Tally()

    def at(self, difficulty: Difficulty) -> Tally:
        """Only the games played and won."""
        return Tally(self.rated[difficulty], self.rated_wins[difficulty])

    @property
    def unrated(self) -> int:
        return self.tally("all").played - sum(self.rated)

    def plus(self, result: Result, *, later: int = 0) -> "Ledger":
        """With one more game. Of those counted so far, `later` ended after it."""
        groups = {name: copy(tally) for name, tally in self.groups.items()}
        ledger = replace(self, career=copy(self.career), groups=groups)
        ledger.rated, ledger.rated_wins = copy(self.rated), copy(self.rated_wins)
        place = len(self.order) - later
        ledger.order = self.order[:place] + ledger._add(result) + self.order[place:]
        if later:
            ledger.career.find_streaks(ledger._grades("all", hidden_too=True))
            for name in groups.keys() & result.groups:
                groups[name].find_streaks(ledger._grades(name))
        return ledger

    def add_rating(self, result: Result) -> None:
        """Of a game that is counted already."""
        if result.difficulty is not None and result.cells == MAX_CELLS and self._shows(result):
            self.rated[result.difficulty] += 1
            self.rated_wins[result.difficulty] += result.won

    def _shows(self, result: Result) -> bool:
        return not self.cut_off or (result.played_at > self.cut_off and not result.before_reset)

    def _add(self, result: Result) -> str:
        """Count a game as if it had ended last. Gives its letter."""
        self.last_end, groups = max(self.last_end, result.played_at), result.groups
        if result.cells == MAX_CELLS:
            self.career.add(result)
        self.add_rating(result)
        is_shown = self._shows(result)
        for group in groups if is_shown else ():
            self.groups[group] = self.tally(group)
            self.groups[group].add(result)
        grade = "c" if clean.is_clean(result) else "w" if result.won else "l"
        return _LETTERS[Kind(grade, is_shown, groups)]

    def _grades(self, group: str, *, hidden_too: bool = False) -> str:
        grades = {
            letter: kind.grade if group in kind.groups and (kind.is_shown or hidden_too) else None
            for kind, letter in _LETTERS.items()
        }
        return self.order.translate(str.maketrans(grades))


def _least(best: int | None, value: int) -> int:
    return value if best is None else min(best, value)
