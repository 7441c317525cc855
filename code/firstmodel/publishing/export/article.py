"""A built page's own content, in which every directive, role and number has been resolved."""

from collections.abc import Iterable
from pathlib import Path

from lxml import etree, html
from lxml.html import HtmlElement

from firstmodel.publishing.read.chapter import BuildError

SITE_ONLY = ("headerlink", "fm-downloads", "toctree-wrapper")


def read_article(page: Path, without: Iterable[str]) -> HtmlElement:
    """Return a page's article, with no scripts, no colors in its code, and none of some classes."""
    if not page.is_file():
        raise BuildError(f"{page} is missing. Run `firstmodel build` again.")
    text = page.read_text(encoding="utf-8")
    # The rest of a page is its menus, which would only slow the parser.
    article = html.fromstring(text[text.index("<article") : text.index("</article>")])
    for block in article.iter("pre"):
        etree.strip_tags(block, "span")
    etree.strip_elements(article, "script", "noscript", "style", with_tail=False)
    for name in (*SITE_ONLY, *without):
        for element in article.find_class(name):
            element.drop_tree()
    return article
