"""Typeset the manuscript. Typst and pandoc both come from PyPI, and use no network."""

import shutil
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Literal

import typst
from fontTools.ttLib import TTFont
from lxml import html

from firstmodel.publishing.printing.manuscript import STYLES, Manuscript
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.render.assets import node_modules

FONTS = ("Source Serif 4", "Source Sans 3", "Source Code Pro")
FULL_SIZE, SMALLEST = 77, 96  # The characters in a line of code, at its usual and smallest sizes.
CONTINUED = "↪ "


def prepare(manuscript: Manuscript, work: Path) -> None:
    """Put the styles and the fonts in `work`, and the cover as `cover.png`."""
    shutil.copytree(STYLES, work, dirs_exist_ok=True)
    _unpack_fonts(work)
    _compile(work / "cover.typ", work / "cover.png", "png", manuscript.facts)


def write_pdf(manuscript: Manuscript, file: Path, work: Path) -> None:
    """Write the PDF, once `work` is prepared and holds the pictures."""
    body = html.document_fromstring(manuscript.text)
    for code in body.iterfind(".//pre/code"):
        code.text = fitted(code.text or "")
    main = work / "main.typ"
    manuscript = replace(manuscript, text=html.tostring(body, encoding="unicode"))
    manuscript.convert("typst-smart", main, f"--lua-filter={work / 'typst.lua'}", "--wrap=none")
    opening = '#import "book.typ": *\n#show: book\n'
    main.write_text(opening + main.read_text(encoding="utf-8"), encoding="utf-8")
    _compile(main, file, "pdf", manuscript.facts)


def _compile(source: Path, file: Path, kind: Literal["pdf", "png"], facts: dict[str, str]) -> None:
    compiler = typst.Compiler(source, font_paths=[source.parent], ignore_system_fonts=True)
    try:
        _, warnings = compiler.compile_with_warnings(output=file, format=kind, sys_inputs=facts)
    except typst.TypstError as error:
        raise BuildError(f"Typst could not write {file.name}: {error.diagnostic}") from error
    if warnings:
        raise BuildError(f"Typst could not write {file.name}: {warnings[0].diagnostic}")


def fitted(code: str) -> str:
    """Break the lines of a block that no readable size would fit on the page, and mark them."""
    lines = code.expandtabs().splitlines()
    if all(len(line) <= SMALLEST for line in lines):
        return code
    wrapper = textwrap.TextWrapper(FULL_SIZE, subsequent_indent=CONTINUED, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, lines))


def _unpack_fonts(work: Path) -> None:
    """Turn the site's web fonts into files that Typst reads."""
    for family in FONTS:
        folder = node_modules() / "@fontsource-variable" / family.lower().replace(" ", "-")
        for packed in folder.glob("files/*-latin-wght-*.woff2"):
            font = TTFont(packed)
            font.flavor = None
            for name_id in (1, 16):  # Their own family names end in a weight.
                font["name"].setName(family, name_id, 3, 1, 0x409)
            font.save(work / f"{packed.stem}.ttf")
