"""Serves the built site as a plain static host would, and opens it in Chromium.

The site is $FIRSTMODEL_SITE, or else _build/html. A test may ask for each `page_id` or each
browser `chapter`. With $FIRSTMODEL_SITE, these are only the ones that the site holds.

A test that uses the fixture `sample` gets the small book in `sample/` instead, which it builds.
"""

import contextlib
import functools
import gzip
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from firstmodel.exercises import clinic
from firstmodel.publishing.build import build
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.render import assets

BOOK = Book()
SITE = Path(os.environ.get("FIRSTMODEL_SITE", "_build/html")).resolve()
PREFIX = "/some course/book/"
COMPRESSED = {".html", ".css", ".js", ".json", ".svg"}
PATIENCE_MS = 120_000  # Only a bound on a hang. No test asserts a time.
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
AUDIT = """async (selector) => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];
    const { violations } = await axe.run(selector, { runOnly, resultTypes: ["violations"] });
    return violations.map(({ impact, nodes }) => [impact, nodes[0].html + nodes[0].failureSummary]);
}"""

# A figure's handles have a larger, unseen target, and its tiles are tall.
MISFITS = """() => {
    const pressed = "button, summary, input:not([type=checkbox]), .fm-marks a";
    const parts = document.querySelectorAll(`:is(article, .bd-header-article) :is(${pressed})`);
    const faults = [...parts].filter((part) => part.checkVisibility()).flatMap((part) => {
        const { width, height, right } = part.getBoundingClientRect();
        const isButton = part.matches(".fm-button");
        const has = {
            "is small": Math.min(width, height) < 40 && !part.matches(".fig-handle, .fig-tile"),
            "is off the screen": right > innerWidth && !part.closest(".fm-lines"),
            "spills its label": isButton && part.scrollWidth > part.clientWidth,
            "has no icon": isButton && !part.matches(".fm-plain")
                && !getComputedStyle(part).getPropertyValue("--icon"),
        };
        return Object.keys(has).filter((name) => has[name]).map((name) => [name, part.outerHTML]);
    });
    return document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : faults;
}"""


def holds(page_id):
    whole = "FIRSTMODEL_SITE" not in os.environ
    return whole or (SITE / f"{BOOK.docnames[page_id]}.html").is_file()


def pytest_generate_tests(metafunc):
    pages = [page for page in BOOK.ids if holds(page)]
    if "page_id" in metafunc.fixturenames:
        metafunc.parametrize("page_id", pages)
    if "chapter" in metafunc.fixturenames:
        chapters = [BOOK[page] for page in pages if BOOK[page].front.browser]
        metafunc.parametrize("chapter", chapters, ids=lambda chapter: chapter.id)


class StaticHost(http.server.SimpleHTTPRequestHandler):
    """Sends no COOP or COEP headers, and has nothing outside its prefix."""

    def do_GET(self):
        prefix = PREFIX.replace(" ", "%20")
        path = Path(self.translate_path(self.path.removeprefix(prefix)))
        if not (self.path.startswith(prefix) and path.is_file()):
            self.send_error(404)
            return
        content = path.read_bytes()
        self.send_response(200)
        if path.suffix in COMPRESSED:
            content = gzip.compress(content, 6)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.server.sent.append((path.relative_to(self.directory).as_posix(), len(content)))
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Reader:
    """One tab, and the things that a reader does in it."""

    def __init__(self, tab, address, is_phone, book=BOOK):
        self.tab, self.address, self.is_phone, self.book = tab, address, is_phone, book

    def open(self, page_id):
        if self.book is BOOK and page_id in BOOK.docnames and not holds(page_id):
            pytest.skip(f"this site leaves out {page_id}")
        self.tab.goto(f"{self.address}{self.book.docnames.get(page_id, page_id)}.html")
        self.in_page("await notebook.ready")
        return self

    def in_page(self, body, value=None):
        """Run JavaScript that sees the page's `notebook`, and `value`."""
        script = "document.querySelector('script[src*=\"book/page.js\"]').src"
        opening = f"const {{ notebook }} = await import({script})"
        return self.tab.evaluate(f"async (value) => {{ {opening}; {body} }}", value)

    def call(self, function, *arguments, below=None):
        """Call a function in the page's Python, as a figure at the top or `below` a cell does."""
        body = """
            const [below, ...call] = value;
            const place = below ? document.getElementById(`cell-${below}`).lastElementChild : null;
            return notebook.pythonAt(place ?? document.body).call(...call);
        """
        return self.in_page(body, [below, function, arguments])

    def cell(self, cell_id):
        return self.tab.locator(f'.fm-cell[data-cell="{cell_id}"]')

    def cells(self, role):
        return self.tab.locator(f'.fm-cell[data-role="{role}"]')

    def write(self, cell, source):
        cell.locator(".cm-content").focus()
        self.tab.keyboard.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(source)

    def source(self, cell):
        cell.scroll_into_view_if_needed()
        return "\n".join(cell.locator(".cm-line").all_text_contents())

    def start(self, cell, source=None):
        if source is not None:
            self.write(cell, source)
        cell.locator(".fm-run").click()

    def wait(self, cell):
        """Wait for a cell's run to end, and return what it printed."""
        expect(cell.locator(".fm-run")).to_have_attribute("aria-disabled", "false")
        return "".join(cell.locator(".fm-output pre").all_text_contents()).strip()

    def reply(self, cell, text):
        """Wait for `input` to ask, and answer by keyboard."""
        expect(cell.locator(".fm-input input")).to_be_focused()
        expect(cell.locator(".fm-input .fm-enter")).to_have_attribute("aria-disabled", "false")
        self.tab.keyboard.type(f"{text}\n")

    def run(self, cell, source=None, replies=()):
        self.start(cell, source)
        for text in replies:
            self.reply(cell, text)
        return self.wait(cell)

    def press(self, name):
        """Press a button in the bar at the top."""
        self.tab.locator(".fm-python").get_by_role("button", name=name).click()

    def download(self, name):
        """Press a button, and return the path of the file that it saves."""
        with self.tab.expect_download() as saved:
            self.tab.get_by_role("button", name=name).click()
        return saved.value.path()

    def drag(self, *points):
        """Drag through (x, y) points, with a finger on a touch screen and otherwise the mouse."""
        first, *rest = [{"x": x, "y": y} for x, y in points]
        if self.is_phone:
            screen = self.tab.context.new_cdp_session(self.tab)
            for kind, touches in [("Start", [first]), *(("Move", [p]) for p in rest), ("End", [])]:
                event = {"type": f"touch{kind}", "touchPoints": touches}
                screen.send("Input.dispatchTouchEvent", event)
            return
        self.tab.mouse.move(**first)
        self.tab.mouse.down()
        for point in rest:
            self.tab.mouse.move(**point)
        self.tab.mouse.up()

    def hears(self, text):
        """Wait until the page's figure to play with would say this to a screen reader."""
        expect(self.tab.locator(".fig-status [role=status]")).to_contain_text(text)

    def statuses(self, element):
        """Return a handle to a list that gains each text that Python's status shows in there."""
        return element.evaluate_handle("""(element) => {
            const texts = [];
            const note = () => texts.push(element.querySelector(".fm-status")?.textContent ?? "");
            new MutationObserver(note).observe(element, { childList: true, subtree: true });
            return texts;
        }""")

    def misfits(self):
        """Return what a phone's screen cuts off, or a finger cannot press."""
        return self.tab.evaluate(MISFITS)

    def violations(self, selector="html", allowed=("minor", "moderate")):
        """Return what axe-core finds against WCAG 2.1 AA, apart from the `allowed` impacts."""
        self.tab.add_script_tag(path=assets.node_modules() / "axe-core" / "axe.min.js")
        return [
            text for impact, text in self.tab.evaluate(AUDIT, selector) if impact not in allowed
        ]


@pytest.fixture(scope="session")
def book():
    return BOOK


@pytest.fixture(scope="session")
def site():
    return SITE


@contextlib.contextmanager
def serving(site, book):
    assert (site / "index.html").is_file(), f"There is no site in {site}. Build it first."
    handler = functools.partial(StaticHost, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.sent, server.site, server.book = [], site, book
        server.address = f"http://127.0.0.1:{server.server_port}{PREFIX}"
        server.handle_error = lambda *_: None  # A closed tab breaks off its downloads.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def host():
    with serving(SITE, BOOK) as server:
        yield server


@pytest.fixture(scope="session")
def sample(pytestconfig):
    """The host of the sample book. Its build is kept, so a second run has little to do."""
    folder = pytestconfig.cache.mkdir("sample-book")
    with FileLock(folder / "lock"):
        shutil.copytree(Path(__file__).with_name("sample"), folder, dirs_exist_ok=True)
        for name in ("_config.yml", f"book/{clinic.DOCNAME}.md"):
            (folder / name).parent.mkdir(exist_ok=True)
            shutil.copy(BOOK.source / name, folder / name)
        book = Book(folder)
        build(book, Edition(book.ids), folder / "_build" / "html", folder / "_build", jobs=1)
    with serving(folder / "_build" / "html", book) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def problems():
    """Console errors and requests to other hosts. Any that are left here fail the test."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_reader(browser, request, problems):
    """Makes readers: each on a computer or `phone` of its own, or in a tab `beside` another."""
    host = request.getfixturevalue("sample" if "sample" in request.fixturenames else "host")
    contexts = []
    origin = host.address.removesuffix(PREFIX)

    def keep_home(route):
        problems.append(f"asked for {route.request.url}")
        route.abort()

    def make(beside=None, phone=False, **options):
        if not beside:
            options |= PHONE if phone else {}
            contexts.append(browser.new_context(reduced_motion="reduce", **options))
            contexts[-1].set_default_timeout(PATIENCE_MS)
            contexts[-1].route(lambda url: not url.startswith(f"{origin}/"), keep_home)
        tab = (beside.tab.context if beside else contexts[-1]).new_page()
        tab.on("pageerror", lambda error: problems.append(str(error)))
        tab.on("console", lambda line: line.type == "error" and problems.append(line.text))
        return Reader(tab, host.address, phone, host.book)

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def reader(new_reader):
    return new_reader()


@pytest.fixture
def report(request):
    """Records a measurement for the end of the run's output."""
    return lambda text: request.node.user_properties.append(("measured", text))


def pytest_terminal_summary(terminalreporter):
    for result in terminalreporter.stats.get("passed", []):
        for name, text in result.user_properties:
            if name == "measured":
                terminalreporter.write_line(text)
