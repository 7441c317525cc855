"""List the files of a folder or an LMS zip. A zip is read and never unpacked."""

import contextlib
import hashlib
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from firstmodel.course.grading.work import Work, read_work

MAX_FILE_BYTES = 50_000_000
MAX_ZIP_BYTES = 10_000_000_000
CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints", "__pycache__"}
DAMAGE = (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class File:
    name: str  # With its folders.
    saved: tuple[int, ...]  # From the year down.
    open: Callable[[], IO[bytes]]

    def read(self) -> tuple[str, Work]:
        """Return a hash of the file, and its code or else the reason why it has none."""
        try:
            with self.open() as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except DAMAGE as error:
            work = Work(problem=f"it cannot be read ({error})")
            return hashlib.sha256(ascii(work.problem).encode()).hexdigest(), work
        if len(content) > MAX_FILE_BYTES:
            work = Work(problem=f"it is over {MAX_FILE_BYTES // 10**6} MB")
        else:
            work = read_work(self.name, content)
        # The name's ending decides how the same bytes are read.
        return hashlib.sha256(content + self.name[-3:].lower().encode()).hexdigest(), work


@contextlib.contextmanager
def open_submissions(path: Path) -> Iterator[list[File]]:
    """Give every file that was handed in."""
    if path.is_dir():
        yield _without_clutter(path, list(_in_folder(path)))
        return
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise ValueError(f"{path} is neither a folder nor a whole zip file.") from error
    with archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_ZIP_BYTES:
            raise ValueError(f"{path} holds over {MAX_ZIP_BYTES // 10**9} GB once unpacked.")
        files = [
            File(_tidy(entry.filename), entry.date_time, partial(archive.open, entry))
            for entry in archive.infolist()
            if not entry.filename.endswith(("/", "\\"))
        ]
        yield _without_clutter(path, files)


def _tidy(name: str) -> str:
    """A Mac spells an accented letter in two parts, and Windows may use backslashes."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    return "/".join(
        part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")
    )


def _in_folder(folder: Path) -> Iterator[File]:
    def open_inside(file: Path) -> IO[bytes]:
        if not (file.is_file() and file.resolve().is_relative_to(folder.resolve())):
            raise OSError("it is a link to somewhere else")
        return file.open("rb")

    for file in sorted(folder.rglob("*")):
        if file.is_symlink() or not file.is_dir():
            moment = datetime.fromtimestamp(max(file.lstat().st_mtime, 0))
            saved = (*moment.timetuple()[:6], moment.microsecond)
            name = _tidy(file.relative_to(folder).as_posix())
            yield File(name, saved, partial(open_inside, file))


def _without_clutter(path: Path, files: list[File]) -> list[File]:
    files = [
        file
        for file in files
        if file.name and CLUTTER.isdisjoint(file.name.split("/")) and "/._" not in f"/{file.name}"
    ]
    if not files:
        raise ValueError(f"{path} holds no submissions.")
    if len(files) == 1 and files[0].name.lower().endswith(".zip") and "_" not in files[0].name:
        raise ValueError(f"{path} holds only another zip. Take {files[0].name} out, and give that.")
    return files
