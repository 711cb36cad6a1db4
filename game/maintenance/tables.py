"""Copies every row from one database to another, of the same kind or not.

`dumpdata` and `loaddata` would do, but they round times to the millisecond and save each of
millions of events by itself.
"""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    ForeignKey,
    IntegerField,
    Model,
    TextField,
)

from game.portions import portions

_ROWS_AT_ONCE = 2_000


def replace_rows(registry: Apps, *, source: str, target: str) -> None:
    """Both databases check foreign keys only on commit, so the order of tables is free."""
    models = [
        model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    database, tables = connections[target], [model._meta.db_table for model in models]
    with transaction.atomic(using=target), database.cursor() as cursor:
        # PostgreSQL rolls a sequence back only if the same transaction has restarted it.
        for statement in database.ops.sql_flush(no_style(), tables, reset_sequences=True):
            cursor.execute(statement)
        for model in models:
            _copy(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        if database.vendor == "postgresql":  # or it would plan for empty tables at first
            cursor.execute(f"ANALYZE {', '.join(map(database.ops.quote_name, tables))}")


def _copy(model: type[Model], source: str, target: str) -> None:
    """Not `bulk_create`, which would stamp `auto_now` fields afresh."""
    database, fields = connections[target], model._meta.concrete_fields
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    table, rows = f"{quote(model._meta.db_table)} ({columns})", _rows(model, source, target)
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        for some in portions(rows, _ROWS_AT_ONCE):
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", some
            )


def _rows(model: type[Model], source: str, target: str) -> Iterator[list[Any]]:
    """As the target takes them. An event's values need no change, and events are nearly all."""
    database, fields = connections[target], model._meta.concrete_fields
    changing = [(at, field) for at, field in enumerate(fields) if not _is_plain(field)]
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    for row in map(list, stored.iterator(_ROWS_AT_ONCE)):
        for at, field in changing:
            row[at] = field.get_db_prep_save(row[at], database)
        yield row


def _is_plain(field: "Field[Any, Any]") -> bool:
    own = field.target_field if isinstance(field, ForeignKey) else field
    return isinstance(own, BooleanField | CharField | IntegerField | TextField)
