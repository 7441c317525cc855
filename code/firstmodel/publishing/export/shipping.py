"""Put Pyodide, NumPy, this package and its data into a site, with a manifest that lists them."""

import gzip
import hashlib
import json
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firstmodel.data import files as plain_data
from firstmodel.data import idx
from firstmodel.exercises import clinic
from firstmodel.files import cache_folder, write_atomically
from firstmodel.publishing.export import bytecode, modules, numpy_wheel
from firstmodel.publishing.export.zipping import zip_of
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.render import assets
from firstmodel.publishing.run.cache import fingerprint

# A running cell can download only synchronously, which reports no progress within a request.
# Pieces give it progress, tell a slow connection from a stalled one, and stay under every static
# host's limit on a file's size.
PIECE_BYTES = 2**19
PYODIDE = {
    "loader": "pyodide.mjs",
    "runtime": "pyodide.asm.mjs",
    "interpreter": "pyodide.asm.wasm",
    "lock": "pyodide-lock.json",
}


def ship(book: Book, site: Path) -> None:
    """Write `_static/python/` in a site. Every entry is gzipped, since many hosts would not."""
    folder = site / "_static" / "python"
    folder.mkdir(parents=True, exist_ok=True)
    package = package_archive(book)
    entries = {
        **_lasting_entries(package),
        **{name: plain_data.read_packed(name) for name in plain_data.TEXTS},
        "package": _gzip(package),
    }
    manifest = {name: _write(folder, name, content) for name, content in entries.items()}
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def _lasting_entries(package: bytes) -> dict[str, bytes]:
    """Return those that no edit to the book changes. They take seconds, so they are kept."""
    pyodide = assets.node_modules() / "pyodide"
    makers = [Path(file) for file in (__file__, bytecode.__file__, idx.__file__)]
    texts = [file.read_text(encoding="utf-8") for file in (*makers, pyodide / "package.json")]
    kept = cache_folder() / "page" / f"{fingerprint(texts, numpy_wheel.SHA256)[:16]}.zip"
    if not kept.is_file():
        contents = {
            **{name: (pyodide / file).read_bytes() for name, file in PYODIDE.items()},
            **_compiled(package),
            **{f"{n}/{s}": idx.split_as_bytes(n, s) for n in idx.CHECKSUMS for s in idx.SPLITS},
        }
        packed = ((name, _gzip(content)) for name, content in contents.items())
        write_atomically(kept, zip_of(packed, compress=False))
    with zipfile.ZipFile(kept) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _compiled(package: bytes) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "package.zip").write_bytes(package)
        Path(folder, "numpy.whl").write_bytes(numpy_wheel.read())
        assets.node("python.cjs", bytecode.__file__, folder)
        return {name: Path(folder, f"{name}.zip").read_bytes() for name in ("library", "numpy")}


def package_archive(book: Book) -> bytes:
    """Return a zip file of the modules that the page can import. Equal code gives equal bytes."""
    parts = modules.files_of(modules.PAGE)
    files = {name: path.read_bytes() for name, path in parts.items() if path.suffix == ".py"}
    files.update(_records(book))
    if book.practice:
        files["exercises/__init__.py"] += f"\nadd_practice({book.practice!r})\n".encode()
    if (entries := book.source / "book" / f"{clinic.DOCNAME}.md").is_file():
        files[f"_source/book/{clinic.DOCNAME}.md"] = entries.read_bytes()
    return zip_of(((f"firstmodel/{name}", files[name]) for name in sorted(files)), compress=False)


def _records(book: Book) -> Iterator[tuple[str, bytes]]:
    """Yield each chapter's records, and no more of the chapter than the starters that they read."""
    for page in filter(book.records, book.ids):
        starters = (
            f"```{{code-cell}}\n:exercise: {cell.id}\n{cell.source}\n```\n"
            for cell in book[page].cells
            if cell.role == "exercise"
        )
        yield f"_source/book/{page}.py", book.records_path(page).read_bytes()
        yield f"_source/book/{page}.md", "".join(starters).encode()


def _gzip(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)


def _write(folder: Path, name: str, content: bytes) -> dict[str, Any]:
    """Cut an entry into pieces, and name each by its hash, so that no cache serves an old one.

    No name ends in .gz, which some hosts unpack on the way and others do not.
    """
    pieces = [content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES)]
    stem = name.replace("/", "-")
    names = [f"{stem}-{hashlib.sha256(piece).hexdigest()[:12]}.bin" for piece in pieces]
    for file, piece in zip(names, pieces, strict=True):
        (folder / file).write_bytes(piece)
    return {"pieces": names, "sizes": [len(piece) for piece in pieces], "size": len(content)}
