"""A real course site, with a private exercise, and then its notebook graded."""

import io
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from firstmodel.cli import main
from firstmodel.course import handed_out

PRIVATE = Path(__file__).parents[2] / "examples" / "private"
COURSE = """\
title: "Trial <b>*{term}`x`*</b>"
book_url: https://example.org/book
private: private
assignments:
  - name: week-1
    due: 2027-02-08 23:59
    chapters: [classes]
    exercises: [scorekeeper, longest-streak, hundred-squares]
"""
RIGHT = """
def longest_streak(results):
    return max(map(len, "".join("x" if r else " " for r in results).split(" ")))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(PRIVATE, folder / "private")
    (folder / "course.yml").write_text(COURSE)
    assert main(["course", str(folder / "course.yml"), "--out", str(folder / "site")]) == 0
    return folder / "site"


def contents(name, data):
    yield name, data
    if name.endswith((".zip", ".whl")):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for inner in archive.namelist():
            yield from contents(f"{name}/{inner}", archive.read(inner))


def test_the_private_solution_is_in_no_file(site):
    secrets = [b"record_so_far", b"leaves the record standing"]
    assert all(any(s in f.read_bytes() for f in PRIVATE.glob("*.*")) for s in secrets)
    for file in filter(Path.is_file, site.rglob("*")):
        for name, data in contents(file.name, file.read_bytes()):
            assert not any(secret in data for secret in secrets), name


def test_only_assigned_solutions_are_left_out(site):
    page = BeautifulSoup((site / "python/classes.html").read_bytes(), "lxml")
    assert not page.select(".fm-exercise:has([data-cell=scorekeeper]) .fm-solution")
    assert page.select(".fm-exercise:has([data-cell=chain-of-steps]) .fm-solution")


def test_links_lead_somewhere_and_the_title_stays_text(site):
    for file in site.rglob("*.html"):
        for link in BeautifulSoup(file.read_bytes(), "lxml").select("a[href]:not([href*=':'])"):
            assert (file.parent / link["href"].partition("#")[0]).exists(), (file, link)
    assert (
        b"https://example.org/book/python/functions.html"
        in (site / "python/classes.html").read_bytes()
    )
    heading = BeautifulSoup((site / "index.html").read_bytes(), "lxml").article.h1
    assert heading.get_text().startswith("Trial <b>*{term}`x`*</b>")
    instructions = (site / "assignments/week-1/instructions.html").read_text(encoding="utf-8")
    assert "https://example.org/book/python/classes.html" in instructions


def test_the_notebook_gives_practice_and_is_graded(site, room):
    notebook = nbformat.read(site / "assignments/week-1/week-1.ipynb", as_version=4)
    cell = next(cell for cell in notebook.cells if cell.id == "longest-streak")
    check = cell.source.splitlines()[-1]
    cell.source += f"\nlongest_streak = sum\n{check}"
    notebook.cells.append(nbformat.v4.new_code_cell(RIGHT + check))
    NotebookClient(notebook).execute()
    printed = "".join(each.text for each in cell.outputs if each.output_type == "stream")
    assert "Only those in a row" in " ".join(printed.split())
    assert "Correct" in notebook.cells[-1].outputs[0].text
    nbformat.write(notebook, room.submissions / "ann.ipynb")
    room.course = site.parent / "course.yml"
    row = room.grade()["ann"]
    assert (row["scorekeeper"], row["longest-streak"]) == ("0", "1")


def test_the_site_has_what_its_readers_look_up_and_the_time_that_work_is_due(site):
    pages = {path.stem for path in site.glob("*/*.html")}
    assert pages >= {"error-clinic", "math", "glossary", "lists-and-loops"}
    assert pages.isdisjoint({"instructors", "functions"})
    for name in ["index.html", "assignments/week-1/instructions.html"]:
        assert b"2027-02-08 23:59" in (site / name).read_bytes()
    handout = handed_out.read(site.parent / "course.yml")["week-1"]
    assert handout.exercises == ["scorekeeper", "longest-streak", "hundred-squares"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "running = 0\n                    record",
            "pass\n                    record",
            "listed mistake",
        ),
        ("mistakes=[", "also_right=['longest_streak = len'], mistakes=[", "also_right"),
    ],
)
def test_a_private_record_that_contradicts_itself_is_refused(tmp_path, capsys, old, new, message):
    records = shutil.copytree(PRIVATE, tmp_path / "private") / "streaks.py"
    records.write_text(records.read_text().replace(old, new))
    (tmp_path / "course.yml").write_text(COURSE)
    assert main(["course", str(tmp_path / "course.yml"), "--out", str(tmp_path / "site")]) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "site").exists()
