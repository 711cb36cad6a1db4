"""Progress in puzzles and drills, as it travels: from a browser, in a file, and in a merge."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from freecell import solver
from freecell.engine.deals import LAST_DEAL
from freecell.engine.errors import Unreadable
from freecell.formats import events
from freecell.solver.puzzles import LENGTHS, SEEDS
from game.models import Drill, PuzzleResult
from game.models.starts import Start

from . import drills, puzzles

_TIMES = range(events.MAX_TIME + 1)
_DEALS = range(1, LAST_DEAL + 1)


class BadField(Unreadable):
    def __init__(self, name: str, value: object) -> None:
        super().__init__(f"'{name}' is missing or not valid")
        self.name, self.value = name, value


def keep(profile_id: int, results: Iterable[PuzzleResult], tried: Iterable[Drill]) -> None:
    """Call it with the profile locked, unless no device opens it."""
    puzzles.take(profile_id, results)
    drills.take(profile_id, tried)


def hand_over(source_id: int, target_id: int) -> None:
    """Call it with both profiles locked."""
    results = PuzzleResult.objects.filter(profile=source_id)
    keep(target_id, results, Drill.objects.filter(profile=source_id))


def exported(profile_id: int) -> dict[str, Sequence[object]]:
    """A new drill is left out, since it is found again from its game."""
    results = PuzzleResult.objects.filter(profile=profile_id).order_by("at", "seed", "moves")
    tried = Drill.objects.filter(profile=profile_id).exclude(stage=drills.NEW)
    return {
        "puzzles": list(results.values("moves", "seed", "at", "first_try", "solved")),
        "drills": list(tried.order_by("at", "position").values("deal", "position", "stage", "at")),
    }


def read_puzzle(data: object) -> PuzzleResult:
    """This and the next two raise `BadField`."""
    first_try, solved = _flag(data, "first_try"), _flag(data, "solved")
    return PuzzleResult(
        moves=_whole(data, "moves", LENGTHS),
        seed=_whole(data, "seed", SEEDS),
        at=_whole(data, "at", _TIMES),
        first_try=first_try,
        solved=solved or first_try,
    )


def read_try(data: object) -> drills.Try:
    deal, at = _whole(data, "deal", _DEALS), _whole(data, "at", _TIMES)
    return drills.Try(deal, read_position(_field(data, "position")), at, _flag(data, "passed"))


def read_drill(data: object) -> Drill:
    deal, at = _whole(data, "deal", _DEALS), _whole(data, "at", _TIMES)
    stage = _whole(data, "stage", range(drills.MISSED, drills.LEARNT + 1))
    return drills.at_stage(deal, read_position(_field(data, "position")), stage, at)


def read_position(word: object) -> str:
    """Of a drill, which is neither won nor plainly lost."""
    with suppress(Unreadable):
        start = Start.practice(word.strip() if isinstance(word, str) else "")
        if solver.judge(start.position, solver.GLANCE) is not solver.Verdict.LOST:
            return start.board
    raise BadField("position", word)


def _field(data: object, name: str) -> object:
    return data.get(name) if isinstance(data, dict) else None


def _whole(data: object, name: str, allowed: range) -> int:
    value = _field(data, name)
    number = int(value) if isinstance(value, float) and value.is_integer() else value  # as 1.0
    if type(number) is not int or number not in allowed:
        raise BadField(name, value)
    return number


def _flag(data: object, name: str) -> bool:
    if not isinstance(value := _field(data, name), bool):
        raise BadField(name, value)
    return value
