"""Read a handed-in file as cells of code: a notebook, a script, or the page's work file."""

import ast
import contextlib
import html
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from firstmodel.course.grading.prose import answers_in

CHECK = re.compile(r"""\bcheck\(\s*["']([\w-]+)""")
# A line that begins a statement at the margin, and is no later part of a compound one.
MARGIN = re.compile(r"(?m)^(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
QUESTION = r"(?m)^\*Points: [\d.]+\.(?: From|\*)|^### Exercise [\d.]+ "
MOST_JOINED = 60  # A statement, such as a long string, may hold this many lines like that.
MAX_CODE_LENGTH = 2_000_000
NOT_WORK = "it is not a notebook, a .py file or the page's work file"


@dataclass(frozen=True)
class Cell:
    source: str
    id: str = ""
    count: int | None = None  # Jupyter's execution count.


@dataclass
class Work:
    """The code in one file."""

    cells: list[Cell] = field(default_factory=list)
    apart: bool = False  # Whether each cell ran alone, as exercises do in the page.
    title: str = ""  # The first heading, if this began as a notebook of ours.
    questions: int = 0  # How many exercises such a notebook has, by its prose.
    problem: str = ""  # Why the file cannot be graded.
    written: dict[str, str] = field(default_factory=dict)  # As `prose.answers_in` gives them.
    is_notebook: bool = False

    def is_for(self, assignment: str) -> bool:
        """Say whether its title is that of this assignment's own notebook."""
        return html.unescape(self.title).lower().endswith(f": {assignment.lower()}")

    @property
    def checks(self) -> set[str]:
        """The exercises that it has `check` lines for."""
        return {name for cell in self.cells for name in CHECK.findall(cell.source)}


def read_work(name: str, content: bytes) -> Work:
    """Return a file's code. Notebooks and work files are known by what they hold."""
    try:
        work = _read(name.lower(), content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        damaged = name.lower().endswith(".ipynb")
        return Work(problem="it is damaged" if damaged else NOT_WORK)
    if sum(len(cell.source) for cell in work.cells) > MAX_CODE_LENGTH:
        return Work(problem=f"it holds over {MAX_CODE_LENGTH:,} characters of code")
    return work


def _read(name: str, content: bytes) -> Work:
    if name.endswith(".py") and not content.lstrip().startswith(b"{"):
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace"))
        return Work([Cell(text)] if len(text) > MAX_CODE_LENGTH else list(_script_cells(text)))
    data = json.loads(content)
    if data.get("format") != "firstmodel-work":
        return _notebook(data)
    if data["version"] != 1:
        return Work(problem="it is from a newer version of the book")
    edits = [Cell(_text(e["source"]), _text(e["cell"]).rpartition("/")[2]) for e in data["edits"]]
    return Work(edits, apart=True)


def _text(source: Any) -> str:
    """Join a notebook's lines. Half of a surrogate pair could be neither compiled nor stored."""
    return "".join(source).encode(errors="replace").decode()


def _notebook(data: Any) -> Work:
    cells = []
    for cell in data["cells"]:
        if cell["cell_type"] == "code":
            count = cell.get("execution_count")
            count = count if isinstance(count, int) else None
            cells.append(Cell(_text(cell["source"]), _id_of(cell), count))
    prose = "\n".join(_text(c["source"]) for c in data["cells"] if c["cell_type"] == "markdown")
    is_ours = "firstmodel" in data.get("metadata", {}) or any(map(is_first_cell, cells))
    heading = re.search(r"(?m)^# (.+)", prose) if is_ours else None
    questions = len(re.findall(QUESTION, prose))
    ours = data.get("metadata", {}).get("firstmodel")
    return Work(
        cells,
        apart=isinstance(ours, dict) and ours.get("apart") is True,
        title=heading[1].strip() if heading else "",
        questions=questions,
        written=answers_in((_id_of(c), _text(c.get("source", ""))) for c in data["cells"]),
        is_notebook=True,
    )


def _id_of(cell: Any) -> str:
    """Colab keeps it in the metadata."""
    return _text(str(cell.get("id") or cell.get("metadata", {}).get("id", "")))


def is_first_cell(cell: Cell) -> bool:
    """Say whether this is the cell of our notebooks that installs the package."""
    return cell.source.startswith("# Run this cell first.")


def _script_cells(text: str) -> Iterator[Cell]:
    """Cut a script after each check, and around each statement that Python cannot read."""
    starts = [0, *(match.start() for match in MARGIN.finditer(text, 1)), len(text)]
    blocks = [text[start:end] for start, end in pairwise(starts)]
    cell, done = "", 0
    while done < len(blocks):
        taken = _statement_length(blocks[done : done + MOST_JOINED])
        statement = "".join(blocks[done : done + (taken or 1)])
        done += taken or 1
        if not taken:
            yield from (Cell(cell), Cell(statement))
        elif statement.startswith("check("):
            yield Cell(cell + statement)
        else:
            cell += statement
            continue
        cell = ""
    yield Cell(cell)


def _statement_length(blocks: list[str]) -> int:
    """Return the fewest of these blocks that Python can read together, or else 0."""
    for length in range(1, len(blocks) + 1):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            parse("".join(blocks[:length]))
            return length
    return 0


def parse(source: str) -> ast.Module:
    """Parse a student's code, with no warning about its style."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, "your cell")
