"""Steps and questions, through a real build and into a real kernel."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from firstmodel.publishing import build
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError


@pytest.fixture(scope="module")
def built(shared_tiny):
    shared_tiny.write_practice()
    shared_tiny.build()
    return shared_tiny


@pytest.fixture
def notebook(built):
    return nbformat.read(built.site / "notebooks" / "one.ipynb", as_version=4)


def test_the_page_gathers_a_step_and_numbers_it_apart_from_the_exercises(built):
    page = BeautifulSoup(built.page("one"), "lxml")
    step = page.select_one(".fm-turn")
    assert step.h3.get_text() == "Your turn 1. Write double"
    assert [each.get_text() for each in step.select("summary")] == ["Hint 1", "Hint 2", "Solution"]
    assert page.select_one(".fm-exercise h3").get_text().startswith("Exercise 1. Add them up")
    assert page.select_one(".fm-exercise summary").get_text() == "Hint"


def test_a_prediction_stands_between_its_code_and_its_output(built):
    page = BeautifulSoup(built.page("one"), "lxml")
    assert page.select(".cell_input + #question-order + .fm-predict .cell_output")
    assert "total % 2" not in page.get_text()


def test_the_build_types_the_replies(built):
    assert "Who? Ada\nHow often? 3\nAdaAdaAda 14" in built.page("one")


def test_a_notebook_asks_before_the_cell_and_folds_the_answers(notebook):
    sources = [cell.source for cell in notebook.cells]
    before = sources[sources.index("total = 2 + 3 * 4\nprint(total)") - 1]
    asked, _, folded = before.partition("Predict, before you run")[2].partition("<details>")
    assert all(f".** `{choice}`" in asked for choice in (14, 20, 24)) and "Right" not in asked
    assert "**Right.** Times comes first." in folded and "Parentheses" in folded


def test_a_wrong_step_spoils_nothing_in_a_notebook(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    setup, step, lesson = cells[:3]
    step.source = step.source.replace("# Write double here.", "total = print = 0\n1 / 0")
    notebook.cells = [setup, lesson, step, nbformat.v4.new_code_cell("print(total)")]
    NotebookClient(notebook).execute()
    assert "ZeroDivisionError" in step.outputs[0].text
    assert notebook.cells[-1].outputs[0].text == "14\n"


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("2 + 3 * 4", "(2 + 3) * 4", "'order' shows '20'"),
        ("x + 2", "x + x", "'joined' shows \"'22'\""),
        ("`24`", "`14`", "and no other"),
        ("% 2 == 0", "% 2 == 1", "verify-size: failed"),
        ('["Ada", "3"]', '["Ada"]', "needs more `replies`"),
        ("- [x] It is even", "- [ ] It is even", "'size' needs one"),
        ("  > Count again.\n", "", "needs its own reply"),
        ("> It changes the result.", "", "model answer"),
        (":predict: true\n", "", "directly below a cell"),
        (":step: double-it", ":exercise: double-it", "directly above a cell"),
    ],
)
def test_a_false_or_misplaced_question_fails_the_build(tiny, old, new, problem):
    tiny.write_practice(old, new)
    with pytest.raises(BuildError, match=problem):
        build.run(Book(tiny.folder), ["one"], tiny.folder / "_build")
