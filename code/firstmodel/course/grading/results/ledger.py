"""All that a results folder remembers: its seed, everyone's work and marks, and what we wrote."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from firstmodel.course.grading.layouts import Owner, Person
from firstmodel.course.grading.marking.marker import Mark
from firstmodel.course.handed_out import Contents
from firstmodel.publishing.run.cache import fingerprint

VERSION = 1
UNKNOWN_WORK = "?"  # A converted folder does not say what work its scores were for.


@dataclass
class Upload:
    name: str
    digest: str  # Of the file. Its code is kept under this name.
    source: str  # The folder or zip that it last came in.
    run: int  # The run that first saw it.
    saved: tuple[int, ...]
    order: int | None
    late: bool | None

    @property
    def identity(self) -> tuple[str, str]:
        return self.name, self.digest


@dataclass
class Student:
    id: str
    name: str
    uploads: list[Upload] = field(default_factory=list)  # The latest comes first.
    marks: dict[str, Mark] = field(default_factory=dict)
    marked_work: str = ""  # The `work` that the marks are for.

    @property
    def work(self) -> str:
        """A fingerprint of what was handed in, or "" for nothing."""
        return fingerprint([each.digest for each in self.uploads]) if self.uploads else ""

    @property
    def is_from_lms(self) -> bool:
        return any(each.order is not None for each in self.uploads)


@dataclass
class Seen:
    """An override as it was last read, and the work that it was typed for."""

    points: float | None
    comment: str
    work: str


@dataclass
class Ledger:
    assignment: str
    version: int = VERSION
    runs: int = 0
    seed: int = 0  # Until the first run sets it.
    contents: Contents = field(default_factory=dict)  # Where `course` left no record.
    people: dict[str, Person] = field(default_factory=dict)  # From the latest gradebook.
    students: dict[str, Student] = field(default_factory=dict)
    overrides: dict[str, dict[str, Seen]] = field(default_factory=dict)
    rows: dict[str, dict[str, str]] = field(default_factory=dict)  # As in grades.csv.
    written: dict[str, list[str]] = field(default_factory=dict)  # Fingerprints, by our file.

    def add(self, handed_in: Iterable[tuple[Owner, Upload]]) -> set[str]:
        """Take in one folder or zip, and return the ids of its students.

        A student's files add up from run to run, but for those that `_is_replaced` names.
        """
        arrived: dict[str, list[Upload]] = defaultdict(list)
        for owner, upload in handed_in:
            self.students.setdefault(owner.id, Student(owner.id, "")).name = owner.name
            arrived[owner.id].append(upload)
        here = {upload.identity: upload for uploads in arrived.values() for upload in uploads}
        for key, student in list(self.students.items()):
            new = arrived.get(key, [])
            kept = [old for old in student.uploads if not _is_replaced(old, new, here)]
            if student.uploads and not (kept or new):
                del self.students[key]
            student.uploads = _latest_first([*kept, *new], student.uploads)
        return set(arrived)


def _is_replaced(
    old: Upload, new: list[Upload], everyones: Mapping[tuple[str, str], Upload]
) -> bool:
    again = everyones.get(old.identity)
    if again and (again.source == old.source or old.order is not None):
        return True  # Even if it is now read as someone else's.
    # A folder that is graded again has the last word, unless an LMS numbered the uploads.
    return any(
        each.identity == old.identity
        or (each.source == old.source and (each.name == old.name or not old.order))
        for each in new
    )


def _latest_first(uploads: list[Upload], before: list[Upload]) -> list[Upload]:
    # Grading an old folder again must not make its files the latest.
    first_seen = {old.digest: old.run for old in before}
    for upload in uploads:
        upload.run = first_seen.get(upload.digest, upload.run)
    by_lms = all(upload.order for upload in uploads)

    def when(upload: Upload) -> tuple[object, ...]:
        name = PurePosixPath(upload.name).name
        # A copy such as "week-1 (1).ipynb" has the longer name, and is the later one.
        return upload.order if by_lms else 0, upload.run, upload.saved, len(name), upload.name

    return sorted(uploads, key=when, reverse=True)
