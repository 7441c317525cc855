"""Read results folders as `grade` left them, changing nothing in them."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from firstmodel.course.grading.gradebook import is_worksheet
from firstmodel.course.grading.layouts import Clues, Owner, lms
from firstmodel.course.grading.results.conversion import OldFolder, old_assignment
from firstmodel.course.grading.results.edits import values_of
from firstmodel.course.grading.results.folder import GRADEBOOK, GRADES, OVERRIDES, Folder
from firstmodel.course.grading.results.ledger import Ledger
from firstmodel.course.grading.results.overrides import read_overrides
from firstmodel.course.grading.results.scores import rows_of
from firstmodel.course.pages import listed, number
from firstmodel.course.plan import Assignment, Course


@dataclass(eq=False)
class Sheet:
    """One results folder."""

    path: Path
    assignment: Assignment
    ledger: Ledger
    is_moodle: bool  # Moodle numbers its participants afresh for each assignment.

    def _canvas_groups(self) -> list[str]:
        clues = Clues(people=self.ledger.people)
        return [
            each.name
            for each in self.ledger.students.values()
            if not self.is_moodle and each.is_from_lms and clues.person(each.id)
            if not lms.is_named(Owner(each.id, each.name), clues)
        ]

    def doubts(self) -> Iterator[str]:
        """Yield a sentence on each way that the folder's rows may mislead."""
        ledger, assignment = self.ledger, self.assignment
        if not ledger.runs:  # It was converted a moment ago.
            return
        again = "Grade it again to bring it up to date."
        if groups := self._canvas_groups():
            yield (
                f"In {self.path}, these may be groups, whose other members look missing until "
                f"{OVERRIDES} scores them: {listed(groups)}."
            )
        grades = self.path / GRADES
        if grades.exists() and values_of(grades) not in ledger.written.get(GRADES, []):
            yield f"{grades} has been edited, and the edits do not count. Use {OVERRIDES}."
        if any(row["max_score"] != number(assignment.total) for row in ledger.rows.values()):
            yield f"{self.path} was graded out of another maximum than today's. {again}"
            return
        typed = read_overrides(self.path / OVERRIDES, assignment.points, ledger.ids).scores
        now = {(key, n, each.points) for key, own in typed.items() for n, each in own.items()}
        seen = ledger.overrides.items()
        if now != {(key, n, each.points) for key, own in seen for n, each in own.items()}:
            yield f"{self.path / OVERRIDES} has changed since that folder was graded. {again}"


def read_sheets(course: Course, paths: Sequence[Path]) -> list[Sheet]:
    """Return the results in these folders, or one level inside them, in the course's order."""
    folders: dict[Path, Path] = {}
    for path in paths:
        found = [path] if _is_results(path) else sorted(filter(_is_results, path.glob("*")))
        if not found:
            raise ValueError(f"{path} is not a folder that `grade` wrote, and holds none.")
        folders |= {each.resolve(): each for each in found}
    order = [each.name for each in course.assignments]
    sheets = (_read(course, path) for path in folders.values())
    return sorted(sheets, key=lambda sheet: order.index(sheet.assignment.name))


def _is_results(path: Path) -> bool:
    return (path / ".grading" / "ledger.json").exists() or bool(old_assignment(path))


def _read(course: Course, path: Path) -> Sheet:
    try:
        ledger = Folder(path).ledger() or _converted(course, path)
        assignment = course.assignment(ledger.assignment, ledger.contents)
    except ValueError as error:
        raise ValueError(f"{path} cannot be used. {error}") from error
    names = (upload.name for each in ledger.students.values() for upload in each.uploads)
    is_moodle = any(map(lms.MOODLE.fullmatch, names)) or is_worksheet(path / GRADEBOOK)
    return Sheet(path, assignment, ledger, is_moodle)


def _converted(course: Course, path: Path) -> Ledger:
    """A folder of book 0.1.0 has scores typed into grades.csv, so convert a copy of its tables."""
    with tempfile.TemporaryDirectory() as copy:
        for table in path.glob("*.csv"):
            shutil.copyfile(table, Path(copy, table.name))
        old = OldFolder(Folder(Path(copy)), old_assignment(path) or "")
        assignment = old.assignment_in(course)
        ledger = old.convert(assignment)
        overrides = read_overrides(old.folder.overrides, assignment.points, ledger.ids)
    rows = rows_of(assignment, ledger, overrides, {})
    ledger.rows = {row.student.id: row.fields(assignment, overrides) for row in rows}
    return ledger
