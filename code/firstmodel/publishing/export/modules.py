"""Which parts of this package go to the page, and which to the grader's sandbox."""

from collections.abc import Iterable
from pathlib import Path

from firstmodel.publishing.read.source import PACKAGE
from firstmodel.publishing.run.cache import source_files

READERS = [
    *("__init__.py", "files.py", "hooks.py", "spelling.py"),
    *("curves.py", "data/", "handwriting/", "kmeans/", "models.py", "plots/", "recipes.py"),
    *("tensors.py", "trainers/", "weights/"),
]
PAGE = [*READERS, "exercises/", "page/"]
RUNNER = [f"exercises/{name}.py" for name in ("clues", "runner", "tracebacks", "watching")]
SANDBOX = [*READERS, *RUNNER]  # Nothing that can reach a solution.


def files_of(parts: Iterable[str]) -> dict[str, Path]:
    """Return the files in these parts, by their names within the package."""
    starts = tuple(parts)
    return {name: path for name, path in source_files(PACKAGE).items() if name.startswith(starts)}
