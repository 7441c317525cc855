"""Python and data load only for a reader who runs code, show progress, and can be retried."""

import gzip
import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.site

COUNT_DIGITS = "from firstmodel import data\nlen(data.load('mnist').test)"


def test_each_thing_loads_when_first_used_and_shows_progress(reader, host):
    def fetched(name):
        return any(path.startswith(f"_static/python/{name}") for path, _ in host.sent)

    host.sent.clear()
    cell = reader.open("running-code").cells("lesson").first
    heard = reader.statuses(cell)
    assert not fetched("")
    reader.run(cell)
    assert fetched("interpreter") and not fetched("numpy")
    assert reader.run(cell, COUNT_DIGITS) == "10000"
    assert fetched("mnist-test") and not fetched("mnist-train") and not fetched("fashion")
    statuses = heard.json_value()
    for what in ("Python", "NumPy", "the data"):
        assert len({s for s in statuses if s.startswith(f"Loading {what}") and "MB" in s}) > 1


def test_a_visitor_who_only_reads_gets_no_python(reader, host):
    host.sent.clear()
    for page in ("learning-from-examples", "arrays-and-plots", "running-code"):
        reader.open(page).cells("lesson").last.scroll_into_view_if_needed()
        reader.tab.wait_for_load_state("networkidle")
        assert not reader.tab.workers
    assert not [path for path, _ in host.sent if path.startswith("_static/python/")]


def test_python_stands_by_for_a_reader_who_has_run_code_and_runs_nothing(reader, host):
    reader.run(reader.open("running-code").cells("lesson").first)
    with reader.tab.expect_request("**/mnist-test-*"):
        reader.open("learning-from-examples")
    assert reader.in_page("return notebook.state") == "off"
    expect(reader.tab.locator(".fm-output:visible")).to_have_count(0)
    cell = reader.cells("lesson").first
    assert reader.run(cell, "print([name for name in dir() if name[0] != '_'])") == "[]"
    assert reader.run(cell, COUNT_DIGITS) == "10000"


@pytest.mark.parametrize("files", ["manifest.json", "numpy-*", "mnist-*"])
def test_a_failure_while_standing_by_shows_nothing_and_spoils_no_run(reader, problems, files):
    reader.run(reader.open("running-code").cells("lesson").first)
    reader.tab.context.route(f"**/{files}", cut_off)
    with reader.tab.expect_event("requestfailed"):
        reader.open("learning-from-examples")
    reader.tab.context.unroute(f"**/{files}")
    expect(reader.tab.locator(".fm-problem:visible")).to_have_count(0)
    assert reader.run(reader.cells("lesson").first, COUNT_DIGITS) == "10000"
    problems[:] = [text for text in problems if "ERR_FAILED" not in text]


def cut_off(route):
    route.abort()


def login_page(route):
    route.fulfill(body="<html>Please sign in</html>")


def test_a_failed_load_says_so_and_can_be_retried(reader, problems):
    cell = reader.open("running-code").cells("lesson").first
    reader.write(cell, COUNT_DIGITS)
    failures = [
        ("**/manifest.json", cut_off, "Python"),
        ("**/runtime-*", cut_off, "Python"),
        ("**/interpreter-*", login_page, "Python"),
        ("**/numpy-*.bin", cut_off, "NumPy"),
        ("**/mnist-*.bin", login_page, "The data"),
    ]
    for files, failure, what in failures:
        reader.tab.context.route(files, failure)
        reader.run(cell)
        expect(cell.locator(".fm-status")).to_contain_text(f"{what} could not be loaded")
        reader.tab.context.unroute(files)
    cell.get_by_role("button", name="Try again").click()
    assert reader.wait(cell) == "10000"
    problems[:] = [text for text in problems if "ERR_FAILED" not in text]


@pytest.mark.parametrize(("files", "what"), [("interpreter-*", "Python"), ("numpy-*", "NumPy")])
def test_a_stalled_download_fails_and_can_be_retried(reader, files, what):
    reader.tab.clock.install()
    cell = reader.open("running-code").cells("lesson").first
    stalled = []
    reader.tab.context.route(f"**/{files}", lambda route: stalled.append(route), times=1)
    reader.start(cell, "import numpy\nprint(numpy.ones(3).sum())")
    while not stalled:
        reader.tab.wait_for_timeout(100)
    while "stalled" not in cell.locator(".fm-status").inner_text():
        reader.tab.clock.fast_forward(10_000)
    expect(cell.locator(".fm-status")).to_contain_text(f"{what} could not be loaded")
    cell.get_by_role("button", name="Try again").click()
    assert reader.wait(cell) == "3.0"


KEPT = """async () => {
    const done = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
    const database = await done(indexedDB.open("firstmodel-python"));
    const keys = await done(database.transaction("pieces").objectStore("pieces").getAllKeys());
    return keys.map(([, piece]) => piece);
}"""


def test_what_was_fetched_starts_offline_until_the_site_changes(reader, site, problems):
    tab, cell = reader.tab, reader.open("running-code").cells("lesson").first
    assert reader.run(cell, COUNT_DIGITS) == "10000"
    reader.open("running-code")  # Only what is in storage is left.
    tab.context.set_offline(True)
    assert reader.run(cell) == "10000"
    tab.context.set_offline(False)

    manifest = json.loads((site / "_static/python/manifest.json").read_bytes())
    old = manifest["package"]["pieces"]
    packed = b"".join((site / "_static/python" / piece).read_bytes() for piece in old)
    package = io.BytesIO(gzip.decompress(packed))
    with zipfile.ZipFile(package, "a") as archive:
        archive.writestr("firstmodel/news.py", "print('republished')")
    new = gzip.compress(package.getvalue())
    manifest["package"] = {"pieces": ["new.bin"], "sizes": [len(new)], "size": len(new)}
    tab.context.route("**/manifest.json", lambda route: route.fulfill(json=manifest))
    tab.context.route("**/new.bin", lambda route: route.fulfill(body=new))
    reader.press("Restart")
    assert reader.run(cell, "import firstmodel.news") == "republished"
    assert "new.bin" in tab.evaluate(KEPT) and not {*old} & {*tab.evaluate(KEPT)}
    problems[:] = [text for text in problems if "ERR_INTERNET_DISCONNECTED" not in text]


def test_an_editor_that_fails_to_load_says_so_at_each_cell_and_can_be_retried(
    reader, book, problems
):
    tab = reader.tab
    tab.route("**/scripts/cells-*.js", cut_off)
    tab.goto(f"{reader.address}{book.docnames['running-code']}.html")
    cell = reader.cells("lesson").last
    expect(cell).to_contain_text("editor could not be loaded")
    assert cell.locator(".cell_input pre").is_visible()
    cell.get_by_role("button", name="Try again").click()
    expect(cell.get_by_role("button", name="Try again")).to_be_visible()
    tab.unroute("**/scripts/cells-*.js")
    cell.get_by_role("button", name="Try again").click()
    expect(cell.locator(".fm-run")).to_be_visible()
    expect(tab.locator(".fm-failure")).to_have_count(0)
    problems[:] = [text for text in problems if "ERR_FAILED" not in text]


def test_a_figure_that_fails_to_load_says_so_and_can_be_retried(reader, problems):
    tab = reader.open("k-means").tab
    figure = tab.locator("[data-interactive]").last
    tab.route("**/scripts/*.js", cut_off)
    figure.scroll_into_view_if_needed()
    expect(figure).to_contain_text("could not be loaded")
    tab.unroute("**/scripts/*.js")
    figure.get_by_role("button", name="Try again").click()
    expect(figure.locator(".fig-status")).to_be_attached()
    problems[:] = [text for text in problems if "ERR_FAILED" not in text]


def as_plain_text(route):
    route.fulfill(response=route.fetch(), content_type="text/plain")


def forbidding_scripts(route):
    route.fulfill(response=route.fetch(), headers={"Content-Security-Policy": "script-src 'none'"})


@pytest.mark.parametrize(
    ("files", "failure", "cause"),
    [
        ("**/book/page.js*", cut_off, "did not load"),
        ("**/book/scripts/*.js", cut_off, "did not load"),
        ("**/*.js*", as_plain_text, "wrong type"),
        ("**/*.html", forbidding_scripts, "turned off or blocked"),
    ],
)
def test_a_page_whose_scripts_fail_says_why_until_they_work(
    reader, problems, files, failure, cause
):
    tab = reader.open("running-code").tab
    tab.route(files, failure)
    tab.reload()
    expect(tab.get_by_role("alert")).to_be_in_viewport()
    assert cause in tab.get_by_role("alert").inner_text()
    assert "opened as a file" not in tab.get_by_role("alert").inner_text()
    tab.unroute(files)
    problems.clear()
    expect(reader.open("running-code").tab.locator("#fm-no-scripts")).to_have_count(0)


def test_a_page_opened_as_a_file_names_the_command_that_serves_it(browser, site):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto((site / "index.html").as_uri())
        said = tab.get_by_role("alert").inner_text()
    assert "opened as a file" in said and "firstmodel serve" in said and "blocked" not in said
