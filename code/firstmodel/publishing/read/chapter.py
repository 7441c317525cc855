"""The one parser of chapters: prose, and cells that each have an id and a role."""

import functools
import hashlib
import re
from dataclasses import dataclass
from typing import Any, Literal

import yaml
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from pydantic import BaseModel, ConfigDict, ValidationError

Role = Literal["lesson", "error", "claim", "figure", "exercise"]


class BuildError(ValueError):
    """The book cannot be published as it stands."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Teaching(_Strict):
    """Notes for the instructors' guide."""

    misconceptions: list[str]
    activity: str


class FrontMatter(_Strict):
    minutes: int | None = None
    needs: list[str] = []
    browser: bool = False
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
    predict: bool = False
    alt: str = ""
    caption: str = ""
    interactive: str = ""


@dataclass(frozen=True)
class Prose:
    line: int
    source: str


@dataclass(frozen=True)
class Cell:
    id: str
    line: int
    source: str
    options: Options

    @property
    def role(self) -> Role:
        if self.options.exercise:
            return "exercise"
        return "error" if self.options.raises else self.options.role or "lesson"

    @property
    def is_hidden(self) -> bool:
        return self.role in ("claim", "figure")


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
            blocks.append(Prose(line + 1, cell.source))
            continue
        options = _validate(Options, cell.metadata, f"book/{docname}.md:{line}")
        if sum(map(bool, (options.role, options.raises, options.exercise))) > 1:
            raise BuildError(f"book/{docname}.md:{line}: give one of role, raises and exercise.")
        cell_id = options.exercise or options.id or short_hash(cell.source)
        while cell_id in ids:  # The same code can stand twice.
            cell_id = short_hash(cell_id)
        ids.add(cell_id)
        blocks.append(Cell(cell_id, line, cell.source, options))
    heading = re.match(r"# (.+)", blocks[0].source) if blocks else None
    if not heading:
        raise BuildError(f"book/{docname}.md: a page starts with its title, as in '# Classes'.")
    return Chapter(docname, number, heading[1], front, blocks)


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _validate(model: type[BaseModel], fields: dict[str, Any], place: str) -> Any:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
        raise BuildError(f"{place}: {'; '.join(problems)}") from error
