"""Which pages a site holds, and what its pages need to know about the whole book."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError, Chapter


@dataclass
class Edition:
    """The whole book, or a part of it.

    Attributes:
        pages: The ids of its pages. The glossary always comes along.
        site_url: Where it will be published.
        notebook_repository: The GitHub folder that will hold its notebooks, for Colab to open.
        book_url: The whole book, for links to pages left out. Without it they are plain text.
        withheld: The exercises whose solutions it leaves out.
        course: For a course's site, its `title`, `logo`, `assignments` and `own` exercises.
    """

    pages: Sequence[str]
    site_url: str | None = None
    notebook_repository: str | None = None
    book_url: str | None = None
    withheld: Sequence[str] = ()
    course: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        self.site_url, self.book_url = folder_url(self.site_url), folder_url(self.book_url)
        self.colab_url = self._colab_url()

    @property
    def public_url(self) -> str | None:
        """Where its notebooks find pages and the package: here if it is hosted, else the book."""
        return self.site_url or self.book_url

    def settings(self, book: Book) -> dict[str, Any]:
        """Return the arguments that make it. The whole book lists no pages, since it may grow."""
        whole = self.page_ids(book) == book.ids
        return {name: x for name, x in asdict(self).items() if not (whole and name == "pages")}

    def page_ids(self, book: Book) -> list[str]:
        """Return its pages in the book's order."""
        wanted = {book[page].id for page in self.pages} | {"glossary"}
        return [page for page in book.ids if page in wanted]

    def outline(self, book: Book) -> dict[str, Any]:
        """Return what the Sphinx extension knows, as JSON-able data."""
        included = self.page_ids(book)
        pages = {page: _summary(book[page]) | {"included": page in included} for page in book.ids}
        return {
            "pages": pages,
            "site_url": self.site_url,
            "colab_url": self.colab_url,
            "book_url": self.book_url,
            "issue_tracker": book.issue_tracker,
            "course": self.course,
            "withheld": sorted(self.withheld),
            "solutions": {
                each.id: each.solution for page in included for each in book.records(page)
            },
        }

    def _colab_url(self) -> str | None:
        if not self.notebook_repository:
            return None
        pattern = r"https://github\.com/([\w.-]+/[\w.-]+)/tree/([\w./-]+?)/?"
        match = re.fullmatch(pattern, self.notebook_repository)
        if not match:
            raise BuildError(
                f"{self.notebook_repository!r} is not a folder on GitHub, such as "
                "https://github.com/OWNER/NAME/tree/gh-pages/notebooks."
            )
        if not self.site_url:
            raise BuildError("Colab installs the package from the site, so give a site URL too.")
        return f"https://colab.research.google.com/github/{match[1]}/blob/{match[2]}/"

    def toc(self, book: Book) -> dict[str, Any]:
        """Return its table of contents. Titles carry the whole book's numbers, so it has none."""
        root, *rest = [book.docnames[page] for page in self.page_ids(book)]
        parts = [
            {"caption": part["caption"], "chapters": chapters}
            for part in book.toc["parts"]
            if (chapters := [entry for entry in part["chapters"] if entry["file"] in rest])
        ]
        return {"format": "jb-book", "root": root} | ({"parts": parts} if parts else {})


def _summary(chapter: Chapter) -> dict[str, Any]:
    return {
        "docname": chapter.docname,
        "number": chapter.number,
        "title": chapter.title,
        "name": f"Chapter\N{NO-BREAK SPACE}{chapter.number}" if chapter.number else chapter.title,
        "objectives": chapter.objectives,
        "notebook": chapter.has_notebook,
        "exercises": [cell.id for cell in chapter.cells if cell.role == "exercise"],
        "steps": [cell.id for cell in chapter.cells if cell.options.step],  # Among the exercises.
        "questions": [each.id for each in chapter.questions if each.kind == "question"],
        **chapter.front.model_dump(),
    }


def folder_url(url: str | None) -> str | None:
    """Return a site's address with a closing slash, if it is safe to put in a command."""
    if url and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%+@:,=-]*)?", url):
        raise BuildError(f"{url!r} is not a site's address, such as https://example.org/book/.")
    return url.rstrip("/") + "/" if url else None
