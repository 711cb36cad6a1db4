"""Applies events to a game in memory. Nothing here touches the database."""

import secrets
from collections.abc import Iterable

from freecell.engine import deals, log
from freecell.engine.log import Event, Kind, Outcome
from freecell.engine.refusals import Refusal
from game.models import Game
from game.models.starts import Start

from . import advice

# An event's time is known only to within the time that its request spent on the way.
_CLOCK_SLACK = 15_000


class NotInStrictPlay(Refusal):
    """A strict game takes moves, and giving up."""


class NotInARace(Refusal):
    """A race's game takes no help."""


def new_game(start: Start, uid: str) -> Game:
    """An unsaved game with no profile and no events."""
    game = Game(uid=uid, **start._asdict())
    game.state = log.begin(start.position)
    return game


def apply(game: Game, events: Iterable[Event]) -> tuple[list[Event], Refusal | None]:
    """Apply events as far as they are legal. Returns those, and why the next one was not."""
    state, applied, refusal = game.state, list[Event](), None
    for event in events:
        after = _forbidden(game, event.kind) or log.apply(state, event)
        if isinstance(after, Refusal):
            refusal = after
            break
        game.played_at = max(game.played_at, event.at)
        if not (game.length or applied):
            game.started_at = game.played_at
        applied.append(event._replace(at=game.played_at))
        state = after
    if applied:
        game.state, game.length = state, game.length + len(applied)
        if game.is_over:
            _conclude(game, state.outcome)
    return applied, refusal


def _forbidden(game: Game, kind: Kind) -> Refusal | None:
    if game.strict and kind not in (Kind.MOVE, Kind.GIVE_UP):
        return NotInStrictPlay()
    return NotInARace() if game.race and kind in (Kind.HINT, Kind.SHOW_ME) else None


def _conclude(game: Game, outcome: Outcome) -> None:
    # A race's clock starts before its first move.
    is_possible = game.race or game.clock <= game.played_at - game.started_at + _CLOCK_SLACK
    game.timed &= game.clock > 0 and is_possible
    game.counts = game.has_begun and not game.board
    if game.counts and outcome is Outcome.GIVEN_UP:
        game.counts = not (game.race or advice.is_impossible(game.start))
    if game.counts and outcome is Outcome.WON:
        game.share_token = secrets.token_urlsafe(12)
    if game.strict:
        game.strict_deal = deals.number_of(game.start.position)
    may_have_erred = game.has_begun and (game.undos > 0 or outcome is Outcome.GIVEN_UP)
    game.awaits_drills = may_have_erred and bool(game.counts or game.strict_deal or game.race)
