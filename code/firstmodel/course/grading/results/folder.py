"""A results folder: one run at a time, no file of someone else's replaced, and no half results."""

import contextlib
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from firstmodel.course.grading.marking.standards import Standard
from firstmodel.course.grading.results.edits import typed_values, values_of
from firstmodel.course.grading.results.ledger import VERSION, Ledger
from firstmodel.course.grading.work import Work
from firstmodel.course.output import require_closed, require_private
from firstmodel.exercises.judge import AnswerKey
from firstmodel.files import write_atomically

GRADES, OVERRIDES, GRADEBOOK = "grades.csv", "overrides.csv", "gradebook.csv"
SUMMARY, FEEDBACK = "summary.html", "feedback.zip"
WHERE_EDITS_GO = (
    f"Scores, comments and columns of your own go in {OVERRIDES}, which is never rewritten. "
    "Move yours there, and grade again."
)
Stored = TypeVar("Stored")
_LEDGER, _WORK = TypeAdapter(Ledger).validate_python, TypeAdapter(Work).validate_python


class Folder:
    """What the instructor opens stands at the top. What we remember is in `.grading/`."""

    def __init__(self, path: Path) -> None:
        self.path, self.own = path, path / ".grading"
        self.overrides = path / OVERRIDES
        self._ledger, self._standards = self.own / "ledger.json", self.own / "standards.json"

    def ledger(self) -> Ledger | None:
        """Return what earlier runs left, if there were any."""
        if not self._ledger.exists():
            return None
        ledger = _load(self._ledger, _LEDGER)
        if ledger.version > VERSION:
            raise ValueError(f"{self.path} was written by a newer firstmodel. Install that one.")
        return ledger

    def save(self, ledger: Ledger) -> None:
        _store(self._ledger, asdict(ledger))

    def standards(self) -> dict[str, Standard]:
        return _load(self._standards, _as_standards) if self._standards.exists() else {}

    def save_standards(self, standards: dict[str, Standard]) -> None:
        _store(self._standards, {name: asdict(each) for name, each in standards.items()})

    def work(self, digest: str) -> Work:
        return _load(self.own / "work" / f"{digest}.json", _WORK)

    def keep_work(self, digest: str, work: Work) -> None:
        _store(self.own / "work" / f"{digest}.json", asdict(work))

    def require_ours(self, ledger: Ledger, names: Iterable[str]) -> None:
        """Stop if writing these files would lose something that we did not write."""
        existing = [name for name in names if (self.path / name).exists()]
        if theirs := [name for name in existing if name not in ledger.written]:
            raise ValueError(
                f"{self.path / theirs[0]} would be replaced, and `.grading` beside it has no "
                "record that it is ours. Move it, or give this assignment a folder of its own."
            )
        lines = []
        for name in existing:
            if (values := values_of(self.path / name)) not in ledger.written[name]:
                copy = self._keep_copy(name)
                lines.append(f"{name} has been changed, so your version is kept as {copy}.")
                lines += [f"  {line}" for line in typed_values(copy, ledger.rows)]
                self._allow(name, values)
        if lines:
            raise ValueError("\n".join([*lines, f"No grade has changed. {WHERE_EDITS_GO}"]))

    def _keep_copy(self, name: str) -> Path:
        file = self.path / name
        copies = (file.with_stem(f"{file.stem}-edited-{number}") for number in count(1))
        copy = next(each for each in copies if not each.exists())
        write_atomically(copy, file.read_bytes())
        return copy

    def _allow(self, name: str, values: str) -> None:
        """Let the next run replace a file that has a copy, and record nothing else of this run."""
        ledger = _load(self._ledger, _LEDGER)
        ledger.written[name].append(values)
        self.save(ledger)

    def has_old_grades(self, ledger: Ledger) -> bool:
        """Say whether an earlier version of the grades has been saved over the latest."""
        path = self.path / GRADES
        return path.exists() and values_of(path) in ledger.written.get(GRADES, [])[:-1]

    def kept_copies(self) -> list[str]:
        """Return the tables that `require_ours` has set aside."""
        return sorted(path.name for path in self.path.glob("*-edited-*.csv"))

    def commit(self, ledger: Ledger, files: Iterable[tuple[str, bytes]], gone: list[str]) -> None:
        """Write these files and the ledger, and delete those `gone`. On any error, change none."""
        draft = self.own / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        names = []
        for name, content in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
            names.append(name)
        if self.overrides.exists() and OVERRIDES in names:  # The instructor was quicker.
            raise ValueError(f"{self.overrides} appeared during this run. Grade again to use it.")
        self.require_ours(ledger, [*names, *gone])
        for name in set(names) - {OVERRIDES}:
            require_closed(self.path / name)
            values, known = values_of(draft / name), ledger.written.get(name, [])
            ledger.written[name] = [*(each for each in known if each != values), values]
            (self.path / name).parent.mkdir(exist_ok=True)
        ledger.version = VERSION
        # From here on, the ledger knows old and new files alike, so a later run can finish.
        self.save(ledger)
        try:
            self._move_in(draft, names)
        except KeyboardInterrupt:
            self._move_in(draft, names)
            raise
        for name in gone:
            (self.path / name).unlink(missing_ok=True)
        # Old grades may come back unedited, from a spreadsheet that was open during this run.
        for name in set(names) - {OVERRIDES, GRADES}:
            del ledger.written[name][:-1]
        self.save(ledger)

    def _move_in(self, draft: Path, names: list[str]) -> None:
        for name in names:
            if (draft / name).exists():
                (draft / name).replace(self.path / name)

    def tidy(self) -> None:
        """Leave nothing of a first run that failed."""
        if not self._ledger.exists():
            shutil.rmtree(self.own, ignore_errors=True)
            with contextlib.suppress(OSError):
                self.path.rmdir()


@contextlib.contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """Give a results folder that no other run is using."""
    require_private(path)
    folder = Folder(path)
    folder.own.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder.own / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout as error:
        raise ValueError(f"Another run is grading into {path}. Wait for it to end.") from error
    try:
        yield folder
    finally:
        shutil.rmtree(folder.own / "draft", ignore_errors=True)
        lock.release()
        folder.tidy()


def _store(path: Path, data: object) -> None:
    write_atomically(path, json.dumps(data).encode())  # Unlike pydantic, json keeps NaN.


def _as_standards(data: Any) -> dict[str, Standard]:
    return {
        name: Standard(
            each["edition"],
            each["starter"],
            [AnswerKey(**k) for k in each["keys"]],
            each["seconds"],
        )
        for name, each in data.items()
    }


def _load(path: Path, build: Callable[[Any], Stored]) -> Stored:
    try:
        return build(json.loads(path.read_bytes()))
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(
            f"{path} is damaged, or from a newer firstmodel. Grade into a new folder, after "
            f"copying {OVERRIDES} there."
        ) from error
