"""Builds of a copy of the book: ours, and plain Jupyter Book's on the same cells."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.timing import FIRSTMODEL, ROOT, command, row, seconds
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import Cell, Prose
from firstmodel.publishing.run.execution import PRELUDE, code_to_run

PLAIN_CONFIG = "execute: {execute_notebooks: force, timeout: 600, run_in_temp: true}"


@contextmanager
def _copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(ROOT / "book", Path(name, "book"))
        for file in ("_config.yml", "_toc.yml"):
            shutil.copy(ROOT / file, name)
        yield Path(name)


def _plain_cell(block: Prose | Cell) -> object:
    if isinstance(block, Prose):
        return new_markdown_cell(block.source)
    tags = ["raises-exception"] if block.role == "error" else []
    return new_code_cell(code_to_run(block, None), metadata={"tags": tags})


def _plain_build() -> float:
    with _copy() as folder:
        book = Book(folder)
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
        for page in book.ids:
            title, *rest = map(_plain_cell, book[page].blocks)
            cells = [title, *([new_code_cell(PRELUDE)] if book[page].cells else []), *rest]
            notebook = new_notebook(cells=cells, metadata=kernel)
            nbformat.write(notebook, book.path(page).with_suffix(".ipynb"))
            book.path(page).unlink()
        shutil.move(folder / "_toc.yml", folder / "book")
        (folder / "book/_config.yml").write_text(PLAIN_CONFIG, encoding="utf-8")
        program = FIRSTMODEL.with_name("jupyter-book")
        spent = seconds(lambda: command(program, "build", "book", cwd=folder))
        if failed := [log.name for log in folder.rglob("*.err.log")]:
            raise SystemExit(f"Jupyter Book did not finish these chapters: {failed}")
        return spent


def building() -> None:
    with _copy() as folder:

        def build() -> float:
            return seconds(lambda: command(FIRSTMODEL, "build", cwd=folder))

        row("cold build / plain Jupyter Book", build(), _plain_build())
        row("build after no change", build())
        with (folder / "book/python/classes.md").open("a", encoding="utf-8") as chapter:
            chapter.write("\nOne more sentence.\n")
        row("build after an edit to prose", build())
