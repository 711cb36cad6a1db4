"""A game or a solution as positions, and the steps between them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet

from freecell.engine import log
from freecell.engine.autoplay import auto_play
from freecell.engine.log import Kind
from freecell.engine.moves import Move, carry, check
from freecell.engine.notation import read_move
from freecell.engine.position import Position
from game.models import Event, Game
from game.prepared import prepared

MAX_EVENTS = 1_000  # a longer game is followed this far


class Step(NamedTuple):
    before: Position
    after: Position
    move: Move | None = None  # None: the player went back
    cost: int = 1  # what it adds to the move counter
    kind: Kind | None = None  # None: the solver's advice, which nobody has played

    @property
    def is_own_move(self) -> bool:
        return self.kind in (Kind.MOVE, Kind.REDO)


@dataclass
class Course:
    start: Position
    steps: list[Step] = field(default_factory=list)
    is_cut_short: bool = False

    @property
    def end(self) -> Position:
        return self.steps[-1].after if self.steps else self.start

    @property
    def positions(self) -> list[Position]:
        return [self.start, *(step.after for step in self.steps)]

    def is_taken_back(self, number: int) -> bool:
        """Whether the player later went back to before that step."""
        changes = (1 if step.move else -step.cost for step in self.steps[number:])
        return min(accumulate(changes)) <= 0

    def play(self, moves: Iterable[Move], kind: Kind | None = None) -> None:
        """Add moves that have been checked, with auto-play on."""
        for move in moves:
            self.steps.append(Step(self.end, auto_play(carry(self.end, move)), move, kind=kind))

    def go_back(self, to: Position, moves: int, kind: Kind | None = None) -> None:
        """Add a retreat. Several in a row read as one."""
        if self.steps and self.steps[-1].move is None:
            moves += self.steps.pop().cost
        self.steps.append(Step(self.end, to, None, moves, kind))


def course_of(game: Game) -> Course:
    """All that happened on the table, with the moves that were later undone."""
    events = [
        log.Event("", Kind(kind), auto=auto, move=read_move(move) if move else None, steps=steps)
        for kind, auto, move, steps in _first_steps(game.pk)
    ]
    course = Course(game.start.position, is_cut_short=len(events) > MAX_EVENTS)
    state = log.begin(course.start)
    for event in events[:MAX_EVENTS]:
        after = log.replay(state, [event])
        cost = after.moves - state.moves
        if after.history.depth < state.history.depth:
            course.go_back(after.position, cost, event.kind)
        else:
            move = _latest_move(state, after, event)
            course.steps.append(Step(state.position, after.position, move, cost, event.kind))
        state = after
    return course


@prepared
def _first_steps(game_id: int) -> QuerySet[Event, tuple[str, bool, str, int]]:
    rows = Event.objects.filter(game=game_id).order_by("number")
    rows = rows.exclude(kind__in=[Kind.HINT.value, Kind.GIVE_UP.value])
    return rows.values_list("kind", "auto", "move", "steps")[: MAX_EVENTS + 1]


def _latest_move(before: log.State, after: log.State, event: log.Event) -> Move:
    """The move with its count. A redo names none, and listing the history's moves is slow."""
    checked = event.move and check(before.position, event.move)
    return checked if isinstance(checked, Move) else after.history.moves[-1]
