"""Exercises solved in real notebooks reach the progress page."""

import json
import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from firstmodel.exercises import catalog
from firstmodel.exercises.loading import load

pytestmark = [pytest.mark.site, pytest.mark.usefixtures("sample")]

CHAPTER = "elsewhere"
RIGHT, WRONG = load(Path(__file__).with_name("sample") / "book" / f"{CHAPTER}.py")
TRY = "# </pre><b>mine\n"


def answer(exercise, code):
    return f"from firstmodel import check\n{code}\ncheck({exercise.id!r}, {exercise.answer})"


@pytest.fixture(scope="module")
def worked(sample, tmp_path_factory):
    """Returns a function that runs the chapter's exercises, with these answers, and saves them."""
    settings = {**os.environ, catalog.SETTING: str(sample.book.source / "book")}

    def work(answers):
        notebook = nbformat.read(sample.site / "notebooks" / f"{CHAPTER}.ipynb", as_version=4)
        exercises = {RIGHT.id, WRONG.id}
        notebook.cells = [cell for cell in notebook.cells if cell.id in exercises]
        for cell in notebook.cells:
            cell.source = answers.get(cell.id, cell.source)
        path = tmp_path_factory.mktemp("work") / "mine.ipynb"
        NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute(
            env=settings
        )
        nbformat.write(notebook, path)
        return path

    return work


@pytest.fixture(scope="module")
def one_of_each(worked):
    wrong = answer(WRONG, f"{TRY}{WRONG.answer} = 0")
    return worked({RIGHT.id: answer(RIGHT, RIGHT.solution), WRONG.id: wrong})


def drop(reader, *paths):
    """Drop files or folders on the progress page, as the system does. Return what it says."""
    tab = reader.open("progress").tab
    expect(tab.locator(".fm-drop")).to_be_visible()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    screen = tab.context.new_cdp_session(tab)
    for kind in ("dragEnter", "dragOver", "drop"):
        screen.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 200, "data": data})
    expect(tab.locator(".fm-message")).not_to_be_empty()
    return tab.locator(".fm-message").text_content()


def downloaded(reader):
    notebook = json.loads(reader.open(CHAPTER).download("Download notebook").read_bytes())
    return {cell["id"]: cell["source"] for cell in notebook["cells"]}


def test_every_exercise_is_counted_and_its_circle_leads_to_its_question(new_reader):
    tab = new_reader(phone=True).open("progress").tab
    expect(tab.locator(".fm-total")).to_have_text("0 of 4 steps and exercises solved")
    tab.locator(".fm-marks a").nth(1).click()
    expect(tab.get_by_text("What is half of 8?")).to_be_in_viewport(ratio=1)
    expect(tab.get_by_role("heading", name="Exercise 1. Half")).to_be_in_viewport()


def test_a_dropped_notebook_gives_what_passed_and_what_was_tried(reader, one_of_each):
    assert drop(reader, one_of_each) == "Added 1 solved exercise and 2 edits."
    expect(reader.tab.locator("[data-state=solved]")).to_have_count(1)
    expect(reader.tab.locator("[data-state=begun]")).to_have_count(1)
    expect(reader.tab.locator(".fm-kept")).to_contain_text(TRY)
    assert "already here" in drop(reader, one_of_each)
    assert downloaded(reader)[RIGHT.id] == answer(RIGHT, RIGHT.solution)
    expect(reader.tab.locator(".fm-tally:visible")).to_contain_text("1/")


def test_a_passing_answer_takes_the_cell_in_either_order(new_reader, worked, one_of_each):
    passing = worked({WRONG.id: answer(WRONG, WRONG.solution)})
    for files in ([one_of_each, passing], [passing, one_of_each]):
        reader = new_reader()
        assert "1 other version" in [drop(reader, file) for file in files][-1]
        expect(reader.tab.locator(".fm-total")).to_contain_text("2 of ")
        expect(reader.tab.locator(".fm-kept")).to_contain_text(TRY)
        assert downloaded(reader)[WRONG.id] == answer(WRONG, WRONG.solution)


def test_a_folder_loads_its_good_notebooks_and_names_the_bad(reader, one_of_each, tmp_path):
    notebook = json.loads(one_of_each.read_bytes())
    for cell in notebook["cells"]:
        del cell["id"]
    notebook["cells"] += [None, {"cell_type": "code", "source": 5, "outputs": [None]}]
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "no ids.ipynb").write_text(json.dumps(notebook))
    (tmp_path / "cut & short.ipynb").write_bytes(one_of_each.read_bytes()[:-50])
    (tmp_path / "photo.jpg").write_bytes(b"")
    said = drop(reader, tmp_path)
    assert said == "“cut & short.ipynb” is damaged. Added 1 solved exercise and 2 edits."


def test_the_books_own_notebooks_and_words_that_were_typed_solve_nothing(reader, sample, tmp_path):
    words = f"Correct: {RIGHT.id} passes every check."
    cells = [nbformat.v4.new_markdown_cell(words), nbformat.v4.new_code_cell(f"# {words}")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "typed.ipynb")
    assert drop(reader, sample.site / "notebooks", tmp_path).startswith("No answers were found.")
