"""Index a site's pages with Pagefind, one record to a section."""

import json
import shutil
import sys
import tempfile
from html import escape
from pathlib import Path

from firstmodel.publishing.export.search.passages import Section, sections_of
from firstmodel.publishing.export.search.shortcuts import shortcuts
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.render import assets

FOLDER = "_static/search/"
UNUSED = shutil.ignore_patterns("*-ui.*", "*-highlight.js", "*-worker.js", "wasm.unknown.*")


def write_index(book: Book, edition: Edition, site: Path) -> None:
    """Write `_static/search/` from the pages that a site has."""
    pages = {page: sections_of(site, book.docnames[page]) for page in edition.page_ids(book)}
    with tempfile.TemporaryDirectory() as records:
        for page, sections in pages.items():
            for number, section in enumerate(sections):
                Path(records, f"{page}.{number}.html").write_bytes(_record(section).encode())
        assets.run(sys.executable, "-m", "pagefind", "--site", ".", cwd=Path(records))
        shutil.copytree(Path(records, "pagefind"), site / FOLDER, ignore=UNUSED, dirs_exist_ok=True)
    listed = json.dumps(shortcuts(book, edition, pages), separators=(",", ":"))
    (site / FOLDER / "shortcuts.json").write_text(listed, encoding="utf-8")


def _record(section: Section) -> str:
    """Return a page whose anchors tell the script which passage each word is in."""
    heading, *rest = [(escape(each.anchor), escape(each.text)) for each in section.passages]
    paragraphs = "\n".join(f'<p id="{anchor}">{text}</p>' for anchor, text in rest)
    return (
        '<html lang="en"><head><meta charset="utf-8">'
        f'<meta data-pagefind-meta="file[content]" content="{escape(section.file)}">'
        f'<meta data-pagefind-meta="page[content]" content="{escape(section.page)}"></head>'
        f'<body><h1 id="{heading[0]}">{heading[1]}</h1>\n{paragraphs}</body></html>'
    )
