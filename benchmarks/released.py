"""The first released book, as one more peer. It runs on the same libraries as today's."""

import shutil
from pathlib import Path

from benchmarks.timing import ROOT, command

COMMIT = "a46c605"
NAME = "book 0.1.0"


def checkout() -> Path:
    """Return a copy of that commit, which is unpacked once."""
    folder = ROOT / ".nox" / COMMIT
    if not folder.exists():
        archive = folder.with_suffix(".zip")
        folder.parent.mkdir(exist_ok=True)
        command("git", "archive", "--output", archive, COMMIT)
        shutil.unpack_archive(archive, folder)
        archive.unlink()
    return folder


def run(*words: object, cwd: Path | None = None) -> str:
    """Run a program, in which `firstmodel` is that commit's package."""
    return command(*words, cwd=cwd or checkout(), PYTHONPATH=str(checkout() / "code"))
