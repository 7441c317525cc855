"""Notice changed files by their dates and sizes."""

import contextlib
import time
from collections.abc import Iterable
from pathlib import Path

from firstmodel.publishing.run.cache import source_files

POLL_SECONDS = 0.1

Stamps = dict[Path, tuple[int, int]]


def stamps(paths: Iterable[Path]) -> Stamps:
    """Return the date and size of those files that exist."""
    found = {}
    for path in paths:
        with contextlib.suppress(OSError):
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found


def watched(source: Path, *others: Path) -> Stamps:
    """Return the stamps of a book's source, without what editors keep beside it."""
    try:
        pages = [p for p in source_files(source / "book").values() if p.suffix in (".md", ".py")]
    except OSError:  # A folder went while it was being listed.
        pages = []
    return stamps([*pages, source / "_toc.yml", source / "_config.yml", *others])


def wait_for_change(seen: Stamps, source: Path, *others: Path) -> None:
    """Return once the files differ from `seen` and are at rest, since a save can take steps."""
    before = seen
    while (now := watched(source, *others)) == seen or now != before:
        before = now
        time.sleep(POLL_SECONDS)
