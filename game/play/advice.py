"""The solver's help in a game: the look-ahead, hints, the way to a win, and par."""

from contextlib import suppress
from typing import NamedTuple

from freecell import solver
from freecell.engine.autoplay import auto_play, play_line, safe_move
from freecell.engine.moves import Move
from freecell.engine.notation import read_moves, spell
from freecell.engine.packing import pack, unpack
from freecell.engine.position import Position
from freecell.solver import Verdict
from freecell.solver.reasons import Reason, reason_for
from game.limits.searches import solver_permit
from game.models import DailyDeal, Game

from . import store, verdicts

_BRIEF = 4 * solver.GLANCE


class Way(NamedTuple):
    """How to win from here: go back so many moves, and then play the line."""

    back: int
    line: list[Move]


def look_ahead(game: Game) -> None:
    """Decide the position and, if it is lost, find the way back."""
    if verdicts.known(game) is Verdict.WINNABLE or verdicts.back(game) is not None:
        return
    with solver_permit():
        if verdicts.look(game, solver.THOROUGH) is Verdict.LOST and verdicts.back(game) is None:
            _find_way_back(game)
    _keep_findings(game)


def hint(game: Game) -> Move | None:
    """The next move of a win; None if the position is lost, or could not be decided."""
    position = unpack(game.position)
    if line := _planned(game, position):
        return line[0]
    # With auto-play off, the plan waits until the safe ones have gone.
    played_out = auto_play(position)
    if played_out.won or _planned(game, played_out):
        return safe_move(position)
    look_ahead(game)
    line = _plan(game, position) if verdicts.known(game) is Verdict.WINNABLE else []
    return line[0] if line else None


def is_brief(game: Game) -> bool:
    """Whether a hint here needs only short searches, as nearly all do. Those need not queue."""
    if game.is_over:
        return False
    if verdicts.back(game) is not None:
        return True
    position = unpack(game.position)
    if _planned(game, position):
        return True
    verdict = solver.judge(position, _BRIEF)
    if verdict is not Verdict.LOST:
        return verdict is Verdict.WINNABLE
    known = {"winnable_to": game.winnable_to, "budget": _BRIEF, "most_undecided": 0}
    return solver.way_back(game.history, lost_from=game.lost_from, **known) is not None


def reason(game: Game) -> Reason | None:
    """For the hint that has just been given. Later hints keep to the plan, so it comes true."""
    position = unpack(game.position)
    return reason_for(position, _planned(game, position))


def way(game: Game) -> Way | None:
    look_ahead(game)
    back = 0 if verdicts.known(game) is Verdict.WINNABLE else verdicts.back(game) or None
    if back is None:
        return None
    position = game.history.at(game.depth - back).position
    line = _planned(game, position) or _plan(game, position)
    return Way(back, line) if line else None


def find_par(game: Game) -> None:
    if game.par is not None or not game.deal:
        return
    daily = DailyDeal.objects.filter(day=game.day, deal=game.deal).first() if game.day else None
    if daily:
        game.par = daily.par
    else:
        with solver_permit():
            game.par = solver.par(game.deal, game.cells)
    _keep_findings(game)


def _find_way_back(game: Game) -> None:
    back = solver.way_back(game.history, winnable_to=game.winnable_to, lost_from=game.lost_from)
    if back == 0:
        verdicts.note(game, 0, Verdict.LOST)
    elif back is not None:
        verdicts.note(game, game.depth - back, Verdict.WINNABLE)
        verdicts.note(game, game.depth - back + 1, Verdict.LOST)


def _planned(game: Game, position: Position) -> list[Move]:
    """The rest of the plan, if it passes through the position. Keeping to one line is what stops
    hints from looping: two fresh searches could each lead to the other's start."""
    first, _, written = game.plan.partition(" ")
    line = read_moves(written)
    steps = enumerate(play_line(unpack(first), line) if line else ())
    return next((line[made:] for made, step in steps if step.before == position), [])


def _plan(game: Game, position: Position) -> list[Move]:
    with solver_permit():
        line = list(solver.solve_short(position, solver.QUICK).line)
    game.plan = " ".join([pack(position), *map(spell, line)])
    _keep_findings(game)
    return line


def _keep_findings(game: Game) -> None:
    with suppress(store.Overtaken):  # the game moved on during the search
        if game.pk:
            store.save(game)
