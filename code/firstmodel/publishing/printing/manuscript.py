"""The whole book as one plain HTML document, from which pandoc makes both the PDF and the EPUB."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pypandoc
from lxml import etree, html
from lxml.html.builder import E

from firstmodel import __version__
from firstmodel.publishing.printing.answers import ANSWERS, HINTS, box, move_answers
from firstmodel.publishing.printing.article import Element, first, on_paper, replace, words
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.edition import Edition

PICTURES = "_images"  # The site's folder of them, which is copied to where the typesetting is done.
STYLES = Path(__file__).with_name("styles")
NEEDS_A_BROWSER = (
    ".//*[@class='fm-progress' or @class='fm-review' or @data-interactive='try-a-model']"
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5")
BOXES = {
    "admonition": "aside",
    "fm-notes": "aside",
    "fm-optional": "aside",
    "fm-objectives": "objectives",
    "fm-trap": "trap",
    "fm-pause": "pause",
    "fm-turn": "turn",
    "fm-question": "question",
    "fm-choice": "choice",
}
ABOUT = (
    "This copy shows each cell with the output that it gave. A line of code that begins with ↪ "
    "continues the line above. Hints, answers and solutions are at the back. To run the code, "
    "check your answers, play with the figures, review questions or try a model, go to the "
    "book’s site"
)


@dataclass
class Manuscript:
    """A book's text, and the facts for its cover."""

    text: str
    facts: dict[str, str]

    def convert(self, to: str, file: Path, *options: str) -> None:
        """Run pandoc. It would only warn of a formula or a picture that it left out."""
        arguments = ["--fail-if-warnings", *options]
        try:
            pypandoc.convert_text(self.text, to, "html", arguments, outputfile=str(file))
        except RuntimeError as error:
            raise BuildError(f"pandoc could not write {file.name}: {error}") from error


def gather(book: Book, edition: Edition, site: Path) -> Manuscript:
    """Join a site's pages in order, under their parts, with the hints and answers last."""
    body, facts = E.body(), _facts(book, edition)
    back: dict[str, list[Element]] = {HINTS: [], ANSWERS: []}
    parts = {
        each["file"]: part["caption"] for part in book.toc["parts"] for each in part["chapters"]
    }
    current_part = None
    for docname in (book.docnames[page] for page in edition.page_ids(book)):
        article = on_paper(site / f"{docname}.html")
        if article.xpath(NEEDS_A_BROWSER):
            continue
        if parts.get(docname) != current_part:
            current_part = parts[docname]
            body.append(E.h1(current_part, {"class": "part"}))
        entries = move_answers(article)
        _plain(E.div(article, *entries[HINTS], *entries[ANSWERS]), docname)
        for part, moved in entries.items():
            back[part] += [E.h3(words(article.find("h2"))), *moved] if moved else []
        if docname == book.toc["root"]:
            _make_preface(article, facts)
        body.append(article)
    if any(back.values()):
        body.append(E.h1("Help with the practice", {"class": "part"}))
    for part, moved in back.items():
        body.extend([E.h2(part), *moved] if moved else [])
    _resolve_links(body, edition.site_url)
    _flatten(body)
    return Manuscript(html.tostring(body, encoding="unicode"), facts)


def _facts(book: Book, edition: Edition) -> dict[str, str]:
    footer = book.config.get("html", {}).get("extra_footer", "")
    return {
        "title": book.config["title"],
        "subtitle": "",
        "author": book.config["author"],
        "rights": f"© {book.config['copyright']} {book.config['author']}. "
        + re.sub("<.*?>", "", footer),
        "version": __version__,
        "site": edition.site_url or "",
    }


def _make_preface(article: Element, facts: dict[str, str]) -> None:
    heading = article.find("h2")
    heading.tag, heading.text = "h1", "About this book"
    if (subtitle := first(article, "fm-subtitle")) is not None:
        facts["subtitle"] = words(subtitle)
        subtitle.drop_tree()
    where = [", ", E.a(facts["site"], href=facts["site"])] if facts["site"] else []
    article.append(box("aside", box("kicker", E.p("About this copy")), E.p(ABOUT, *where, ".")))


def _label(docname: str, anchor: str = "") -> str:
    return re.sub(r"[^\w-]", "_", f"to-{docname}--{anchor}", flags=re.ASCII)


def _plain(page: Element, docname: str) -> None:
    """Name a page's boxes, and make its headings, ids and links fit to join the other pages."""
    for name, kind in BOXES.items():
        for element in page.find_class(name):
            element.tag = "div"
            element.set("data-box", kind)
            if kind != "choice" and element[0].get("data-box") != "kicker":
                element[0].tag = "p"
                element.insert(0, box("kicker", element[0]))
    for formula in page.find_class("math"):
        mode = "math/tex; mode=display" if formula.tag == "div" else "math/tex"
        tex = E.script(formula.findtext(".//annotation").strip(), type=mode)
        replace(formula, E.p(tex) if formula.tag == "div" else tex)
    for signature in page.find_class("sig"):
        replace(signature, E.dt(E.code(words(signature)), id=signature.get("id", "")))
    for heading in list(page.iter(*HEADINGS)):
        heading.tag = f"h{int(heading.tag[1]) + 1}"
    for image in page.iter("img"):
        image.set("src", f"{PICTURES}/{Path(image.get('src')).name}")
        if width := re.search(r"width: (\d+)px", image.attrib.pop("style", "")):
            image.set("width", width[1])
    for element in page.xpath(".//*[@id]"):
        element.set("id", _label(docname, element.get("id")))
    page.find("section/h2").set("id", _label(docname))
    for link in page.xpath(".//a[@href]"):
        address = urlsplit(link.get("href"))
        if not address.scheme:
            path = posixpath.join(posixpath.dirname(docname), address.path)
            path = posixpath.normpath(path) if address.path else f"{docname}.html"
            link.set("data-file", f"{path}#{address.fragment}".rstrip("#"))
            link.set("href", "#" + _label(path.removesuffix(".html"), unquote(address.fragment)))


def _resolve_links(body: Element, site_url: str | None) -> None:
    """Mark the links that need a page number on paper, and send the rest to the site."""
    targets = {element.attrib.pop("id"): element for element in body.xpath(".//*[@id]")}
    for link in body.xpath(".//a[@href]"):
        label, file = link.get("href")[1:], link.attrib.pop("data-file", None)
        link.attrib.pop("class", None)
        if file and label in targets:
            link.set("href", "#" + _anchor(targets[label], label))
            link.set("class", _kind_of_link(link, file))
        elif file and site_url:
            link.set("href", site_url + file)
        elif file:
            link.tail = f" (on the book’s site){link.tail or ''}"
            link.drop_tag()


def _kind_of_link(link: Element, file: str) -> str:
    """A term or a chapter's number can be looked up. Any other link needs a page number."""
    if "#term-" in file:
        return "term"
    if "#" not in file and re.fullmatch(r"Chapter \d+", words(link)):
        return "chapter"
    return "in-parentheses" if (link.tail or "").startswith(")") else "paged"


def _anchor(target: Element, label: str) -> str:
    """Return the id of a target's first line. Of text, pandoc keeps only headings' and spans'."""
    line = next(target.iter(*HEADINGS, "p", "dt", "span"), target)
    if line.tag not in (*HEADINGS, "span"):
        if line.find("span[@id]") is None:
            span = E.span(id=label)
            span.tail, line.text = line.text, None
            line.insert(0, span)
        line = line.find("span[@id]")
    line.set("id", line.get("id", label))
    return str(line.get("id"))


def _flatten(body: Element) -> None:
    """Take away every wrapper but the boxes."""
    for element in body.iter("div", "section", "span", "code", "dl", "table"):
        if kind := element.get("data-box"):
            element.attrib.clear()
            element.set("class", kind)
        elif element.tag in ("code", "dl", "table"):
            element.attrib.clear()
        elif not element.get("id"):
            element.tag = "wrapper"
    etree.strip_tags(body, "wrapper")
