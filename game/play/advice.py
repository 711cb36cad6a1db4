"""The solver's help in a game. It follows from the game's line of play, so none of it is stored.

Each question gets the cheapest search that settles it, and only a long search has to queue.
"""

from accounts_local.players import Player
from freecell import solver
from freecell.engine.packing import unpack
from freecell.solver import GLANCE, Advice, Known, Verdict
from freecell.solver.advice import Question
from game.limits.searches import brief_permit, solver_permit
from game.models import DailyDeal, Game
from game.models.starts import Start

from . import store

_BRIEF = 4 * GLANCE  # enough for nearly every hint


def glance(game: Game) -> Advice:
    """The verdict and the way back, as far as searches that need no permit find them."""
    start = game.start
    if start.is_impossible:
        return Advice(Verdict.LOST, back=0)
    if start.is_classic and not game.depth:
        return Advice(Verdict.WINNABLE)
    verdict = solver.judge(unpack(game.position), GLANCE)
    if verdict is not Verdict.LOST:  # as after most moves, which need not send the whole line
        return Advice(verdict)
    known = _known(start)._replace(lost_from=game.depth)
    return solver.advise(game.history, "look", known, budget=GLANCE, patience=1)


def look(game: Game) -> Advice:
    """The verdict and the way back. Raises `PastLimit`."""
    found = glance(game)
    if found.is_settled:
        return found
    with solver_permit():
        return solver.advise(game.history, "look", _known(game.start))


def ask(player: Player, game: Game, question: Question, plan: str) -> Advice:
    """A hint or the way. The `plan` is that of the last answer, if any. Raises `PastLimit`."""
    history = game.history
    if question == "hint" and (planned := solver.advise(history, "hint", plan=plan, budget=1)).line:
        return planned  # that took no search
    with brief_permit(player):
        found = solver.advise(history, question, _known(game.start), plan, _BRIEF, patience=1)
    if found.is_settled:
        return found
    with solver_permit():
        return solver.advise(history, question, found.known, plan)


def is_impossible(start: Start) -> bool:
    """Whether it is proved that no game from there can be won. Raises `PastLimit`."""
    if start.is_impossible or start.is_classic:
        return start.is_impossible
    verdict = solver.judge(start.position, GLANCE)
    if verdict is Verdict.UNKNOWN:
        with solver_permit():
            verdict = solver.judge(start.position, solver.THOROUGH)
    return verdict is Verdict.LOST


def find_par(game: Game) -> None:
    """It is stored as 0 if the solver finds no win, so that no game is searched twice."""
    if game.par is not None or not game.deal:
        return
    daily = DailyDeal.objects.filter(day=game.day, deal=game.deal).first() if game.day else None
    if daily:
        game.par = daily.par
    else:
        with solver_permit():
            game.par = solver.par(game.deal, game.cells) or 0
    store.save_par(game)


def _known(start: Start) -> Known:
    if start.is_impossible:
        return Known(lost_from=0)
    return Known(winnable_to=0) if start.is_classic else Known()
