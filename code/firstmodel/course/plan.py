"""A course, with its chapters and exercises looked up in the book."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from firstmodel.course import handed_out, private
from firstmodel.course.handed_out import Contents, Handout
from firstmodel.course.schema import AssignmentEntry, CourseFile, Place
from firstmodel.exercises import Exercise
from firstmodel.publishing.read.book import Book
from firstmodel.spelling import did_you_mean

# Columns of grades.csv, which no exercise or manual item may be named for.
COLUMNS = ["student", "score", "max_score", "status", "late"]
PICTURES = [".png", ".jpg", ".jpeg", ".gif", ".svg"]
PENALTY = "late_penalty"  # One more, where an assignment has a penalty.


@dataclass(frozen=True)
class Task:
    """An exercise as assigned."""

    exercise: Exercise
    title: str
    starter: str
    chapter: str | None  # None for a private exercise.
    is_step: bool = False
    points: float = 1

    @property
    def is_secret(self) -> bool:
        """A private constant's expected value is its solution, so students never see it."""
        return not self.chapter and self.exercise.is_constant

    @property
    def given(self) -> str:
        """The starter as students get it."""
        note = "# This answer is checked only when it is graded."
        return re.sub(r"(?m)^check\(.*", note, self.starter) if self.is_secret else self.starter

    @property
    def cell(self) -> str:
        """What is given, as it stands in a notebook."""
        return "%%step\n" * self.is_step + self.given


@dataclass(frozen=True)
class Assignment:
    name: str
    due: str | None
    chapters: list[str]
    tasks: list[Task]
    manual: dict[str, float]  # What the instructor scores, and its points.
    contents: Contents  # Empty where the course file lists the exercises.
    prompts: dict[str, str] = field(default_factory=dict)  # For manual items that ask a question.
    late_penalty: float = 0  # In points.
    sets: list[str] = field(default_factory=list)  # The private sets among its `chapters`.
    release_solutions: bool = False

    @property
    def points(self) -> dict[str, float]:
        """The most that each exercise or manual item can earn."""
        return {task.exercise.id: task.points for task in self.tasks} | self.manual

    @property
    def titles(self) -> dict[str, str]:
        """What students know each exercise or manual item as."""
        numbered = {t.exercise.id: f"{n}. {t.title}" for n, t in enumerate(self.tasks, start=1)}
        return numbered | {name: name for name in self.manual}

    @property
    def total(self) -> float:
        return sum(self.points.values())


class Course:
    """A course file whose every name is known to be valid.

    An assignment holds what it was handed out with, whatever the book has gained or moved since.
    Only `handing_out` takes in what the instructor has added to a private set.
    """

    def __init__(self, path: Path, book: Book, handing_out: bool = False) -> None:
        self.path, self.book = path, book
        self._file = CourseFile(path)
        entry = self._file.course
        self.title = " ".join(entry.title.split())
        self.site_url = entry.site_url
        self.book_url = entry.book_url or book.config.get("publishing", {}).get("site_url")
        self.private_folder = path.parent / entry.private if entry.private else None
        self.private = self._load_private()
        self.tasks, self.offered = self._gather()
        self.instructor = " ".join(entry.instructor.split())
        self.background = [
            self._known(name, book.ids, "a chapter", "background", n)
            for n, name in enumerate(entry.background)
        ]
        self.handouts = handed_out.read(path)
        self.assignments: list[Assignment] = []
        for number, each in enumerate(entry.assignments):
            if each.name.lower() in (other.name.lower() for other in self.assignments):
                problem = f"two assignments are named {each.name!r}."
                raise self._file.error(("assignments", number, "name"), problem)
            recorded = self.recorded(each.name).items()
            kept = {
                page: ids for page, ids in recorded if not (handing_out and page in self.private)
            }
            self.assignments.append(self._resolve(number, kept))

    def logo(self) -> Path | None:
        name = self._file.course.logo
        return self._to_publish(name, PICTURES, "logo") if name else None

    def pages(self) -> list[Path]:
        """Return the instructor's own pages. Like the logo, grading does not need them to exist."""
        names = enumerate(self._file.course.pages)
        paths = [self._to_publish(name, [".md"], "pages", n) for n, name in names]
        if len({path.stem.lower() for path in paths}) < len(paths):
            raise self._file.error(("pages",), "two of these files have the same name.")
        return paths

    def _to_publish(self, name: str, suffixes: Collection[str], *place: str | int) -> Path:
        path = (self.path.parent / name).resolve()
        if path.suffix.lower() not in suffixes:
            raise self._file.error(place, f"{name!r} must end in {' or '.join(suffixes)}.")
        if not path.is_file():
            raise self._file.error(place, f"there is no file {path}.")
        if any(path.samefile(each.path) for each in self.private.values()):
            raise self._file.error(place, f"{name!r} is a private set, and would be published.")
        return path

    def set_of(self, task: Task) -> str:
        """Return the name of the set that holds a private exercise."""
        return next(name for name, own in self.private.items() if task.exercise in own.exercises)

    def recorded(self, name: str) -> Contents:
        """Return what an assignment's chapters held when it was handed out, as far as is known."""
        return self.handouts[name.lower()].chapters if name.lower() in self.handouts else {}

    def assignment(self, name: str, given: Contents | None = None) -> Assignment:
        """Return the assignment with this name. `given` stands in where there is no record."""
        names = [assignment.name.lower() for assignment in self.assignments]
        if name.lower() not in names:
            raise ValueError(f"The course has no assignment {name!r}. {did_you_mean(name, names)}")
        number = names.index(name.lower())
        return (
            self._resolve(number, given | self.recorded(name))
            if given
            else self.assignments[number]
        )

    def record_handouts(self) -> None:
        """Write down what each assignment holds."""
        handouts = {
            each.name.lower(): Handout(
                exercises=[task.exercise.id for task in each.tasks], chapters=each.contents
            )
            for each in self.assignments
        }
        handed_out.add(self.path, handouts)

    def missing_prerequisites(self) -> list[str]:
        """Return a sentence for each chapter that is assigned before one that it needs."""
        seen = set(self.background)
        notes = []
        for assignment in self.assignments:
            seen.update(assignment.chapters)
            notes += [
                f"{assignment.name}: {page} needs the prerequisite {needed}, not assigned by then."
                for page in assignment.chapters
                for needed in self.book[page].front.needs
                if needed not in seen
            ]
        return notes

    def differences(self, assignment: Assignment) -> list[str]:
        """Return a sentence on each way that an assignment differs from its chapters or handout."""
        name, notes = assignment.name, []
        today = chain(*(self.offered[page] for page in assignment.contents))
        if gained := [each for each in today if each not in assignment.points]:
            notes.append(
                f"{name} leaves out {', '.join(gained)}, which it was not handed out with. To "
                "change that, list its `exercises`."
            )
        if handout := self.handouts.get(name.lower()):
            ids = [task.exercise.id for task in assignment.tasks]
            if added := [each for each in ids if each not in handout.exercises]:
                notes.append(f"{name} has gained {', '.join(added)} since it was handed out.")
        return notes

    def _load_private(self) -> dict[str, private.PrivateSet]:
        if not self.private_folder:
            return {}
        sets = private.load(self.private_folder)
        if not sets:
            raise self._file.error(("private",), f"{self.private_folder} holds no exercises.")
        own = [exercise for each in sets.values() for exercise in each.exercises]
        names = Counter(chain(*((each.id, f"answer {each.answer}") for each in own), COLUMNS))
        if clashes := sorted(name for name, uses in names.items() if uses > 1):
            raise self._file.error(("private",), f"these names are taken: {', '.join(clashes)}.")
        return sets

    def _gather(self) -> tuple[dict[str, Task], Contents]:
        """Return every exercise by its id, and the ids on each page. Private names win."""
        pages = [(page, self.book[page], self.book.records(page)) for page in self.book.ids[1:]]
        pages += [(name, each.page, each.exercises) for name, each in self.private.items()]
        tasks: dict[str, Task] = {}
        offered: Contents = {}
        for place, (name, page, exercises) in enumerate(pages, start=1):
            records = {exercise.id: exercise for exercise in exercises}
            chapter = name if place < len(self.book.ids) else None
            starters = [cell for cell in page.cells if cell.id in records]
            titles = page.headings
            for cell in starters:
                record, is_step = records[cell.id], bool(cell.options.step)
                tasks[cell.id] = Task(record, titles[cell.id], cell.source, chapter, is_step)
            offered[name] = [cell.id for cell in starters if not cell.options.step]
        return tasks, {
            page: [name for name in ids if page in self.private or tasks[name].chapter]
            for page, ids in offered.items()
        }

    def _known(self, name: str, valid: Collection[str], what: str, *place: str | int) -> str:
        if name.lower() not in valid:
            advice = did_you_mean(name.lower(), valid)
            raise self._file.error(place, f"{name!r} is not {what}. {advice}")
        return name.lower()

    def _resolve(self, number: int, recorded: Contents) -> Assignment:
        entry, at = self._file.course.assignments[number], ("assignments", number)
        if not entry.model_fields_set & {"chapters", "exercises", "manual"}:
            raise self._file.error(at, "give it `chapters`, `exercises` or `manual` items.")
        pages = dict.fromkeys(
            self._known(name, self.offered, "a chapter", *at, "chapters", n)
            for n, name in enumerate(entry.chapters)
        )
        listed = entry.exercises is not None
        contents = (
            {} if listed else {page: recorded.get(page, self.offered[page]) for page in pages}
        )
        tasks = self._assigned(entry, contents, at)
        penalty = entry.late_penalty or self._file.course.late_penalty
        for name in entry.manual.keys() & {*tasks, *COLUMNS, *([PENALTY] if penalty else [])}:
            raise self._file.error((*at, "manual", name), f"the name {name!r} is taken.")
        whole = Assignment(
            name=entry.name,
            due=entry.due,
            chapters=[page for page in pages if page not in self.private],
            sets=[page for page in pages if page in self.private],
            tasks=list(tasks.values()),
            manual={name: item.points for name, item in entry.manual.items()},
            prompts={name: item.prompt for name, item in entry.manual.items() if item.prompt},
            contents=contents,
            release_solutions=entry.release_solutions,
        )
        return replace(whole, late_penalty=penalty.points_of(whole.total)) if penalty else whole

    def _assigned(self, entry: AssignmentEntry, contents: Contents, at: Place) -> dict[str, Task]:
        """Return the exercises that an assignment sets, with their points."""
        points = entry.points if isinstance(entry.points, dict) else {}
        if entry.exercises is None:
            ids = list(chain(*contents.values()))
            if gone := [name for name in ids if name not in self.tasks]:
                problem = f"this was handed out with {', '.join(gone)}, which no longer exists."
                raise self._file.error(at, f"{problem} List the `exercises` to keep.")
            ids += [name for name in points if name in self.tasks]  # It may have changed chapter.
        else:
            ids = [
                self._known(name, self.tasks, "an exercise", *at, "exercises", n)
                for n, name in enumerate(entry.exercises)
            ]
        for name in points:
            self._known(name, ids, "an assigned exercise", *at, "points", name)
        usual = 1 if isinstance(entry.points, dict) else entry.points
        return {name: replace(self.tasks[name], points=points.get(name, usual)) for name in ids}
