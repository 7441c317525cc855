"""Where an instructor's files may be written."""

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
