"""Where the book's source is, and its settings. This needs none of the build's libraries."""

from pathlib import Path
from typing import Any

import yaml

from firstmodel.exercises import catalog

PACKAGE = Path(__file__).parents[2]
WORK = Path("_build")
ARCHIVE = "notebooks/first-model-notebooks.zip"  # In the site.


def is_checkout(folder: Path) -> bool:
    """Say whether a folder holds a book's source."""
    return (folder / "_toc.yml").is_file() and (folder / "book").is_dir()


def find_source() -> Path:
    """Return the checkout that we stand in, or else the book that `check` reads."""
    for folder in (Path.cwd(), catalog.folder().parent):
        if is_checkout(folder):
            return folder
    raise FileNotFoundError("The book's source is missing. Install firstmodel again.")


def read_settings(source: Path, name: str = "_config.yml") -> Any:
    """Return one of the book's two YAML files."""
    try:
        return yaml.safe_load((source / name).read_text(encoding="utf-8"))
    except yaml.YAMLError as error:
        raise ValueError(f"{source / name} is not valid YAML: {error}") from error
