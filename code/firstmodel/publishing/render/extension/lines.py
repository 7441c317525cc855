"""Keep short pieces of code and math from breaking across lines."""

from docutils import nodes
from sphinx.application import Sphinx

SHORT = 16  # Characters. This many fit a column of a table on a phone.


def _mark_short(app: Sphinx, doctree: nodes.document) -> None:
    for piece in [*doctree.findall(nodes.literal), *doctree.findall(nodes.math)]:
        if len(piece.astext()) <= SHORT:
            piece["classes"].append("fm-short")


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _mark_short)
