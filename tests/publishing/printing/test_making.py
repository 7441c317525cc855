"""What the files say, and how the site comes to offer them."""

import re
import shutil
import zipfile

import pypdfium2
import pytest
from pptx import Presentation

from firstmodel.cli import main
from firstmodel.publishing.export import site
from firstmodel.publishing.printing.answers import CURTAIN
from firstmodel.publishing.printing.make import make
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError


def page_with(pages, words):
    [number] = [number for number, text in enumerate(pages, start=1) if words in text]
    return number


def slides_of(tiny, page):
    deck = Presentation(tiny.out / "slides" / f"{page}.pptx")
    return [
        (
            " ".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame),
            slide.notes_slide.notes_text_frame.text if slide.has_notes_slide else "",
        )
        for slide in deck.slides
    ]


def test_the_pdf_has_a_cover_contents_and_bookmarks_that_lead_to_their_pages(printed_tiny, pages):
    assert pages[0].startswith("First Model") and pages[2].startswith("Contents")
    with pypdfium2.PdfDocument(printed_tiny.out / "first-model.pdf") as pdf:
        marks = {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc(max_depth=2)}
    for title in ("Appendices", "1. One", "2. Two", "Glossary", "Hints", "Answers and solutions"):
        assert pages[marks[title]].startswith(title)
        assert re.search(rf"{title}[ .]+{marks[title] + 1}\b", pages[2])
    assert "Review" not in marks


def test_answers_are_at_the_back_and_the_page_numbers_lead_there_and_back(pages):
    text = " ".join(pages)
    back = text.rindex("Help with the practice")
    for words in (
        "Twice is times two.",
        "Multiply.",
        "Times comes first.",
        "It changes the result",
    ):
        assert text.index(words) > back
    assert "It is odd." in text[:back]
    hint, solution = re.search(r"Hint \(p\. (\d+)\) · Solution \(p\. (\d+)\)", text).groups()
    assert int(hint) == page_with(pages, "Multiply.")
    assert int(solution) == page_with(pages, "Twice is times two.")
    step = page_with(pages, "Write a function that doubles")
    assert f"Your turn 1. Write double (p. {step})" in pages[int(solution) - 1]
    assert f"the opening chapter (p. {step})" in text
    assert f"How steep a line is. (Chapter 2, p. {page_with(pages, 'The slope is')})" in text


def test_a_predictions_output_is_announced(pages):
    assert f"{CURTAIN} 14 Parentheses would change it." in " ".join(pages)


def test_text_stays_text_and_what_needs_a_screen_says_so(pages):
    text = " ".join(pages)
    assert '#set @two <tag> a_b *c* // $5 \\ ~ ]#"' in text
    assert "Review (on the book’s site)" in text and "https://example.org/ramps" in text
    assert "JavaScript" not in text and "frac" not in text and "∑" in text


def test_a_line_too_long_for_the_page_is_all_there(pages):
    assert "start" + "x" * 400 + "finish" in re.sub("[ ↪]", "", "".join(pages))


def test_the_epub_has_real_math(printed_tiny):
    with zipfile.ZipFile(printed_tiny.out / "first-model.epub") as epub:
        assert any(b"<mfrac>" in epub.read(name) for name in epub.namelist())


def test_each_question_is_answered_on_the_next_slide_and_not_before(printed_tiny):
    shown = [text for text, _ in slides_of(printed_tiny, "one")]
    asked = next(n for n, text in enumerate(shown) if "What will this cell print?" in text)
    assert "total = 2 + 3 * 4" in shown[asked] and "Times comes first" not in shown[asked]
    assert " ".join(shown[asked + 1].split()).endswith("14 Times comes first. 14")
    asked = next(n for n, text in enumerate(shown) if "Why does the order matter?" in text)
    assert "It changes the result." in shown[asked + 1]
    assert not any("Twice is times two" in text for text in shown)


def test_a_deck_opens_with_its_question_and_spreads_what_is_too_long(printed_tiny):
    slides = slides_of(printed_tiny, "two")
    assert "Students take steep for high." in slides[0][1] and "Walk up a ramp." in slides[0][1]
    assert slides[1][0].endswith("How steep is it?") and "Nobody has measured." in slides[1][1]
    assert any("The slope is (y2 − y1) / (x̂2)" in notes for _, notes in slides)
    recaps = [text for text, _ in slides if text.startswith("Recap")]
    assert len(recaps) > 1
    assert re.findall(r"Point (\d+)", " ".join(recaps)) == [str(n) for n in range(14)]
    rows = re.findall(r"row (\d+)", " ".join(text for text, _ in slides))
    assert rows == [str(n) for n in range(70)]


@pytest.mark.proof
def test_the_site_offers_the_files_until_a_build_changes_it(printed_tiny):
    tiny, book = printed_tiny, Book(printed_tiny.folder)
    (tiny.site / "CNAME").write_text("example.org")
    make(book, tiny.site, tiny.out)
    links = re.findall(r'href="(print/.*?)"', tiny.page("index") + tiny.page("two"))
    assert links == ["print/first-model.pdf", "print/first-model.epub", "print/slides/two.pptx"]
    assert all((tiny.site / link).is_file() for link in links)
    before = tiny.snapshot()
    tiny.build()
    assert tiny.snapshot() == before

    tiny.build(pages=["index", "one"])
    assert not make(book, tiny.site, tiny.folder / "some")
    assert not (tiny.site / "print").exists() and "print/" not in tiny.page("one")
    assert (tiny.site / "CNAME").read_text() == "example.org"
    assert [deck.name for deck in tiny.folder.glob("some/slides/*")] == ["one.pptx"]
    tiny.build()


@pytest.mark.proof
def test_an_edited_page_is_not_replaced(printed_tiny, tmp_path):
    copy = shutil.copytree(printed_tiny.site, tmp_path / "site")
    edited = (copy / "two.html").read_bytes() + b"<!-- mine -->"
    (copy / "two.html").write_bytes(edited)
    with pytest.raises(BuildError, match=r"two\.html has been edited"):
        make(Book(printed_tiny.folder), copy, tmp_path / "out")
    assert (copy / "two.html").read_bytes() == edited


def test_a_courses_site_a_missing_site_and_a_public_folder_are_refused(tmp_path, capsys):
    for name, edition in {"course": None, "book": {}}.items():
        (tmp_path / "draft").mkdir()
        site.publish(tmp_path / "draft", tmp_path / name, "1", edition)
    for name, out, reason in [
        ("course", "out", "is a course's site"),
        ("nothing", "out", "Run `firstmodel build` first"),
        ("book", "course/slides", "which is public"),
        ("book", "out", "is missing"),
    ]:
        assert main(["print", str(tmp_path / name), "--out", str(tmp_path / out)]) == 1
        assert reason in capsys.readouterr().err
        assert not (tmp_path / out).exists()
