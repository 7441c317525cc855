"""Typeset math with KaTeX during the build, so that pages need no script to show it."""

import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from firstmodel.publishing.render import assets

logger = logging.getLogger(__name__)


def _typeset(app: Sphinx, doctree: nodes.document) -> None:
    formulas: list[Any] = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    if not formulas:
        return
    jobs = [{"tex": f.astext(), "display": isinstance(f, nodes.math_block)} for f in formulas]
    answers = json.loads(assets.node("math.cjs", stdin=json.dumps(jobs)))
    for formula, answer in zip(formulas, answers, strict=True):
        if "error" in answer:
            logger.warning(answer["error"], location=formula)
        formula["html"] = answer.get("html", "")


def _write_inline(writer: Any, formula: nodes.math) -> None:
    classes = " ".join(["math", *formula["classes"]])
    writer.body.append(f'<span class="{classes}">{formula["html"]}</span>')
    raise nodes.SkipNode


def _write_block(writer: Any, formula: nodes.math_block) -> None:
    writer.body.append(f'<div class="math" tabindex="0">{formula["html"]}</div>')
    raise nodes.SkipNode


def _choose_renderer(app: Sphinx, config: Any) -> None:
    config.html_math_renderer = "katex"


def register(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (_write_inline, None), (_write_block, None))
    app.connect("config-inited", _choose_renderer)
    app.connect("doctree-read", _typeset, priority=400)
