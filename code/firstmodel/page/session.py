"""Run the reader's cells inside the page's worker, and tell the page what they do."""

import contextlib
import io
import json
import os
import re
import sys
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from firstmodel import hooks
from firstmodel.exercises import Verdict, catalog, clinic
from firstmodel.exercises.reporting import report_of
from firstmodel.exercises.runner import evaluate
from firstmodel.exercises.tracebacks import reader_traceback, remember
from firstmodel.page import asking, unwinding
from firstmodel.page.asking import Conversation
from firstmodel.page.display import shown
from firstmodel.page.imports import BeforeImport, install
from firstmodel.page.sketch import sketch, sketch_values
from firstmodel.page.states import States
from firstmodel.page.streams import Output
from firstmodel.page.tracing import MAX_CALLS, MAX_STEPS, Recorder
from firstmodel.page.unwinding import CELL_FILE

MAX_FIGURES = 30
MAX_MARKS = 1000
MAX_FIGURE_CHARACTERS = 20_000_000
# Recursion through `__call__` or `__repr__` fills a browser's own stack long before Python's limit.
SAFE_DEPTH = 200
NOT_HERE = "This page has only Python's standard library, NumPy and firstmodel."
NOT_SHOWN = "[Nothing was drawn. A figure ends with plots.show(), in the same cell.]"
NOT_TRACED = "[A figure is drawn here. Run shows it.]"
UNWRITTEN = (
    "The check needs `{0}`, and nothing in this cell has that name yet. Write it above the `check` "
    "line. If you have, compare the two names letter by letter."
)


def as_json(value: Any) -> str:
    """Return JSON that a browser can read: arrays become lists, and NaN and infinity null.

    >>> as_json([1.5, float("inf")])
    '[1.5, null]'
    """
    loose = json.dumps(value, default=lambda array: array.tolist())
    return json.dumps(json.loads(loose, parse_constant=lambda _: None))


class Session:
    """One interpreter's life, from the first Run to the next Restart.

    Args:
        send: Takes an event, as JSON: text, a figure, a verdict or an explanation.
        download: Returns the bytes of an entry in the site's manifest.
    """

    def __init__(self, send: Callable[[str], None], download: Callable[[str], bytes]) -> None:
        self._post, self._download = send, download
        self._main = ModuleType("__main__")
        self._folder = Path(tempfile.mkdtemp(prefix="work-")).resolve()
        os.chdir(self._folder)
        self._states = States(self._main, self._folder)
        self._runs = self._figures = 0
        self._source = ""  # Of the latest cell.
        self._conversation = Conversation()  # Of the latest cell, too.
        self._halted: dict[str, Conversation] = {}  # Those that wait for a reply, by their cell.
        self._recorder: Recorder | None = None  # While a cell is being traced.

    def install(self) -> None:
        """Point this interpreter's plots, data, checks and `input` at the page."""
        sys.meta_path.insert(0, BeforeImport("numpy", lambda: install(self._download("numpy"))))
        hooks.draw, hooks.fetch, hooks.checked = self.draw, self._download, self.checked
        sys.stdin = io.StringIO()
        asking.install()

    def prepare(self, need: str) -> None:
        """Do ahead of time the slow part of something that a page needs. No cell can tell.

        Args:
            need: "numpy", a split such as "mnist/test", or "check:" and an exercise's id.
        """
        if need == "numpy":
            for module in ("numpy.random", "firstmodel.plots", "firstmodel.data"):
                import_module(module)
        elif need.startswith("check:"):
            catalog.find(need.removeprefix("check:"))
            clinic.entries()
        elif "/" in need:
            import_module("firstmodel.data.idx").read_split(*need.split("/"))

    def rewind(self, states: str, exactly: bool = True) -> int:
        """Bring Python to the state above a cell, or as near to it as is possible.

        Args:
            states: As JSON, 0 for a fresh Python and then the number that `run` gave each lesson.
            exactly: Whether to undo what a figure's calls may have changed, too.

        Returns:
            How many of those lessons now count as run. The others have to run again.
        """
        return self._states.rewind(json.loads(states), exactly)

    def run(self, source: str, lesson: str = "", crashed: bool = False, talk: str = "{}") -> str:
        """Run a cell in the present state. Only a `lesson`, given as its id, leaves a new one.

        One that has `crashed` Python before gets a lower limit on recursion, the likeliest cause.
        `talk` is JSON with the "replies" for `input`, the "id" of whoever is typing them, and
        whether this run "resumes" one that lacked the last reply.

        Returns:
            JSON that holds the "prompt" of a question that has no reply yet. Or else the "replies"
            that were used, and a "traceback", which is empty if all went well. Then a lesson's also
            holds the number of its "state", and sketches of its "values".
        """
        result = self._attempt(source, talk, _safe_depth() if crashed else contextlib.nullcontext())
        if lesson and result.get("traceback") == "":
            result |= {
                "values": sketch_values(vars(self._main)),
                "state": self._states.keep(lesson),
            }
        return json.dumps(result)

    def trace(self, source: str, case: str = "", talk: str = "{}") -> str:
        """Run a cell for Step through, or only one `case` of its check. It sends no events.

        Returns:
            JSON that holds what `run` gives, and the "steps" and "sources" of `page/tracing.py`.
        """
        recorder = self._recorder = Recorder(case)
        try:
            result = self._attempt(source, talk, recorder.recording(source))
        finally:
            self._recorder = None
        steps = [*recorder.steps, recorder.finish(vars(self._main))]
        limits = {"limit": recorder.limit, "limits": {"steps": MAX_STEPS, "calls": MAX_CALLS}}
        return json.dumps({**result, **limits, "steps": steps, "sources": recorder.sources})

    def _attempt(
        self, source: str, talk: str, manner: contextlib.AbstractContextManager[None]
    ) -> dict[str, Any]:
        said = {"id": "", "replies": [], "resumes": False, **json.loads(talk)}
        halted = self._halted.pop(said["id"], None)
        conversation = self._conversation = halted if halted and said["resumes"] else Conversation()
        self._source = source
        self._states.leave(source)
        file = self._remember(source)
        try:
            with self._running(), conversation.turn(said["replies"]), manner:
                if text := shown(evaluate(source, vars(self._main), file)):
                    print(text)
                if _discard_marks():
                    print(NOT_SHOWN)
        except BaseException as error:
            self._explain(error)
            result = {"traceback": _report(error), "replies": conversation.used}
        else:
            result = {"traceback": "", "replies": conversation.used}
        if conversation.prompt is None:
            return result
        self._halted[said["id"]] = conversation
        return {"prompt": conversation.prompt}

    def call(self, function: str, arguments: str) -> str:
        """Call a function for a figure, leaving the lessons' names alone.

        Args:
            function: Its name, or code whose last line gives it.
            arguments: A list, as JSON.

        Returns:
            JSON that holds a "value" or an "error".
        """
        self._states.touch()
        self._conversation = Conversation()
        try:
            with self._running():
                found = evaluate(function, dict(vars(self._main)), self._remember(function))
                return as_json({"value": found(*json.loads(arguments))})
        except BaseException as error:
            return as_json({"error": _report(error)})

    def draw(self, figure: dict[str, Any]) -> None:
        """Send a figure from `firstmodel.plots`, unless drawing it would freeze the page."""
        if self._recorder:
            print(NOT_TRACED)
            return
        self._figures += 1
        if self._figures > MAX_FIGURES:
            raise ValueError(f"On this page, one cell can draw at most {MAX_FIGURES} figures.")
        event = as_json({"kind": "figure", "figure": figure, "sketch": sketch(figure)})
        marks = sum(len(panel["marks"]) for panel in figure["panels"])
        if marks > MAX_MARKS or len(event) > MAX_FIGURE_CHARACTERS:
            raise ValueError("This figure holds too much to draw on this page. Draw a part of it.")
        self._send(event)

    def checked(self, verdict: Verdict) -> None:
        """Tell the page of a verdict, wherever in a cell `check` stands."""
        if self._recorder:
            self._recorder.keep_case(verdict)
            return
        report = report_of(verdict, self._source)
        facts = {"exercise": verdict.exercise, "passed": verdict.passed, "report": report}
        link = {"entry": verdict.entry, "address": clinic.address_of(verdict.entry)}
        self._send(json.dumps({"kind": "verdict", **facts, **link, "case": verdict.case}))

    def _send(self, event: str) -> None:
        if not (self._recorder or self._conversation.is_silent):
            self._post(event)

    def _send_text(self, text: str) -> None:
        self._send(json.dumps({"kind": "text", "text": text}))

    def _explain(self, error: BaseException) -> None:
        explained = clinic.explain_raised(error)
        if name := _unwritten_answer(error):
            explained = clinic.Explanation(UNWRITTEN.format(name), explained.entry)
        if explained:
            address = clinic.address_of(explained.entry)
            self._send(json.dumps({"kind": "explanation", **vars(explained), "address": address}))

    def _remember(self, source: str) -> str:
        """Give code a file name of its own, by which a later traceback finds its lines."""
        self._runs += 1
        return remember(source, CELL_FILE.format(self._runs))

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        output = Output(self._recorder.write if self._recorder else self._send_text)
        # doctest and dataclasses look the reader's names up in `__main__`.
        main, sys.modules["__main__"] = sys.modules["__main__"], self._main
        self._figures = 0
        try:
            with (
                contextlib.redirect_stdout(output),
                contextlib.redirect_stderr(output),
                warnings.catch_warnings(),
                self._states.surroundings.watching_imports(),
                unwinding.allowed(),
            ):
                vars(warnings)["showwarning"] = _show_warning
                yield
        finally:
            _discard_marks()
            sys.modules["__main__"] = main
            output.finish()


@contextlib.contextmanager
def _safe_depth() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(SAFE_DEPTH)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _unwritten_answer(error: BaseException) -> str:
    """Return the name that a `check` line was given, if the error is that there is no such name."""
    line = traceback.extract_tb(error.__traceback__)[-1].line or ""
    given = re.search(r"\bcheck\([^,]+,\s*(\w+)\s*\)", line)
    return given[1] if given and isinstance(error, NameError) and error.name == given[1] else ""


def _discard_marks() -> bool:
    """Keep one cell's marks out of the next figure. Return whether it left any."""
    figure = sys.modules.get("firstmodel.plots.figure")  # Importing it would fetch NumPy.
    return bool(figure and figure.discard())


def _show_warning(message: Warning | str, category: type[Warning], *_place: Any) -> None:
    print(f"{category.__name__}: {message}", file=sys.stderr)


def _report(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        error.__notes__ = [NOT_HERE]  # In place of Pyodide's advice to install it.
    return reader_traceback(error)
