"""Tracebacks that show the reader's lines and none of ours, alike wherever their code runs."""

import contextlib
import io
import linecache
import re
import sys
import traceback
from collections import Counter
from pathlib import Path
from types import FrameType
from typing import TypedDict

from firstmodel.exercises.clues import clues_at

MAX_MESSAGE = 600
MAX_TRACEBACK = 10_000
MANY_CALLS = 50  # Of one function, each inside the last.


class Details(TypedDict):
    """An error, as plain data."""

    traceback: str
    clues: dict[str, str]


def remember(source: str, file: str) -> str:
    """Let a later traceback find this code's lines under a file name, and return that name."""
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[file] = (len(source), None, lines, file)
    return file


def last_line(error: BaseException) -> str:
    """Return an error's type and message.

    >>> last_line(KeyError("a"))
    "KeyError: 'a'"
    """
    return f"{type(error).__name__}: {error}"[:MAX_MESSAGE]


def reader_traceback(error: BaseException) -> str:
    """Format an error as Python does, keeping only the frames of the reader's own code."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = {frame.f_code.co_filename for frame in frames if _is_readers(frame)}
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    report.stack = traceback.StackSummary.from_list([f for f in report.stack if f.filename in own])
    if isinstance(error, SyntaxError) and not error.text:  # Python looked for it on the disk.
        report.text = linecache.getline(error.filename or "", error.lineno or 0)
    text = "".join(report.format(chain=False)).rstrip() + _suggestion(error)
    text = re.sub(r'(?m)^  File "(.*)", line', lambda m: f'  File "{_label(m[1])}", line', text)
    return _shortened(text)


def clues_to(error: BaseException) -> dict[str, str]:
    """Return the reader's names and values that bear on an error, by the part that each plays."""
    if isinstance(error, SyntaxError):
        return {"prompt": ">>>"} if (error.text or "").lstrip().startswith(">>>") else {}
    if isinstance(error, RecursionError):
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        calls = Counter(frame.f_code.co_name for frame in frames if _is_readers(frame))
        named = (name for name, n in calls.most_common() if n > MANY_CALLS and name.isidentifier())
        return {"repeated": name} if (name := next(named, "")) else {}
    place = error.__traceback__
    while place and place.tb_next:
        place = place.tb_next
    # An error from deeper inside a library is about that library's values.
    return clues_at(place) if place and _is_readers(place.tb_frame) else {}


def details_of(error: BaseException, numbered: bool = True) -> Details | None:
    """Describe an error, with line numbers if they are `numbered` as the reader saw them."""
    try:
        text, clues = reader_traceback(error), clues_to(error)
    except Exception:  # An odd object or a full memory must not cost the reader their verdict.
        return None
    if not numbered:
        text = re.sub(r'(?m)^(  File ".*"), line \d+(?=, in )', r"\1", text)
    return Details(traceback=text, clues=clues)


def traceback_of(error: str, details: Details | None) -> str:
    """Return the most that is known of an error: its traceback, or else its last line."""
    return _shortened(details["traceback"]) if details else error


class Witness:
    """Describes only those errors of one answer that a verdict could show.

    A verdict shows the shortest snippet that fails, so a longer one's error is not worth the time.
    """

    def __init__(self, numbered: bool = True) -> None:
        self.numbered = numbered
        self._shortest: dict[type, int] = {}  # By type, since a case may ask for an error.

    def __call__(self, snippet: str, error: BaseException) -> Details | None:
        if len(snippet) >= self._shortest.get(type(error), sys.maxsize):
            return None
        self._shortest[type(error)] = len(snippet)
        return details_of(error, self.numbered)


def _shortened(text: str) -> str:
    half = MAX_TRACEBACK // 2
    return text if len(text) <= MAX_TRACEBACK else f"{text[:half]}\n...\n{text[-half:]}"


def _is_readers(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    # A dataclass's methods are written for it, in the reader's namespace.
    is_cell = frame.f_globals.get("__name__") == "__main__" and not file.startswith("<string>")
    return is_cell or _is_own_module(file)


def _is_own_module(file: str) -> bool:
    try:
        return Path(file).parent == Path.cwd()
    except OSError:  # The working folder has been deleted.
        return False


def _label(file: str) -> str:
    return Path(file).name if _is_own_module(file) else "<cell>"


def _suggestion(error: BaseException) -> str:
    """Return the "Did you mean" that Python 3.11 prints, and leaves out of its own `traceback`."""
    if sys.version_info >= (3, 12) or not isinstance(error, NameError | AttributeError):
        return ""
    with contextlib.redirect_stderr(io.StringIO()) as printed:
        sys.__excepthook__(type(error), error, error.__traceback__)
    found = re.search(r"\. Did you mean: '\w+'\?$", printed.getvalue())
    return found[0] if found else ""
