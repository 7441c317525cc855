"""From marks and overrides to each student's row, and what in those rows needs the instructor."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from firstmodel.course.grading.results.lateness import gained_late, late_uploads
from firstmodel.course.grading.results.ledger import UNKNOWN_WORK, Ledger, Seen, Student
from firstmodel.course.grading.results.overrides import LATE, TOTAL, Override, Overrides
from firstmodel.course.pages import listed, named, number
from firstmodel.course.plan import PENALTY, Assignment

FLAG = {True: "yes", False: "no", None: ""}


def page_of(student: str) -> str:
    """Return the name of a feedback file, safe and distinct on any system."""
    safe = re.sub(r"[^a-z0-9-]+", "-", student.lower())[:60]
    digest = hashlib.sha256(ascii(student).encode()).hexdigest()[:6]
    is_plain = safe == student and not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe)
    return f"feedback/{safe}.html" if is_plain else f"feedback/{safe}-{digest}.html"


@dataclass(frozen=True)
class Row:
    student: Student
    name: str
    late: str
    score: float | None  # None until every part is known.
    status: str
    points: dict[str, float | None]
    overrides: Mapping[str, Override]
    penalty: float | None  # What lateness has taken off the score.
    is_spared: bool  # Earlier work keeps it from the whole penalty.

    @property
    def page(self) -> str:
        return page_of(self.student.id)

    @property
    def who(self) -> str:
        return named(self.student.id, self.name)

    def fields(self, assignment: Assignment, overrides: Overrides) -> dict[str, str]:
        """Return this row of grades.csv."""
        fields = {
            "student": self.student.id,
            "student name" if "name" in self.points else "name": self.name,
            TOTAL: number(self.score),
            "max_score": number(assignment.total),
            "status": self.status,
            "late": self.late,
        } | {item: number(points) for item, points in self.points.items()}
        if assignment.late_penalty or overrides.has_late_rows:
            fields.setdefault(PENALTY, number(self.penalty))
        for title, texts in overrides.notes.items():
            title = f"{title} (yours)" if title.lower() in fields else title
            fields[title] = texts.get(self.student.id, "")
        return fields


def rows_of(
    assignment: Assignment,
    ledger: Ledger,
    overrides: Overrides,
    written_late: Mapping[str, Collection[str]],
) -> list[Row]:
    """Return a row for everyone who handed something in, or for whom something is typed.

    `written_late` gives the manual items that a student answered only in late files.
    """
    students = {key: Student(key, key) for key in overrides.students} | ledger.students
    return [
        _row(
            assignment,
            ledger,
            students[key],
            overrides.scores.get(key, {}),
            written_late.get(key, ()),
        )
        for key in sorted(students)
    ]


def _row(
    assignment: Assignment,
    ledger: Ledger,
    student: Student,
    typed: Mapping[str, Override],
    written_late: Collection[str],
) -> Row:
    marks = {task.exercise.id: student.marks.get(task.exercise.id) for task in assignment.tasks}
    has_answers = any(mark and mark.answered for mark in marks.values())
    earned = {
        name: assignment.points[name] * mark.passed
        for name, mark in marks.items()
        if has_answers and mark and mark.passed is not None
    }
    own = {item: each.points for item, each in typed.items() if each.points is not None}
    points = {item: own.get(item, earned.get(item)) for item in assignment.points}
    score, penalty, is_spared = own.get(TOTAL), None, False
    is_late = bool(late_uploads(student))
    if score is not None:
        status = "overridden"
    elif None in points.values():  # A part total must not pass for a grade.
        status = "needs review" if any(points[n] is None for n in marks) else "needs manual score"
    else:
        score = sum(filter(None, points.values()))
        status = "overridden" if own.keys() - {*assignment.manual, LATE} else "graded"
        penalty = min(own.get(LATE, assignment.late_penalty * is_late), score)
        if LATE not in own and (earlier := ledger.earlier.get(student.id)):
            gain = gained_late(assignment, points, earlier, own, written_late)
            penalty, is_spared = min(penalty, gain), gain < penalty
        score -= penalty
    person = ledger.person(student)
    is_known = is_late or (student.uploads and student.uploads[0].late is not None)
    late = FLAG[is_late if is_known else person.late if person else None]
    late = late or ledger.rows.get(student.id, {}).get("late", "") * (not student.uploads)
    name = (person and person.name) or student.name
    return Row(student, name, late, score, status, points, typed, penalty, is_spared)


def on_lateness(
    rows: Sequence[Row], assignment: Assignment, flagged: Collection[str]
) -> Iterator[str]:
    """Yield a sentence on each way that students did or did not lose points for lateness.

    `flagged` holds those whom this run's download calls late.
    """
    groups = defaultdict(list)
    for row in rows:
        student = row.student
        if row.penalty:
            groups["Lost points for lateness"].append(row.who)
        if not assignment.late_penalty or LATE in row.overrides or row.score is None:
            continue
        is_late = bool(late_uploads(student))
        if row.penalty is None:
            why = "Late, but your total stands as typed" * (row.late == "yes")
        elif row.is_spared:
            why = "Late only in part, so they lose no more than their late files added"
        elif not is_late and student.id in flagged and row.late == "no":
            why = "Flagged late, but the same work was here on time, so they lose nothing"
        elif not student.uploads or student.uploads[0].late is None:
            why = "No penalty, since no LMS flag came with their work" * (not is_late)
        else:
            why = ""
        groups[why].append(row.who)
    yield from (f"{why}: {listed(ids)}." for why, ids in groups.items() if why)


def unfinished(rows: Sequence[Row], assignment: Assignment) -> Iterator[str]:
    """Yield a sentence on each score that is missing, zero or too high."""
    most = {**assignment.points, TOTAL: assignment.total}
    for row in rows:
        student = row.student
        open_marks = [
            n for n, points in row.points.items() if points is None and n not in assignment.manual
        ]
        if not (student.uploads or student.marks):
            yield f"{row.who} has no submission here, only what you typed. Is the id right?"
        elif row.status == "needs review" and any(each.answered for each in student.marks.values()):
            yield (
                f"{row.who} has no score: the grader could not decide {', '.join(open_marks)}. "
                "Grade this work again when the machine is idle, or score it in overrides.csv."
            )
        elif row.status == "needs review":
            yield f"{row.who} has no score: no answer was found."
        if row.score == 0 and row.penalty:
            yield f"{row.who} has a zero: the late penalty took all their points."
        elif row.score == 0 and row.status == "graded":
            yield f"{row.who} has a zero: no answer passed its check."
        for item, points in {**row.points, TOTAL: row.score}.items():
            if points and points > most[item] + 0.01:
                yield f"{row.who} has {number(points)} for {item}, above the maximum."
    if waiting := [row.who for row in rows if row.status == "needs manual score"]:
        count = f"Students who need a manual score in overrides.csv: {len(waiting)}"
        yield f"{count}, namely {listed(waiting)}."


def note_overrides(
    ledger: Ledger, rows: Sequence[Row], work_before: Mapping[str, str]
) -> list[str]:
    """Remember what work each override was typed for, and flag those whose work has changed."""
    notes, before, ledger.overrides = [], ledger.overrides, {}
    for row in rows:
        key, work = row.student.id, row.student.work
        for item, each in row.overrides.items():
            seen = before.get(key, {}).get(item)
            # It was typed before this run, and so for the work that was here then.
            if not seen or (seen.points, seen.comment) != (each.points, each.comment):
                seen = Seen(each.points, each.comment, work_before.get(key, work))
            if seen.work == UNKNOWN_WORK and work:
                seen.work = work
            ledger.overrides.setdefault(key, {})[item] = seen
            if each.points is not None and item != LATE and seen.work not in (work, UNKNOWN_WORK):
                notes.append(
                    f"{row.who}: the work has changed since your override of {item}, which still "
                    "stands. To confirm it, change its comment."
                )
    return notes


def changes(
    before: Mapping[str, Mapping[str, str]],
    now: Mapping[str, Mapping[str, str]],
    assignment: Assignment,
    reasons: Mapping[str, Sequence[str]],
) -> Iterator[str]:
    """Yield a sentence on each student whose points differ from the last run's, and why."""
    items, yours = assignment.points, {TOTAL, *assignment.manual}
    for key, old in before.items():
        why = "; ".join(reasons.get(key) or ["the assignment's exercises or points changed"])
        who = named(key, now.get(key, old).get("student name" if "name" in items else "name", ""))
        if key not in now:
            yield f"{who} no longer has a row: no file or override is theirs any more."
        elif differ := [n for n in (TOTAL, *items) if old.get(n, "") != now[key][n]]:
            if not any(old.get(n) or n not in yours for n in differ):
                continue  # The instructor has only filled in blanks.
            was, is_now = (each.get(PENALTY) or "0" for each in (old, now[key]))
            if was != is_now and PENALTY not in items:
                why = "; ".join([*reasons.get(key, []), f"lateness now costs {is_now}, not {was}"])
            parts = (f"{n} {old.get(n) or 'blank'} to {now[key][n] or 'blank'}" for n in differ)
            yield f"{who}: {', '.join(parts)}, because {why}."
