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
ABOUT_STEPS = (
    "A cell that begins with `%%step` runs apart from the others, "
    "so nothing that you try there can spoil the cells below."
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
    with zipfile.ZipFile(site / ARCHIVE, "w", zipfile.ZIP_DEFLATED) as archive:
        for page_id, following in zip(names, [*list(names)[1:], None], strict=True):
            chapter, links = book[page_id], _Links(edition.public_url, nearby)
            page = Page(site, chapter.docname, links)
            cells = cells_of(page.article)
            for magic, about in {"%%expect_error": ABOUT_ERRORS, "%%step": ABOUT_STEPS}.items():
                if uses := [n for n, cell in enumerate(cells) if cell["source"].startswith(magic)]:
                    cells.insert(uses[0], markdown_cell(f"*{about}*"))
            ending = [_about_progress(book, links)] if _starters(chapter) else []
            if following and names[following][0].isdigit():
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


def _headings(chapter: Chapter) -> dict[str, str]:
    """Return how the heading of each step and exercise begins, by its id."""
    steps = [cell.id for cell in chapter.cells if cell.options.step]
    exercises = [cell.id for cell in chapter.cells if cell.options.exercise]
    kinds = {"Your turn": steps, "Exercise": exercises}
    return {name: f"{kind} {n}" for kind, ids in kinds.items() for n, name in enumerate(ids, 1)}


def _nearby(book: Book, names: dict[str, str]) -> dict[str, str]:
    nearby = {}
    for page, name in names.items():
        file = f"{book.docnames[page]}.html"
        nearby[file] = name
        for exercise, heading in _headings(book[page]).items():
            anchor = heading.replace(" ", "-")
            nearby[f"{file}#solution-{exercise}"] = f"{solutions_of(name)}#{anchor}"
    return nearby


def _about_progress(book: Book, links: _Links) -> str:
    words = "the book's progress page"
    address = "progress" in book.docnames and links(f"{book.docnames['progress']}.html")
    return ABOUT_PROGRESS.format(f"[{words}]({address})" if address else words)


def _solutions(chapter: Chapter, page: Page) -> list[NotebookCell]:
    """Return the solutions, each folded so that looking at one gives away no other."""
    cells = [markdown_cell(f"# Solutions: {chapter.full_title}")]
    for exercise, heading in _headings(chapter).items():
        if solution := page.solutions.get(exercise):
            for link in solution.select("a[href]:not([href*=':'])"):
                link["href"] = f"../{link['href']}"
            cells.append(markdown_cell(f"## {heading}\n\n{markdown_of(solution)}"))
    return cells
