"""Tell a file of ours that someone changed from one that a spreadsheet only saved again."""

import contextlib
import hashlib
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from firstmodel.course.grading.gradebook import CANVAS, MOODLE
from firstmodel.course.grading.tables import SPOILED, Table, plain_value, unguarded
from firstmodel.publishing.run.cache import fingerprint

HEADERS = [{"student", "score"}, MOODLE, *CANVAS]


def values_of(path: Path) -> str:
    """Return a fingerprint of a file, which for a table follows only its values."""
    if path.suffix == ".csv":
        with contextlib.suppress(ValueError):
            table = Table(path, *HEADERS)
            above = [row for row in table.rows[: table.header_row] if any(row)]
            rows = sorted(sorted(_values(table, index)) for index, _ in table.records())
            return fingerprint([list(filter(None, row)) for row in above], rows)
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _values(table: Table, index: int) -> Iterator[tuple[str, str]]:
    for column, field in zip_longest(table.columns, table.rows[index], fillvalue=""):
        if column in ("student", "name"):  # What a spreadsheet may spoil is not compared.
            field = "" if SPOILED.fullmatch(field) else re.sub(r"[^A-Za-z0-9]", "", field)
        if field:
            yield column, plain_value(field)


def typed_values(path: Path, rows: dict[str, dict[str, str]]) -> list[str]:
    """Return a line on each value in a table of grades that differs from these rows."""
    try:
        table = Table(path, HEADERS[0])
    except ValueError:
        return []
    return [
        f"{key!r} has {field!r} under {column!r}"
        for _, record in table.records()
        if (key := unguarded(record["student"])) in rows
        for column, field in record.items()
        if column not in ("student", "name")
        and plain_value(field)
        != plain_value({k.lower(): v for k, v in rows[key].items()}.get(column, ""))
    ]
