"""The one writer of games.

A batch is read, refereed and looked ahead with no transaction open. The write then succeeds only
if the log has not grown meanwhile; if it has, the batch is taken again from the start.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from django.db import IntegrityError, transaction

from accounts_local import profiles
from freecell import solver
from freecell.engine.log import Event, Kind
from freecell.engine.refusals import Refusal

from . import endings, events, families, hands, limits, referee, store, verdicts
from .daily import days
from .models import DailyDeal, Game
from .portability import aside
from .starts import Start

# So many moves on a table that was out of date give way. More are kept, as a game of their own.
FEW_MOVES = 3
_ATTEMPTS = 5


class Batch(NamedTuple):
    """Events that a table has not had acknowledged, and what it built them on."""

    uid: str
    start: Start
    version: int
    events: Sequence[Event]
    replaces: str = ""  # the game that the table warned of, as its `Game.mark`
    origin: str = ""  # the game that this one parted from at `version`
    rival: str = ""
    quiet: bool = False
    after: str = ""  # the id of the event that made `version`, if the table knows it


class Diverged(Exception):
    """The game went another way. `game` is the server's, if it has one to show."""

    def __init__(self, game: Game | None) -> None:
        self.game = game


class Refused(Exception):
    """An event broke the rules. Those before it are saved."""

    def __init__(self, game: Game, refusal: Refusal) -> None:
        self.game, self.refusal = game, refusal


class _Overtaken(Exception):
    """The game is not as it was taken to be, most often because another request changed it."""


class _Effort(NamedTuple):
    look_ahead: bool = False
    turn: referee.Turn = nullcontext


def record(
    profile_id: int | None,
    batch: Batch,
    *,
    look_ahead: bool = False,
    turn: referee.Turn = nullcontext,
) -> Game:
    """Add to the log those events that it lacks. Only an empty batch needs no profile.

    Raises `Diverged`, `Refused`, `PastLimit` or `profiles.Closed`.
    """
    effort = _Effort(look_ahead, turn)
    for attempt in range(_ATTEMPTS):
        try:
            game = store.find(profile_id, batch.uid)
            if game is None:
                return _create(profile_id, batch, effort)
            # Nearly always no event is a repeat, so spare the query. The log's key refuses one.
            is_next = game.version == batch.version and batch.after in ("", game.last_event)
            return _extend(game, batch, effort, all_new=is_next and attempt == 0)
        except (_Overtaken, IntegrityError):
            continue
    raise limits.Busy


def misses_its_day(start: Start, *, is_won: bool) -> bool:
    """A daily game needs its day's deal. A win is kept though the day has another by now."""
    if not start.day or (is_won and days.has_come(start.day)):
        return False
    assert start.deal
    return not DailyDeal.objects.open().filter(day=start.day, deal=start.deal).exists()


def _extend(game: Game, batch: Batch, effort: _Effort, *, all_new: bool = False) -> Game:
    if game.start != batch.start:
        raise Diverged(game)
    fresh = batch.events if all_new else _unlogged(game, batch)
    length_was, had_begun = game.length, game.version > 0
    applied, refusal = _referee(game, batch, fresh, effort)
    if refusal and all_new:  # it may be a repeat after all
        raise _Overtaken
    if game.has_begun and not had_begun:
        _check_day(game)
        _begin(game, batch, applied, effort, length_was=length_was)
    elif applied or (batch.quiet and not game.is_over):
        _save(game, applied, length_was)
    if refusal:
        raise Refused(game, refusal)
    return game


def _unlogged(game: Game, batch: Batch) -> list[Event]:
    known = set(store.logged(game, [batch.after, *(event.id for event in batch.events)]))
    saved = sum(event.id in known and event.kind is not Kind.HINT for event in batch.events)
    is_same_line = not batch.after or batch.after in known
    if not is_same_line or game.version not in (batch.version, batch.version + saved):
        raise Diverged(game)
    return [event for event in batch.events if event.id not in known]


def _save(game: Game, applied: Sequence[Event], length_was: int) -> None:
    if len(applied) == 1 and not game.is_over and store.can_save_at_once():
        if not store.save_at_once(game, applied[0], length_was=length_was):
            raise _Overtaken
        return
    with transaction.atomic():
        if game.is_over:
            profiles.lock(game.profile_id)
        if not store.update(game, length_was=length_was):
            raise _Overtaken
        if applied:
            store.append(game, applied, after=length_was)
        if game.is_over:
            endings.on_end(game)


def _create(profile_id: int | None, batch: Batch, effort: _Effort) -> Game:
    game = referee.new_game(batch.start, batch.uid)
    origin = _origin(profile_id, batch)
    if profile_id is None or not batch.events:
        _check_day(game)
        return game
    game.profile_id, game.hand = profile_id, aside.new_hand()
    game.family = families.named_by(game.uid)
    # A small request can ask for a long log to be replayed.
    with effort.turn() if batch.version > limits.MAX_BATCH_EVENTS else nullcontext():
        inherited = _inheritance(origin, batch) if origin else []
        applied, refusal = _referee(game, batch, [*inherited, *batch.events], effort)
    if refusal and origin:  # half a copy must not stand beside its original
        raise Refused(origin, refusal)
    if origin is None:
        _check_day(game)
    if applied:
        _begin(game, batch, applied, effort, origin=origin)
    if refusal:
        raise Refused(game, refusal)
    return game


def _check_day(game: Game) -> None:
    if misses_its_day(game.start, is_won=game.is_won):
        raise Diverged(None)


def _origin(profile_id: int | None, batch: Batch) -> Game | None:
    """The game that a new one parted from. It needs one unless it comes from its start."""
    origin = store.find(profile_id, batch.origin) if batch.events and batch.origin else None
    if origin and origin.start == batch.start and origin.version >= batch.version:
        return origin
    if batch.version:
        raise Diverged(None)
    return None


def _inheritance(origin: Game, batch: Batch) -> list[Event]:
    """The events that a new game shares with its origin."""
    sent = {event.id for event in batch.events}
    shared, _ = events.split(origin.read_log(), batch.version)
    return [event for event in shared if event.id not in sent]


def _begin(
    game: Game,
    batch: Batch,
    applied: Sequence[Event],
    effort: _Effort,
    *,
    origin: Game | None = None,
    length_was: int = 0,
) -> None:
    """Save a game's first events, or its first move. Only a move displaces anything."""
    displaces = game.has_begun and origin is None
    if displaces:
        _give_up_warned_of(game, batch, effort)
    with transaction.atomic():
        profiles.lock(game.profile_id)
        if displaces and not game.is_over:
            _check_not_stale(game)
            hands.take(game)
        if game.pk is None:
            game.save(force_insert=True)
        elif not store.update(game, length_was=length_was, with_hand=True):
            raise _Overtaken
        store.append(game, applied, after=length_was)
        if origin:
            families.add(game, origin=origin)
        if game.is_over:
            endings.on_end(game)
        elif game.family:
            families.keep_one_result(game)


def _check_not_stale(game: Game) -> None:
    """A second table on the same deal is shown the game that the first has begun."""
    held = hands.in_hand(game.profile_id, game.start)
    if held is None or not held.version or held.start != game.start:
        return
    if held.uid == game.uid:
        raise _Overtaken
    if game.version <= FEW_MOVES:
        raise Diverged(held)


def _give_up_warned_of(game: Game, batch: Batch, effort: _Effort) -> None:
    """Give up the game that the table warned of, unless it has been played since."""
    uid, _, version = batch.replaces.partition(".")
    named = store.find(game.profile_id, uid) if uid and uid != game.uid else None
    if named is None or named.is_over or named.board or named.start.hand != game.start.hand:
        return
    # A table of the first release names no version.
    if str(named.version) == version if version else named.played_at <= game.started_at:
        event = referee.giving_up(events.new_id(), named, game.started_at)
        _extend(named, Batch(uid, named.start, named.version, [event]), _Effort(turn=effort.turn))


def _referee(
    game: Game, batch: Batch, fresh: Sequence[Event], effort: _Effort
) -> tuple[list[Event], Refusal | None]:
    if fresh and fresh[0].kind is not Kind.GIVE_UP:
        limits.check_game_length(game.length + len(fresh))
    game.quiet |= batch.quiet
    game.rival = batch.rival or game.rival
    applied, refusal = referee.advance(game, fresh, effort.turn)
    if effort.look_ahead and not game.is_over:
        verdicts.look(game, solver.GLANCE)
    return applied, refusal
