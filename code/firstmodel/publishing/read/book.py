"""The book's pages, in the order of `_toc.yml`."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from firstmodel.exercises.loading import load
from firstmodel.exercises.record import Exercise
from firstmodel.publishing.read.chapter import PROJECT, BuildError, Chapter, parse
from firstmodel.publishing.read.source import find_source, read_settings
from firstmodel.spelling import did_you_mean


@dataclass
class Book:
    """The pages of a book, each parsed when it is first asked for."""

    source: Path = field(default_factory=find_source)
    practice: str = ""  # For a course: recorded cases of private exercises, for `add_practice`.

    def __post_init__(self) -> None:
        self.toc: dict[str, Any] = read_settings(self.source, "_toc.yml")
        self.config: dict[str, Any] = read_settings(self.source)
        self.docnames = {self.toc["root"]: self.toc["root"]}
        self.numbers: dict[str, int] = {}
        self._parsed: dict[str, Chapter] = {}
        self._records: dict[str, list[Exercise]] = {}
        for part in self.toc["parts"]:
            for entry in part["chapters"]:
                page = PurePosixPath(entry["file"]).name
                if page in self.docnames:
                    raise BuildError(f"_toc.yml has two pages named {page!r}.")
                self.docnames[page] = entry["file"]
                if part.get("numbered") and not page.startswith(PROJECT):
                    self.numbers[page] = len(self.numbers) + 1

    @property
    def ids(self) -> list[str]:
        return list(self.docnames)

    @property
    def issue_tracker(self) -> str:
        """Where readers can report a wrong verdict, or "" for nowhere."""
        url = str(self.config.get("publishing", {}).get("issue_tracker") or "")
        if url and not re.fullmatch(r"https?://\S+", url):
            raise BuildError(f"_config.yml: the issue_tracker {url!r} is not a web address.")
        return url

    def path(self, page: str) -> Path:
        return self.source / "book" / f"{self.docnames[page]}.md"

    def records_path(self, page: str) -> Path:
        return self.path(page).with_suffix(".py")

    def records(self, page: str) -> list[Exercise]:
        """Return the records of a page's exercises, which stand beside it."""
        if page not in self._records:
            path = self.records_path(page)
            try:
                self._records[page] = load(path, pure=True) if path.exists() else []
            except Exception as error:
                raise BuildError(f"{path} does not run: {type(error).__name__}: {error}") from error
        return self._records[page]

    def require_unique_ids(self) -> None:
        """Refuse an id that is used twice, since `check`, saved work and grades all go by it."""
        homes: dict[tuple[str, str], str] = {}
        for page, docname in self.docnames.items():
            if not self.path(page).exists():  # A course's own page may repeat one of the book's.
                continue
            cells, text = self[page].cells, f"book/{docname}.md"
            uses = [("record", each.id, f"book/{docname}.py") for each in self.records(page)]
            uses += [("exercise", c.id, f"{text}:{c.line}") for c in cells if c.role == "exercise"]
            uses += [("question", each.id, text) for each in self[page].questions]
            for kind, name, place in uses:
                if (kind, name) in homes:
                    earlier = homes[kind, name]
                    raise BuildError(f"{place}: the {kind} id {name!r} is also used in {earlier}.")
                homes[kind, name] = place

    def __getitem__(self, page: str) -> Chapter:
        if page not in self.docnames:
            raise BuildError(f"_toc.yml lists no chapter {page!r}. {did_you_mean(page, self.ids)}")
        if page not in self._parsed:
            self.write(page, self.path(page).read_text(encoding="utf-8-sig"))
        return self._parsed[page]

    def add_part(self, caption: str, texts: dict[str, str]) -> None:
        """Put new pages, given by their paths, after the front page, in memory only."""
        added = {PurePosixPath(docname).name: docname for docname in texts}
        self.docnames = {self.toc["root"]: self.toc["root"]} | added | self.docnames
        self.toc["parts"].insert(0, {"caption": caption, "chapters": [{"file": d} for d in texts]})
        for page, docname in added.items():
            self.write(page, texts[docname])

    def write(self, page: str, text: str) -> None:
        """Give a page this text, in memory only."""
        self._parsed[page] = parse(text, self.docnames[page], self.numbers.get(page))
