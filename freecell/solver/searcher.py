"""The core's searches as Python calls. core/request.h and core/core.h describe the text."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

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
        return ask_rows(f"judge {budget} {self._weights}position {pack(position)}")[0][0]

    def solve(self, position: Position, budget: int) -> Found:
        return ask_rows(f"solve {budget} {self._weights}position {pack(position)}")[0]

    def solve_deals(self, numbers: Iterable[int], cells: int, budget: int) -> list[Found]:
        """Each call answers for a moment's worth of deals, so Ctrl-C is heard between calls."""
        answers: list[Found] = []
        for run in _runs(numbers):
            while run:
                deals = f"deals {cells} {run[0]} {len(run)}"
                found = ask_rows(f"solve {budget} {self._weights}{deals}")
                answers += found
                run = run[len(found) :]
        return answers


def search_beam(position: Position, width: int, weights: Sequence[int] = ()) -> Found:
    return ask_rows(f"beam {width} {_spell_weights(weights)}position {pack(position)}")[0]


def _runs(numbers: Iterable[int]) -> Iterable[range]:
    if isinstance(numbers, range) and numbers.step == 1:
        return [numbers]
    return (range(number, number + 1) for number in numbers)


def _spell_weights(weights: Sequence[int]) -> str:
    return f"weights {' '.join(map(str, weights))} " if weights else ""


def ask_rows(request: str) -> list[Found]:
    rows = (row.split(" ", 2) for row in _ask(request).splitlines())
    return [(verdict, line, int(states)) for verdict, states, line in rows]


def ask_json(request: str) -> Any:
    return json.loads(_ask(request))


def _ask(request: str) -> str:
    reply = hosts.current().ask(request)
    if reply.startswith("refused "):
        raise ValueError(reply.removeprefix("refused "))
    if "no-memory" in reply:
        raise MemoryError
    if "bad-line" in reply:
        raise RuntimeError("the search found a line that does not win")
    return reply
