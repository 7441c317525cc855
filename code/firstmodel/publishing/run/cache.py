"""Keep each chapter's results for as long as nothing that they came from has changed."""

import hashlib
import json
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from importlib import metadata
from pathlib import Path

from firstmodel.files import write_atomically
from firstmodel.publishing.read.source import PACKAGE
from firstmodel.publishing.run.results import Result

# These shape every result without being imported by a kernel.
MACHINERY = ["publishing/run/execution.py", "publishing/run/results.py"]
SCRATCH = re.compile(r"[.#]|.*~$")  # Names of what editors and file managers leave beside a file.


def fingerprint(*parts: object) -> str:
    """Return a hash of JSON-able values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def source_files(folder: Path) -> dict[str, Path]:
    """Return the files in a folder by their relative names, leaving out what tools put there."""
    skipped = {"__pycache__", "node_modules", "_source"}
    files = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        name.as_posix(): path
        for name, path in files.items()
        if skipped.isdisjoint(name.parts) and not SCRATCH.match(path.name) and path.is_file()
    }


def file_hashes(folder: Path) -> dict[str, str]:
    """Return the hash of each source file in a folder."""
    files = source_files(folder)
    return {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}


class Cache:
    """Results by code, checked against the package files and libraries that the run used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Read before anything runs, so that an edit during a build counts as a change.
        self.files = file_hashes(PACKAGE)
        # Of two copies of a library, the earlier is the one that Python imports.
        headers = reversed([library.metadata for library in metadata.distributions()])
        self.libraries = {library["Name"]: library["Version"] for library in headers}

    @property
    def tooling(self) -> str:
        """A hash of the package and of every library."""
        return fingerprint(self.files, self.libraries)

    @cached_property
    def _libraries_by_module(self) -> dict[str, list[str]]:
        return dict(metadata.packages_distributions())

    def _path(self, chapter: str, code: list[str]) -> Path:
        return self.folder / f"{chapter}-{fingerprint(code, sys.version)[:16]}.json"

    def load(self, chapter: str, code: list[str]) -> list[Result] | None:
        """Return the results of this code, or None if they are missing or stale."""
        try:
            entry = json.loads(self._path(chapter, code).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        for then, now in [(entry["files"], self.files), (entry["libraries"], self.libraries)]:
            if any(now.get(name) != value for name, value in then.items()):
                return None
        return [Result(**fields) for fields in entry["results"]]

    def store(
        self,
        chapter: str,
        code: list[str],
        results: list[Result],
        files: Iterable[str],
        modules: Iterable[str],
    ) -> None:
        """Keep results, with the package files and top-level modules that their run used."""
        libraries = {name for each in modules for name in self._libraries_by_module.get(each, [])}
        entry = {
            "files": {name: self.files.get(name) for name in [*files, *MACHINERY]},
            "libraries": {name: self.libraries.get(name) for name in libraries},
            "results": [asdict(result) for result in results],
        }
        write_atomically(self._path(chapter, code), json.dumps(entry).encode())
