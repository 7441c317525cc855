"""Where the book's source is, and its settings. This needs none of the build's libraries."""

from pathlib import Path
from typing import Any

import yaml

PACKAGE = Path(__file__).parents[2]
ARCHIVE = "notebooks/first-model-notebooks.zip"  # In the site.


def find_source() -> Path:
    """Return the checkout that we stand in, else the wheel's copy, else our own checkout."""
    for folder in (Path.cwd(), PACKAGE / "_source", PACKAGE.parents[1]):
        if (folder / "_toc.yml").is_file() and (folder / "book").is_dir():
            return folder
    raise FileNotFoundError("The book's source is missing. Install firstmodel again.")


def read_settings(source: Path, name: str = "_config.yml") -> Any:
    """Return one of the book's two YAML files."""
    try:
        return yaml.safe_load((source / name).read_text(encoding="utf-8"))
    except yaml.YAMLError as error:
        raise ValueError(f"{source / name} is not valid YAML: {error}") from error
