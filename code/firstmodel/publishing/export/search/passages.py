"""Read a built page as sections of passages, without anything that gives an answer away."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lxml.html import HtmlElement

from firstmodel.publishing.export.article import read_article

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = {"p", "pre", "dt", "summary", *HEADINGS}
# Any other kind of fold is left out, so that a new kind of help is hidden from the start.
OPEN_FOLDS = {"fm-optional", "fm-notes"}
NOT_TEXT = ("katex-mathml", "fm-facts", "fm-progress", "fm-terms")


@dataclass(frozen=True)
class Passage:
    """A heading, a paragraph, some code or an output.

    Attributes:
        anchor: Its id, or that of the nearest element around it.
        kind: "lesson" for a lesson's code, "prose" for a paragraph that explains, or "other".
        code: Each piece of code in it.
        names: Every id on it or in it.
    """

    anchor: str
    text: str
    kind: str
    code: list[str]
    names: list[str]


@dataclass
class Section:
    """A heading, and the passages from it to the next heading."""

    file: str
    page: str
    passages: list[Passage] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.passages[0].text

    def result(self, passage: Passage) -> dict[str, str]:
        """Return what the page shows for one passage."""
        address = f"{self.file}#{passage.anchor}"
        return {"address": address, "page": self.page, "title": self.title, "text": passage.text}


def sections_of(site: Path, docname: str) -> list[Section]:
    """Return a page's sections in order."""
    file = f"{docname}.html"
    article = read_article(site / file, without=NOT_TEXT)
    for element in list(filter(_is_left_out, article.iter("*"))):
        element.drop_tree()
    sections: list[Section] = []
    for block in _blocks(article):
        passage = _passage(block)
        # The lesson goes on below a step, under its own heading.
        if block.tag in HEADINGS and block.getparent().get("class") != "fm-turn":
            sections.append(Section(file, sections[0].page if sections else passage.text))
        if sections:
            sections[-1].passages.append(passage)
    return [section for section in sections if section.passages]


def _is_left_out(element: HtmlElement) -> bool:
    is_closed = element.tag == "details" and OPEN_FOLDS.isdisjoint(element.classes)
    return is_closed or "data-pagefind-ignore" in element.attrib


def _blocks(element: HtmlElement) -> Iterator[HtmlElement]:
    for child in element.iterchildren("*"):
        if child.tag not in BLOCKS:
            yield from _blocks(child)
        elif child.text_content().strip():
            yield child


def _passage(block: HtmlElement) -> Passage:
    around = [block, *block.iterancestors()]
    classes = {name for each in around for name in each.get("class", "").split()}
    anchor = next(each.get("id") for each in around if each.get("id"))
    kind = "other"
    if "cell_input" in classes and any(each.get("data-role") == "lesson" for each in around):
        kind = "lesson"
    elif block.tag == "p" and classes.isdisjoint({"fm-objectives", "fm-exercise", "fm-turn"}):
        kind = "prose"
    code = [piece.text_content() for piece in block.iter("pre", "code")]
    text = " ".join(block.text_content().split())
    return Passage(anchor, text, kind, code, block.xpath("descendant-or-self::*/@id"))
