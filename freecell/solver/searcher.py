"""The core's searches as Python calls. core/request.h and core/core.h describe the text."""

from collections.abc import Iterable, Sequence

from freecell.engine.packing import pack
from freecell.engine.position import Position

from . import hosts

# The verdict, the winning line in our notation, and the number of positions reached.
Found = tuple[str, str, int]


class Searcher:
    """The complete search. With a set of `weights`, as for tuning, it uses that set alone."""

    def __init__(self, weights: Sequence[int] = ()) -> None:
        self._weights = _spell_weights(weights)

    def judge(self, position: Position, budget: int) -> str:
        return _ask(f"judge {budget} {self._weights}position {pack(position)}")[0][0]

    def solve(self, position: Position, budget: int) -> Found:
        return _ask(f"solve {budget} {self._weights}position {pack(position)}")[0]

    def solve_deals(self, numbers: Iterable[int], cells: int, budget: int) -> list[Found]:
        """Each call answers for a moment's worth of deals, so Ctrl-C is heard between calls."""
        answers: list[Found] = []
        for run in _runs(numbers):
            while run:
                found = _ask(f"solve {budget} {self._weights}deals {cells} {run[0]} {len(run)}")
                answers += found
                run = run[len(found) :]
        return answers


def search_beam(position: Position, width: int, weights: Sequence[int] = ()) -> Found:
    return _ask(f"beam {width} {_spell_weights(weights)}position {pack(position)}")[0]


def _runs(numbers: Iterable[int]) -> Iterable[range]:
    if isinstance(numbers, range) and numbers.step == 1:
        return [numbers]
    return (range(number, number + 1) for number in numbers)


def _spell_weights(weights: Sequence[int]) -> str:
    return f"weights {' '.join(map(str, weights))} " if weights else ""


def _ask(request: str) -> list[Found]:
    reply = hosts.current().ask(request)
    if reply.startswith("refused "):
        raise ValueError(reply.removeprefix("refused "))
    if "no-memory" in reply:
        raise MemoryError
    if "bad-line" in reply:
        raise RuntimeError("the search found a line that does not win")
    rows = (row.split(" ", 2) for row in reply.splitlines())
    return [(verdict, line, int(states)) for verdict, states, line in rows]
