"""Every page is light, accessible, fits a phone, and can be read without JavaScript.

The `problems` fixture also fails each test for a console error or a request to another host.
"""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site

FIRST_VISIT_BYTES = 600_000


def unfold(tab):
    tab.evaluate("for (const fold of document.querySelectorAll('.fm-fold')) fold.open = true")


def test_wide_and_light(reader, page_id, host, report):
    host.sent.clear()
    tab = reader.open(page_id).tab
    tab.wait_for_load_state("networkidle")
    size = sum(size for path, size in host.sent if not path.startswith("_images/"))
    report(f"{page_id}: first visit {size / 1000:.0f} KB")
    assert size <= FIRST_VISIT_BYTES
    unfold(tab)
    assert not reader.violations()


def test_narrow_and_dark(new_reader, page_id):
    reader = new_reader(phone=True, color_scheme="dark")
    tab = reader.open(page_id).tab
    assert tab.locator("html").get_attribute("data-theme") == "dark"
    unfold(tab)
    assert not reader.violations()
    assert not reader.misfits()


def test_without_javascript(new_reader, book, page_id):
    reader = new_reader(java_script_enabled=False)
    reader.tab.goto(f"{reader.address}{book.docnames[page_id]}.html")
    assert reader.tab.locator("article h1").is_visible()
    assert "turned off or blocked" in reader.tab.get_by_role("alert").inner_text()
    shown = reader.tab.locator(".fm-cell .cell_input pre:visible").all_text_contents()
    assert shown == [f"{cell.source}\n" for cell in book[page_id].cells if not cell.is_hidden]
    for fold in reader.tab.locator(".fm-solution, .fm-predict").all():
        fold.locator("summary").press("Enter")
    texts = reader.tab.locator(".fm-solution pre, .cell_output")
    assert texts.locator("visible=false").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_page_in_use_is_accessible_on_a_phone(new_reader, scheme):
    reader = new_reader(phone=True, color_scheme=scheme).open("running-code")
    lessons = reader.cells("lesson").all()
    reader.run(lessons[0], "from firstmodel import plots\nplots.bars('ab', [1, 2]); plots.show()")
    reader.run(lessons[3], "print('wide ' * 50); 1 / 0")
    reader.run(reader.cells("exercise").first)
    reader.write(lessons[4], "'edited'")
    reader.start(lessons[2], "while True: pass")
    expect(reader.tab.locator(".fm-python .fm-stop")).to_be_visible()
    assert not reader.misfits()
    reader.press("Stop")
    assert not reader.violations()
    unfold(reader.open("progress").tab)
    assert not reader.violations()
    assert not reader.misfits()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_whatever_has_the_focus_has_the_same_ring(new_reader, scheme):
    tab = new_reader(color_scheme=scheme).open("functions").tab
    unfold(tab)
    kinds = "p > a, summary, textarea, .fm-run, .fm-choice > button, .fm-lines > *, .cm-scroller"
    ring = """(part) => {
        part.focus({ focusVisible: true });
        const { outlineStyle, outlineWidth, outlineColor } = getComputedStyle(part);
        return outlineStyle === "none" ? "none" : `${outlineWidth} ${outlineColor}`;
    }"""
    parts = [tab.locator(f"article {kind}:visible").first for kind in kinds.split(", ")]
    rings = {part.evaluate(ring) for part in parts}
    accent = tab.locator(".fm-run").first.evaluate("run => getComputedStyle(run).color")
    assert rings == {f"3px {accent}"}


def test_the_menu_and_search_work_on_a_phone(new_reader):
    reader = new_reader(phone=True).open("running-code")
    tab = reader.tab
    tab.locator(".primary-toggle").click()
    tab.locator(".bd-docs-nav").get_by_role("link", name="Glossary").click()
    tab.wait_for_url("**/glossary.html")
    tab.locator(".bd-header-article .search-button").click()
    tab.keyboard.type("traceback\n")
    expect(tab.locator(".fm-search li a").first).to_contain_text("Definition")
    assert not reader.violations("#pst-search-dialog")
    assert not reader.misfits()


@pytest.mark.parametrize("phone", [False, True])
def test_the_sidebar_shows_the_current_page(new_reader, phone):
    reader = new_reader(phone=phone)
    reader.tab.set_viewport_size({"width": 375 if phone else 1280, "height": 330})
    for page in ("glossary", "running-code"):
        tab = reader.open(page).tab
        if phone:
            tab.locator(".primary-toggle").click()
        expect(tab.locator('.bd-docs-nav a[href="#"]')).to_be_in_viewport(ratio=0.9)


def test_a_reload_keeps_the_reading_place(reader, book):
    tab = reader.tab
    tab.goto(f"{reader.address}{book.docnames['running-code']}.html#main-content")
    reader.in_page("await notebook.ready")
    cell = reader.cells("lesson").last
    tab.keyboard.press("Shift")
    cell.evaluate("cell => cell.scrollIntoView({ behavior: 'instant' })")
    tab.wait_for_timeout(300)  # Editors measure themselves once they are in view.
    place = cell.bounding_box()["y"]
    for _ in range(2):
        tab.reload()
        reader.in_page("await notebook.ready")
        near = "([cell, y]) => Math.abs(cell.getBoundingClientRect().top - y) < 4"
        tab.wait_for_function(near, arg=[cell.element_handle(), place])
