"""A reader's folder of notebooks. Nothing here changes what is in a file."""

import json
from pathlib import Path

from firstmodel.files import write_atomically
from firstmodel.publishing.read.names import GLOSSARY, page_of

FIRST_OUTSIDE_THE_PAGE = "notebooks"  # The chapter that sends a reader here.


def notebooks_in(folder: Path) -> list[Path]:
    """Return the notebooks that a reader may work in, sorted as JupyterLab lists them."""
    found = sorted(path for path in folder.glob("[!.]*.ipynb") if path.is_file())
    return [path for path in found if path.stem != GLOSSARY]


def fill(folder: Path, notebooks: dict[str, bytes]) -> None:
    """Add the notebooks that the folder lacks, and give those that it has their present names."""
    added = renamed = 0
    for name, content in notebooks.items():
        path = folder / name
        if path.exists():
            continue
        if not (earlier := _under_another_name(path)):
            write_atomically(path, content)
            added += path.parent == folder
        elif path.stem != page_of(path.name):  # A name with no number would sort no better.
            earlier.rename(path)
            renamed += path.parent == folder
    print(f"Your notebooks are in {folder.absolute()}. Added {added}, and replaced none.")
    if renamed:
        print(f"Renamed {renamed} of yours, so that they sort in the book's order.")


def _under_another_name(wanted: Path) -> Path | None:
    for path in notebooks_in(wanted.parent):
        # A reader's own notebook may have a chapter's name.
        if page_of(path.name) == page_of(wanted.name) and b"firstmodel" in path.read_bytes():
            return path
    return None


def left_off(folder: Path) -> Path | None:
    """Return the notebook that the reader saved last, or else the one to begin with."""
    notebooks = notebooks_in(folder)
    newest_first = sorted(notebooks, key=lambda path: path.stat().st_mtime_ns, reverse=True)
    beginning = [path for path in notebooks if page_of(path.name) == FIRST_OUTSIDE_THE_PAGE]
    return next(filter(_was_saved, newest_first), None) or next(iter(beginning + notebooks), None)


def _was_saved(path: Path) -> bool:
    """Say whether a program has written this since the build did. Its date cannot tell."""
    content = path.read_bytes()
    try:
        return as_built(json.loads(content)) != content
    except ValueError:  # JupyterLab could not open it either.
        return False


def as_built(notebook: object) -> bytes:
    """Return a notebook's file. It lacks the final newline that Jupyter's own files have."""
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
