"""Copies every row from one database to another, of the same kind or not.

`dumpdata` and `loaddata` would do, but they round times to the millisecond and save each of
millions of events by itself.
"""

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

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
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)}"
        f" ({', '.join(quote(str(field.column)) for field in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(_ROWS_AT_ONCE)
    )
    with database.cursor() as cursor:
        for some in portions(rows, _ROWS_AT_ONCE):
            cursor.executemany(insert, some)
