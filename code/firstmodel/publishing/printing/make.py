"""From a built site to the PDF, the EPUB and the slides. It runs no chapter."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from firstmodel.publishing.export.site import origin, site_around
from firstmodel.publishing.printing.article import on_paper
from firstmodel.publishing.printing.epub import write_epub
from firstmodel.publishing.printing.manuscript import PICTURES, gather
from firstmodel.publishing.printing.offer import EPUB, PDF, SLIDES, offer
from firstmodel.publishing.printing.pdf import prepare, write_pdf
from firstmodel.publishing.printing.slides.deck import write_deck
from firstmodel.publishing.printing.slides.outline import outline
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import PROJECT, BuildError
from firstmodel.publishing.read.edition import Edition


def make(book: Book, site: Path, out: Path) -> bool:
    """Write all three to `out`. Say whether the site now offers them, as a whole book's does."""
    version, settings = origin(site)
    if version is None:
        raise BuildError(f"{site} holds no site. Run `firstmodel build` first.")
    if settings is None:
        raise BuildError(f"{site} is a course's site. Print the book's own: these show solutions.")
    if around := site_around(out):
        raise BuildError(f"{out} is inside the site {around}, which is public. Choose another.")
    edition = replace(Edition(book.ids), **settings)
    with tempfile.TemporaryDirectory() as folder:
        work, files = Path(folder, "typst"), Path(folder, "files")
        files.mkdir()
        print("Writing the PDF, the EPUB and the slides.", flush=True)
        manuscript = gather(book, edition, site)
        if (site / PICTURES).is_dir():
            shutil.copytree(site / PICTURES, work / PICTURES)
        prepare(manuscript, work)
        with ThreadPoolExecutor() as threads:  # pandoc and Typst work outside Python.
            pdf = threads.submit(write_pdf, manuscript, files / PDF, work)
            epub = threads.submit(write_epub, manuscript, files / EPUB, work)
            _write_slides(book, edition, site, files / SLIDES)
            pdf.result()
            epub.result()
        shutil.copytree(files, out, dirs_exist_ok=True)
        if is_whole := "pages" not in settings and not edition.withheld:
            offer(book, site, files, Path(folder, "site"))
    return is_whole


def _write_slides(book: Book, edition: Edition, site: Path, folder: Path) -> None:
    folder.mkdir()
    for page in edition.page_ids(book):
        if page in book.numbers or page.startswith(PROJECT):
            article = on_paper(site / f"{book.docnames[page]}.html")
            slides = outline(article, book[page].front.teaching)
            write_deck(slides, book.config["title"], folder / f"{page}.pptx")
