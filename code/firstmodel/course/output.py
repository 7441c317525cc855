"""Where an instructor's files may be written, and how several are packed into one."""

import io
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from firstmodel.publishing.export.site import site_around
from firstmodel.publishing.read.source import PACKAGE, find_source


def require_private(path: Path, site: Path | None = None) -> None:
    """Refuse a place for grades or solutions in a site, or in what its wheel is packed from."""
    for public in filter(None, [site, site_around(path), find_source() / "book", PACKAGE]):
        if path.resolve().is_relative_to(public.resolve()):
            raise ValueError(f"{path} would be published, as {public} is public. Put it elsewhere.")


def require_closed(path: Path) -> None:
    try:
        if path.exists():
            path.open("r+b").close()
    except PermissionError as error:
        raise ValueError(f"{path} cannot be replaced. If it is open in Excel, close it.") from error


def zip_of(files: Iterable[tuple[str, bytes]], programs: Collection[str] = ()) -> bytes:
    """Return a zip with no dates in it, so that the same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions these are.
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            method = zipfile.ZIP_STORED if name.endswith(".gz") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content, method)
    return packed.getvalue()
