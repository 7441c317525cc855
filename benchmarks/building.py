"""Builds of a copy of the book: ours, plain Jupyter Book's of the same cells, and the release's."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import Page, sync_playwright
from pypdfium2 import PdfDocument

from benchmarks import released
from benchmarks.timing import FIRSTMODEL, ROOT, command, row, seconds
from firstmodel.files import cache_folder
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import Cell, Prose
from firstmodel.publishing.run.downloads import REQUIRE, within_reach
from firstmodel.publishing.run.execution import PRELUDE, code_to_run

PLAIN_CONFIG = """
only_build_toc_files: true
execute: {execute_notebooks: force, timeout: 600, run_in_temp: true}
"""
SAVES = 7


@contextmanager
def _copy(source: Path = ROOT) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(source / "book", Path(name, "book"))
        for file in ("_config.yml", "_toc.yml"):
            shutil.copy(source / file, name)
        yield Path(name)


@contextmanager
def _built() -> Iterator[Path]:
    """Build a copy, to which the checkout lends its cache."""
    with _copy() as folder:
        if (ROOT / "_build/cache").is_dir():
            shutil.copytree(ROOT / "_build/cache", folder / "_build/cache")
        command(FIRSTMODEL, "build", cwd=folder)
        yield folder


@contextmanager
def _only_downloads() -> Iterator[None]:
    """Give programs a cache folder that has the user's downloads, and no model trained earlier."""
    ours = cache_folder()
    with tempfile.TemporaryDirectory() as name:
        Path(name, ours.name).mkdir()
        for kept in {*ours.parent.iterdir(), ours / "npm", ours / "wheels"} - {ours}:
            Path(name, kept.relative_to(ours.parent)).symlink_to(kept)
        with patch.dict(os.environ, XDG_CACHE_HOME=name):
            yield


def _plain_cell(block: Prose | Cell) -> object:
    if isinstance(block, Prose):
        return new_markdown_cell(block.source)
    tags = ["raises-exception"] if block.role == "error" else []
    return new_code_cell(code_to_run(block, None), metadata={"tags": tags})


def _plain_build() -> tuple[float, str]:
    """It runs one chapter at a time, on both cores' threads, with none of our bookkeeping."""
    with _copy() as folder, _only_downloads():
        book = Book(folder)
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
        for page in filter(lambda page: book[page].cells, book.ids):  # The rest need no kernel.
            title, *rest = map(_plain_cell, book[page].blocks)
            notebook = new_notebook(cells=[title, new_code_cell(PRELUDE), *rest], metadata=kernel)
            nbformat.write(notebook, book.path(page).with_suffix(".ipynb"))
            book.path(page).unlink()
        shutil.move(folder / "_toc.yml", folder / "book")
        (folder / "book/_config.yml").write_text(PLAIN_CONFIG, encoding="utf-8")
        build = (FIRSTMODEL.with_name("jupyter-book"), "build", "book")
        spent = seconds(lambda: command(*build, cwd=folder, HF_HUB_OFFLINE="1"))
        failed = [log.name.removesuffix(".err.log") for log in folder.rglob("*.err.log")]
        return spent, f"Not comparable: it did not finish {', '.join(failed)}" if failed else ""


def _released_build() -> tuple[float, str]:
    with _copy(released.checkout()) as folder:
        released.run(FIRSTMODEL, "build", "--only", "glossary", cwd=folder)  # For its downloads.
        shutil.rmtree(folder / "_build")
        with _only_downloads():
            spent = seconds(lambda: released.run(FIRSTMODEL, "build", cwd=folder))
        return spent, _size(folder)


def _size(folder: Path) -> str:
    cells = sum(page.read_bytes().count(b"```{code-cell}") for page in folder.glob("book/**/*.md"))
    return f"{len(Book(folder).numbers)} chapters, {cells} cells"


def building() -> None:
    """A cold build finds everything downloaded, and nothing computed."""
    with _copy() as folder:

        def build() -> float:
            return seconds(lambda: command(FIRSTMODEL, "build", cwd=folder))

        book = Book(folder)
        within_reach(book, book.ids)
        command(FIRSTMODEL, "build", "--only", "glossary", cwd=folder)  # For its downloads.
        shutil.rmtree(folder / "_build")
        with _only_downloads(), patch.dict(os.environ, {REQUIRE: "1"}):
            cold = build()
        row("cold build / plain Jupyter Book", cold, *_plain_build())
        spent, size = _released_build()
        row(f"cold build / {released.NAME}", cold, spent, f"{_size(folder)}; peer {size}")
        row("build after no change", build())
        with book.path(next(iter(book.numbers))).open("a", encoding="utf-8") as chapter:
            chapter.write("\nOne more sentence.\n")
        row("build after an edit to prose", build())


def printing() -> None:
    with _built() as folder:
        spent = seconds(lambda: command(FIRSTMODEL, "print", cwd=folder))
        pages = len(PdfDocument(folder / "_build/print/first-model.pdf"))
    row("print: the PDF, the EPUB and the slides", spent, note=f"{pages} pages")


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
    """From saving the longest chapter to its new text in Chromium."""
    with _built() as folder, sync_playwright() as playwright:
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
