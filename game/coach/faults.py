"""The moves that a review points out: each that lost the game, and the few that cost the most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell.engine.autoplay import safe_move
from freecell.engine.moves import Move, carried, check
from freecell.solver import Verdict

from .analysis import Analysis, Assessment
from .steps import Step


class Fault(NamedTuple):
    step: int  # counted from 0
    cost: int | None  # in moves; None if it lost the game
    better: Move

    @property
    def kind(self) -> str:
        return "fatal" if self.cost is None else "costly"


def faults_in(analysis: Analysis, assessments: Sequence[Assessment]) -> Iterator[Fault]:
    """In order of play. The costliest are known only once the analysis is complete."""
    costs = analysis.costliest(assessments) if analysis.is_complete else {}
    for number, step in enumerate(analysis.course.steps):
        before, after = assessments[number : number + 2]
        if step.move and before.notation and (number in costs or after.verdict is Verdict.LOST):
            yield Fault(number, costs.get(number), _on_the_table(analysis, step, before.line[0]))


def worst(faults: Sequence[Fault]) -> Fault | None:
    """The last move that lost the game, or else the one that cost most."""
    fatal = [fault for fault in faults if fault.cost is None]
    return fatal[-1] if fatal else max(faults, key=lambda fault: fault.cost or 0, default=None)


def _on_the_table(analysis: Analysis, step: Step, move: Move) -> Move:
    """The move, unless safe cards that the player sends home by hand are still in its way."""
    cards = carried(analysis.judged(step.before), move)
    if isinstance(check(step.before, move), Move) and carried(step.before, move) == cards:
        return move
    return safe_move(step.before) or move
