"""The one converter from a built page to notebook cells."""

import base64
import mimetypes
import posixpath
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import Any, cast

from bs4 import BeautifulSoup, Tag
from lxml import html
from markdownify import MarkdownConverter

from firstmodel.publishing.export.article import read_article

NotebookCell = dict[str, Any]
# Takes an address within the site, and gives the one to link to, if there is one.
Linker = Callable[[str], str | None]


def markdown_cell(source: str) -> NotebookCell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, cell_id: str) -> NotebookCell:
    return {
        "cell_type": "code",
        "id": cell_id,
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": source,
    }


class _Markdown(MarkdownConverter):
    """Markdown that JupyterLab and Colab both show."""

    def __init__(self) -> None:
        super().__init__(heading_style="ATX", bullets="-", wrap=True, wrap_width=None)

    def escape(self, text: str, parent_tags: Any) -> str:
        escaped = super().escape(text, parent_tags)  # type: ignore[misc]
        return str(escaped).replace("$", r"\$").replace("<", "&lt;")

    def convert_tex(self, element: Tag, text: str, parent_tags: Any) -> str:
        tex = " ".join(element.get_text().split())
        if "td" in parent_tags:
            tex = tex.replace("|", r"\vert ")
        return f"\n\n$${tex}$$\n\n" if element.has_attr("display") else f"${tex}$"

    def convert_details(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"<summary>{element.get_text()}</summary>\n\n"

    def convert_dt(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n### {text.strip()}\n\n"

    def convert_dd(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_figcaption(self, element: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n{indent(text.strip(), '> ')}\n\n"

    def convert_pre(self, element: Tag, text: str, parent_tags: Any) -> str:
        language = "python" if element.find_parent(class_="highlight-python") else "text"
        return f"\n\n```{language}\n{element.get_text().rstrip()}\n```\n\n"


class Page:
    """A built page, with what only makes sense on the site taken out.

    Each solution gives way to a link, and moves to `solutions`, under its exercise's id.
    """

    def __init__(self, site: Path, docname: str, link: Linker) -> None:
        article = read_article(site / f"{docname}.html", without=["katex-html"])
        self._soup = cast(Any, BeautifulSoup(html.tostring(article, encoding="unicode"), "lxml"))
        self.article = self._soup.article
        folds = self.article.select(".fm-solution")
        for fold in folds:
            pointer = self._soup.new_tag("a", href=f"#{fold['id']}", string="Solution")
            fold.insert_after(pointer)
            pointer.wrap(self._soup.new_tag("p"))
        folder = posixpath.dirname(docname)
        for image in self.article.select("[data-role=figure] img"):
            # Colab shows no attachments, but both programs show a data address.
            file = site / folder / image["src"]
            encoded = base64.b64encode(file.read_bytes()).decode()
            image["src"] = f"data:{mimetypes.guess_type(file)[0]};base64,{encoded}"
        for anchor in self.article.select("a[href]:not(.external)"):
            own = f"{posixpath.basename(docname)}.html" if anchor["href"].startswith("#") else ""
            address = link(posixpath.normpath(posixpath.join(folder, own + anchor["href"])))
            if address and not anchor.find("img"):
                anchor["href"] = address
            else:
                anchor.unwrap()
        self._simplify()
        self.solutions = {fold["id"].removeprefix("solution-"): fold.extract() for fold in folds}

    def _simplify(self) -> None:
        for title in self.article.select("[data-kind=predict] > .fm-kicker strong"):
            title.string = "Predict, before you run the next cell"
        for formula in self.article.select("span.math, div.math"):
            tex = self._soup.new_tag("tex", attrs={"display": ""} if formula.name == "div" else {})
            tex.string = formula.annotation.get_text()
            formula.replace_with(tex)
        for box in self.article.select(".admonition"):
            box.name = "blockquote"
            title = box.select_one(".admonition-title")
            title.wrap(self._soup.new_tag("p"))
            title.name = "strong"


def cells_of(section: Tag) -> list[NotebookCell]:
    """Return a section of a page, or its whole article, as notebook cells."""
    cells: list[NotebookCell] = []
    for is_prose, parts in groupby(_parts(section), key=lambda part: isinstance(part, Tag)):
        if not is_prose:
            cells += [part for part in parts if isinstance(part, dict)]
        elif text := "\n\n".join(filter(None, map(markdown_of, parts))):
            cells.append(markdown_cell(text))
    return cells


def markdown_of(element: Any) -> str:
    """Return one element of a page as Markdown."""
    return str(_Markdown().process_tag(element, parent_tags=set())).strip()  # type: ignore[attr-defined]


def _parts(section: Tag) -> Iterator[Tag | NotebookCell | None]:
    """Yield prose elements and finished cells in order, and None where a new cell begins."""
    yield None
    for child in section.find_all(recursive=False):
        if child.name == "section":
            yield from _parts(child)
        elif not child.has_attr("data-cell"):
            yield child
        elif child["data-role"] == "figure":
            yield markdown_cell(markdown_of(child.figure))
        else:
            yield from child.select(".fm-question")  # A prediction comes before its cell here.
            yield _runnable(child)
            yield from child.select("figcaption")


def _runnable(cell: Any) -> NotebookCell:
    source = cell.select_one(".cell_input pre").get_text().rstrip("\n")
    if "fm-turn" in cell.parent.get("class", []):
        return code_cell(f"%%step\n{source}", cell["data-cell"])
    if cell["data-role"] != "error":
        return code_cell(source, cell["data-cell"])
    shown = "".join(output.get_text() for output in cell.select(".cell_output pre"))
    outputs = [{"output_type": "stream", "name": "stderr", "text": shown}]
    return code_cell(f"%%expect_error\n{source}", cell["data-cell"]) | {"outputs": outputs}
