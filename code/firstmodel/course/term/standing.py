"""Where each student stands in each assignment, who is slipping, and what the class finds hard."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median

from firstmodel.course.grading.results.scores import page_of
from firstmodel.course.pages import number
from firstmodel.course.term.roster import Member
from firstmodel.course.term.sheets import Sheet

MISSING, UNKNOWN = "missing", "unknown"
# As shares of the maximum. One bad week is chance, so a sign has to show twice running.
LOW = 0.5
FALL = 0.2  # Below the student's own earlier average.
BEYOND_CLASS = 0.1  # By which either must be worse than the class's median, or the week was hard.


@dataclass(frozen=True)
class Result:
    """One student's assignment."""

    status: str = ""  # Why it has no score.
    score: float | None = None
    maximum: float = 0
    is_late: bool = False
    page: str = ""  # The address of its feedback.

    @property
    def text(self) -> str:
        return self.status or number(self.score)

    @property
    def share(self) -> float | None:
        return None if self.score is None else self.score / self.maximum


@dataclass
class Standing:
    member: Member
    results: dict[str, Result]  # By assignment, in the course's order.
    slipping: str = ""

    @property
    def score(self) -> float:
        return sum(each.score or 0 for each in self.results.values())

    @property
    def maximum(self) -> float:
        """Only work that has a score counts."""
        return sum(each.maximum for each in self.results.values() if each.score is not None)

    @property
    def percent(self) -> float | None:
        return round(100 * self.score / self.maximum, 1) if self.maximum else None

    @property
    def missing(self) -> list[str]:
        return [name for name, each in self.results.items() if each.status == MISSING]

    @property
    def late(self) -> int:
        return sum(each.is_late for each in self.results.values())


def standings_of(members: Sequence[Member], sheets: Sequence[Sheet]) -> list[Standing]:
    folders = defaultdict(list)  # Each section of a class may have a folder of its own.
    for sheet in sheets:
        folders[sheet.assignment.name].append(sheet)
    hidden = {s for s in sheets if any(key.startswith("anon_") for key in s.ledger.rows)}
    standings = [
        Standing(member, {name: _result(member, own, hidden) for name, own in folders.items()})
        for member in members
    ]
    usual = {name: _median_share(standings, name) for name in folders}
    for standing in standings:
        standing.slipping = "; ".join(_signs(standing.results, usual))
    return standings


def _result(member: Member, sheets: Sequence[Sheet], anonymous: set[Sheet]) -> Result:
    places = [(sheet, key) for sheet in sheets for key in member.keys.get(sheet, [])]
    graded = [(sheet, key) for sheet, key in places if _has_work(sheet, key)]
    people = (sheet.ledger.people.get(key) for sheet, key in places)
    recorded = [person.recorded.upper() for person in people if person]
    if "EX" in recorded:
        return Result("excused")
    if len(graded) > 1:
        return Result("graded twice")
    for sheet, key in graded:
        row, page = sheet.ledger.rows[key], (sheet.path / page_of(key)).absolute().as_uri()
        score = float(row["score"]) if row["score"] else None
        status = row["status"] * (score is None)
        typed = sheet.ledger.overrides.get(key, {}).get("late")
        is_late = row["late"] == "yes" and not (typed and typed.points == 0)
        return Result(status, score, float(row["max_score"]), is_late, page)
    if any(re.search("[1-9]", each) for each in recorded):
        return Result("scored in the LMS")
    if any("late" in sheet.ledger.overrides.get(key, {}) for sheet, key in places):
        return Result("extension")
    if member.has_twin or member.id.startswith("anon_") or anonymous.intersection(sheets):
        return Result(UNKNOWN)
    if not places and all(sheet.ledger.people for sheet in sheets):
        return Result("not in the gradebook")
    return Result(MISSING)


def _has_work(sheet: Sheet, key: str) -> bool:
    """A row that holds only a comment, or a waiver, is not work."""
    row = sheet.ledger.rows.get(key, {})
    scored = any(row.get(column) for column in ("score", *sheet.assignment.points))
    return bool(row) and (key in sheet.ledger.students or scored)


def _median_share(standings: Sequence[Standing], name: str) -> float:
    shares = (each.results[name].share for each in standings)
    return median([share for share in shares if share is not None] or [0])


def _signs(results: Mapping[str, Result], usual: Mapping[str, float]) -> Iterator[str]:
    missing = [name for name in list(results)[-3:] if results[name].status == MISSING]
    if len(missing) > 1:
        yield f"missing {', '.join(missing)}"
    shares = {name: each.share for name, each in results.items() if each.share is not None}
    if len(shares) < 2:
        return
    earlier, recent = list(shares)[:-2], list(shares)[-2:]
    behind = {name: usual[name] - share for name, share in shares.items()}
    told = " and ".join(f"{shares[name]:.0%} in {name}" for name in recent)
    if len(earlier) > 1:
        before, was_behind = (mean(each[name] for name in earlier) for each in (shares, behind))
        fall = min(before - shares[name] for name in recent)
        beyond = min(behind[name] - was_behind for name in recent)
        if round(fall, 6) >= FALL and round(beyond, 6) >= BEYOND_CLASS:
            yield f"{told}, down from an average of {before:.0%}"
            return
    if all(shares[name] < LOW and round(behind[name], 6) >= BEYOND_CLASS for name in recent):
        medians = " and ".join(f"{usual[name]:.0%}" for name in recent)
        yield f"{told}, where the class's medians were {medians}"


@dataclass(frozen=True)
class Difficulty:
    assignment: str
    exercise: str
    passed: int
    tried: int
    mistake: str  # The most common one,
    mistaken: int  # and how many made it.


def hardest_first(sheets: Sequence[Sheet]) -> list[Difficulty]:
    """Return each exercise that someone failed, among students who answered anything."""
    marks = defaultdict(list)
    for sheet in sheets:
        for student in sheet.ledger.students.values():
            if any(mark.answered for mark in student.marks.values()):
                for name, mark in student.marks.items():
                    if mark.passed is not None:
                        marks[sheet.assignment.name, name].append(mark)
    found = []
    for (assignment, name), own in marks.items():
        if mistakes := Counter(mark.mistake for mark in own if not mark.passed):
            counts = len(own) - mistakes.total(), len(own)
            found.append(Difficulty(assignment, name, *counts, *mistakes.most_common(1)[0]))
    return sorted(found, key=lambda each: each.passed / each.tried)
