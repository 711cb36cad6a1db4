"""How far each position of a game was from a win, and so what each move cost.

The searches are independent and none is exact, so their answers are reconciled: a position is
never further from a win than one that it leads to, plus the move between them.

Every position gets a quick search. A quick search can miss a short win and so blame a good move,
so the positions after the costliest moves are then checked with as much effort as par.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell import solver
from freecell.engine.autoplay import auto_play, play
from freecell.engine.moves import Move, carried, carry
from freecell.engine.notation import read_moves, spell
from freecell.engine.packing import pack
from freecell.engine.position import HOME, Position
from freecell.solver import Verdict
from freecell.solver.advice import HORIZON

from .steps import Course, Step

MIN_COST = 2  # a difference of one move is within the search's own error
MAX_COSTLY = 3
MAX_CHECKS = 24
_LEAST_STATES = 5_000  # what even the easiest search is charged, for replaying its line

# By packed position: the length and first moves of a win, or None for a loss. It is kept as JSON.
Found = dict[str, tuple[int, str] | None]


class Assessment(NamedTuple):
    verdict: Verdict = Verdict.UNKNOWN
    distance: int = 0  # if it is winnable: the length of the shortest win found
    notation: str = ""  # and that win's first few moves

    @property
    def line(self) -> list[Move]:
        return read_moves(self.notation)


class _Edge(NamedTuple):
    source: str
    move: Move
    cost: int


class Analysis:
    def __init__(
        self,
        course: Course,
        found: Found | None = None,
        searched: int = 0,
        checked: Sequence[str] = (),
    ) -> None:
        self.course, self.found = course, found or {}
        self.searched, self.checked = searched, list(checked)
        self._assessments: list[Assessment] | None = None  # until the next search
        judged = [self.judged(position) for position in course.positions]
        self._names = [pack(position) for position in judged]
        self._positions = dict(zip(self._names, judged, strict=True))
        self._leading_to = defaultdict[str, list[_Edge]](list)
        for step, before, after in zip(course.steps, self._names, self._names[1:], strict=False):
            if step.move and before != after:
                self._join(before, after, step.before, step.move, step.cost)
                if back := _reverse(step):
                    self._join(after, before, step.after, back, 1)

    @property
    def most_searches(self) -> int:
        return len(self._positions) + MAX_CHECKS

    @property
    def is_complete(self) -> bool:
        return self._next_search() is None

    def judged(self, position: Position) -> Position:
        """Sending safe cards home by hand is free, so a position is judged as if they had gone."""
        return position if position == self.course.start else auto_play(position)

    def search(self, states: int) -> None:
        """Go on until it is complete, or the searches have reached so many states."""
        while states > 0 and (wanted := self._next_search()):
            name, effort = wanted
            states -= max(self._search(name, effort), _LEAST_STATES)
            self.searched += 1
            self._assessments = None
            if effort == solver.PAR:
                self.checked.append(name)

    def costliest(self, assessments: Sequence[Assessment]) -> dict[int, int]:
        """The steps that cost most, even after a second look, and how many moves each cost."""
        sure = [
            (n, cost) for n, cost in self._costs(assessments) if self._names[n + 1] in self.checked
        ]
        return dict(sure[:MAX_COSTLY])

    def assessments(self) -> list[Assessment]:
        """One for each position of the course. Those not yet searched are unknown."""
        if self._assessments is None:
            self._assessments = self._assess()
        return self._assessments

    def _assess(self) -> list[Assessment]:
        done = set(list(self._positions)[: self.searched])
        wins = {
            name: Assessment(Verdict.WINNABLE, distance, words)
            for name, (distance, words) in self._shortest_wins().items()
        }
        known = {name: Assessment(Verdict.LOST) for name in self.found} | wins
        unknown = Assessment()
        return [known.get(name, unknown) if name in done else unknown for name in self._names]

    def _join(self, source: str, target: str, table: Position, move: Move, cost: int) -> None:
        """Note a move that was possible on the table, less any cards that are judged to be home."""
        home = self._positions[source].foundations
        if count := sum(card.rank > home[card.suit] for card in carried(table, move)):
            edge = _Edge(source, Move(move.source, move.target, count), cost)
            self._leading_to[target].append(edge)

    def _next_search(self) -> tuple[str, int] | None:
        """The position and the effort. The start is checked so that it agrees with par."""
        if self.searched < len(self._positions):
            return list(self._positions)[self.searched], solver.QUICK
        if len(self.checked) >= MAX_CHECKS:
            return None
        blamed = [self._names[n + 1] for n, _ in self._costs(self.assessments())[:MAX_COSTLY]]
        unchecked = [name for name in (self._names[0], *blamed) if name not in self.checked]
        return (unchecked[0], solver.PAR) if unchecked else None

    def _costs(self, assessments: Sequence[Assessment]) -> list[tuple[int, int]]:
        """Each of the player's own steps that made the win much longer, the worst first."""
        costs = [
            (number, step.cost + assessments[number + 1].distance - assessments[number].distance)
            for number, step in enumerate(self.course.steps)
            if step.is_own_move and assessments[number + 1].verdict is Verdict.WINNABLE
        ]
        return sorted([pair for pair in costs if pair[1] >= MIN_COST], key=lambda pair: -pair[1])

    def _search(self, name: str, effort: int) -> int:
        position = self._positions[name]
        if position.won:
            self.found[name] = (0, "")
            return 0
        if any(self._is_lost(edge.source) for edge in self._leading_to[name]):
            self.found[name] = None
            return 0
        answer = solver.solve_short(position, effort)
        if answer.verdict is Verdict.LOST:
            self.found[name] = None
        # Wherever the line meets the game, the rest of it is a win from there too.
        for made, move in enumerate(answer.line):
            met, left = pack(position), len(answer.line) - made
            if met in self._positions and not ((win := self.found.get(met)) and win[0] <= left):
                self.found[met] = (left, " ".join(map(spell, answer.line[made : made + HORIZON])))
            position = auto_play(carry(position, move))
        return answer.states

    def _is_lost(self, name: str) -> bool:
        return name in self.found and self.found[name] is None

    def _shortest_wins(self) -> dict[str, tuple[int, str]]:
        """Dijkstra's algorithm, backwards along the player's moves from every win found."""
        wins, queue = dict[str, tuple[int, str]](), sorted(self._known_wins())
        while queue:
            distance, name, words = heapq.heappop(queue)
            if name not in wins:
                line = words.split()[:HORIZON]
                wins[name] = distance, " ".join(line)
                for source, move, cost in self._leading_to[name]:
                    if source not in wins:
                        longer = " ".join([spell(move), *line])
                        heapq.heappush(queue, (distance + cost, source, longer))
        return wins

    def _known_wins(self) -> Iterator[tuple[int, str, str]]:
        yield from ((win[0], name, win[1]) for name, win in self.found.items() if win)
        if self.course.end.won:
            yield 0, self._names[-1], ""


def _reverse(step: Step) -> Move | None:
    """The legal move that exactly undoes a step, if there is one."""
    if step.move is None or step.move.target == HOME:
        return None
    back = Move(step.move.target, step.move.source, step.move.count)
    return back if play(step.after, back) == step.before else None
