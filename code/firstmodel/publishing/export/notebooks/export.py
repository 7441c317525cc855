"""Write each chapter of a built site as a notebook, and all of them as one zip."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from firstmodel.publishing.export.notebooks.assemble import assemble, notebook_file
from firstmodel.publishing.export.notebooks.convert import (
    NotebookCell,
    Page,
    cells_of,
    markdown_cell,
    markdown_of,
)
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import Chapter
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.names import SOLUTIONS, file_names, solutions_of
from firstmodel.publishing.read.source import ARCHIVE

ABOUT_ERRORS = (
    "A cell that begins with `%%expect_error` fails on purpose. "
    "That line shows its traceback and lets Run All carry on."
)
ABOUT_PROGRESS = "To record the exercises that you have solved, save this file and drop it on {}."


@dataclass
class _Links:
    """Links to the site if its address is known, and otherwise to the other notebooks."""

    url: str | None
    nearby: dict[str, str]  # For an address within the site, the notebook that stands for it.
    used: dict[str, str] = field(default_factory=dict)  # The other way around.

    def __call__(self, address: str) -> str | None:
        if self.url:
            return self.url + address
        file, _, anchor = address.partition("#")
        if file not in self.nearby:
            return None
        if anchor.startswith("term-"):  # In the glossary's notebook, each term is a heading.
            link = f"{self.nearby[file]}#{anchor.removeprefix('term-')}"
        else:
            address = address if address in self.nearby else file
            link = self.nearby[address]
        self.used[link] = address
        return link


def export(book: Book, edition: Edition, site: Path) -> None:
    """Write `notebooks/` in a site.

    A notebook is `<id>.ipynb` there, so that links to it last. In the zip its name has a number.
    """
    folder = (site / ARCHIVE).parent
    (folder / SOLUTIONS).mkdir(parents=True, exist_ok=True)
    all_names = file_names(edition.outline(book)["pages"])
    names = {page: all_names[page] for page in edition.page_ids(book) if page in all_names}
    nearby = _nearby(book, names)
    with zipfile.ZipFile(site / ARCHIVE, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for page_id, following in zip(names, [*list(names)[1:], None], strict=True):
            chapter, links = book[page_id], _Links(edition.public_url, nearby)
            page = Page(site, chapter.docname, links)
            cells = cells_of(page.article)
            if errors := [n for n, cell in enumerate(cells) if cell.get("outputs")]:
                cells.insert(errors[0], markdown_cell(f"*{ABOUT_ERRORS}*"))
            ending = [_about_progress(book, links)] if _starters(chapter) else []
            if following and book[following].number:
                ending.append(f"Next: {book[following].full_title}, in `{names[following]}`.")
            if ending:
                cells.append(markdown_cell("\n\n".join(["---", *ending])))
            notebook = assemble(cells, edition.public_url, links.used)
            (folder / f"{page_id}.ipynb").write_bytes(notebook)
            archive.writestr(names[page_id], notebook)
            if page.solutions:
                path = solutions_of(names[page_id])
                (folder / path).write_bytes(notebook_file(_solutions(chapter, page)))
                archive.write(folder / path, path)
    # With these, the progress page tells an answer from a cell that was only run.
    starters = {name: code for page in names for name, code in _starters(book[page]).items()}
    (folder / "starters.json").write_text(json.dumps(starters), encoding="utf-8")


def _starters(chapter: Chapter) -> dict[str, str]:
    return {cell.id: cell.source for cell in chapter.cells if cell.role == "exercise"}


def _nearby(book: Book, names: dict[str, str]) -> dict[str, str]:
    nearby = {}
    for page, name in names.items():
        file = f"{book.docnames[page]}.html"
        nearby[file] = name
        for number, exercise in enumerate(_starters(book[page]), start=1):
            nearby[f"{file}#solution-{exercise}"] = f"{solutions_of(name)}#Exercise-{number}"
    return nearby


def _about_progress(book: Book, links: _Links) -> str:
    words = "the book's progress page"
    address = "progress" in book.docnames and links(f"{book.docnames['progress']}.html")
    return ABOUT_PROGRESS.format(f"[{words}]({address})" if address else words)


def _solutions(chapter: Chapter, page: Page) -> list[NotebookCell]:
    """Return the solutions, each folded so that looking at one gives away no other."""
    cells = [markdown_cell(f"# Solutions: {chapter.full_title}")]
    for number, exercise in enumerate(_starters(chapter), start=1):
        if solution := page.solutions.get(exercise):
            for link in solution.select("a[href]:not([href*=':'])"):
                link["href"] = f"../{link['href']}"
            cells.append(markdown_cell(f"## Exercise {number}\n\n{markdown_of(solution)}"))
    return cells
