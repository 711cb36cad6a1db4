"""The work of `freecell solve`, cut into tasks that threads can run in any order."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from freecell.engine.errors import Unreadable
from freecell.engine.notation import write_board
from freecell.engine.position import MAX_CELLS, Position
from freecell.formats.english import counted
from freecell.solver import Verdict
from freecell.solver.bulk import find, find_deals, find_way_back
from freecell.solver.searcher import Found

_TASKS_AHEAD = 16  # for each thread, so that one hard deal does not leave the others idle


class Report(NamedTuple):
    lines: Sequence[str] = ()
    verdicts: Sequence[str] = ()
    error: str = ""


Task = Callable[[], Report]


@dataclass(frozen=True)
class Tasks:
    cells: int
    short: bool
    as_json: bool

    def for_deals(self, numbers: range) -> Iterator[Task]:
        # Each batch takes some tens of milliseconds.
        size = 1 if self.short else 500 if self.cells == MAX_CELLS else 20
        for start in range(0, len(numbers), size):
            yield partial(self.deals, numbers[start : start + size])

    def deals(self, numbers: range) -> Report:
        answers = find_deals(numbers, self.cells, short=self.short)
        write = _json if self.as_json else _sentence
        return Report(list(map(write, numbers, answers)), [found[0] for found in answers])

    def board(self, position: Position) -> Report:
        found, board = find(position, short=self.short), write_board(position)
        if self.as_json:
            return Report([_json(None, found, f', "board": {json.dumps(board)}')], [found[0]])
        return Report([board + _sentence(None, found)], [found[0]])

    def game(self, line_number: int, line: str) -> Report:
        from freecell.formats.solutions import IllegalMove  # slow, and deals do without it

        from .solve_files import read_game

        try:
            number, history = read_game(line, self.cells)
        except (Unreadable, IllegalMove) as error:
            return Report(error=f"line {line_number}: {error}")
        found, more = find(history.position, short=self.short), ""
        if found[0] == Verdict.LOST:
            back = find_way_back(history)
            more = f', "back": {json.dumps(back)}' if self.as_json else _advice(back)
        return Report([(_json if self.as_json else _sentence)(number, found, more)], [found[0]])


def run(tasks: Iterable[Task], jobs: int) -> Iterator[Report]:
    """Each task's report, in order. Tasks are drawn as needed, so there may be billions."""
    if jobs == 1:
        yield from (task() for task in tasks)
        return
    pool, started = ThreadPoolExecutor(jobs), deque[Future[Report]]()
    try:
        for task in tasks:
            started.append(pool.submit(task))
            if len(started) > _TASKS_AHEAD * jobs:
                yield started.popleft().result()
        yield from (future.result() for future in started)
    finally:
        pool.shutdown(cancel_futures=True)


def _json(number: int | None, found: Found, more: str = "") -> str:
    # Nothing here needs escaping, and json.dumps would add a tenth to the time of a deal.
    verdict, line, states = found
    return (
        f'{{"deal": {number or "null"}, "verdict": "{verdict}", "moves": "{line}", '
        f'"states": {states}{more}}}'
    )


def _sentence(number: int | None, found: Found, more: str = "") -> str:
    verdict, line, states = found
    subject = f"Deal {number}" if number else "This board"
    if line:
        return f"{subject} is winnable in {counted(line.count(' ') + 1, 'move')}: {line}"
    if verdict == Verdict.WINNABLE:
        return f"{subject} is already won."
    searched = counted(states, "position")
    if verdict == Verdict.LOST:
        return f"{subject} is lost: the search ran out of moves after {searched}.{more}"
    return f"{subject} is unknown: the search gave up after {searched}."


def _advice(back: int | None) -> str:
    if back is None:
        return " The way back is unknown."
    return f" Go back {counted(back, 'move')}." if back else " It was lost from the start."
