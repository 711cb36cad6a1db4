"""Queries that Django turns into SQL only once.

Building and compiling a `QuerySet` takes ten times as long as running one that an index serves,
and was most of what a page cost. No result is kept: each call asks the database.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_WORD = re.compile("[a-z-]*")


def prepared(query: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Makes a function that gives a `QuerySet` give its rows: models, or a `values_list`.

    The function is run once, with a placeholder for each argument that is not None. So whatever
    can change, such as today's date, must be an argument, and the function may only pass its
    arguments to filters. They are numbers, strings or dates, given by position.
    """

    @cache
    def statement(given: tuple[bool, ...]) -> Callable[[Sequence[object]], list[Row]]:
        blanks = [_Blank(place) if is_given else None for place, is_given in enumerate(given)]
        build: Callable[..., QuerySet[Any, Row]] = query
        return _compile(build(*blanks))

    @wraps(query)
    def rows(*arguments: Any) -> list[Row]:
        return statement(tuple([each is not None for each in arguments]))(arguments)

    return rows  # type: ignore[return-value]


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


class _Blank(Expression):
    """It stands among the statement's parameters, until an argument takes its place."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def _compile(found: QuerySet[Any, Row]) -> Callable[[Sequence[object]], list[Row]]:
    compiler = found.query.get_compiler(connection=connection)
    try:
        sql, parameters = _with_words_in_place(*compiler.as_sql())
    except EmptyResultSet:
        return lambda arguments: []
    columns = [column for column, *_ in compiler.select]
    converters, make = compiler.get_converters(columns), _row_maker(found, columns)

    def run(arguments: Sequence[object]) -> list[Row]:
        filled: list[Any] = [arguments[p.place] if isinstance(p, _Blank) else p for p in parameters]
        with connection.cursor() as cursor:
            cursor.execute(sql, filled)
            rows = cursor.fetchall()
        return list(map(make, compiler.apply_converters(rows, converters) if converters else rows))

    return run


def _with_words_in_place(sql: str, parameters: Sequence[Any]) -> tuple[str, list[Any]]:
    """SQLite plans a statement again at each run if a parameter decides whether a partial index
    applies, as `outcome` does."""
    is_word = [isinstance(each, str) and _WORD.fullmatch(each) for each in parameters]
    marks = (f"'{word[0]}'" if word else "%s" for word in is_word)
    rest = [each for each, word in zip(parameters, is_word, strict=True) if not word]
    return sql.replace("%%", "%%%%") % tuple(marks), rest


def _row_maker(found: QuerySet[Any, Any], columns: list[Any]) -> Callable[[Any], Any]:
    kind, query = vars(found)["_iterable_class"], found.query
    if kind is ValuesListIterable:
        return tuple
    if kind is FlatValuesListIterable:
        return lambda row: row[0]
    if kind is not ModelIterable or query.select_related or query.annotation_select:
        raise TypeError("A prepared query gives plain models, or a `values_list`.")
    names = [column.target.attname for column in columns]
    return lambda row: found.model.from_db(found.db, names, row)
