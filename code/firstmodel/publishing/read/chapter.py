"""The one parser of chapters: prose, and cells that each have an id and a role."""

import functools
import hashlib
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

import yaml
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from pydantic import BaseModel, ConfigDict, ValidationError

from firstmodel.publishing.read.questions import Question, questions_in

PROJECT = "project-"  # A page whose id begins so closes its part, and has no number.
Role = Literal["lesson", "error", "claim", "figure", "exercise"]


class BuildError(ValueError):
    """The book cannot be published as it stands."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Teaching(_Strict):
    """Notes for the instructors' guide."""

    misconceptions: list[str]
    activity: str


class Download(_Strict):
    """The file that a cell fetches from Hugging Face's hub."""

    repository: str
    file: str


class FrontMatter(_Strict):
    minutes: int | None = None
    needs: list[str] = []
    browser: bool = False
    download: Download | None = None
    terms: dict[str, str] = {}
    teaching: Teaching | None = None


class Options(_Strict):
    """What an author may write at the top of a cell."""

    id: str = ""
    role: Literal["claim", "figure"] | None = None
    raises: str = ""
    matches: str = ""  # This and `says` are for the error clinic. See exercises/clinic.py.
    says: str = ""
    exercise: str = ""
    step: str = ""
    predict: bool = False
    replies: list[str] = []  # What the build types at each `input()`.
    alt: str = ""
    caption: str = ""
    interactive: str = ""


@dataclass(frozen=True)
class Prose:
    line: int
    source: str

    @functools.cached_property
    def questions(self) -> list[Question]:
        return questions_in(self.source)


@dataclass(frozen=True)
class Cell:
    id: str
    line: int
    source: str
    options: Options

    @property
    def role(self) -> Role:
        """A step is an exercise too: it runs alone, and has a record and a check."""
        if self.options.exercise or self.options.step:
            return "exercise"
        return "error" if self.options.raises else self.options.role or "lesson"

    @property
    def is_hidden(self) -> bool:
        return self.role in ("claim", "figure")

    @property
    def is_blank(self) -> bool:
        """Whether it is a step with nothing yet for its `check` line to find."""
        statements = re.findall(r"(?m)^(?!import |from )[^\s#]", self.source)
        return bool(self.options.step) and len(statements) == 1


@dataclass(frozen=True)
class Chapter:
    """Any page of the book. Only those in a numbered part have a number."""

    docname: str  # Its path in `book/`, with no suffix.
    number: int | None
    title: str
    front: FrontMatter
    blocks: list[Prose | Cell]

    @property
    def id(self) -> str:
        return self.docname.rpartition("/")[2]

    @property
    def full_title(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title

    @property
    def cells(self) -> list[Cell]:
        return [block for block in self.blocks if isinstance(block, Cell)]

    @property
    def questions(self) -> list[Question]:
        return [q for block in self.blocks if isinstance(block, Prose) for q in block.questions]

    @property
    def headings(self) -> dict[str, str]:
        """By a cell's id, the title of the section or step that it stands in."""
        found, title = {}, self.title
        for block in self.blocks:
            if isinstance(block, Cell):
                found[block.id] = title
            elif titles := re.findall(r"(?m)^(?:###?|:::\{step\}) (.+)", block.source):
                title = titles[-1]
        return found

    @property
    def has_notebook(self) -> bool:
        """Whether it has cells for a reader to run."""
        return any(not cell.is_hidden for cell in self.cells)

    @property
    def objectives(self) -> str:
        """The body of its `objectives` box."""
        prose = "\n".join(block.source for block in self.blocks if isinstance(block, Prose))
        match = re.search(r"(?ms)^:::\{objectives\}\n(.*?)^:::", prose)
        return match[1].strip() if match else ""

    def error(self, block: Prose | Cell, problem: str) -> BuildError:
        """Return an error that names this chapter and one of its blocks."""
        kind = f"{block.role} cell {block.id}" if isinstance(block, Cell) else "prose"
        return BuildError(f"book/{self.docname}.md:{block.line}: {kind}: {problem}")


@functools.lru_cache(maxsize=128)  # A preview reads the whole book after each save.
def parse(text: str, docname: str, number: int | None = None) -> Chapter:
    """Read the text of one MyST file."""
    try:
        notebook = read_myst_markdown_notebook(text, add_source_map=True)
    except (MystMetadataParsingError, yaml.YAMLError) as error:
        raise BuildError(f"book/{docname}.md: {error}") from error
    lines = notebook.metadata.pop("source_map")
    front = _validate(FrontMatter, notebook.metadata, f"book/{docname}.md:1")
    blocks: list[Prose | Cell] = []
    ids: set[str] = set()
    for line, cell in zip(lines, notebook.cells, strict=True):
        if cell.cell_type != "code":
            prose = Prose(line + 1, cell.source)
            try:
                blocks += [prose, *_verifying_cells(prose)]
            except ValueError as error:
                raise BuildError(f"book/{docname}.md:{line + 1}: {error}") from error
            continue
        options = _validate(Options, cell.metadata, f"book/{docname}.md:{line}")
        if sum(map(bool, (options.role, options.raises, options.exercise, options.step))) > 1:
            problem = "give one of role, raises, exercise and step."
            raise BuildError(f"book/{docname}.md:{line}: {problem}")
        if (name := options.exercise or options.step) in ids:
            raise BuildError(f"book/{docname}.md:{line}: an earlier cell has the id {name!r} too.")
        cell_id = name or options.id or short_hash(cell.source)
        while cell_id in ids:  # The same code can stand twice.
            cell_id = short_hash(cell_id)
        ids.add(cell_id)
        blocks.append(Cell(cell_id, line, cell.source, options))
    heading = re.match(r"# (.+)", blocks[0].source) if blocks else None
    if not heading:
        raise BuildError(f"book/{docname}.md: a page starts with its title, as in '# Classes'.")
    chapter = Chapter(docname, number, heading[1], front, blocks)
    _require_boxes_beside_their_cells(chapter)
    return chapter


def _verifying_cells(prose: Prose) -> list[Cell]:
    """Return a claim for each question that code can settle. It prints what that code shows."""
    cells = []
    for question in prose.questions:
        lines = []
        if question.code:
            lines.append("from firstmodel.exercises.runner import shown_by")
            lines.append(f"print(shown := shown_by({question.code!r}))")
        if source := "\n".join([*lines, question.verify]).strip():
            cells.append(Cell(claim_of(question), prose.line, source, Options(role="claim")))
    return cells


def claim_of(question: Question) -> str:
    """Return the id of the cell that verifies a question."""
    return f"verify-{question.id}"


def _require_boxes_beside_their_cells(chapter: Chapter) -> None:
    shown = [b for b in chapter.blocks if not (isinstance(b, Cell) and b.id.startswith("verify-"))]
    for above, below in pairwise([*shown, Prose(0, "")]):
        is_step = isinstance(below, Cell) and bool(below.options.step)
        boxes = above.source.count(":::{step}") if isinstance(above, Prose) else 0
        last = re.search(r"(?ms)^:::\{step\}(?:(?!^:::).)*^:::\s*\Z", above.source)
        if boxes != is_step or (is_step and not last):
            raise chapter.error(above, "a step box goes directly above a cell with `step:`.")
        predicted = isinstance(above, Cell) and above.options.predict
        boxes = below.source.count(":::{predict}") if isinstance(below, Prose) else 0
        if boxes > (predicted and below.source.startswith(":::{predict}")):
            raise chapter.error(below, "a predict box goes directly below a cell with `predict:`.")


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _validate(model: type[BaseModel], fields: dict[str, Any], place: str) -> Any:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
        raise BuildError(f"{place}: {'; '.join(problems)}") from error
