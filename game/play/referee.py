"""Applies events to a game in memory. Nothing here touches the database."""

import secrets
from collections.abc import Iterable

from freecell import solver
from freecell.engine import log
from freecell.engine.log import Event, Outcome
from freecell.engine.moves import is_stuck
from freecell.engine.refusals import Refusal
from freecell.solver import Verdict
from game.limits.searches import solver_permit
from game.models import Game
from game.models.starts import Start

from . import verdicts

# An event's time is known only to within the time that its request spent on the way.
_CLOCK_SLACK = 15_000
_IMPOSSIBLE_BUDGET = 100_000


def new_game(start: Start, uid: str) -> Game:
    """An unsaved game with no profile and no events."""
    game = Game(uid=uid, **start._asdict())
    game.state = log.begin(start.position)
    if start.is_impossible:
        verdicts.note(game, 0, Verdict.LOST)
    elif start.is_classic:
        verdicts.note(game, 0, Verdict.WINNABLE)
    return game


def apply(game: Game, events: Iterable[Event]) -> tuple[list[Event], Refusal | None]:
    """Apply events as far as they are legal. Returns those, and why the next one was not."""
    state, applied, refusal = game.state, list[Event](), None
    for event in events:
        after = log.apply(state, event)
        if isinstance(after, Refusal):
            refusal = after
            break
        game.played_at = max(game.played_at, event.at)
        if not (game.length or applied):
            game.started_at = game.played_at
        if event.move:
            verdicts.forget_from(game, after.history.depth)
        game.quiet = game.quiet and after.history.depth > game.winnable_to
        applied.append(event._replace(at=game.played_at))
        state = after
    if applied:
        game.state, game.length = state, game.length + len(applied)
        _conclude(game, state)
    return applied, refusal


def _conclude(game: Game, state: log.State) -> None:
    if state.position.won:
        verdicts.note(game, game.depth, Verdict.WINNABLE)
    elif is_stuck(state.position):
        verdicts.note(game, game.depth, Verdict.LOST)
    if not game.is_over:
        return
    game.timed &= 0 < game.clock <= game.played_at - game.started_at + _CLOCK_SLACK
    game.counts = game.has_begun and not game.board and not _is_impossible(game)
    if game.counts and state.outcome is Outcome.WON:
        game.share_token = secrets.token_urlsafe(12)


def _is_impossible(game: Game) -> bool:
    if game.winnable_to < 0 and game.lost_from != 0:
        verdict = solver.judge(game.start.position, solver.GLANCE)
        if verdict is Verdict.UNKNOWN:
            with solver_permit():
                verdict = solver.judge(game.start.position, _IMPOSSIBLE_BUDGET)
        verdicts.note(game, 0, verdict)
    return game.lost_from == 0
