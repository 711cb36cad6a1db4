from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, Self

from django.db import models
from django.db.models import Q

from accounts_local.models import Profile
from freecell.engine import log
from freecell.engine.history import History
from freecell.engine.notation import read_move
from freecell.engine.packing import pack, unpack
from freecell.engine.position import MAX_CELLS

from .starts import Start

_OPEN = Q(outcome=log.Outcome.OPEN.value)
_UNRATED = Q(counts=True, cells=MAX_CELLS, difficulty__isnull=True)


class Game(models.Model):
    """A start and its log of `Event`s. `game.play.store` is the one writer of both.

    Times are milliseconds since 1970, as in the log.
    """

    # To filter by. Each has an index.
    OPEN, OVER, UNRATED = _OPEN, ~_OPEN, _UNRATED

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="games", db_index=False)
    uid = models.CharField(max_length=32)  # made by whoever began it

    deal = models.PositiveIntegerField(null=True)
    cells = models.PositiveSmallIntegerField(default=4)
    day = models.DateField(null=True)
    board = models.CharField(max_length=80, default="")  # packed; only in practice and strict play
    strict = models.BooleanField(default=False, db_default=False)
    race = models.BooleanField(default=False, db_default=False)

    share_token = models.CharField(max_length=32, null=True, unique=True)  # noqa: DJ001
    rival = models.CharField(max_length=32, default="")  # the share token that invited this game
    imported = models.BooleanField(default=False)  # from a file, so not played here
    # Only for a game that has gone two ways: see `game.play.families`.
    family = models.CharField(max_length=14, null=True)  # noqa: DJ001
    leftover = models.BooleanField(default=False, db_default=False)
    # It is a win, and the first attempt at its cards: see `game.play.attempts`.
    is_first = models.BooleanField(default=False, db_default=False)
    # It ended before the statistics were reset, though a clock that was ahead dated it later.
    before_reset = models.BooleanField(default=False, db_default=False)

    # What replaying the log gives, kept so that a move need not replay it.
    length = models.PositiveIntegerField(default=0)
    position = models.CharField(max_length=80)
    depth = models.PositiveIntegerField(default=0)
    done = models.TextField(default="")
    undone = models.TextField(default="")
    outcome = models.CharField(max_length=8, default=log.Outcome.OPEN.value)
    version = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    shown = models.PositiveIntegerField(default=0)
    peak_cells = models.PositiveSmallIntegerField(default=0)
    clock = models.PositiveIntegerField(default=0)
    timed = models.BooleanField(default=True)  # once it is over: whether the clock may set a record
    counts = models.BooleanField(default=False)  # it is over, and a win or a loss in statistics
    started_at = models.BigIntegerField(default=0)  # its first event, though that be a hint
    played_at = models.BigIntegerField(default=0)  # its last event, and so its end

    par = models.PositiveSmallIntegerField(null=True)  # of a win, once it has been asked for
    # Its deal's `Difficulty`, or 0 if the solver can give none: see `game.play.ratings`.
    difficulty = models.PositiveSmallIntegerField(null=True)
    strict_deal = models.PositiveIntegerField(null=True)  # the number, once a strict game is over
    # It is over, and has not been searched for moves that lost it: see `game.train.mistakes`.
    awaits_drills = models.BooleanField(default=False, db_default=False)

    logged = frozenset[str]()  # of the events' ids that `store.find` was asked about
    _as_read: Mapping[str, object] = {}

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["profile", "uid"], name="game_uid"),
        ]
        indexes = [
            models.Index(fields=["profile", "played_at"], condition=_OPEN, name="game_open"),
            models.Index(
                fields=["profile", "played_at", "uid"], condition=~_OPEN, name="game_over"
            ),
            models.Index(
                fields=["day", "profile"], condition=Q(day__isnull=False), name="game_daily"
            ),
            models.Index(
                fields=["profile", "family"], condition=Q(family__isnull=False), name="game_family"
            ),
            models.Index(fields=["profile", "deal"], name="game_of_deal"),
            models.Index(fields=["profile", "played_at"], condition=_UNRATED, name="game_unrated"),
            models.Index(
                fields=["profile", "played_at", "uid"], condition=Q(strict=True), name="game_strict"
            ),
            models.Index(
                fields=["profile", "played_at"],
                condition=Q(awaits_drills=True),
                name="game_awaits_drills",
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.uid}"

    def get_absolute_url(self) -> str:
        return self.start.url(game=self.uid)

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any
    ) -> Self:
        game = super().from_db(db, field_names, values, **more)
        game._as_read = dict(zip(field_names, values, strict=True))
        return game

    def changed_columns(self) -> set[str]:
        """Those that have changed since the game was read or saved."""
        now = vars(self)
        return {column for column, was in self._as_read.items() if now[column] != was}

    def mark_unchanged(self) -> None:
        now = vars(self)
        self._as_read = {f.attname: now[f.attname] for f in self._meta.fields if f.attname in now}

    @property
    def start(self) -> Start:
        return Start(self.deal, self.cells, self.day, self.board, self.strict, self.race)

    @property
    def told_start(self) -> Start:
        """Its cards, as a link may name them: a race's, or a finished strict game's, by number."""
        number = self.deal if self.race else self.strict_deal
        return Start(number, self.cells) if number else self.start

    @property
    def again_url(self) -> str:
        """Deals the same cards afresh, for the same challenge."""
        return self.told_start.url_to_play(challenge=self.rival)

    @property
    def mark(self) -> str:
        """Names the game as it stands."""
        return f"{self.uid}.{self.version}"

    @property
    def has_begun(self) -> bool:
        """Whether a move was ever made."""
        return bool(self.depth or self.undone)

    @property
    def is_at_stake(self) -> bool:
        """Whether giving it up would be a loss."""
        counts = not (self.board or self.race or self.leftover or self.start.is_impossible)
        return (self.strict or (counts and self.has_begun)) and not self.is_over

    @property
    def is_over(self) -> bool:
        return self.outcome != log.Outcome.OPEN

    @property
    def is_won(self) -> bool:
        return self.outcome == log.Outcome.WON

    @property
    def played(self) -> datetime:
        return datetime.fromtimestamp(self.played_at / 1000, UTC)

    @property
    def history(self) -> History:
        return History(unpack(self.position), self.depth, self.done, self.undone)

    @property
    def state(self) -> log.State:
        tallies = (getattr(self, name) for name in log.State._fields[2:])
        return log.State(self.history, log.Outcome(self.outcome), *tallies)

    @state.setter
    def state(self, state: log.State) -> None:
        position, self.depth, self.done, self.undone = state.history
        self.position, self.outcome = pack(position), state.outcome.value
        for name in log.State._fields[2:]:
            setattr(self, name, getattr(state, name))

    def read_log(self) -> list[log.Event]:
        return [row.event for row in self.events.order_by("number")]


class Event(models.Model):
    """A row of a game's log. Rows are only ever added."""

    pk = models.CompositePrimaryKey("game", "uid")
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    uid = models.CharField(max_length=32)
    number = models.PositiveIntegerField()  # its place in the log, from 1
    kind = models.CharField(max_length=8)
    move = models.CharField(max_length=4, default="")
    steps = models.PositiveIntegerField(default=1)
    auto = models.BooleanField()
    at = models.BigIntegerField()
    clock = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.move}".strip()

    @property
    def event(self) -> log.Event:
        move = read_move(self.move) if self.move else None
        kind = log.Kind(self.kind)
        return log.Event(self.uid, kind, self.at, self.clock, self.auto, move, self.steps)
