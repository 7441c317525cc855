"""An instructor's own Canvas or Moodle export: who is in the class, and a copy with scores."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import chain
from pathlib import Path
from statistics import mode

from firstmodel.course.grading.layouts import Person
from firstmodel.course.grading.layouts.owner import is_test_student, squashed
from firstmodel.course.grading.tables import NoHeaderError, Table, plain_id, plain_value
from firstmodel.course.pages import named, number
from firstmodel.spelling import did_you_mean

CANVAS = [{"id", "section"}, {"id", "student"}]
MOODLE = {"identifier", "grade", "maximum grade"}
OTHER_IDS = ["sis login id", "sis user id", "email address", "id number", "username"]
COMMENTS = "feedback comments"
# Our comment stands between these, so that a later run can renew it and keep the instructor's.
OPENING, CLOSING = "Automatic results:", "(End of results.)"
WORKSHEET = (
    "In the assignment's settings, under Feedback types, turn on Offline grading worksheet. Then "
    "choose Download grading worksheet on its page of submissions."
)


def _words(title: str) -> list[str]:
    """Reduce "Week 1 (2041)", "week-1" and "Week1" to the same words."""
    return re.findall(r"\d+|[^\W\d_]+", re.sub(r"\(\d+\)$", "", title.lower()))


def _open(path: Path) -> Table:
    try:
        return Table(path, MOODLE, *CANVAS)
    except NoHeaderError as error:
        if re.search(
            r"(?i)last downloaded from this course|first name.{1,3}(last |sur)name", error.text
        ):
            cause = f"is Moodle's export of a whole course, which lacks the zip's ids. {WORKSHEET}"
        elif re.search(r'\n"?[^\d,;\t\n]+\d+"?[,;\t]', error.text):
            cause = (
                "has headers that are not Canvas's, or Moodle's English ones. If it is Moodle's "
                "worksheet, set your language there to English, and download it again."
            )
        else:
            cause = f"is neither Canvas's gradebook nor Moodle's grading worksheet. {error}"
        raise ValueError(f"{path} {cause}") from error


def is_worksheet(path: Path) -> bool:
    """Say whether this is Moodle's grading worksheet."""
    try:
        return bool(Table(path, MOODLE))
    except (ValueError, OSError):
        return False


class Gradebook:
    def __init__(self, path: Path, assignment: str) -> None:
        self.table = table = _open(path)
        self.is_moodle = set(table.columns) >= MOODLE
        self.column = "grade" if self.is_moodle else self._canvas_column(assignment)
        self.students: dict[str, tuple[int, dict[str, str], float]] = {}  # Row, fields, maximum.
        for index, record in table.records():
            field = plain_id(record["identifier" if self.is_moodle else "id"])
            if re.fullmatch(r"(?i)[\d.,]+e\+\d+", field):
                raise table.error(
                    index, f"a spreadsheet has cut an id to {field}. Export it again."
                )
            if key := re.fullmatch(r"\D*(\d+)", field):
                if key[1] in self.students:
                    raise table.error(index, f"the id {key[1]} stands twice.")
                self.students[key[1]] = index, record, self._maximum(index, record)
        self.people = self._people()

    def _people(self) -> dict[str, Person]:
        """Return each student by id, and by any login or address that is theirs alone."""
        people = {key: self._person(key, record) for key, (_, record, _) in self.students.items()}
        others = [
            (text, people[key])
            for key, (_, record, _) in self.students.items()
            for text in {record.get(column, "") for column in OTHER_IDS} - {""}
        ]
        self.clashes = {text for text, person in others if people.get(text, person) != person}
        uses = Counter(text for text, _ in others)
        return {text: person for text, person in others if uses[text] == 1} | people

    def _person(self, key: str, record: dict[str, str]) -> Person:
        in_parts = ", ".join(filter(None, map(record.get, ["lastname", "firstname"])))
        name = record.get("student") or record.get("full name") or in_parts
        status = record.get("status", "").lower() if self.is_moodle else ""
        is_late = bool(re.search(r"\blate\b", status))
        # A draft, or no submission, is not yet on time.
        late = is_late if is_late or status.startswith("submitted") else None
        name = name.encode(errors="replace").decode()
        recorded = record[self.column].encode(errors="replace").decode()
        return Person(key, name, record.get("group", ""), late, recorded)

    def _canvas_column(self, assignment: str) -> str:
        columns = self.table.columns
        matches = [column for column in columns if column == assignment.lower()]
        matches = matches or [column for column in columns if _words(column) == _words(assignment)]
        if len(matches) != 1:
            raise ValueError(
                f"{self.table.path} has {len(matches)} columns for {assignment!r}. Name the one to "
                f"fill with --column. {did_you_mean(assignment, self.table.titles)}"
            )
        return matches[0]

    def _maximum(self, index: int, record: dict[str, str]) -> float:
        if not self.is_moodle:
            index, record = self._points_possible()
        text = record["maximum grade" if self.is_moodle else self.column]
        if maximum := text and self.table.number(index, text):
            return maximum
        raise self.table.error(index, "the maximum is 0 or blank. Set it, and export again.")

    def _points_possible(self) -> tuple[int, dict[str, str]]:
        for index, record in self.table.records():
            if "pointspossible" in map(squashed, record.values()):
                return index, record
        raise ValueError(f"{self.table.path} has no Points Possible row. Export it again.")

    def _decimal_mark(self) -> str:
        """Return the mark that the file's numbers use most, or else that its separator implies."""
        numbers = (re.fullmatch(r"\d+([.,])\d\d?", field) for field in chain(*self.table.rows))
        marks = [match[1] for match in numbers if match]
        return mode(marks or ("," if self.table.separator == ";" else "."))

    def fill(
        self,
        fractions: Mapping[str, float | None],
        from_lms: Collection[str] = (),
        comments: Mapping[str, str] | None = None,
    ) -> tuple[bytes, list[str]]:
        """Return a copy with these fractions of full marks and comments, and what to look at.

        A student may go by a login or an address, unless an LMS gave the id.
        """
        notes, rows_of = [], defaultdict(list)
        for key in fractions:
            if key in self.clashes and key not in from_lms:
                notes.append(f"{key} is one student's id and another's login, so neither has it.")
            elif key in self.students or (key in self.people and key not in from_lms):
                rows_of[self.people[key].id].append(key)
            else:
                notes.append(f"{key} is not in the gradebook.")
        if not self.is_moodle:
            comments = None
        elif comments and COMMENTS not in self.table.columns:
            comments = None
            notes.append("The worksheet has no column for comments. Turn on Feedback comments.")
        mark, texts, left = self._decimal_mark(), {}, "is left as it was in the gradebook"
        for key, (index, record, maximum) in self.students.items():
            own, old = rows_of[key], record[self.column]
            if not own and is_test_student(self.people[key].name):
                continue
            who = named(key, self.people[key].name)
            if len(own) != 1:
                cause = f"is both {' and '.join(own)}" if own else "handed in nothing"
                notes.append(f"{who} {cause}, and {left}.")
            elif old.upper() == "EX" or record.get("grade can be changed", "").lower() == "no":
                notes.append(f"{who} is excused or locked, and {left}.")
            elif (fraction := fractions[own[0]]) is not None:
                # Moodle skips a grade above the maximum.
                new = number(maximum * (min(fraction, 1) if self.is_moodle else fraction))
                texts[index, self.column] = new.replace(".", mark)
                if comments:
                    texts[index, COMMENTS] = self._with_comment(record[COMMENTS], comments[own[0]])
                if old and plain_value(old) != plain_value(new):
                    notes.append(f"{who} had {old} in the gradebook, and now has {new}.")
        return self.table.changed(texts), notes

    def _with_comment(self, old: str, comment: str) -> str:
        """Put our comment first, so that the field starts no formula. Moodle reads it as HTML."""
        theirs = re.sub(f"(?s){re.escape(OPENING)}.*{re.escape(CLOSING)}", "", old).strip()
        encoding = "utf-8" if self.table.is_utf8 else "ascii"  # Which suits any other encoding.
        ours = html.escape(comment, quote=False).encode(encoding, "xmlcharrefreplace").decode()
        return f"{OPENING} {ours} {CLOSING} {theirs}".strip()
