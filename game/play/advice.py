"""The solver's help in a game: the look-ahead, hints, the way to a win, and par."""

from contextlib import suppress
from typing import NamedTuple

from freecell import solver
from freecell.engine.moves import Move
from freecell.solver import Advice, Known, Verdict
from freecell.solver.advice import Question
from game.limits.searches import solver_permit
from game.models import DailyDeal, Game

from . import store, verdicts

_BRIEF = 4 * solver.GLANCE


class Way(NamedTuple):
    """How to win from here: go back so many moves, and then play the line."""

    back: int
    line: tuple[Move, ...]


def ask(game: Game, question: Question) -> Advice:
    is_settled = verdicts.known(game) is Verdict.WINNABLE or verdicts.back(game) is not None
    if question == "look" and is_settled:
        return Advice(verdicts.known(game), verdicts.back(game))
    with solver_permit():
        advice = solver.advise(game.history, question, _known(game), game.plan)
    winnable_to, lost_from = advice.known
    verdicts.note(game, winnable_to, Verdict.WINNABLE)
    game.lost_from, game.plan = None if lost_from < 0 else lost_from, advice.plan
    _keep_findings(game)
    return advice


def is_brief(game: Game) -> bool:
    """Whether a hint here needs only short searches, as nearly all do. Those need not queue."""
    if game.is_over:
        return False
    advice = solver.advise(game.history, "look", _known(game), budget=_BRIEF, patience=1)
    return advice.verdict is Verdict.WINNABLE or advice.back is not None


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


def _known(game: Game) -> Known:
    return Known(game.winnable_to, -1 if game.lost_from is None else game.lost_from)


def _keep_findings(game: Game) -> None:
    with suppress(store.Overtaken):  # the game moved on during the search
        if game.pk:
            store.save(game)
