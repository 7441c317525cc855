"""Explain an error in a sentence. Each sentence is written beside a cell of the error clinic."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from textwrap import fill

from firstmodel.exercises import addresses, catalog
from firstmodel.exercises.tracebacks import MAX_MESSAGE, Details, details_of, last_line

DOCNAME = "appendices/error-clinic"
# The page and a plain install have no MyST parser. A test holds this to what that one finds.
HEADING_OR_CELL = re.compile(
    r"(?m)^### \d+\. (?P<title>.+)|^raises: (?P<raises>\w+)\n"
    r"matches: \|-\n(?P<matches>(?:  .+\n)+)says: \|-\n(?P<says>(?:  .+\n)+)"
)
BLANK = re.compile(r"\{([a-z]+)\}")
MAX_FILLING = 100

site_url = ""  # A notebook's first cell sets it, if it knows where the book is.


@dataclass(frozen=True)
class Entry:
    """One failing cell of the clinic.

    Attributes:
        title: The heading above it.
        raises: The name of its error's type.
        matches: Regular expressions for the start of the message. `{name}` captures some text.
        says: Sentences, best first. Each `{name}` is filled from the message or from a clue.
    """

    title: str
    raises: str
    matches: list[str]
    says: list[str]

    @property
    def anchor(self) -> str:
        return re.sub(r"[^a-z0-9]+", "-", self.title.lower()).strip("-")

    def sentence_for(self, error: str, clues: Mapping[str, str]) -> str:
        """Return the first sentence whose blanks can all be filled, if the error is this one."""
        for pattern in self.matches if error.startswith(f"{self.raises}: ") else []:
            captured = BLANK.sub(rf"(?P<\1>.{{1,{MAX_FILLING}}}?)", pattern)
            if found := re.match(f"{self.raises}: (?:{captured})", error[:MAX_MESSAGE]):
                known = {**clues, **found.groupdict()}
                words = {name: str(text)[:MAX_FILLING] for name, text in known.items()}
                usable = (each for each in self.says if words.keys() >= set(BLANK.findall(each)))
                return next(usable, "").format_map(words)
        return ""


@dataclass(frozen=True)
class Explanation:
    sentence: str = ""
    entry: str = ""  # The title to look up in the clinic.

    def __bool__(self) -> bool:
        return bool(self.sentence)

    def __str__(self) -> str:
        return f"{fill(self.sentence, 72)}\n{pointer_to(self.entry)}"


def source() -> Path:
    return catalog.folder() / f"{DOCNAME}.md"


@functools.cache
def entries() -> list[Entry]:
    """Return the clinic's cells in order, or none for a book that has no clinic."""
    text = source().read_text(encoding="utf-8-sig") if source().is_file() else ""
    found, title = [], ""
    for part in HEADING_OR_CELL.finditer(text):
        title = part["title"] or title
        if part["raises"]:
            matches, says = (re.findall(r"  (.+)", part[name]) for name in ("matches", "says"))
            found.append(Entry(title, part["raises"], matches, says))
    return found


def explain(error: str, details: Details | None = None) -> Explanation:
    """Explain an error from its last line. One that the clinic does not hold gets no guess.

    >>> explain("ZeroDivisionError: division by zero").entry
    'Division by zero'
    >>> bool(explain("OSError: the disk is on fire"))
    False
    """
    for entry in entries():
        if sentence := entry.sentence_for(error, details["clues"] if details else {}):
            return Explanation(sentence, entry.title)
    return Explanation()


def explain_raised(error: BaseException) -> Explanation:
    """Explain an error that was raised in this process."""
    details = details_of(error)
    return explain(last_line(error), details) if details else Explanation()


def address_of(title: str) -> str:
    """Return an entry's address within the site, or "" if the clinic has no such entry."""
    return next((f"{DOCNAME}.html#{e.anchor}" for e in entries() if e.title == title), "")


def pointer_to(title: str) -> str:
    """Return a line of text that leads to an entry: by its address, if the site's is known."""
    if site := site_url or addresses.configured("site_url"):
        return f"More in the error clinic: {site.rstrip('/')}/{address_of(title)}"
    return f'More in the book\'s error clinic, under "{title}".'
