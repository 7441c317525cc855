"""Exported notebooks, their solutions, and the wheel beside them."""

import zipfile

import nbformat
import pytest
import yaml
from nbclient import NotebookClient

from firstmodel import __version__
from firstmodel.exercises import catalog
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.names import WHEEL
from firstmodel.publishing.read.source import ARCHIVE

CHAPTER = """
    ---
    terms: {widget: A small thing.}
    ---
    # One

    A {term}`widget` costs \\${number}`cost`, and $a_1 * b_1 < c$. See {chapter}`two`.

    :::{trap} Careful
    $$x^2$$
    :::

    ```{code-cell}
    price = 6 * 7
    ```

    ```{code-cell}
    :role: claim
    quote(cost=price)
    ```

    ```{code-cell}
    :raises: ZeroDivisionError
    price / 0
    ```

    ```{code-cell}
    :role: figure
    :alt: A box.
    :caption: One box.
    from firstmodel.plots import diagrams
    diagrams.box(diagrams.canvas(), 1, 1, "box")
    ```

    ## Exercises

    ### Two names

    ```{code-cell}
    :exercise: shared-box
    from firstmodel import check
    check("shared-box", ...)
    ```

    :::{hint}
    Count the boxes.
    :::

    :::{solution} shared-box
    The explanation.
    :::
"""
RECORDS = """\
from firstmodel.exercises import Exercise
EXERCISES = [Exercise(id="shared-box", answer="printed_volume", solution="printed_volume = 66")]
"""
URL = "https://example.org/book/"


@pytest.fixture(scope="module")
def site(shared_tiny):
    shared_tiny.write("one", CHAPTER)
    (shared_tiny.folder / "book" / "one.py").write_text(RECORDS, encoding="utf-8")
    repository = "https://github.com/owner/name/tree/gh-pages/notebooks"
    shared_tiny.build(site_url=URL.rstrip("/"), notebook_repository=repository)
    return shared_tiny.site


@pytest.fixture
def book(site, shared_tiny):
    with shared_tiny.borrowed():
        yield shared_tiny


def read(site, name="one.ipynb"):
    notebook = nbformat.read(site / "notebooks" / name, as_version=4)
    nbformat.validate(notebook)
    return notebook


def test_prose_is_plain_markdown(site):
    text = "\n".join(cell.source for cell in read(site).cells)
    assert f"[widget]({URL}glossary.html#term-widget) costs \\$42, and $a_1 * b_1 < c$." in text
    assert "> **Trap: Careful**" in text and "> $$x^2$$" in text
    assert "![A box.](data:image/png;base64," in text and "One box." in text
    assert "<summary>Hint</summary>\n\nCount the boxes." in text
    for gone in ("quote(", "diagrams", "explanation", "printed_volume", ":::", "{term}"):
        assert gone not in text


def test_run_all_passes_a_deliberate_error_and_notices_another_version(site):
    notebook = read(site)
    assert f'_site = "{URL}"' in notebook.cells[0].source
    notebook.cells[0].source = notebook.cells[0].source.replace(f'"{__version__}"', '"0.0.1"')
    NotebookClient(notebook).execute()
    *streams, report = (o for cell in notebook.cells for o in cell.get("outputs", []))
    assert "Exercise: shared-box" in report.data["text/html"]
    printed = "".join(output.text for output in streams)
    assert "version 0.0.1 of the book" in printed and "Not yet: shared-box" in printed
    assert "price / 0" in printed and "ZeroDivisionError" in printed
    assert "evaluate" not in printed


def test_buttons_lead_somewhere(site):
    page = (site / "one.html").read_text(encoding="utf-8")
    assert 'href="notebooks/one.ipynb" download="01-one.ipynb"' in page
    assert "colab.research.google.com/github/owner/name/blob/gh-pages/notebooks/one.ipynb" in page
    assert "fm-downloads" not in (site / "two.html").read_text(encoding="utf-8")


def test_an_exercise_links_to_its_solution(site):
    assert f"[Solution]({URL}one.html#solution-shared-box)" in read(site).cells[-2].source
    assert 'id="solution-shared-box"' in (site / "one.html").read_text(encoding="utf-8")


@pytest.mark.proof
def test_with_no_site_url_links_lead_to_other_notebooks(book):
    book.write("one", CHAPTER.replace("The explanation.", "It is a {term}`widget`."))
    book.build()
    notebook = read(book.site)
    assert "[widget](glossary.ipynb#widget)" in notebook.cells[1].source
    assert "[Solution](solutions/01-one-solutions.ipynb#Exercise-1)" in notebook.cells[-2].source
    solution = read(book.site, "solutions/01-one-solutions.ipynb").cells[1].source
    assert solution.startswith("## Exercise 1\n\n<details>")
    assert catalog.find("shared-box").solution in solution
    assert "[widget](../glossary.ipynb#widget)" in solution
    with zipfile.ZipFile(book.site / ARCHIVE) as archive:
        assert archive.namelist() == [
            "01-one.ipynb",
            "solutions/01-one-solutions.ipynb",
            "glossary.ipynb",
        ]
    assert "colab" not in book.page("one").lower()


@pytest.mark.sample(1)
@pytest.mark.parametrize("addresses", [{}, {"book_url": URL}])
def test_a_withheld_solution_is_neither_linked_nor_shipped(book, addresses):
    book.build(withheld=["shared-box"], **addresses)
    with zipfile.ZipFile(book.site / ARCHIVE) as archive:
        assert archive.namelist() == ["01-one.ipynb", "glossary.ipynb"]
        assert b"solution" not in archive.read("01-one.ipynb").lower()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"site_url": "example.org"}, "not a site's address"),
        ({"site_url": "https://example.org/; rm x"}, "not a site's address"),
        ({"site_url": URL, "notebook_repository": "owner/name"}, "not a folder on GitHub"),
        ({"notebook_repository": "https://github.com/a/b/tree/c"}, "give a site URL"),
    ],
)
def test_bad_addresses_are_refused(settings, message):
    with pytest.raises(BuildError, match=message):
        Edition([], **settings)


def test_the_wheel_remembers_its_site_and_holds_its_notebooks(site):
    with zipfile.ZipFile(site / WHEEL) as wheel:
        assert wheel.read(f"firstmodel/_source/{ARCHIVE}") == (site / ARCHIVE).read_bytes()
        config = yaml.safe_load(wheel.read("firstmodel/_source/_config.yml"))
    assert config["publishing"]["site_url"] == URL
