"""The build from end to end: run the chapters, render the site, publish it."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from firstmodel.publishing.export import site
from firstmodel.publishing.export.notebooks.export import export
from firstmodel.publishing.export.search.index import write_index
from firstmodel.publishing.export.shipping import ship
from firstmodel.publishing.export.wheel import write_wheel
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.source import WORK
from firstmodel.publishing.render import assets
from firstmodel.publishing.render.pages import render
from firstmodel.publishing.render.workbench import Workbench
from firstmodel.publishing.run.cache import Cache, file_hashes, fingerprint
from firstmodel.publishing.run.execution import Pool
from firstmodel.publishing.run.review import write_review


def run(
    book: Book,
    pages: Sequence[str],
    work: Path = WORK,
    jobs: int | None = None,
    seed: int | None = None,
) -> dict[str, dict[str, Any]]:
    """Return these pages as executed notebooks, and leave copies to proofread in `review/`."""
    return _run(pages, work, Pool(book, Cache(work / "cache"), jobs, seed))


def _run(pages: Sequence[str], work: Path, pool: Pool) -> dict[str, dict[str, Any]]:
    notebooks = pool.run(pages)
    review = work / (f"review/seed-{pool.seed}" if pool.seed else "review")
    for page, notebook in notebooks.items():
        write_review(page, notebook, review)
    return notebooks


def build(
    book: Book,
    edition: Edition,
    out: Path,
    work: Path = WORK,
    jobs: int | None = None,
    finish: Callable[[Path], None] | None = None,
) -> None:
    """Write an edition's site to `out`. If anything fails, `out` stays as it was.

    `finish` may add files to the finished draft before it is published.
    """
    site.require_replaceable(out)
    cache = Cache(work / "cache")
    tooling = cache.tooling
    sources = file_hashes(book.source / "book")
    notebooks = _run(edition.page_ids(book), work, Pool(book, cache, jobs))
    version = fingerprint(tooling, sources, book.config, book.toc, asdict(edition), notebooks)
    if not finish and site.is_current(out, version):
        return
    print("Writing the pages.", flush=True)
    bench = Workbench(work, out)
    with bench.lock:
        draft = bench.folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        assets.bundle(draft)
        ship(book, draft)
        (draft / ".nojekyll").touch()  # GitHub Pages would drop _static and _images.
        marks = render(book, edition, notebooks, bench.folder, draft, tooling)
        write_index(book, edition, draft)
        write_downloads(book, edition, draft)
        if finish:
            finish(draft)
        site.publish(draft, out, version, None if finish else edition.settings(book))
        bench.keep_marks(version, marks)


def write_downloads(book: Book, edition: Edition, draft: Path) -> None:
    """Make the notebooks and the wheel from a draft's pages."""
    export(book, edition, draft)
    write_wheel(book, edition, draft)
