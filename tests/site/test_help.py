"""In the page, an error explains itself and a verdict can be reported."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firstmodel import __version__
from firstmodel.exercises import Verdict, catalog, clinic
from firstmodel.notebook import report_box

pytestmark = pytest.mark.site

SLIPS = Path(__file__).parents[1] / "exercises" / "slips.toml"
ANSWER = (
    "from firstmodel import check\n"
    "def double(steps):\n    return setps  # ```\n"
    "check('double-it', double)"
)
# Links to these have been published.
OLD_ANCHORS = """
    python numpy pytorch when-there-is-no-message name-is-not-defined a-parenthesis-was-never-closed
    expected-an-indented-block can-only-concatenate-str anything-about-nonetype keyerror
    takes-0-positional-arguments-but-1-was-given list-index-out-of-range no-module-named
    no-such-file-or-directory object-has-no-attribute object-is-not-callable
    operands-could-not-be-broadcast-together the-truth-value-of-an-array-is-ambiguous
    mat1-and-mat2-shapes-cannot-be-multiplied expected-input-to-have-1-channels
    target-is-out-of-bounds can-t-call-numpy-on-tensor-that-requires-grad
    trying-to-backward-through-the-graph-a-second-time must-have-the-same-dtype
"""
# Runs some cells, and gives what each failing one is told.
EXPLAIN_ALL = """
from firstmodel.exercises import clinic, runner, tracebacks
def explain_all(sources, share_names):
    names, told = {}, []
    for number, source in enumerate(sources):
        names = (names if share_names else {}) | {"__name__": "__main__"}
        try:
            runner.evaluate(source, names, tracebacks.remember(source, f"/tried/{number}.py"))
        except Exception as error:
            told.append(vars(clinic.explain_raised(error)))
    return told
explain_all
""".lstrip()


def open_with(reader, page, **settings):
    """Open a page as if its site had been built with these settings."""

    def change(route):
        def outline(found):
            return found[1] + json.dumps(json.loads(found[2]) | settings)

        text = re.sub(r'(id="fm-outline">)([^<]*)', outline, route.fetch().text())
        route.fulfill(body=text, content_type="text/html")

    reader.tab.route(f"**/{page}.html", change)
    return reader.open(page)


def test_every_entry_has_its_anchor_and_the_old_ones_remain(reader):
    sections = reader.open("error-clinic").tab.locator("article section")
    titles = dict(sections.evaluate_all("all => all.map(s => [s.id, s.children[0].textContent])"))
    assert set(OLD_ANCHORS.split()) <= titles.keys()
    for entry in clinic.entries():
        assert entry.title in titles[entry.anchor].replace("’", "'")


@pytest.mark.usefixtures("sample")
def test_the_pages_python_gets_the_same_entries_and_sentences(reader, book):
    reader.open("sums")
    cells = [cell for cell in book["error-clinic"].cells if not cell.is_hidden]
    pairs = zip((c for c in cells if c.role == "error"), clinic.entries(), strict=True)
    titles = {cell.id: entry.title for cell, entry in pairs}
    end = next(n for n, cell in enumerate(cells) if "from torch" in cell.source)
    cells = [cell for cell in cells[:end] if "import torch" not in cell.source]
    told = reader.call(EXPLAIN_ALL, [cell.source for cell in cells], True)
    assert [each["entry"] for each in told] == [titles[c.id] for c in cells if c.id in titles]
    slips = tomllib.loads(SLIPS.read_text(encoding="utf-8"))
    told = reader.call(EXPLAIN_ALL, list(slips), False)
    for words, each in zip(slips.values(), told, strict=True):
        assert words in each["sentence"] if words else not each["sentence"], words


def test_an_error_in_a_lesson_is_explained_as_text_and_leads_to_its_entry(reader):
    reader.open("error-clinic")
    cell = reader.open("classes").cells("lesson").first
    assert "KeyError" in reader.run(cell, "ages = {}\nages['<b>Ada</b>']")
    told = cell.locator(".fm-explanation")
    expect(told).to_contain_text("ages has no key '<b>Ada</b>'.")
    assert not reader.violations(".fm-output")
    with reader.tab.expect_popup() as opened:
        told.get_by_role("link", name="KeyError").click()
    expect(opened.value.locator("#keyerror h3")).to_be_in_viewport()
    assert "OSError" in reader.run(cell, "raise OSError('Unheard of.')")
    assert told.count() == 0


@pytest.mark.usefixtures("sample")
@pytest.mark.parametrize("whole_book", [None, "https://example.org/book/"])
def test_a_site_without_the_clinic_links_to_the_book_or_names_the_entry(reader, whole_book):
    open_with(reader, "sums", hasClinic=False, bookUrl=whole_book)
    reader.run(cell := reader.cells("lesson").first, "1 / 0")
    expect(cell.locator(".fm-clinic")).to_contain_text("Division by zero")
    links = cell.locator(".fm-clinic a").evaluate_all("all => all.map(a => a.href)")
    assert links == [f"{whole_book}{clinic.address_of('Division by zero')}"] * bool(whole_book)


@pytest.mark.usefixtures("sample")
def test_one_click_copies_a_report_and_links_to_the_tracker(new_reader):
    reader = new_reader(permissions=["clipboard-read", "clipboard-write"])
    open_with(reader, "sums", issueTracker="https://example.org/issues")
    result = reader.run(cell := reader.cell("double-it"), ANSWER)
    assert "return setps" in result and "Did you mean: 'steps'?" in result
    expect(cell.locator(".fm-clinic")).to_contain_text("Name is not defined")
    cell.get_by_role("button", name="Report this verdict").click()
    link = cell.get_by_role("link", name="issue tracker")
    expect(link).to_have_attribute("href", "https://example.org/issues")
    copied = reader.tab.evaluate("navigator.clipboard.readText()")
    for part in ("Exercise: double-it", __version__, f"````\n{ANSWER}\n````", result):
        assert part in copied
    assert not reader.violations(".fm-output")


@pytest.mark.usefixtures("sample")
def test_without_a_clipboard_or_a_tracker_the_report_is_shown(reader):
    reader.tab.add_init_script("delete Navigator.prototype.clipboard")
    open_with(reader, "sums", issueTracker="")
    reader.run(cell := reader.cell("double-it"), ANSWER)
    cell.get_by_role("button", name="Report this verdict").click()
    assert ANSWER in cell.get_by_role("textbox", name="Text to copy").input_value()
    assert cell.locator(".fm-copying a").count() == 0


def test_a_notebooks_report_is_copied_by_one_click_and_stays_text(
    new_reader, tmp_path, monkeypatch
):
    (tmp_path / "_config.yml").write_text("publishing: {issue_tracker: https://example.org/new}")
    monkeypatch.setenv(catalog.SETTING, str(tmp_path / "book"))
    tab = new_reader(permissions=["clipboard-read", "clipboard-write"]).open("error-clinic").tab
    code = "total = '</pre><b>{x}</b>'"
    box = report_box(Verdict("total", False, diagnosis="Too <i>small</i>."), code)
    tab.locator("article").evaluate("(article, box) => article.innerHTML = box", box)
    tab.get_by_text("Report this verdict").click()
    expect(tab.locator("article p")).to_contain_text("Copied")
    expect(tab.locator("article a")).to_have_attribute("href", "https://example.org/new")
    copied = tab.evaluate("navigator.clipboard.readText()")
    assert all(part in copied for part in ("Exercise: total", code, "Too <i>small</i>."))
