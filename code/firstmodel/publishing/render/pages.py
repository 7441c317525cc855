"""Stage executed notebooks, and have Sphinx turn them into pages."""

import io
import json
import shutil
from pathlib import Path
from typing import Any

from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.run.cache import fingerprint


def render(
    book: Book,
    edition: Edition,
    notebooks: dict[str, dict[str, Any]],
    work: Path,
    site: Path,
    tooling: str,
) -> None:
    """Write every page into `site`. `tooling` is a hash of the code that does the rendering."""
    stage, doctrees, clean = work / "book", work / "doctrees", work / "clean"
    outline, toc = edition.outline(book), edition.toc(book)
    # Sphinx warns about a page only when it reads it, so its memory is trusted only after a
    # clean build with the same settings.
    settings = fingerprint(tooling, book.config, outline, toc)
    if not (clean.is_file() and clean.read_text(encoding="utf-8") == settings):
        for folder in (stage, doctrees, work / "jupyter_execute"):
            shutil.rmtree(folder, ignore_errors=True)
    clean.unlink(missing_ok=True)
    for page, notebook in notebooks.items():
        _write_if_changed(stage / f"{book.docnames[page]}.ipynb", notebook)
    for name, content in {"outline.json": outline, "_toc.yml": toc}.items():
        _write_if_changed(stage / name, content)
    if problems := _run_sphinx(book.config, stage.resolve(), site.resolve(), doctrees.resolve()):
        raise BuildError(problems.replace(str(stage.resolve()), "book").replace(".ipynb", ".md"))
    clean.write_text(settings, encoding="utf-8")


def _run_sphinx(config: dict[str, Any], stage: Path, site: Path, doctrees: Path) -> str:
    """Build the pages, and return Sphinx's warnings."""
    # Imported late: a build with nothing to do never needs them.
    from jupyter_book.config import get_final_config
    from sphinx.application import Sphinx
    from sphinx.util.console import strip_colors
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    required = {"latex_individualpages": False}  # Jupyter Book has no default for it.
    settings, _ = get_final_config(user_yaml=config, cli_config=required, sourcedir=stage)
    for unused in ("comments_config", "use_jupyterbook_latex"):  # Of extensions that we leave out.
        settings.pop(unused, None)
    settings["external_toc_path"] = (stage / "_toc.yml").as_posix()
    warnings = io.StringIO()
    with patch_docutils(), docutils_namespace():
        app = Sphinx(stage, None, site, doctrees, "html", settings, status=None, warning=warnings)
        # Writing every page anew checks every reference, and leaves no old figure behind.
        app.build(force_all=True)
    return strip_colors(warnings.getvalue()).strip()


def _write_if_changed(path: Path, content: object) -> None:
    encoded = json.dumps(content, ensure_ascii=False).encode()
    if not (path.is_file() and path.read_bytes() == encoded):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encoded)
