"""Feedback in the forms that an LMS takes back: one zip, and a comment for Moodle's worksheet.

An LMS hands a file to whomever its name points to, so a name that is in any doubt is left out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from firstmodel.course.grading.layouts import Clues, Owner, lms
from firstmodel.course.grading.results.folder import FEEDBACK
from firstmodel.course.grading.results.ledger import Upload
from firstmodel.course.grading.results.overrides import LATE, TOTAL
from firstmodel.course.grading.results.scores import Row
from firstmodel.course.pages import listed, number
from firstmodel.course.plan import Assignment
from firstmodel.publishing.export.zipping import zip_of

PAGE = "feedback.html"
SUBJECTS = {TOTAL: "your total", LATE: "lateness"}
NO_WORKSHEET = "Moodle numbers groups and students alike, so give its worksheet as --gradebook"
NOT_THEIRS = "the worksheet does not show that their files are theirs"
NO_UPLOAD = "the LMS has no uploaded file of theirs to attach it to"
SHARED = "Canvas would show their whole group what you typed for them"


class NoAddressError(Exception):
    """Says why a student's page cannot go into the zip."""


def feedback_zip(
    rows: Sequence[Row], pages: Mapping[str, bytes], clues: Clues
) -> tuple[bytes | None, list[str]]:
    """Return the zip, if anyone's page can go into it, and a note on those left out."""
    uploads = [each for row in rows for each in row.student.uploads if each.order is not None]
    is_moodle = any(lms.MOODLE.fullmatch(each.name) for each in uploads)
    uses = Counter(row.student.id.casefold() for row in rows)
    entries, left_out = {}, defaultdict(list)
    for row in (row for row in rows if row.page in pages):
        try:
            if is_moodle:
                name = _for_moodle(row, clues)
            elif uploads:
                name = _for_upload(row, clues)
            else:
                name = _plain(row, is_distinct=uses[row.student.id.casefold()] == 1)
            entries[name] = pages[row.page]
        except NoAddressError as reason:
            left_out[str(reason)].append(row.who)
    notes = [
        f"{FEEDBACK} leaves out {listed(ids)}: {why}. Their pages are in feedback/."
        for why, ids in left_out.items()
    ]
    return zip_of(entries.items()) if entries else None, notes


def _label(name: str) -> str:
    """An LMS cuts a name at its underscores, and takes the first number for the student."""
    label = re.sub(r"[^\w '-]|_", "", name).strip()[:80]
    return label if re.search(r"[^\W\d]", label) and label not in ("anon", "LATE") else "student"


def _for_moodle(row: Row, clues: Clues) -> str:
    key = row.student.id
    if not clues.people:
        raise NoAddressError(NO_WORKSHEET)
    person = clues.person(key)
    names = [each.name for each in row.student.uploads if each.order is not None]
    owners = lms.moodle(names, clues).owners
    if not person or any(key not in (o.id for o in owners.get(name, [])) for name in names):
        raise NoAddressError(NOT_THEIRS)
    return f"{_label(person.name)}_{key}_assignsubmission_file/{PAGE}"


def _for_upload(row: Row, clues: Clues) -> str:
    """Name a page after the student's latest upload, which is the one that the LMS shows."""
    upload = next((each for each in row.student.uploads if each.order), None)
    if not upload:
        raise NoAddressError(NO_UPLOAD)
    for pattern, ending in (lms.BLACKBOARD, 2), (lms.BRIGHTSPACE, 5):
        if match := pattern.fullmatch(upload.name):
            return upload.name[: match.end(ending)] + "_" * (pattern is lms.BLACKBOARD) + PAGE
    return _for_canvas(row, upload, clues)


def _for_canvas(row: Row, upload: Upload, clues: Clues) -> str:
    key, end = row.student.id, f"{upload.order}_{PAGE}"
    if key.startswith("anon_"):
        return f"{key}_{end}"
    filed = re.split(rf"(?i)_(?:LATE_)?{re.escape(key)}_", PurePosixPath(upload.name).name)[0]
    is_personal = any(item in (TOTAL, LATE) or o.comment for item, o in row.overrides.items())
    if is_personal and clues.person(key) and not lms.is_named(Owner(key, filed), clues):
        raise NoAddressError(SHARED)
    return f"{_label(filed)}_{key}_{end}"


def _plain(row: Row, is_distinct: bool) -> str:
    key = row.student.id
    if not (is_distinct and re.fullmatch(r"\w([\w @.,'-]{0,80}\w)?", key)):
        return PurePosixPath(row.page).name
    has_folder = any(key in each.name.split("/")[:-1] for each in row.student.uploads)
    return f"{key}/{PAGE}" if has_folder else f"{key}.html"


def comment_on(assignment: Assignment, row: Row) -> str:
    """Return a few sentences that sum up a student's page."""
    parts = [f"{number(row.score)} out of {number(assignment.total)}."]
    if row.penalty:
        parts.append(f"Points taken off for lateness: {number(row.penalty)}.")
    short = [
        f"{name} {number(points)} of {number(assignment.points[name])}"
        for name, points in row.points.items()
        if points is not None and points < assignment.points[name]
    ]
    if short:
        parts.append(f"Short of full points: {', '.join(short)}.")
    for item, each in row.overrides.items():
        if each.comment:
            parts.append(f"On {SUBJECTS.get(item, item)}: {each.comment}")
    return " ".join(parts)
