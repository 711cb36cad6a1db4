"""The one writer of games and their logs.

A move's own queries are plain SQL: through the ORM they would cost more than the rest of the move.
"""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from itertools import chain, groupby
from operator import itemgetter

from django.db import connection, transaction

from freecell.engine import log
from freecell.engine.notation import spell
from freecell.formats import log_lines
from freecell.formats.events import Untimed
from game.models import Event, Game
from game.portions import portions

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]

_FIND = (
    f"SELECT {', '.join(_COLUMNS)}, (SELECT {{join}}(e.uid, ' ') FROM game_event e"
    " WHERE e.game_id = g.id AND e.uid IN ({ids})) FROM game_game g"
    " WHERE profile_id = %s AND uid = %s"
)
_JOIN_TEXTS = {"postgresql": "string_agg", "sqlite": "group_concat"}
_INSERT = "INSERT INTO game_event (game_id, number, uid, kind, move, steps, auto, at, clock)"
_EVENT = "%s, %s, %s, %s, %s, %s, %s, %s"
_NO_WAIT = "set_config('synchronous_commit', 'off', true)"  # for this transaction alone
_AT_ONCE = 900  # under SQLite's oldest limit on a query's parameters


class Overtaken(Exception):
    """Another request has changed the game since it was read."""


def find(profile_id: int | None, uid: str, event_ids: Sequence[str] = ()) -> Game | None:
    """The game's `logged` says which of the events its log has. That saves a move a query."""
    if profile_id is None:
        return None
    some, rest = event_ids[:_AT_ONCE] or [""], event_ids[_AT_ONCE:]
    with connection.cursor() as cursor:
        sql = _FIND.format(join=_JOIN_TEXTS[cursor.db.vendor], ids=", ".join(["%s"] * len(some)))
        cursor.execute(sql, [*some, profile_id, uid])
        row = cursor.fetchone()
    if row is None:
        return None
    game = Game.from_db("default", _COLUMNS, row[:-1])
    game.logged = frozenset((row[-1] or "").split())
    if rest:
        again = find(profile_id, uid, rest)
        if again is None or again.length != game.length:
            raise Overtaken
        game.logged |= again.logged
    return game


def log_as_text(game_id: int) -> list[str]:
    return logs_as_text([game_id]).get(game_id, [])


def logs_as_text(game_ids: Sequence[int]) -> dict[int, list[str]]:
    """In one query. A game with no events is left out."""
    events = Event.objects.filter(game__in=game_ids).order_by("game", "number")
    by_game = groupby(events.values_list("game", *log_lines.Row._fields), itemgetter(0))
    return {pk: list(log_lines.write_all(row[1:] for row in rows)) for pk, rows in by_game}


def steps_of(game_id: int) -> list[Untimed]:
    rows = Event.objects.filter(game=game_id).order_by("number")
    return list(rows.values_list("uid", "kind", "move", "steps", "auto"))


def save(game: Game, events: Sequence[log.Event], *, is_synced: bool = True) -> None:
    """Save what has changed since the game was read, and log the events that changed it.

    Saves both or neither. Raises `Overtaken`. Unless `is_synced`, a game that is already stored
    does not wait for the disk, so a power cut before the next commit may take the events back.
    """
    if game.pk is None:
        with transaction.atomic(savepoint=False):
            _insert(game)
            append(game, events, after=0)
    elif not _update(game, sorted(game.changed_columns()), events, is_synced):
        raise Overtaken
    game.mark_unchanged()


def save_par(game: Game) -> None:
    Game.objects.filter(pk=game.pk).update(par=game.par)


def add_all(games: Sequence[tuple[Game, list[log.Event]]]) -> None:
    """Save new games with their logs. Call it in a transaction."""
    Game.objects.bulk_create([game for game, _ in games])
    for game, events in games:
        append(game, events, after=0)


def append(game: Game, events: Iterable[log.Event], *, after: int) -> None:
    rows = [(game.pk, *_row(number, event)) for number, event in enumerate(events, after + 1)]
    with connection.cursor() as cursor:
        cursor.executemany(f"{_INSERT} VALUES (%s, {_EVENT})", rows)


def amend(pks: Sequence[int], **columns: object) -> None:
    """Change whose the games are, or how they count. Call it with the profile locked."""
    for some in portions(pks, _AT_ONCE):
        Game.objects.filter(pk__in=some).update(**columns)


def delete(pks: Sequence[int]) -> None:
    Game.objects.filter(pk__in=pks).only("pk").delete()


def _insert(game: Game) -> None:
    columns = [column for column in _COLUMNS if column != "id"]
    places = ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        sql = f"INSERT INTO game_game ({', '.join(columns)}) VALUES ({places}) RETURNING id"
        cursor.execute(sql, [getattr(game, column) for column in columns])
        [(game.pk,)] = cursor.fetchall()
    game._state.adding, game._state.db = False, "default"


def _update(game: Game, columns: list[str], events: Sequence[log.Event], is_synced: bool) -> bool:
    """False, with nothing saved, if another request has changed the game."""
    expected = game.length - len(events)
    sql = f"UPDATE game_game SET {' = %s, '.join(columns)} = %s WHERE id = %s AND length = %s"
    values = [*(getattr(game, column) for column in columns), game.pk, expected]
    with connection.cursor() as cursor:
        if cursor.db.vendor == "postgresql" and events:
            # A transaction takes four trips to the database, which made a batch a sixth slower.
            rows = [_row(number, event) for number, event in enumerate(events, expected + 1)]
            places = ", ".join([f"({_EVENT}::bigint)"] * len(rows))  # a clock may be NULL
            adding = f"{_INSERT} SELECT id, e.* FROM saved, (VALUES {places}) e"
            sql += " RETURNING id" if is_synced else f" RETURNING id, {_NO_WAIT}"
            cursor.execute(f"WITH saved AS ({sql}) {adding}", [*values, *chain(*rows)])
            return bool(cursor.rowcount)
        with (
            nullcontext() if is_synced else cursor.db.unsynced(),
            transaction.atomic(savepoint=False),
        ):
            cursor.execute(sql, values)
            if cursor.rowcount:
                append(game, events, after=expected)
            return bool(cursor.rowcount)


def _row(number: int, event: log.Event) -> tuple[int | str | None, ...]:
    uid, kind, at, clock, auto, move, steps = event
    return number, uid, kind.value, spell(move) if move else "", steps, auto, at, clock
