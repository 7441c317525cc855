"""A built page without what needs a screen."""

import re
from pathlib import Path
from typing import Any

from lxml.html.builder import E

from firstmodel.publishing.export.article import read_article

Element = Any


def on_paper(page: Path) -> Element:
    """Return a page's outer section, with plain code blocks and pictures named by their files."""
    article = read_article(page, without=["fm-begin", "katex-html"])
    for block in list(article.iter("pre")):
        replace(
            block,
            E.pre({"class": _kind(block)}, E.code(block.text_content().rstrip().lstrip("\n"))),
        )
    for link in article.find_class("image-reference"):
        link.drop_tag()
    for image in article.iter("img"):
        image.set("src", (page.parent / image.get("src")).resolve().as_posix())
    for caption in article.find_class("caption-text"):
        for last in caption.xpath("text()[last()]"):
            kept = re.sub(r"(?<=\.)\s[^.]*JavaScript[^.]*\.$", "", last)
            setattr(last.getparent(), "tail" if last.is_tail else "text", kept)
    return article.find("section")


def _kind(block: Element) -> str:
    classes = {name for each in block.iterancestors("div") for name in each.classes}
    if "cell_output" in classes:
        return "traceback" if "traceback" in classes else "output"
    return "python" if "highlight-python" in classes else "plain"


def replace(old: Element, new: Element) -> None:
    new.tail = old.tail
    old.getparent().replace(old, new)


def first(element: Element, name: str) -> Element | None:
    """Return the first element inside that has this class."""
    return next(iter(element.find_class(name)), None)


def words(element: Element) -> str:
    return " ".join(element.text_content().split())
