"""Write the zip: two scripts, this package with its book, and what the assignment holds."""

import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from firstmodel.course import private
from firstmodel.course.autograder.inside import PLAN, PRIVATE, Item, Plan, not_graded
from firstmodel.course.grading.sandbox.starting import requirements
from firstmodel.course.output import require_private
from firstmodel.course.pages import number
from firstmodel.course.plan import Assignment, Course
from firstmodel.files import write_atomically
from firstmodel.publishing.export.zipping import zip_of
from firstmodel.publishing.read.source import PACKAGE
from firstmodel.publishing.run.cache import source_files

SCRIPTS = ["setup.sh", "run_autograder"]
FOR_GRADER = ["filelock", "ipython", "jinja2", "myst-nb", "pydantic", "python-dateutil", "tqdm"]
# These take gigabytes, so only an assignment that may need them gets them.
WITH_TORCH = re.compile(r"torch|keras|onnx|huggingface|safetensors")
NEEDS_TORCH = re.compile(f"{WITH_TORCH.pattern}|{private.OURS_WITH_TORCH.pattern}")


def write_autograder(course: Course, name: str, out: Path) -> list[str]:
    """Write an assignment's autograder, and return what the instructor has to set by hand."""
    assignment = course.assignment(name)
    if not assignment.tasks:
        raise ValueError(f"{assignment.name} has no exercises, so an autograder has nothing to do.")
    require_private(out)
    if out.exists() and not _is_autograder(out):
        raise ValueError(f"{out} is not an autograder of ours, and would be replaced.")
    write_atomically(out, zip_of(_files(course, assignment), SCRIPTS))
    return [*course.differences(assignment), *_left_to_do(course, assignment)]


def _is_autograder(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return {PLAN, *SCRIPTS} <= set(archive.namelist())


def _files(course: Course, assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    for name in SCRIPTS:  # A checkout on Windows may have other line ends, which bash refuses.
        yield name, Path(__file__).with_name(name).read_text(encoding="utf-8").encode()
    yield "not-graded.json", json.dumps(not_graded("The grader could not finish.")).encode()
    items = _items(course, assignment)
    yield PLAN, Plan(items=items).model_dump_json().encode()
    own = dict(_private_files(course, {item.private_set for item in items if item.private_set}))
    yield from own.items()
    pages = {*assignment.chapters, *(item.chapter for item in items if item.chapter)}
    has_torch = any(not course.book[page].front.browser for page in pages) or any(
        NEEDS_TORCH.search(text.decode(errors="replace")) for text in own.values()
    )
    needs = requirements()
    yield "python-version", "{}.{}".format(*sys.version_info).encode()
    yield "requirements.txt", _pinned(n for n in needs + FOR_GRADER if not WITH_TORCH.match(n))
    yield "torch.txt", _pinned(need for need in needs if has_torch and WITH_TORCH.match(need))
    source = course.book.source
    book = {f"book/{name}": path for name, path in source_files(source / "book").items()}
    book |= {name: source / name for name in ("_toc.yml", "_config.yml")}
    package = source_files(PACKAGE) | {f"_source/{name}": path for name, path in book.items()}
    yield from ((f"firstmodel/{name}", path.read_bytes()) for name, path in package.items())


def _items(course: Course, assignment: Assignment) -> list[Item]:
    return [
        Item(
            id=task.exercise.id,
            points=task.points,
            starter=task.cell,
            chapter=task.chapter,
            private_set=None if task.chapter else course.set_of(task),
            is_secret=task.is_secret,
        )
        for task in assignment.tasks
    ]


def _private_files(course: Course, sets: set[str]) -> Iterator[tuple[str, bytes]]:
    """Yield these sets, and nothing else that the instructor keeps beside them."""
    for records in sorted(course.private_folder.glob("*.py")) if course.private_folder else []:
        if (name := records.stem.lower()) in sets:
            course.private[name].prove()
            for suffix in (".py", ".md"):
                yield f"{PRIVATE}/{name}{suffix}", records.with_suffix(suffix).read_bytes()


def _pinned(needs: Iterable[str]) -> bytes:
    """Ask for the versions that are installed here, on which `grade` would run the same work."""
    lines = []
    for need in needs:
        name = re.split(r"[^\w.-]", need)[0]
        try:
            lines.append(f"{name}=={metadata.version(name).partition('+')[0]}\n")
        except metadata.PackageNotFoundError:
            lines.append(f"{need}\n")
    return "".join(lines).encode()


def _left_to_do(course: Course, assignment: Assignment) -> Iterator[str]:
    points = sum(task.points for task in assignment.tasks)
    yield f"Set the autograder's points to {number(points)}."
    for name, most in assignment.manual.items():
        yield f"Add {name} as a question that is graded by hand. Points: {number(most)}."
    if assignment.late_penalty:
        yield "The late penalty is not applied there. Gradescope shows who was late."
    if assignment.contents.keys() - course.recorded(assignment.name).keys():
        yield "No handout is recorded, so it holds these chapters' exercises as they are today."
