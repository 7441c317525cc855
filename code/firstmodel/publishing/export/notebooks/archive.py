"""Read the notebooks out of a site's zip."""

import http.client
import io
import re
import urllib.request
import zipfile
from pathlib import Path

from firstmodel.publishing.read.names import SOLUTIONS, page_of
from firstmodel.publishing.read.source import ARCHIVE

MAX_BYTES = 200_000_000


def read_notebooks(site: str) -> dict[str, bytes]:
    """Return the notebooks by their paths, from a site's URL or folder, or from its zip."""
    packed = _fetch(site)
    try:
        files = _unzip(packed) if len(packed) <= MAX_BYTES else None
    except Exception as error:  # Which kind depends on where the damage is.
        raise ValueError(f"The zip of notebooks at {site} is damaged, or is no zip.") from error
    if files is None:
        raise ValueError(f"The notebooks at {site} come to over {MAX_BYTES:,} bytes.")
    if not any(map(page_of, files)):
        raise ValueError(f"The zip at {site} holds none of the book's notebooks.")
    return {path: files[path] for path in files if page_of(path.removeprefix(f"{SOLUTIONS}/"))}


def _fetch(site: str) -> bytes:
    place = site
    if not site.lower().endswith(".zip"):
        place = f"{site.removesuffix('index.html').rstrip('/')}/{ARCHIVE}"
    is_url = re.match(r"(?i)https?://", place)
    try:
        with urllib.request.urlopen(place, timeout=30) if is_url else Path(place).open("rb") as f:
            return bytes(f.read(MAX_BYTES + 1))
    except (OSError, http.client.HTTPException) as error:
        raise OSError(f"Could not get the notebooks from {place}: {error}") from error


def _unzip(packed: bytes) -> dict[str, bytes] | None:
    """Return every file, so that a damaged name is noticed too, or None if they are too large."""
    archive = zipfile.ZipFile(io.BytesIO(packed))
    # After a damaged length, zipfile takes the entries that follow for a comment, and skips them.
    if any(b"PK\x01\x02" in entry.extra + entry.comment for entry in archive.infolist()):
        raise zipfile.BadZipFile("An entry runs into the next.")
    if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
        return None
    return {entry.filename: archive.read(entry) for entry in archive.infolist()}
