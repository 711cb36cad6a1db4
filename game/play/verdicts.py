"""What is known about whether a game can be won.

Along one line of play, every position before a winnable one is winnable, and every position
after a lost one is lost. So two depths hold all the verdicts: `winnable_to` and `lost_from`.
"""

from freecell import solver
from freecell.engine.packing import unpack
from freecell.solver import Verdict
from game.models import Game


def known(game: Game) -> Verdict:
    if game.depth <= game.winnable_to:
        return Verdict.WINNABLE
    if game.lost_from is not None and game.depth >= game.lost_from:
        return Verdict.LOST
    return Verdict.UNKNOWN


def back(game: Game) -> int | None:
    """How many moves back a lost game could be won; 0 if never; None if not lost, or not known."""
    if game.lost_from != game.winnable_to + 1 or game.depth <= game.winnable_to:
        return None
    return game.depth - game.winnable_to if game.lost_from else 0


def note(game: Game, depth: int, verdict: Verdict) -> None:
    if verdict is Verdict.WINNABLE:
        game.winnable_to = max(game.winnable_to, depth)
        game.quiet = game.quiet and depth < game.depth
    elif verdict is Verdict.LOST:
        game.lost_from = depth if game.lost_from is None else min(game.lost_from, depth)


def look(game: Game, budget: int) -> Verdict:
    """Search the current position, unless its verdict is known."""
    if known(game) is Verdict.UNKNOWN:
        note(game, game.depth, solver.judge(unpack(game.position), budget))
    return known(game)


def forget_from(game: Game, depth: int) -> None:
    """A new move has replaced the line from this depth on."""
    game.winnable_to = min(game.winnable_to, depth - 1)
    if game.lost_from is not None and game.lost_from >= depth:
        game.lost_from = None
