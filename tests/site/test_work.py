"""The reader's edits and solved exercises: kept, shown, saved and loaded."""

import json

import pytest
from playwright.sync_api import expect

from firstmodel.exercises import catalog

pytestmark = pytest.mark.site

EXERCISE = catalog.of_chapter("running-code")[0]
ANSWER = (
    f"from firstmodel import check\n{EXERCISE.solution}\ncheck({EXERCISE.id!r}, {EXERCISE.answer})"
)
CELL = f"running-code/{EXERCISE.id}"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    configurable: true,
    get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
FILL_STORAGE = """for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
}"""


def work_file(**fields):
    empty = {"format": "firstmodel-work", "version": 1, "solved": [], "edits": [], "spares": []}
    return json.dumps(empty | fields)


def load(reader, text):
    """Load a file on the progress page, and return what the page says."""
    message = reader.open("progress").tab.locator(".fm-message")
    with reader.tab.expect_file_chooser() as chooser:
        reader.tab.get_by_role("button", name="Load from a file").click()
    chooser.value.set_files({"name": "work.json", "mimeType": "", "buffer": text.encode()})
    expect(message).not_to_be_empty()
    return message.text_content()


def saved(reader):
    return reader.download("Save to a file").read_text(encoding="utf-8")


def test_work_survives_a_reload_and_moves_to_another_computer(reader, new_reader):
    reader.open("running-code").run(reader.cell(EXERCISE.id), ANSWER)
    other = new_reader()
    assert "1 solved exercise and 1 edit" in load(other, saved(reader.open("progress")))
    for each in (reader, other):
        expect(each.tab.locator(".fm-total")).to_contain_text("1 of ")
        each.tab.get_by_role("link", name="Exercise 1: solved").click()
        cell = each.cell(EXERCISE.id)
        expect(cell.locator(".fm-solved")).to_be_in_viewport()
        assert each.source(cell) == ANSWER
        expect(each.tab.locator(".fm-tally:visible")).to_contain_text("1/")


def test_loading_keeps_both_versions_and_cells_that_are_gone(reader):
    reader.open("running-code").write(reader.cell(EXERCISE.id), "here")
    edits = [{"cell": CELL, "source": "there"}, {"cell": "running-code/gone", "source": "<b>old"}]
    file = work_file(edits=edits, solved=["no-such-exercise"])
    assert "1 other version" in load(reader, file)
    assert "already here" in load(reader, file)
    assert reader.open("running-code").source(reader.cell(EXERCISE.id)) == "here"

    reader.open("progress").tab.locator(".fm-kept summary").click()
    expect(reader.tab.get_by_text("<b>old")).to_be_visible()
    reader.tab.get_by_role("button", name="Use this version").click()
    work = json.loads(saved(reader))
    assert sorted(work["edits"], key=str) == sorted(edits, key=str)
    assert work["spares"] == [{"cell": CELL, "source": "here"}]
    assert work["solved"] == ["no-such-exercise"]


def test_a_bad_or_newer_file_is_refused_whole(reader):
    good = {"cell": CELL, "source": "x"}
    files = {
        "": "not a file that this page saved",
        "null": "not a file that this page saved",
        '{"cells": []}': "not a file that this page saved",
        work_file(edits=[good])[:-9]: "damaged",
        work_file(solved=["a"], edits=[good, {"cell": CELL, "source": 5}]): "damaged",
        work_file(version="one"): "damaged",
        work_file(version=2, edits=[good]): "newer version",
    }
    for text, complaint in files.items():
        assert complaint in load(reader, text)
    assert json.loads(saved(reader)) == json.loads(work_file())


def test_two_tabs_keep_each_others_work(reader, new_reader):
    tabs = [reader.open("running-code"), new_reader(beside=reader).open("running-code")]
    for place, tab in enumerate(tabs):
        tab.write(tab.cells("lesson").nth(place), f"tab = {place}")
    expect(reader.cells("lesson").nth(1).locator(".cm-content")).to_have_text("tab = 1")
    lessons = reader.open("running-code").cells("lesson")
    assert [reader.source(lessons.nth(place)) for place in (0, 1)] == ["tab = 0", "tab = 1"]


@pytest.mark.parametrize("storage", ["full", "blocked"])
def test_work_that_cannot_be_stored_is_said_and_can_still_be_saved(reader, problems, storage):
    if storage == "blocked":
        reader.tab.add_init_script(BLOCK_STORAGE)
    reader.open("running-code")
    if storage == "full":
        reader.tab.evaluate(FILL_STORAGE)
    reader.write(reader.cell(EXERCISE.id), "precious")
    expect(reader.tab.get_by_role("alert")).to_contain_text("not keeping your work")
    assert json.loads(saved(reader))["edits"] == [{"cell": CELL, "source": "precious"}]
    # The theme reads its color mode before any script of ours can step in.
    problems[:] = [text for text in problems if "Access is denied" not in text]


def test_the_notebook_downloads_with_the_readers_answers(reader):
    expect(reader.open("running-code").tab.locator(".fm-download")).to_have_count(1)
    plain = json.loads(reader.download("Download notebook").read_bytes())
    cells = {cell["id"]: cell for cell in plain["cells"]}
    error = reader.cells("error").first
    reader.write(error, "1 / 0")
    reader.write(reader.cell(EXERCISE.id), ANSWER)
    notebook = json.loads(reader.download("Download notebook").read_bytes())
    changed = {c["id"]: c["source"] for c in notebook["cells"] if c != cells[c["id"]]}
    first_line = "".join(cells[error.get_attribute("data-cell")]["source"]).split("\n")[0]
    magic = f"{first_line}\n" if first_line.startswith("%%") else ""
    assert changed == {EXERCISE.id: ANSWER, error.get_attribute("data-cell"): f"{magic}1 / 0"}
