"""A note stands where the book's results are not the reader's, and nowhere else."""

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.site, pytest.mark.usefixtures("sample")]

NOTES = """notes => notes.filter((note) => !note.hidden).map((note) => {
    const cell = note.closest(".fm-cell");
    if (!cell) return note.parentNode.firstChild.data;
    return `${cell.dataset.cell} ${cell.dataset.changed ?? ""}`;
})"""


def notes(reader):
    """Return each note's cell and kind, or else the start of its paragraph."""
    reader.tab.locator(".fm-python:not([data-state=busy])").wait_for()
    return [each.strip() for each in reader.tab.locator(".fm-note").evaluate_all(NOTES)]


def change(reader, name, old, new):
    source = reader.source(cell := reader.cell(name))
    assert old in source
    reader.write(cell, source.replace(old, new))
    return cell


def test_an_edit_is_noted_at_its_own_output_and_not_at_unrelated_ones(reader):
    reader.open("sums")
    for name in ("fifth", "slip"):
        reader.run(reader.cell(name))
    assert notes(reader) == []
    cell = change(reader, "first", "= 6", "=6  # Six.")
    assert notes(reader) == []
    change(reader, "first", "* 7", "* 8")
    assert notes(reader) == ["first own"]
    reader.run(cell)
    assert notes(reader) == ["first differs"]
    reader.run(change(reader, "first", "* 8", "* 6 + 6"))
    assert notes(reader) == []
    change(reader, "fourth", "1 + 2", "5")
    assert notes(reader) == ["fifth above"]
    expect(reader.cell("fifth").locator(".fm-status")).to_be_hidden()
    reader.run(reader.cell("fifth"))
    assert notes(reader) == ["fifth differs"]
    reader.run(change(reader, "slip", "prize", "price"))
    assert notes(reader) == ["slip differs", "fifth differs"]


def test_numbers_captions_and_hidden_pictures_are_noted_while_they_are_not_the_readers(reader):
    plot = reader.open("descent").cell("plot")
    reader.run(reader.cell("reuse"))
    reader.run(plot)
    assert notes(reader) == []
    expect(plot.locator("figcaption:visible")).to_contain_text("The curve falls.")

    rate = change(reader, "rate", "0.1", "1.5")
    reader.run(plot)
    assert notes(reader) == [
        "loop differs",
        "plot differs",
        "Remember that it ended at 1.07.",
        "longer",
    ]
    assert plot.locator("figcaption:visible").count() == 0
    assert not reader.violations("article")

    rate.get_by_role("button", name="Reset").click()
    assert notes(reader) == ["loop above", "plot above"]
    reader.run(plot)
    assert notes(reader) == []
    expect(plot.locator("figcaption:visible")).to_contain_text("The curve falls.")


def test_the_books_outputs_are_noted_only_once_a_value_that_they_use_has_changed(reader):
    reader.open("descent")
    reader.run(change(reader, "rate", "0.1", "1 / 10"))
    assert notes(reader) == []
    reader.run(change(reader, "rate", "1 / 10", "0.2"))
    assert notes(reader) == ["loop book", "plot book", "Remember that it ended at 1.07.", "longer"]
    reader.cell("rate").get_by_role("button", name="Reset").click()
    reader.run(change(reader, "plot", "history)", "history, color='green')"))
    assert notes(reader) == ["plot differs"]


def test_typing_and_running_touch_no_cell_that_they_cannot_reach(reader):
    """Each touched cell is styled again, which a long chapter would make the reader wait for."""
    reader.open("sums")
    reader.run(reader.cell("first"))
    touched = reader.tab.evaluate_handle("""() => {
        const cells = new Set();
        const hear = (all) => all.map(({ target }) => cells.add(target.closest(".fm-cell").id));
        const changes = { attributeFilter: ["hidden"], childList: true };
        for (const part of document.querySelectorAll(".fm-controls, p.fm-note")) {
            new MutationObserver(hear).observe(part, { ...changes, subtree: true });
        }
        return cells;
    }""")
    reader.run(change(reader, "first", "* 7", "* 8"))
    assert notes(reader) == ["first differs"]
    assert touched.evaluate("(cells) => [...cells]") == ["cell-first"]
