"""A real course site, with a private exercise, and then its notebook graded."""

import contextlib
import gzip
import io
import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from PIL import Image

from firstmodel.cli import main
from firstmodel.course import handed_out

PRIVATE = Path(__file__).parents[2] / "examples" / "private"
COURSE = """\
title: "Trial <b>*{term}`x`*</b>"
book_url: https://example.org/book
instructor: Dr <i>Ada</i>
logo: our logo.png
pages: [Syllabus.md, rules.md]
private: private
assignments:
  - name: week-1
    due: 2027-02-08 23:59
    chapters: [classes, streaks]
    exercises: [scorekeeper, longest-streak, hundred-squares]
  - name: Week_2.5
    chapters: [sums]
    exercises: [mend-the-poster, scorekeeper, big-sum]
    manual: {"<u>why</u>": {points: 1, prompt: "1. Why *{x}*?\\n\\n    <u>Say.</u>"}}
    release_solutions: yes
"""
FILES = {
    "Syllabus.md": "Come on *Monday*, and read [the rules](rules.md).\n\n![A map](our%20logo.png)",
    "rules.md": "# House rules\n\nBe kind.",
    "private/sums.md": """\
### A big sum

#### What to add

Add the receipts.

```{code-cell}
:exercise: big-sum
from firstmodel import check
big_sum = ...
check("big-sum", big_sum)
```

:::{question} inside-an-exercise
Which bird is it?
- [x] A hoopoe
  > Yes.
- [ ] A wren
  > No.
:::

:::{hint}
```python
# Begin with nothing.
```
:::

````{solution} big-sum
Carry the seventeen.
````
""",
    "private/sums.py": "from firstmodel.exercises import Exercise\n"
    "EXERCISES = [Exercise(id='big-sum', answer='big_sum', solution='big_sum = 918273645')]",
}
RIGHT = """
def longest_streak(results):
    return max(map(len, "".join("x" if r else " " for r in results).split(" ")))
"""


@pytest.fixture(scope="module", params=[pytest.param("the book's", marks=pytest.mark.proof)])
def site(tmp_path_factory):
    """It runs real chapters, so a test that asks for it is a proof."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(PRIVATE, folder / "private")
    assert make_course(folder) == 0
    return folder / "site"


def make_course(folder):
    for name, text in (FILES | {"course.yml": COURSE}).items():
        (folder / name).write_text(text)
    Image.new("L", (8, 8)).save(folder / "our logo.png")
    return main(["course", str(folder / "course.yml"), "--out", str(folder / "site")])


def page_of(site, name):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "lxml")


def contents(name, data):
    yield name, data
    if ".pf_" in name:  # The search index.
        yield name, gzip.decompress(data)
    if name.endswith((".zip", ".whl")):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for inner in archive.namelist():
            yield from contents(f"{name}/{inner}", archive.read(inner))


def test_a_tiny_books_course_withholds_what_it_assigns_and_grades_its_notebook(tiny, room):
    tiny.write_practice()
    tiny.write("setup", "# Setup")  # An assignment's page links to it.
    room.edit(tiny.folder / "_toc.yml", "{file: glossary}", "{file: setup}, {file: glossary}")
    room.course.write_text("title: T\nassignments: [{name: week-1, chapters: [one]}]")
    with contextlib.chdir(tiny.folder):
        assert main(["course", str(room.course), "--out", str(tiny.site)]) == 0
        page = page_of(tiny.site, "one")
        assert page.select("#solution-double-it") and not page.select("#solution-add-them")
        notebook = nbformat.read(tiny.site / "assignments/week-1/week-1.ipynb", as_version=4)
        [cell] = [cell for cell in notebook.cells if cell.id == "add-them"]
        for student, answer in {"ann": "sum", "bob": "max"}.items():
            cell.source = f"add_them = {answer}"
            nbformat.write(notebook, room.submissions / f"{student}.ipynb")
        assert room.scores() == {"ann": "1", "bob": "0"}


def test_no_private_solution_value_or_question_is_in_any_file(site):
    secrets = [b"record_so_far", b"leaves the record standing", b"Two misses cut"]
    secrets += [b"918273645", b"Carry the seventeen", b"hoopoe"]
    sources = [file.read_bytes() for file in (site.parent / "private").glob("*.*")]
    assert all(any(secret in source for source in sources) for secret in secrets)
    secrets.append(bytes(site.parent))
    searched = set()
    for file in filter(Path.is_file, site.rglob("*")):
        for name, data in contents(file.name, file.read_bytes()):
            assert not any(secret in data for secret in secrets), name
            searched |= {Path(name).suffix} if b"longest_streak" in data else set()
    assert searched >= {".html", ".ipynb", ".py", ".pf_fragment"}


def test_only_assigned_solutions_are_left_out(site):
    page = page_of(site, "python/classes")
    assert not page.select(".fm-exercise:has([data-cell=scorekeeper]) .fm-solution")
    assert page.select(".fm-exercise:has([data-cell=frame-fits-in]) .fm-solution")


def test_a_solution_is_released_once_no_assignment_withholds_it(site):
    second = next(site.glob("course/assignment-week-2*")).stem
    for name in ["python/classes", f"course/{second}"]:
        assert page_of(site, name).select("#solution-mend-the-poster")
        assert not page_of(site, name).select("#solution-scorekeeper, #solution-big-sum")


def test_a_private_constant_keeps_its_wording_and_has_no_check(site):
    notebook = nbformat.read(site / "assignments/Week_2.5/Week_2.5.ipynb", as_version=4)
    page = page_of(site, next(site.glob("course/assignment-week-2*")).with_suffix(""))
    for text in [page.article.get_text(), "\n".join(cell.source for cell in notebook.cells)]:
        assert all(words in text for words in ["3. A big sum", "receipts", "# Begin with nothing."])
        assert 'check("big-sum"' not in text and "checked only when it is graded" in text
    assert page.select_one(".fm-written").get_text() == "1. Why *{x}*?\n\n    <u>Say.</u>"


def test_the_course_is_its_instructors_own(site):
    front, syllabus = page_of(site, "index"), page_of(site, "course/page-syllabus")
    assert "Taught by Dr <i>Ada</i>" in front.article.get_text()
    brand = front.select_one(".navbar-brand")
    assert "Trial <b>" in brand.get_text() and (site / unquote(brand.img["src"])).is_file()
    assert syllabus.article.em.get_text() == "Monday"
    assert syllabus.article.img["src"].startswith("data:image/png")
    assert syllabus.article.find("a", string="the rules")["href"] == "page-rules.html"
    for file in [site / "index.html", *site.glob("course/*.html")]:
        assert not re.search("<b>|<u>|<i>Ada", file.read_text(encoding="utf-8")), file


def test_links_lead_somewhere_and_the_title_stays_text(site):
    for file in site.rglob("*.html"):
        for link in BeautifulSoup(file.read_bytes(), "lxml").select("a[href]:not([href*=':'])"):
            assert (file.parent / unquote(link["href"].partition("#")[0])).exists(), (file, link)
    assert (
        b"https://example.org/book/python/functions.html"
        in (site / "python/classes.html").read_bytes()
    )
    heading = page_of(site, "index").article.h1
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
    assert pages >= {"review", "progress", "try-a-model", "setup"}
    assert pages.isdisjoint({"instructors", "functions"})
    for name in [
        "index.html",
        "assignments/week-1/instructions.html",
        "course/assignment-week-1.html",
    ]:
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
    assert make_course(tmp_path) == 1
    assert message in capsys.readouterr().err and not (tmp_path / "site").exists()
