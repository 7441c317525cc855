"""CSV files as people save them, and as spreadsheets open them."""

import codecs
import contextlib
import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

MAX_BYTES = 20_000_000
FORMULA_START = r"[=+\-@\t\r']"
MONTH = r"(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
# A spreadsheet turns these into numbers or dates past all recognition, or has just done so.
SPOILED = re.compile(
    rf"(?i)\d{{12,}}|\d+(?:[-/.:,]\d+)+|[\d.,]+e\+?\d+|true|false"
    rf"|{MONTH}[- /]\d+|\d+[- /]{MONTH}(?:[- /]\d+)?"
)
FRAGILE = re.compile(rf"{SPOILED.pattern}|0\d+")
NOT_CSV = {
    b"PK\3\4": "a spreadsheet's own file, such as .xlsx",
    b"\xd0\xcf\x11\xe0": "an Excel .xls file",
    codecs.BOM_UTF16_LE: 'saved as UTF-16 ("Unicode Text")',
    codecs.BOM_UTF16_BE: 'saved as UTF-16 ("Unicode Text")',
}


class NoHeaderError(ValueError):
    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


class Table:
    """A CSV file whose header is the first row to hold one of some sets of column names."""

    def __init__(self, path: Path, *wanted: set[str]) -> None:
        self.path = path
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path} is over {MAX_BYTES // 10**6} MB, too large for a gradebook.")
        content = path.read_bytes()
        for start, kind in NOT_CSV.items():
            if content.startswith(start):
                raise ValueError(f"{path} is {kind}. Save it as CSV UTF-8.")
        self._encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        # Bytes that are not UTF-8 pass through unchanged.
        text = content.decode(self._encoding, errors="surrogateescape")
        self.is_utf8 = not re.search("[\udc80-\udcff]", text)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        for self.separator in ",;\t":
            self._fields = self._split(text)
            self.rows = [[field.strip() for field in fields] for fields in self._fields]
            for index, titles in enumerate(self.rows):
                self.columns = [title.lower() for title in titles]
                if any(names <= set(self.columns) for names in wanted):
                    self.header_row, self.titles = index, titles
                    return
        options = " or ".join(", ".join(sorted(names)) for names in wanted)
        raise NoHeaderError(f"{path} has no header with the columns {options}.", text)

    def _split(self, text: str) -> list[list[str]]:
        lines = io.StringIO(text, newline="")
        try:
            return list(csv.reader(lines, delimiter=self.separator))
        except csv.Error as error:
            raise ValueError(f"{self.path} cannot be read as CSV: {error}.") from error

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield each row under the header that is not blank, with its index."""
        for index, row in enumerate(self.rows):
            if index > self.header_row and any(row):
                yield index, dict(zip_longest(self.columns, row[: len(self.columns)], fillvalue=""))

    def error(self, index: int, problem: str) -> ValueError:
        """Return an error that names a row."""
        return ValueError(f"{self.path}, row {index + 1}: {problem}")

    def number(self, index: int, text: str) -> float:
        """Read a score, with a decimal point or a decimal comma."""
        could_be_thousands = re.fullmatch(r"[1-9]\d*,\d{3}", text)
        with contextlib.suppress(ValueError):
            if 0 <= (value := float(text.replace(",", "."))) < math.inf and not could_be_thousands:
                return value
        raise self.error(index, f"{text!r} is not a number of points, such as 7.5 or 1000.")

    def text(self, index: int, field: str) -> str:
        """Read a field that we must match or show, which has to be UTF-8."""
        if re.search("[\udc80-\udcff]", field):
            raise self.error(index, "a letter here cannot be read. Save the file as CSV UTF-8.")
        return unguarded(field)

    def changed(self, texts: dict[tuple[int, str], str]) -> bytes:
        """Return the file with new text in some fields, each given by its row and column."""
        rows = [list(fields) for fields in self._fields]
        for (index, column), text in texts.items():
            place = self.columns.index(column)
            rows[index] += [""] * (place + 1 - len(rows[index]))  # Empty fields may be left off.
            rows[index][place] = text
        file = io.StringIO()
        csv.writer(file, delimiter=self.separator, lineterminator=self._newline).writerows(rows)
        return file.getvalue().encode(self._encoding, errors="surrogateescape")


def plain_id(field: str) -> str:
    """Undo a spreadsheet's formatting of an id that it took for a number.

    >>> plain_id("12,103"), plain_id("101.0")
    ('12103', '101')
    """
    return re.sub(r"[.,]00?$|(?<=\d)[,.\s](?=\d{3})", "", field)


def plain_value(field: str) -> str:
    """Return a field as it would be whichever way a spreadsheet wrote it.

    >>> plain_value("7,50") == plain_value("7.5"), plain_value("'=1") == plain_value("=1")
    (True, True)
    """
    try:
        return repr(float(field.replace(",", ".")))
    except ValueError:
        return unguarded(field)


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Return a table in which no field can start a formula, marked so that Excel reads UTF-8."""
    file = io.StringIO()
    csv.writer(file).writerows(
        [f if isinstance(f, Text) else re.sub(f"^(?={FORMULA_START})", "'", f) for f in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig", errors="replace")


class Text(str):
    """A field that is already safe."""


def as_text(field: str) -> str:
    """Put an apostrophe before an id that a spreadsheet would change.

    >>> as_text("202700012345"), as_text("101")
    ("'202700012345", '101')
    """
    return Text(f"'{field}") if FRAGILE.fullmatch(field) else field


def unguarded(field: str) -> str:
    """Undo what `as_csv` and `as_text` do to a field."""
    is_guarded = re.match(f"'{FORMULA_START}", field) or FRAGILE.fullmatch(field[1:])
    return field.removeprefix("'") if is_guarded else field
