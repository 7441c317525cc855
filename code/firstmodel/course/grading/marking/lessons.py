"""Which of a notebook's cells are the book's lessons, and how much of them an answer needs.

Lessons may train for minutes, and an answer seldom uses them. So they are left out at first, and
brought in by degrees only once a NameError shows that something did use them.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from firstmodel.course.grading.marking.statements import Statement, statements_of
from firstmodel.course.grading.work import Cell, is_first_cell
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import short_hash


class Lessons:
    def __init__(self, book: Book) -> None:
        cells = [c for page in book.ids for c in book[page].cells if c.role in ("lesson", "error")]
        self.by_id = {cell.id: cell.source for cell in cells}
        self.sources = {cell.source.strip() for cell in cells}

    def holds(self, cell: Cell) -> bool:
        """Say whether a cell is or began as a lesson, of this version of the book or another."""
        source = cell.source.removeprefix("%%expect_error\n")
        if cell.id in self.by_id or source.strip() in self.sources or is_first_cell(cell):
            return True
        return cell.id == short_hash(source)

    def typed_into(self, cell: Cell) -> set[Statement]:
        """Return the statements that a student has added to a lesson, or changed."""
        if cell.source.strip() in self.sources or cell.id not in self.by_id:
            return set()
        return set(statements_of(cell.source)) - set(statements_of(self.by_id[cell.id]))


@dataclass(frozen=True)
class Depth:
    """How much of the lessons runs: all of the first so many cells, and maybe definitions."""

    cells: int = 0
    definitions: bool = False

    def runs(self, place: int, statement: Statement) -> bool:
        return place < self.cells or (self.definitions and statement.is_definition)


def left_out(lessons: Sequence[Cell], depth: Depth) -> Iterator[tuple[int, Statement]]:
    """Yield each statement that does not run at this depth, with its lesson's place."""
    for place, cell in enumerate(lessons):
        yield from ((place, s) for s in statements_of(cell.source) if not depth.runs(place, s))


def deeper(lessons: Sequence[Cell], depth: Depth, missed: Collection[str]) -> Depth | None:
    """Return the next depth that could supply these names, if one could."""
    useful = [pair for pair in left_out(lessons, depth) if not pair[1].mentions.isdisjoint(missed)]
    binders = [pair for pair in useful if not pair[1].binds.isdisjoint(missed)]
    if any(statement.is_definition for _, statement in binders):
        return Depth(depth.cells, definitions=True)
    # Where a variable is made is usually enough. Failing that, up to where it may be changed.
    if useful:
        return Depth((binders or useful)[-1][0] + 1, definitions=True)
    return None
