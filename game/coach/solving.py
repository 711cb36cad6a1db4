"""The answer for a position that a player brings from elsewhere."""

from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse

from freecell import solver
from freecell.engine.history import History
from freecell.engine.log import Kind
from freecell.engine.moves import Move
from freecell.engine.notation import write_line
from freecell.engine.packing import pack
from freecell.engine.position import MAX_CELLS, Position
from freecell.solver import Verdict

from .steps import Course

MAX_MOVES = 750  # as many as always fit in a link
_WAY_BACK_BUDGET = 60_000  # for each of up to ten searches


class Question(NamedTuple):
    start: Position
    deal: int | None = None
    moves: tuple[Move, ...] = ()

    @property
    def notation(self) -> str:
        return write_line(self.start, self.moves)

    def url(self, **extra: str) -> str:
        """A link that holds the whole question, so that nothing need be kept."""
        cells = len(self.start.cells)
        query = {"deal": str(self.deal)} if self.deal else {"position": pack(self.start)}
        if self.deal and cells != MAX_CELLS:
            query["cells"] = str(cells)
        if self.moves:
            query["moves"] = self.notation
        return reverse("solve", query=query | extra)


class Solution(NamedTuple):
    verdict: Verdict  # of the position that the question's moves reach
    course: Course  # those moves, any way back, and then the line
    line: str = ""
    back: int | None = None  # if it is lost: as `solver.way_back` gives it


@lru_cache(maxsize=32)  # without JavaScript, every step of the viewer asks again
def answer(question: Question) -> Solution:
    """Call it with a `solver_permit`."""
    course = Course(question.start)
    course.play(question.moves, Kind.MOVE)
    if course.end.won:
        return Solution(Verdict.WINNABLE, course)
    found = solver.solve_short(course.end)
    back, line = None, found.line
    history = found.verdict is Verdict.LOST and History(question.start).play_all(question.moves)
    if history and (back := solver.way_back(history, budget=_WAY_BACK_BUDGET)):
        course.go_back(course.positions[-1 - back], back)
        line = solver.solve_short(course.end).line
    notation = write_line(course.end, line)
    course.play(line)
    return Solution(found.verdict, course, notation, back)
