"""The folder in which one site's pages are made. Its builds and its previews share it."""

import json
from pathlib import Path

from filelock import FileLock

from firstmodel.files import write_atomically
from firstmodel.publishing.run.cache import fingerprint


class Workbench:
    """Holds Sphinx's memory and the drafts. Whoever works in it takes its lock."""

    def __init__(self, work: Path, site: Path) -> None:
        self.folder = work / "sphinx" / fingerprint(str(site.resolve()))[:8]
        self.folder.mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(self.folder / "lock")
        self._marks = self.folder / "marks.json"

    def keep_marks(self, version: str, marks: dict[str, str]) -> None:
        """Note what the pages of a published version were made from."""
        write_atomically(self._marks, json.dumps({version: marks}).encode())

    def marks(self, version: str | None) -> dict[str, str]:
        """Return a version's marks, or none if it was published from somewhere else."""
        kept = json.loads(self._marks.read_bytes()) if self._marks.is_file() else {}
        return dict(kept.get(version, {}))
