"""Plain SQL on Django's connection, for paths where the ORM costs more than the query."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection


def rows(statement: str, parameters: Sequence[Any] = ()) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall()


def execute(statement: str, parameters: Sequence[Any] = ()) -> int:
    """Run a statement, and return the number of rows that it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.rowcount


def insert(statement: str, parameters: Sequence[Any]) -> int:
    """Insert one row, and return its id."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.lastrowid


def execute_many(statement: str, parameter_rows: Iterable[Sequence[Any]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(parameter_rows))


def array(values: Iterable[Any]) -> str:
    """Pass any number of values as one parameter, for `IN (SELECT value FROM json_each(%s))`."""
    return json.dumps(list(values), ensure_ascii=False)
