"""Put cells together as a notebook file, after a first cell that installs the package."""

from collections.abc import Mapping, Sequence
from string import Template

from firstmodel import __version__
from firstmodel.publishing.export.notebooks.convert import NotebookCell, code_cell
from firstmodel.publishing.export.notebooks.folder import as_built
from firstmodel.publishing.read.names import WHEEL

# Where the build leaves `_site` empty, start.py and page/web/src/work/download.js fill it in.
FIRST_CELL = Template("""\
# Run this cell first. You do not need to understand it.
_site = "$site"

def _install(wheel="$wheel"):
    import importlib, importlib.metadata as found, os, subprocess, sys, tempfile
    if any(found.distributions(name="firstmodel")):
        return
    advice = (
        f"Get {wheel} from the book's setup page or your instructor, "
        "put it beside this notebook, and run this cell again."
    )
    source = wheel if os.path.isfile(wheel) else _site and _site + wheel
    if not source:
        raise SystemExit(f"The book's package is not installed. {advice}")
    print("Installing", source, flush=True)
    # A library that is replaced while it is loaded stops working.
    owners = found.packages_distributions()
    modules = [*sys.modules, "numpy", "torch", "torchvision"]
    kept = {name for module in modules for name in owners.get(module, []) if name}
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/kept.txt", "w") as pins:
            pins.writelines(f"{name}==={found.version(name)}\\n" for name in kept)
        command = [sys.executable, "-m", "pip", "install", "-q", source, "-c", pins.name]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if pip.returncode:
        print(pip.stdout, pip.stderr, file=sys.stderr)
        raise SystemExit(f"pip failed, as shown above. If it could not read the file: {advice}")
    importlib.invalidate_caches()

_install()
from firstmodel.notebook import begin as _begin
_begin("$version")""")


def assemble(
    cells: Sequence[NotebookCell], site_url: str | None, links: Mapping[str, str] | None = None
) -> bytes:
    """Return a notebook that installs the package from `site_url`, if it is missing.

    `links` gives the address within the site for each link to another notebook.
    """
    source = FIRST_CELL.substitute(site=site_url or "", wheel=WHEEL, version=__version__)
    folded = {"metadata": {"jupyter": {"source_hidden": True}}}  # To its first line.
    return notebook_file([code_cell(source, "setup") | folded, *cells], links)


def notebook_file(cells: Sequence[NotebookCell], links: Mapping[str, str] | None = None) -> bytes:
    """Return a notebook of these cells alone."""
    notebook = {
        "cells": [{"id": f"text-{n}"} | cell for n, cell in enumerate(cells)],
        "metadata": {
            "firstmodel": {"version": __version__} | ({"links": links} if links else {}),
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return as_built(notebook)
