"""Builds of a copy of the book: ours, and plain Jupyter Book's on the same cells."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import FIRSTMODEL, ROOT, command, row, seconds
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import Cell, Prose
from firstmodel.publishing.run.execution import PRELUDE, code_to_run

PLAIN_CONFIG = "execute: {execute_notebooks: force, timeout: 600, run_in_temp: true}"
SAVES = 7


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


@contextmanager
def _serving(folder: Path) -> Iterator[str]:
    program = [str(FIRSTMODEL), "serve", "--no-launch", "--port", "0"]
    with subprocess.Popen(program, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(m[0] for line in server.stdout or [] if (m := re.search(r"http\S+", line)))
        finally:
            server.kill()


def _save_and_see(chapter: Path, text: str, sentence: str, tab: Page) -> None:
    chapter.write_text(f"{text}\n{sentence}\n", encoding="utf-8")
    shown = "text => document.querySelector('article')?.textContent.includes(text)"
    tab.wait_for_function(shown, arg=sentence, timeout=120_000)


def editing() -> None:
    """From saving the longest chapter to its new text in Chromium. The checkout lends its cache."""
    with _copy() as folder, sync_playwright() as playwright:
        if (ROOT / "_build/cache").is_dir():
            shutil.copytree(ROOT / "_build/cache", folder / "_build/cache")
        command(FIRSTMODEL, "build", cwd=folder)
        book = Book(folder)
        page = max(book.numbers, key=lambda page: book.path(page).stat().st_size)
        chapter, text = book.path(page), book.path(page).read_text(encoding="utf-8")
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with _serving(folder) as address:
            tab.goto(f"{address}{book.docnames[page]}.html")
            first, *later = [
                seconds(partial(_save_and_see, chapter, text, f"This is save {count}.", tab))
                for count in range(SAVES)
            ]
    note = f"{page}; the first after starting {first:.2g} s, the slowest {max(first, *later):.2g} s"
    row("a saved edit to prose, in the browser", median(later), note=note)
