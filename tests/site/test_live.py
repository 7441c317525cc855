"""A writer saves, and the open page follows: `firstmodel serve` on a tiny book, in Chromium."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site

FILLER = "\n\n".join(f"Paragraph {number}." for number in range(80))
ONE = f"""---
browser: true
---
# One

```{{code-cell}}
6 * 7
```

## Doubling

```{{code-cell}}
:exercise: double
from firstmodel import check

def double(x):
    return x + 2

check("double", double)
```

:::{{hint}}
{FILLER.replace("Paragraph", "Hint")}
:::

Old words.

{FILLER}
"""
RECORDS = """from firstmodel.exercises import Exercise, Mistake

EXERCISES = [
    Exercise(
        id="double",
        answer="double",
        solution="def double(x):\\n    return x * 2",
        cases=["double(5)"],
        mistakes=[Mistake("That adds two.", {"x * 2": "x + 2"})],
    )
]
"""


@pytest.fixture
def book(tiny):
    tiny.write("one", ONE)
    (tiny.folder / "book/one.py").write_text(RECORDS)
    tiny.build()
    return tiny


@pytest.fixture
def server(book):
    main = "import sys; from firstmodel.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", main, "serve", "--no-launch", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=book.folder, **pipes) as process:
        yield process
        process.kill()


@pytest.fixture
def tab(browser, server):
    address = next(filter(None, (re.search(r"http\S+", line) for line in server.stdout)))[0]
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(f"{address}one.html#doubling")
        expect(tab.locator(".cm-editor").first).to_be_visible()
        yield tab


def test_a_save_reloads_its_own_page_at_the_same_place(book, tab):
    other = tab.context.new_page()
    other.goto(tab.url.replace("one.html", "two.html"))
    other.evaluate("window.neverReloaded = true")
    tab.locator(".fm-hint summary").click()
    top = "element => Math.round(element.getBoundingClientRect().top)"
    tab.get_by_text("Old words.").evaluate("p => p.scrollIntoView({ behavior: 'instant' })")
    place = tab.get_by_text("Paragraph 5.").evaluate(top)
    book.write("one", ONE.replace("# One\n", "# One\n\nNew words.\n\nThey push the rest down.\n"))
    expect(tab.get_by_text("New words.")).to_be_attached()
    expect(tab.locator(".fm-run").first).to_be_attached()
    expect(tab.get_by_text("Paragraph 5.")).to_be_in_viewport()
    expect(tab.locator(".fm-hint")).to_have_attribute("open", "")
    assert tab.get_by_text("Paragraph 5.").evaluate(top) == pytest.approx(place, abs=2)
    assert other.evaluate("window.neverReloaded")


def test_saves_by_rename_and_in_a_row_end_at_the_last(book, tab):
    chapter, draft = book.folder / "book/one.md", book.folder / "book/.one.md.new"
    for count in range(8):
        draft.write_text(ONE.replace("Old words", f"Save {count}"))
        chapter.replace(chapter.with_name("one.md~"))
        tab.wait_for_timeout(40 * count)
        draft.replace(chapter)
        tab.wait_for_timeout(60 * count)
    expect(tab.get_by_text("Save 7.")).to_be_attached()
    expect(tab.locator("#fm-live")).to_be_hidden()


def test_a_broken_save_is_reported_as_text_until_the_next(book, server, tab):
    book.write("one", ONE.replace("6 * 7", "raise ValueError('<b>broken</b>')"))
    for _ in range(2):
        expect(tab.locator("#fm-live")).to_contain_text("ValueError: <b>broken</b>")
        expect(tab.locator(".fm-cell").first).to_contain_text("42")
        tab.reload()
    assert "book/one.md:6" in server.stderr.readline()
    (book.folder / "_toc.yml").write_text((toc := (book.folder / "_toc.yml").read_text())[:15])
    expect(tab.locator("#fm-live")).to_contain_text("root")
    book.write("one", ONE.replace("6 * 7", "6 * 111"))
    (book.folder / "_toc.yml").write_text(toc)
    expect(tab.locator(".fm-cell").first).to_contain_text("666")
    expect(tab.locator("#fm-live")).to_be_hidden()


def test_a_changed_record_reaches_the_pages_check(book, tab):
    cell = tab.locator("#cell-double")
    cell.locator(".fm-run").click()
    expect(cell).to_contain_text("That adds two.")
    with tab.expect_event("load", timeout=120_000):
        (book.folder / "book/one.py").write_text(RECORDS.replace("adds two", "is a sum"))
    cell.locator(".fm-run").click()
    expect(cell).to_contain_text("That is a sum.")
