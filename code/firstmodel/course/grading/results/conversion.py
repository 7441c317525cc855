"""Convert a results folder of book 0.1.0, in which scores were also typed into grades.csv."""

import shutil
from collections.abc import Iterator
from itertools import chain, count, zip_longest
from pathlib import Path

from firstmodel.course.grading.given import contents_from
from firstmodel.course.grading.marking.marker import UNDECIDED, Mark
from firstmodel.course.grading.results import overrides as own
from firstmodel.course.grading.results.edits import values_of
from firstmodel.course.grading.results.folder import GRADEBOOK, GRADES, OVERRIDES, SUMMARY, Folder
from firstmodel.course.grading.results.ledger import UNKNOWN_WORK, Ledger, Seen, Student
from firstmodel.course.grading.results.overrides import TOTAL, Override, Overrides, read_overrides
from firstmodel.course.grading.tables import Table, plain_value, unguarded
from firstmodel.course.pages import number
from firstmodel.course.plan import COLUMNS, Assignment, Course
from firstmodel.files import write_atomically

ORIGINALS = "before-conversion"
AS_WRITTEN = ".as-written.csv"


def old_assignment(path: Path) -> str | None:
    """Return the name of the assignment that such a folder holds, if this is one."""
    return next((f.name[1:].removesuffix(AS_WRITTEN) for f in path.glob(f".*{AS_WRITTEN}")), None)


class OldFolder:
    """Beside grades.csv, such a folder has a hidden copy of it as it was last written."""

    def __init__(self, folder: Folder, assignment: str) -> None:
        self.folder, self.name, self.originals = folder, assignment, folder.path / ORIGINALS
        self.as_written = folder.path / f".{assignment.lower()}{AS_WRITTEN}"
        self.rows: dict[str, dict[str, str]] = {}
        if self.as_written.exists():
            records = Table(self.as_written, {"student"}).records()
            self.rows = {unguarded(row["student"]): row for _, row in records}
        self.ids = {key: key for key in self.rows}

    @property
    def columns(self) -> list[str]:
        return list(next(iter(self.rows.values()), []))

    def assignment_in(self, course: Course) -> Assignment:
        """Return the assignment as these columns show it."""
        contents = contents_from(course, course.assignment(self.name).contents, self.columns)
        return course.assignment(self.name, contents)

    def convert(self, assignment: Assignment) -> Ledger:
        """Move all that was typed to overrides.csv, and all that was earned to a ledger."""
        path = self.folder.path
        # After an interruption, overrides.csv may be the converted one already.
        source = self.originals if self.originals.exists() else path
        overrides = read_overrides(source / OVERRIDES, assignment.points, self.ids)
        ledger = Ledger(assignment.name, contents=assignment.contents, rows=self.rows)
        for key, scores in overrides.scores.items():
            ledger.overrides[key] = {
                item: Seen(each.points, each.comment, UNKNOWN_WORK) for item, each in scores.items()
            }
        for key in self.rows:
            marks = dict(self._marks(key, assignment, overrides))
            ledger.students[key] = Student(key, key, marks=marks, marked_work=UNKNOWN_WORK)
        if (path / GRADES).exists():
            table = Table(path / GRADES, {"student", TOTAL})
            students = self._students(table)
            self._read_typed_scores(table, students, assignment, overrides)
            self._read_other_text(table, students, assignment, overrides)
        pages = (page.relative_to(path).as_posix() for page in path.glob("feedback/*.html"))
        names = [name for name in (GRADES, GRADEBOOK, SUMMARY, *pages) if (path / name).exists()]
        ledger.written = {name: [values_of(path / name)] for name in names}
        self._keep_originals([*names, OVERRIDES, self.as_written.name])
        people = dict.fromkeys(self.rows, "")
        write_atomically(self.folder.overrides, overrides.as_file(people, assignment.manual))
        self.folder.save(ledger)
        self.as_written.unlink()
        return ledger

    def _keep_originals(self, names: list[str]) -> None:
        if not self.originals.exists():
            draft = self.folder.own / "draft"
            (draft / "feedback").mkdir(parents=True, exist_ok=True)
            for name in names:
                if (self.folder.path / name).exists():
                    shutil.copy2(self.folder.path / name, draft / name)
            draft.rename(self.originals)

    def _marks(
        self, key: str, assignment: Assignment, overrides: Overrides
    ) -> Iterator[tuple[str, Mark]]:
        """Yield what a student earned. Where an override covered it, that is no longer known."""
        for task in assignment.tasks:
            name = task.exercise.id
            if text := self.rows[key].get(name):
                whole = (
                    text in ("0", number(task.points)) or self.rows[key]["status"] != "overridden"
                )
                if whole and name not in overrides.scores.get(key, {}):
                    yield name, Mark(float(text) > 0)
                else:
                    yield name, Mark(None, diagnosis=UNDECIDED)

    def _students(self, table: Table) -> dict[int, str]:
        """Return each row's student. A row whose id was spoiled is left out if it is untouched."""
        students = {}
        for index, record in table.records():
            if not record["student"]:  # Such as a row of averages.
                continue
            try:
                students[index] = own.student_in(table, index, record["student"], self.ids)
            except ValueError:
                if len(table.rows[index]) > len(record) or not any(
                    _values(record) == _values(row) for row in self.rows.values()
                ):
                    raise
        return students

    def _read_typed_scores(
        self, table: Table, students: dict[int, str], assignment: Assignment, overrides: Overrides
    ) -> None:
        records, items = dict(table.records()), [TOTAL, *assignment.points]
        for index, student in students.items():
            record, scores = records[index], overrides.scores[student]
            typed = {item: table.number(index, record[item]) for item in items if record.get(item)}
            # A total that only adds up its row must go on following that row.
            if len(typed) == len(items) and TOTAL not in scores:
                total, *parts = typed.values()
                if number(total) == number(sum(parts)):
                    del typed[TOTAL]
            for item, points in typed.items():
                was = self.rows.get(student, {}).get(item)
                if not was or points != float(was):
                    scores[item] = Override(points, scores.get(item, Override()).comment)

    def _read_other_text(
        self, table: Table, students: dict[int, str], assignment: Assignment, overrides: Overrides
    ) -> None:
        """Keep each added column, and whatever was typed into one of ours that is no score."""
        rows = (table.rows[index] for index in students)
        for title, *fields in zip_longest(table.titles, *rows, fillvalue=""):
            column = title.lower()
            if column in ("student", TOTAL, *assignment.points):
                continue
            texts = {
                student: table.text(index, field)
                for (index, student), field in zip(students.items(), fields, strict=True)
                if field
                and plain_value(field) != plain_value(self.rows.get(student, {}).get(column, ""))
            }
            if texts or (title and column not in self.columns):
                title = table.text(table.header_row, title) or "note"
                taken = {
                    each.lower() for each in (*overrides.notes, *own.COLUMNS, "comments", *COLUMNS)
                }
                titles = chain([title], (f"{title} {n}" for n in count(2)))
                overrides.notes[next(t for t in titles if t.lower() not in taken)] = texts


def _values(row: dict[str, str]) -> dict[str, str]:
    return {name: plain_value(text) for name, text in row.items() if text and name != "student"}
