"""Replace a published site in one step, and lose nothing that someone else put there."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from firstmodel.publishing.read.chapter import BuildError

MANIFEST = ".firstmodel-site.json"


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _manifest(site: Path) -> Any:
    path = site / MANIFEST
    return json.loads(path.read_bytes()) if path.is_file() else {"version": None, "files": []}


def _beside(site: Path, age: str) -> Path:
    return site.with_name(f".{site.name}.firstmodel-{age}")


def site_around(path: Path) -> Path | None:
    """Return the site of ours that holds this path, if one does."""
    path = path.resolve()
    return next((each for each in (path, *path.parents) if (each / MANIFEST).is_file()), None)


def require_replaceable(site: Path) -> None:
    """Refuse a folder that is not a site of ours, or that holds grades."""
    old = _beside(site.resolve(), "old")
    if old.is_dir() and not any(site.glob("*")):  # A publish was killed between its renames.
        shutil.rmtree(site.resolve(), ignore_errors=True)
        old.rename(site.resolve())
    if site.exists() and not (site / MANIFEST).is_file() and any(site.iterdir()):
        raise BuildError(f"{site} already holds other files. Choose a new or empty folder.")
    for grades in site.rglob("grades.csv"):
        if grades.with_name("summary.html").exists():
            raise BuildError(
                f"{grades.parent} holds grades. Move it out of the site, which is public."
            )


def is_current(site: Path, version: str) -> bool:
    """Say whether a site is whole, and was made from these same inputs."""
    manifest = _manifest(site)
    return manifest["version"] == version and _files(site) >= set(manifest["files"])


def origin(site: Path) -> tuple[str | None, dict[str, Any] | None]:
    """Return a site's version, and its edition's settings if the book alone can make it again."""
    manifest = _manifest(site)
    return manifest["version"], manifest.get("edition")


def _at_risk(site: Path, new: dict[str, str]) -> Iterable[str]:
    """Yield the files that someone else wrote or edited, and that publishing would replace."""
    manifest = _manifest(site)
    ours = set(manifest["files"])
    for name in sorted(_files(site) & {*ours, *new}):
        if (digest := _digest(site / name)) == new.get(name):
            continue
        if name in ours and "digests" not in manifest:  # Book 0.1.0 left only dates to go by.
            age = (site / name).stat().st_mtime - (site / MANIFEST).stat().st_mtime
            if name.startswith("assignments/") and age > 2:
                yield name
        elif digest != manifest.get("digests", {}).get(name):
            yield name


def _carry_over(site: Path, draft: Path, ours: set[str]) -> None:
    """Copy what is not ours, such as a CNAME file, a link or an empty folder."""
    for path in site.rglob("*"):
        name = path.relative_to(site).as_posix()
        if name in ours or (draft / name).exists():
            continue
        if path.is_symlink() or path.is_file():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, draft / name, follow_symlinks=False)
        elif not any(path.iterdir()):
            (draft / name).mkdir(parents=True)


def publish(draft: Path, site: Path, version: str, edition: dict[str, Any] | None = None) -> None:
    """Move a finished draft into place."""
    require_replaceable(site)
    digests = {name: _digest(draft / name) for name in sorted(_files(draft))}
    if theirs := list(_at_risk(site, digests)):
        raise BuildError(
            f"These files in {site} were written or edited by someone else, and would be "
            f"replaced: {', '.join(theirs[:10])}. Rename or move them, and run this again."
        )
    manifest = {"version": version, "edition": edition, "files": list(digests), "digests": digests}
    (draft / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    site = site.resolve()
    site.mkdir(parents=True, exist_ok=True)
    _carry_over(site, draft, {*_manifest(site)["files"], *digests, MANIFEST})
    # Only a rename is a single step, and only within one disk.
    new, old = _beside(site, "new"), _beside(site, "old")
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.move(draft, new)
    try:
        site.rename(old)
        new.rename(site)
    finally:
        if not site.exists():
            old.rename(site)
    shutil.rmtree(old)
