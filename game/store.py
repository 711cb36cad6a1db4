"""The queries of a move, in SQL: through the ORM they would cost more than all the rest."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection

from freecell.engine import log
from freecell.engine.notation import spell

from .models import Game

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]
_PLAYED = [
    *("length", "position", "depth", "done", "undone", *log.State._fields[1:]),
    *("started_at", "played_at", "winnable_to", "lost_from", "quiet", "rival", "last_event"),
]
# Setting an indexed column rewrites its index even if the value is the same.
_BEGUN = [*_PLAYED, "hand"]
_ENDED = [*_BEGUN, "counts", "share_token"]

_FIND = f"SELECT {', '.join(_COLUMNS)} FROM game_game WHERE profile_id = %s AND uid = %s"
_LOGGED = "SELECT uid FROM game_event WHERE game_id = %s AND number <= %s"
_INSERT = "INSERT INTO game_event (game_id, number, uid, kind, move, steps, auto, at, clock)"
_ROW = "%s, %s, %s, %s, %s, %s, %s, %s"
_ADD_EVENT = f"{_INSERT} VALUES (%s, {_ROW})"
_IDS_AT_ONCE = 500


def find(profile_id: int | None, uid: str) -> Game | None:
    if profile_id is None:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_FIND, [profile_id, uid])
        row = cursor.fetchone()
    return Game.from_db("default", _COLUMNS, row) if row else None


def logged(game: Game, ids: Sequence[str]) -> Iterator[str]:
    """Those of the ids that the game's log had when the game was read."""
    for start in range(0, len(ids), _IDS_AT_ONCE):
        some = ids[start : start + _IDS_AT_ONCE]
        marks = ", ".join(["%s"] * len(some))
        with connection.cursor() as cursor:
            cursor.execute(f"{_LOGGED} AND uid IN ({marks})", [game.pk, game.length, *some])
            rows = cursor.fetchall()
        yield from (uid for (uid,) in rows)


def update(game: Game, *, length_was: int, with_hand: bool = False) -> bool:
    """Save the game, unless its log has grown since it was read."""
    with connection.cursor() as cursor:
        cursor.execute(*_updating(game, length_was, with_hand))
        return bool(cursor.rowcount)


def append(game: Game, events: Iterable[log.Event], *, after: int) -> None:
    rows = [(game.pk, *_row(number, event)) for number, event in enumerate(events, after + 1)]
    with connection.cursor() as cursor:
        if len(rows) == 1:
            cursor.execute(_ADD_EVENT, rows[0])
        else:
            cursor.executemany(_ADD_EVENT, rows)


def can_save_at_once() -> bool:
    """Within a transaction, a repeated event would spoil the whole of it."""
    return connection.vendor == "postgresql" and not connection.in_atomic_block


def save_at_once(game: Game, event: log.Event, *, length_was: int) -> bool:
    """`update` and `append` as one statement: one trip to PostgreSQL in place of four."""
    updating, values = _updating(game, length_was)
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH saved AS ({updating} RETURNING id) {_INSERT} SELECT id, {_ROW} FROM saved",
            [*values, *_row(length_was + 1, event)],
        )
        return bool(cursor.rowcount)


def _updating(game: Game, length_was: int, with_hand: bool = False) -> tuple[str, list[Any]]:
    columns = _ENDED if game.is_over else _BEGUN if with_hand else _PLAYED
    sql = f"UPDATE game_game SET {' = %s, '.join(columns)} = %s WHERE id = %s AND length = %s"
    return sql, [*(getattr(game, column) for column in columns), game.pk, length_was]


def _row(number: int, event: log.Event) -> tuple[int | str | None, ...]:
    uid, kind, at, clock, auto, move, steps = event
    return number, uid, kind.value, spell(move) if move else "", steps, auto, at, clock
