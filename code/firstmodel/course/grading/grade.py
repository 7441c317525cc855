"""Grade a class: take in its files, mark what is new, and write the results."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from firstmodel.course.grading import updating
from firstmodel.course.grading.given import given_in
from firstmodel.course.grading.gradebook import Gradebook
from firstmodel.course.grading.layouts import Clues, Owner, lms, read_layout
from firstmodel.course.grading.marking.lessons import Lessons
from firstmodel.course.grading.marking.marker import Marker
from firstmodel.course.grading.marking.standards import seed_for
from firstmodel.course.grading.results import answers, lateness, reports, returning, scores
from firstmodel.course.grading.results.conversion import ORIGINALS, OldFolder, old_assignment
from firstmodel.course.grading.results.folder import (
    FEEDBACK,
    GRADEBOOK,
    GRADES,
    OVERRIDES,
    SUMMARY,
    Folder,
    open_folder,
)
from firstmodel.course.grading.results.ledger import Ledger, Seen, Upload
from firstmodel.course.grading.results.overrides import Overrides, read_overrides
from firstmodel.course.grading.results.reports import Report
from firstmodel.course.grading.sandbox.starting import open_sandbox
from firstmodel.course.grading.submissions import open_submissions
from firstmodel.course.pages import listed
from firstmodel.course.plan import Course
from firstmodel.publishing.read.edition import folder_url


@dataclass(frozen=True)
class Options:
    gradebook: Path | None = None
    column: str | None = None
    layout: str | None = None
    regrade: bool = False
    replace: bool = False
    sandbox: str | None = None


def grade(course: Course, name: str, submissions: Path, out: Path, options: Options) -> Report:
    """Grade one assignment, and return what changed and what needs the instructor."""
    name, export = course.assignment(name).name, options.gradebook
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError("Put the results outside the folder of submissions.")
    if export and export.resolve() == (out / GRADEBOOK).resolve():
        raise ValueError(f"The filled copy would replace {export}. Move or rename your export.")
    gradebook = Gradebook(export, options.column or name) if export else None
    solutions = [course.book.source / "book", *filter(None, [course.private_folder])]
    with open_folder(out) as folder:
        run = _Run(course, name, folder, gradebook)
        run.take_in(submissions, options)
        run.settle_exercises(options.regrade)
        run.read_overrides()  # A slip in it should not wait for the marking.
        run.mark(options, hidden=[submissions, out, *solutions])
        run.write()
        return run.report


class _Run:
    def __init__(
        self, course: Course, name: str, folder: Folder, gradebook: Gradebook | None
    ) -> None:
        self.course, self.folder, self.gradebook = course, folder, gradebook
        self.assignment = course.assignment(name)
        self.report = Report()
        self.reasons: dict[str, list[str]] = defaultdict(list)  # Why a score may have changed.
        self.flagged: set[str] = set()  # Those whom this run's download calls late.
        self.ledger = folder.ledger() or self._first_ledger()
        if self.ledger.assignment.lower() != name.lower():
            raise self._other_grades()
        folder.require_ours(self.ledger, sorted({GRADES, SUMMARY, *self.ledger.written}))
        if self.ledger.students and not self.ledger.runs:
            self.report.notes.append(
                f"This folder has been converted. What you typed for students is in {OVERRIDES}, "
                f"where scores go from now on. The files as they were are in {ORIGINALS}."
            )
        if folder.has_old_grades(self.ledger):
            self.report.notes.append(
                f"{GRADES} had gone back to an earlier run's values. To keep one, use {OVERRIDES}."
            )
        self.work_before = dict.fromkeys(self.ledger.rows, "") | {
            key: student.marked_work for key, student in self.ledger.students.items()
        }
        self.has_first_roster = bool(gradebook) and not self.ledger.people
        if gradebook:
            self.ledger.people = gradebook.people

    def _other_grades(self) -> ValueError:
        return ValueError(
            f"{self.folder.path} holds other grades. Give each assignment its own folder."
        )

    def _first_ledger(self) -> Ledger:
        name = self.assignment.name
        old = OldFolder(self.folder, name)
        if not old.rows:
            if old_assignment(self.folder.path):
                raise self._other_grades()
            return Ledger(name)
        return old.convert(old.assignment_in(self.course))

    def take_in(self, submissions: Path, options: Options) -> None:
        """Decide whose each file is, and keep its code."""
        ledger, source = self.ledger, ascii(submissions.resolve()) * submissions.is_dir()
        titles = [*self.course.offered, *(each.name for each in self.course.assignments)]
        clues = Clues(titles, ledger.people, submissions.resolve().stem)
        ledger.runs += 1
        handed_in = []
        with open_submissions(submissions) as files:
            reading = read_layout([file.name for file in files], clues, options.layout)
            for file in (file for file in files if file.name in reading.owners):
                digest, work = file.read()
                self.folder.keep_work(digest, work)
                for owner in reading.owners[file.name]:
                    when = ledger.runs, file.saved, owner.order, owner.late
                    handed_in.append((owner, Upload(file.name, digest, source, *when)))
        arrived = {owner.id for owner, _ in handed_in}
        if self.has_first_roster and not options.replace:
            handed_in += self._read_again({upload.name for _, upload in handed_in}, source, clues)
        self.flagged = {owner.id for owner, _ in handed_in if owner.late}
        if self.gradebook:
            self.flagged |= {key for key, person in ledger.people.items() if person.late}
        late = self.flagged | ledger.earlier.keys() if self.assignment.late_penalty else ()
        present = ledger.add(handed_in, options.replace, late)
        if self.gradebook:
            lateness.apply_worksheet(ledger, arrived)
        self.report.notes += reading.notes
        if absent := sorted(ledger.students.keys() - present):
            shown = listed(absent)
            self.report.notes.append(f"Kept from earlier runs, unless you give --replace: {shown}.")

    def _read_again(self, fresh: set[str], source: str, clues: Clues) -> list[tuple[Owner, Upload]]:
        """Only Moodle's worksheet shows which of the earlier runs' files were a group's."""
        return [
            (owner, replace(upload))
            for student in self.ledger.students.values()
            for upload in student.uploads
            if upload.name not in fresh and not (source and upload.folder == source)
            for owner in lms.moodle([upload.name], clues).owners.get(upload.name, [])
        ]

    def settle_exercises(self, regrade: bool) -> None:
        """Settle what the assignment holds, where `course` left no record of it."""
        ledger, name, today = self.ledger, self.assignment.name, self.assignment
        unrecorded = today.contents.keys() - self.course.recorded(name).keys()
        if regrade or unrecorded - ledger.contents.keys():
            uploads = chain(*(student.uploads for student in ledger.students.values()))
            works = (self.folder.work(upload.digest) for upload in uploads if unrecorded)
            ledger.contents = given_in(self.course, today, works) | (
                {} if regrade else ledger.contents
            )
        self.assignment = self.course.assignment(name, ledger.contents)
        if not self.assignment.points:
            raise ValueError(f"{name} has no exercises, so there is nothing to grade.")
        self.report.notes += self.course.differences(self.assignment)

    def read_overrides(self) -> Overrides:
        return read_overrides(self.folder.overrides, self.assignment.points, self.ledger.ids)

    def mark(self, options: Options, hidden: list[Path]) -> None:
        """Bring the marks up to date with the work and the standards."""
        tasks, regrade = self.assignment.tasks, options.regrade
        self.ledger.seed = self.ledger.seed or seed_for(task.exercise for task in tasks)
        standards, notes = updating.standards_for(tasks, self.folder, self.ledger.seed, regrade)
        self.report.notes += notes
        students = [each for each in self.ledger.students.values() if each.uploads]
        for student in students:
            self.reasons[student.id] += updating.drop_outdated(student, standards, regrade)
        if self.assignment.late_penalty:
            for earlier in lateness.set_aside_earlier_work(self.ledger):
                updating.drop_outdated(earlier, standards, regrade)
                students.append(earlier)
        else:
            self.ledger.earlier = {}
        if waiting := [each for each in students if each.marks.keys() != standards.keys()]:
            with open_sandbox(options.sandbox, hidden) as sandbox:
                marker = Marker(standards, Lessons(self.course.book), sandbox)
                updating.mark_all(waiting, marker, self.folder)

    def write(self) -> None:
        """Write every result at once, with the overrides as they stand now."""
        assignment, ledger, notes = self.assignment, self.ledger, self.report.notes
        overrides = self.read_overrides()
        written = {
            key: answers.answers_of(assignment, student.uploads, self.folder)
            for key, student in ledger.students.items()
        }
        written_late = {
            key: written[key].keys() - answers.answers_of(assignment, each.uploads, self.folder)
            for key, each in ledger.earlier.items()
        }
        rows = scores.rows_of(assignment, ledger, overrides, written_late)
        before, seen = ledger.rows, ledger.overrides
        ledger.rows = {row.student.id: row.fields(assignment, overrides) for row in rows}
        notes += scores.note_overrides(ledger, rows, self.work_before)
        for key in before:
            if _points(seen.get(key, {})) != _points(ledger.overrides.get(key, {})):
                self.reasons[key].append("your overrides changed")
        self.report.changes += scores.changes(before, ledger.rows, assignment, self.reasons)
        unused = {
            key: reports.unused_files(student, written[key], self.folder)
            for key, student in sorted(ledger.students.items())
        }
        notes += chain(*unused.values(), scores.unfinished(rows, assignment))
        notes += scores.on_lateness(rows, assignment, self.flagged)
        notes += [
            f"{copy} holds edits that count only in {OVERRIDES}. Delete it once they are there."
            for copy in self.folder.kept_copies()
        ]
        tables = [reports.grades_file(list(ledger.rows.values())), *self._gradebook_file(rows)]
        if not self.folder.overrides.exists():
            names = {row.student.id: row.name for row in rows}
            tables.append((OVERRIDES, overrides.as_file(names, assignment.manual)))
        site = self.course.site_url or folder_url(self.course.book_url)
        # Only its own page still explains the marks of a converted row.
        pages = dict(
            reports.feedback_file(
                assignment,
                row,
                unused.get(row.student.id, []),
                written.get(row.student.id, {}),
                site,
            )
            for row in rows
            if row.student.uploads
            or row.page not in ledger.written
            or row.overrides
            or before.get(row.student.id, {}).get("score") != ledger.rows[row.student.id]["score"]
        )
        pages |= [*self._zip_file(rows, pages), *answers.answers_files(assignment, rows, written)]
        questions = answers.pages_of(assignment, written)
        summary = reports.summary_file(assignment, rows, self.report, questions)
        gone = [scores.page_of(key) for key in before.keys() - ledger.rows.keys()]
        optional = (name for name in ledger.written if name.startswith((FEEDBACK, "answers/")))
        gone += [name for name in optional if name not in pages]
        self.folder.commit(ledger, chain(tables, pages.items(), [summary]), gone)

    def _zip_file(
        self, rows: list[scores.Row], pages: dict[str, bytes]
    ) -> Iterator[tuple[str, bytes]]:
        if (self.folder.path / FEEDBACK).exists() and FEEDBACK not in self.ledger.written:
            note = f"{FEEDBACK} is one of your own, and was left. Move it to get a new one."
            self.report.notes.append(note)
            return
        content, notes = returning.feedback_zip(rows, pages, Clues(people=self.ledger.people))
        self.report.notes += notes
        if content:
            yield FEEDBACK, content

    def _gradebook_file(self, rows: list[scores.Row]) -> Iterator[tuple[str, bytes]]:
        if self.gradebook:
            total = self.assignment.total
            fractions = {row.student.id: row.score and row.score / total for row in rows}
            from_lms = {row.student.id for row in rows if row.student.is_from_lms}
            comments = {row.student.id: returning.comment_on(self.assignment, row) for row in rows}
            content, notes = self.gradebook.fill(fractions, from_lms, comments)
            self.report.notes += notes
            yield GRADEBOOK, content
        elif (self.folder.path / GRADEBOOK).exists():
            note = f"{GRADEBOOK} is from an earlier run. Give --gradebook to renew it."
            self.report.notes.append(note)


def _points(seen: dict[str, Seen]) -> dict[str, float]:
    return {item: each.points for item, each in seen.items() if each.points is not None}
