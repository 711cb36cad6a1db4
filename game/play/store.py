"""The one writer of games and their logs.

A move's own queries are plain SQL: through the ORM they would cost more than the rest of the move.
"""

from collections.abc import Iterable, Sequence

from django.db import connection

from freecell.engine import log
from freecell.engine.notation import spell
from freecell.formats import log_lines
from game.models import Event, Game

_COLUMNS = [field.attname for field in Game._meta.concrete_fields]
# A search may have saved verdicts since the game was read. They were about the old line of play,
# so a move overwrites them even with values that it has not changed.
_VERDICTS = {"winnable_to", "lost_from", "quiet"}

_FIND = (
    f"SELECT {', '.join(_COLUMNS)}, (SELECT {{join}}(e.uid, ' ') FROM game_event e"
    " WHERE e.game_id = g.id AND e.uid IN ({ids})) FROM game_game g"
    " WHERE profile_id = %s AND uid = %s"
)
_JOIN_TEXTS = {"postgresql": "string_agg", "sqlite": "group_concat"}
_APPEND = (
    "INSERT INTO game_event (game_id, number, uid, kind, move, steps, auto, at, clock)"
    " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)"
)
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
    rows = Event.objects.filter(game=game_id).order_by("number")
    return list(log_lines.write_all(rows.values_list(*log_lines.Row._fields)))


def save(game: Game, events: Sequence[log.Event] = ()) -> None:
    """Save what has changed since the game was read, and log the events that changed it.

    With events, call it in a transaction. Raises `Overtaken`.
    """
    length_was = game.length - len(events)
    if game.pk is None:
        game.save(force_insert=True)
    elif events:
        _update(game, game.changed_columns() | _VERDICTS, "length", length_was)
    elif changed := game.changed_columns():
        _update(game, changed, "version", game.version)  # a hint spoils no search's findings
    if events:
        append(game, events, after=length_was)
    game.mark_unchanged()


def add_all(games: Sequence[tuple[Game, list[log.Event]]]) -> None:
    """Save new games with their logs. Call it in a transaction."""
    Game.objects.bulk_create([game for game, _ in games])
    for game, events in games:
        append(game, events, after=0)


def append(game: Game, events: Iterable[log.Event], *, after: int) -> None:
    rows = [
        (game.pk, number, uid, kind.value, spell(move) if move else "", steps, auto, at, clock)
        for number, (uid, kind, at, clock, auto, move, steps) in enumerate(events, after + 1)
    ]
    with connection.cursor() as cursor:
        if len(rows) == 1:  # faster, on PostgreSQL
            cursor.execute(_APPEND, rows[0])
        else:
            cursor.executemany(_APPEND, rows)


def amend(pks: Sequence[int], **columns: object) -> None:
    """Change whose the games are, or how they count. Call it with the profile locked."""
    for start in range(0, len(pks), _AT_ONCE):
        Game.objects.filter(pk__in=pks[start : start + _AT_ONCE]).update(**columns)


def delete(pks: Sequence[int]) -> None:
    Game.objects.filter(pk__in=pks).only("pk").delete()


def _update(game: Game, columns: set[str], guard: str, expected: int) -> None:
    names = sorted(columns)
    sql = f"UPDATE game_game SET {' = %s, '.join(names)} = %s WHERE id = %s AND {guard} = %s"
    with connection.cursor() as cursor:
        cursor.execute(sql, [*(getattr(game, name) for name in names), game.pk, expected])
        if not cursor.rowcount:
            raise Overtaken
