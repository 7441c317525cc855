"""Pack the running package as the wheel that the site serves.

An installed copy has no `pyproject.toml` to build from, so its own files are packed again.
"""

import base64
import hashlib
from importlib import metadata
from pathlib import Path

import yaml

from firstmodel import __version__
from firstmodel.publishing.export.zipping import zip_of
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.names import WHEEL
from firstmodel.publishing.read.source import ARCHIVE, PACKAGE
from firstmodel.publishing.run.cache import source_files

INFO = f"firstmodel-{__version__}.dist-info"
TAGS = b"Wheel-Version: 1.0\nGenerator: firstmodel\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(book: Book, edition: Edition, site: Path) -> None:
    """Write the wheel. It holds the site's notebooks, so `firstmodel start` needs no network."""
    paths = {f"firstmodel/{name}": path for name, path in source_files(PACKAGE).items()}
    for name, path in source_files(book.source / "book").items():
        paths[f"firstmodel/_source/book/{name}"] = path
    paths["firstmodel/_source/_toc.yml"] = book.source / "_toc.yml"
    paths[f"firstmodel/_source/{ARCHIVE}"] = site / ARCHIVE
    for file in metadata.files("firstmodel") or []:
        folder, _, name = file.as_posix().partition("/")
        if folder.endswith(".dist-info") and name.startswith(("METADATA", "entry_", "licenses/")):
            paths[f"{INFO}/{name}"] = Path(str(file.locate()))
    files = {name: path.read_bytes() for name, path in paths.items()}
    addresses = {"site_url": edition.site_url or "", "issue_tracker": book.issue_tracker}
    config = book.config | {"publishing": addresses}
    files["firstmodel/_source/_config.yml"] = yaml.safe_dump(config).encode()
    files[f"{INFO}/WHEEL"] = TAGS
    record = [f"{name},sha256={_digest(data)},{len(data)}" for name, data in files.items()]
    files[f"{INFO}/RECORD"] = "\n".join([*record, f"{INFO}/RECORD,,\n"]).encode()
    (site / WHEEL).write_bytes(zip_of(files.items()))


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
