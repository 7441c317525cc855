"""Measures the finished files: those in $FIRSTMODEL_PRINTED, or else a tiny book's."""

import os
import shutil
import subprocess
import unicodedata
import zipfile
from pathlib import Path

import pypdfium2
import pytest
from lxml import html
from pptx import Presentation
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

GIVEN = os.environ.get("FIRSTMODEL_PRINTED")
INSIDE, OUTSIDE, FOOT = 1.2 * 72, 0.9 * 72, 0.85 * 72  # Margins, in points.
OVERHANG = 3  # A descender, or the hook of an f, reaches a little beyond its line.

pytestmark = pytest.mark.proof


@pytest.fixture(scope="module")
def folder(request):
    return Path(GIVEN) if GIVEN else request.getfixturevalue("printed_tiny").out


@pytest.fixture(scope="module")
def pdf(folder):
    with pypdfium2.PdfDocument(folder / "first-model.pdf") as document:
        yield document


@pytest.fixture(scope="module")
def chapters(folder):
    with zipfile.ZipFile(folder / "first-model.epub") as epub:
        names = sorted(name for name in epub.namelist() if "/text/ch" in name)
        return [html.fromstring(epub.read(name)) for name in names]


def program(name):
    if not (GIVEN or shutil.which(name)):
        pytest.skip(f"{name} is not installed")
    return name


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def test_nothing_in_the_pdf_runs_into_a_margin(pdf):
    outside = []
    for number in range(3, len(pdf) + 1):
        page = pdf[number - 1]
        margins = (INSIDE, OUTSIDE) if number % 2 else (OUTSIDE, INSIDE)
        start, end = margins[0] - OVERHANG, page.get_width() - margins[1] + OVERHANG
        text = page.get_textpage()
        boxes = [text.get_rect(index) for index in range(text.count_rects())]
        boxes += [image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
        outside += [(number, box) for box in boxes if box[0] < start or box[2] > end]
        if (foot := text.get_text_bounded(top=FOOT - OVERHANG).strip()) not in ("", str(number)):
            outside.append((number, foot))
    assert not outside


def test_each_picture_in_the_pdf_has_its_whole_caption_below_it(pdf, chapters):
    below = [
        (number, letters(page.get_textpage().get_text_bounded(top=image.get_bounds()[1])))
        for number, page in enumerate(pdf, start=1)
        for image in page.get_objects([FPDF_PAGEOBJ_IMAGE])
    ]
    captions = [caption for chapter in chapters for caption in chapter.iter("figcaption")]
    assert captions
    for (number, text), caption in zip(below, captions, strict=True):
        for piece in caption.xpath(".//text()[not(ancestor::math)]"):
            assert letters(piece) in text, f"page {number}"


def test_every_letter_in_the_pdf_has_a_shape(pdf):
    texts = (page.get_textpage().get_text_range() for page in pdf)
    assert not [number for number, text in enumerate(texts, 1) if {"\0", "\ufffd"} & set(text)]


def test_the_epub_passes_epubcheck(folder):
    command = [shutil.which(program("epubcheck")), "--failonwarnings", folder / "first-model.epub"]
    if zipfile.is_zipfile(command[0]):  # Debian's is a link to the jar.
        command = ["java", "-jar", *command]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr


def test_each_picture_in_the_epub_has_alt_text(chapters):
    alts = [image.get("alt", "") for chapter in chapters for image in chapter.iter("img")]
    assert alts and all(len(alt.split()) > 3 for alt in alts)


def test_on_each_slide_all_text_is_drawn_inside_its_own_box(folder, tmp_path):
    decks = sorted(folder.glob("slides/*.pptx"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "--outdir"]
    subprocess.run([*command, tmp_path, *decks], capture_output=True, check=True)
    spilled = []
    for file in decks:
        drawn = pypdfium2.PdfDocument(tmp_path / f"{file.stem}.pdf")
        for number, (slide, page) in enumerate(zip(Presentation(file).slides, drawn, strict=True)):
            text, height = page.get_textpage(), page.get_height()
            for shape in filter(lambda shape: shape.has_text_frame, slide.shapes):
                left, top = shape.left.pt, height - shape.top.pt
                box = (left, top - shape.height.pt, left + shape.width.pt, top)
                inside = letters(text.get_text_bounded(*box))
                if box[1] < 0 or sorted(inside) != sorted(letters(shape.text_frame.text)):
                    spilled.append((file.name, number + 1, shape.text_frame.text[:40]))
    assert decks and not spilled


def test_no_slide_is_a_wall_of_text_or_has_small_print_or_an_empty_box(folder):
    for file in folder.glob("slides/*.pptx"):
        for number, slide in enumerate(Presentation(file).slides, start=1):
            frames = [shape.text_frame for shape in slide.shapes if shape.has_text_frame]
            runs = [run for frame in frames for line in frame.paragraphs for run in line.runs]
            prose = "".join(run.text for run in runs if not run.font.name)
            assert len(prose.split()) <= 110, (file.name, number)
            assert all(run.font.size.pt >= 14 for run in runs if run.font.size), (file.name, number)
            assert all(frame.text.strip() for frame in frames), (file.name, number)
