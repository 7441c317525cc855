"""A site as the book's source would make it now. The published files are only ever read."""

import contextlib
import shutil
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from firstmodel.publishing.build import write_downloads
from firstmodel.publishing.export.search import index
from firstmodel.publishing.export.shipping import package_archive, ship
from firstmodel.publishing.export.site import origin
from firstmodel.publishing.live.changes import stamps
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.names import WHEEL
from firstmodel.publishing.read.source import WORK
from firstmodel.publishing.render import assets
from firstmodel.publishing.render.pages import render
from firstmodel.publishing.render.workbench import Workbench
from firstmodel.publishing.run.cache import Cache
from firstmodel.publishing.run.execution import Pool

# These are too slow to make after every save, so they wait until one of their files is asked for.
ON_REQUEST: dict[tuple[str, ...], Callable[[Book, Edition, Path], None]] = {
    (WHEEL, "notebooks/"): write_downloads,
    (index.FOLDER,): index.write_index,
}


class Preview:
    """Keeps a draft of a site up to date, and holds the files in which the two differ."""

    def __init__(self, source: Path, site: Path, port: int) -> None:
        self.source, self.site = source, site
        self._bench = Workbench(source / WORK, site)
        self._draft = self._bench.folder / f"preview-{port}"
        self._drafting = threading.Lock()
        self._tooling = ""
        self._origin: tuple[str | None, dict[str, Any] | None] = (None, None)
        self._overlay: dict[str, bytes] = {}
        self._marks: dict[str, str] = {}
        self._package = b""
        self._due: dict[tuple[str, ...], tuple[Book, Edition]] = {}

    def update(self) -> None:
        """Catch up with the source. If anything fails, the preview stays as it was."""
        if was_rebuilt := origin(self.site) != self._origin or not self._draft.is_dir():
            self._start_over()
        if (settings := self._origin[1]) is None:
            return
        cache = Cache(self.source / WORK / "cache")
        self._tooling = self._tooling or cache.tooling
        if cache.tooling != self._tooling:  # This process still runs the old code.
            if was_rebuilt:
                return
            raise BuildError(
                "The package or a library has changed. Start `firstmodel serve` again."
            )
        book = Book(self.source)
        edition = replace(Edition(book.ids), **settings)
        notebooks = Pool(book, cache).run(edition.page_ids(book))
        package = package_archive(book)
        with self._drafting, self._bench.lock:
            with self._all_or_nothing() as draft:
                if not self._package:
                    assets.bundle(draft)
                if package != self._package:
                    ship(book, draft)
                folder = self._bench.folder
                marks = render(book, edition, notebooks, folder, draft, self._tooling, self._marks)
            self._marks, self._package = marks, package
            self._due = dict.fromkeys(ON_REQUEST, (book, edition)) if self._overlay else {}

    def read(self, name: str) -> bytes | None:
        """Return one of the preview's files, by its path within the site."""
        for paths in filter(name.startswith, ON_REQUEST):
            with self._drafting:
                if paths in self._due:
                    with self._all_or_nothing() as draft:
                        ON_REQUEST[paths](*self._due[paths], draft)
                    del self._due[paths]
        return self._last_good(name)

    def close(self) -> None:
        shutil.rmtree(self._draft, ignore_errors=True)

    def _last_good(self, name: str) -> bytes | None:
        if (content := self._overlay.get(name)) is not None:
            return content
        try:
            return (self.site / name).read_bytes()
        except (OSError, ValueError):
            return None

    def _start_over(self) -> None:
        with self._drafting, self._bench.lock:
            self._overlay, self._package, self._due = {}, b"", {}
            self.close()
            shutil.copytree(self.site, self._draft, symlinks=True)
            self._origin = origin(self.site)
            self._marks = self._bench.marks(self._origin[0])

    @contextlib.contextmanager
    def _all_or_nothing(self) -> Iterator[Path]:
        """Show what is written to the draft in one step, or take it back after a failure."""
        before = stamps(self._draft.rglob("*"))

        def written() -> dict[str, Path]:
            changed = stamps(self._draft.rglob("*")).items() - before.items()
            return {p.relative_to(self._draft).as_posix(): p for p, _ in changed if p.is_file()}

        try:
            yield self._draft
        except Exception:
            for name, path in written().items():
                path.unlink()
                if (content := self._last_good(name)) is not None:
                    path.write_bytes(content)
            raise
        files = ((name, path.read_bytes()) for name, path in written().items())
        self._overlay = self._overlay | {n: new for n, new in files if new != self._last_good(n)}
