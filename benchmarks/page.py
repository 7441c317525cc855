"""What a reader waits for in Chromium. Each first visit is in a browser that has stored nothing."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks import jupyterlite, released
from benchmarks.host import Host, hosting
from benchmarks.timing import FIRSTMODEL, ROOT, command, row, seconds
from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book

BOOK = Book(ROOT)
CHAPTERS = [page for page in BOOK.numbers if BOOK[page].front.browser]
FIRST, NUMPY_CHAPTER = CHAPTERS[0], "arrays-and-plots"
IN_BOTH_BOOKS = (FIRST, "running-code", NUMPY_CHAPTER, "network-from-scratch")
MEGABITS, READING_MS, ROUNDS = 20, 5000, 3
SUM, TOTAL = "import numpy as np\nprint(np.arange(1000).sum())", "499500"
LOOPS = {"10 steps": "for n in range(4):\n  x = n", "1,000 steps": "x = []\nwhile 1:\n  x += [1]"}
QUERIES = ("loss", "list index out of range", "//", "why does a network overfit " * 20)

# The page keeps the time, from an action until `isDone`, and then until that is painted.
TIMER = """async (place, value) => {
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const find = (selector) => place.querySelector(selector);
    const press = (text) =>
        [...place.querySelectorAll("button")].find((b) => b.textContent.trim() === text).click();
    const started = performance.now();
    ACTION;
    do await frame(); while (!(IS_DONE));
    return (performance.now() - started) / 1000;
}"""


def _timed(place: Locator, action: str, is_done: str, value: str = "") -> float:
    place.scroll_into_view_if_needed()
    return float(place.evaluate(TIMER.replace("ACTION", action).replace("IS_DONE", is_done), value))


def _run(cell: Locator) -> float:
    cell.locator(".fm-run").wait_for()
    is_done = "find('.fm-run').ariaDisabled === 'false' && !find('.fm-chart:empty')"
    spent = _timed(cell, "find('.fm-run').click()", is_done)
    if not cell.locator(".fm-output:not([hidden], :has(.fm-traceback))").count():
        raise SystemExit(f"This cell did not run:\n{cell.inner_text()}")
    return spent


def _write(cell: Locator, source: str) -> None:
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").fill(source)


def _open(tab: Page, host: Host, page: str) -> Locator:
    """Return the page's lessons."""
    tab.goto(f"{host.address}{BOOK.docnames[page]}.html")
    return tab.locator(".fm-cell[data-role=lesson]")


@contextmanager
def _new_browser() -> Iterator[Page]:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_default_timeout(120_000)
        yield tab


@cache
def _site() -> Path:
    command(FIRSTMODEL, "build")
    return ROOT / "_build" / "html"


@cache
def _released_site() -> Path:
    released.run(FIRSTMODEL, "build", "--only", *IN_BOTH_BOOKS, "--out", "_build/some")
    return released.checkout() / "_build" / "some"


def _compare(name: str, *visits: tuple[Host, Callable[[Page, Host], float]], megabits: int) -> None:
    """Print a row for our first visit and a peer's. A round with no limit warms each host."""

    def visit(host: Host, action: Callable[[Page, Host], float], megabits: int) -> float:
        host.megabits, host.sent = megabits, 0
        with _new_browser() as tab:
            return action(tab, host)

    speeds = (0, *[megabits] * ROUNDS)
    _, *rounds = [[visit(*each, speed) for each in visits] for speed in speeds]
    ours, peers = map(median, zip(*rounds, strict=True))
    row(name, ours, peers, " and ".join(f"{host.sent / 1e6:.1f} MB" for host, _ in visits))


def _first_run(tab: Page, host: Host) -> float:
    return _run(_open(tab, host, FIRST).first)


def _first_training(tab: Page, host: Host) -> float:
    """Chapter 1's second cell, which needs all of MNIST, with no pause for reading."""
    return _run(_open(tab, host, FIRST).nth(1))


def _our_sum(tab: Page, host: Host) -> float:
    def visit() -> None:
        cell = _open(tab, host, NUMPY_CHAPTER).first
        _write(cell, SUM)
        _run(cell)
        cell.locator(".fm-output").get_by_text(TOTAL).wait_for()

    return seconds(visit)


def _jupyterlite_sum(tab: Page, host: Host) -> float:
    def visit() -> None:
        tab.goto(f"{host.address}repl/index.html?kernel=python&code={quote(SUM)}")
        tab.wait_for_function(f"document.body.textContent.includes('{TOTAL}')")

    return seconds(visit)


def arriving() -> None:
    with hosting(_site()) as ours, hosting(_released_site()) as old:
        for name, action in (("Run", _first_run), ("training", _first_training)):
            title = f"first {name} ever, at {MEGABITS} Mbit/s / {released.NAME}"
            _compare(title, (ours, action), (old, action), megabits=MEGABITS)
        with hosting(jupyterlite.site()) as lite:
            for megabits, line in ((0, "with no limit"), (MEGABITS, f"at {MEGABITS} Mbit/s")):
                title = f"from the address to a NumPy result, {line} / JupyterLite"
                _compare(title, (ours, _our_sum), (lite, _jupyterlite_sum), megabits=megabits)


def _return_to(tab: Page, host: Host, page: str) -> float:
    """Run the first lesson that shows anything, and so the imports above it too."""
    cell = _open(tab, host, page).filter(has=tab.locator(".cell_output")).first
    cell.scroll_into_view_if_needed()
    tab.wait_for_timeout(READING_MS)
    return _run(cell)


def _check_solutions(tab: Page, page: str) -> Iterator[tuple[str, float]]:
    for exercise in catalog.of_chapter(page):
        cell = tab.locator(f'.fm-cell[data-cell="{exercise.id}"]')
        check = f"check({exercise.id!r}, {exercise.answer})"
        if cell.locator(".cm-content:visible, .cell_input:visible").count():
            _write(cell, f"from firstmodel import check\n{exercise.solution}\n{check}")
            yield exercise.id, _run(cell)
            cell.locator("[data-verdict=passed]").wait_for(timeout=1000)


def _spread(name: str, times: dict[str, float], limit: float) -> None:
    slowest, quick = max(times, key=times.__getitem__), sum(t <= limit for t in times.values())
    note = f"{quick} of {len(times)} within {limit} s; {slowest} {times[slowest]:.2g} s"
    row(name, median(times.values()), note=note)


def returning() -> None:
    """A reader who has run chapter 1's first cell goes on through the book, at 20 Mbit/s."""
    runs: dict[str, float] = {}
    checks: dict[str, float] = {}
    with hosting(_site()) as host, _new_browser() as tab:
        host.megabits = MEGABITS
        _first_run(tab, host)
        for page in CHAPTERS:
            runs[page] = _return_to(tab, host, page)
            checks.update(_check_solutions(tab, page))
    with hosting(_released_site()) as host, _new_browser() as tab:
        host.megabits = MEGABITS
        _first_run(tab, host)
        for page in IN_BOTH_BOOKS:
            name = f"first Run after 5 s in {page} / {released.NAME}"
            row(name, runs[page], _return_to(tab, host, page))
    _spread("first Run after 5 s, in each chapter", runs, 0.4)
    _spread("a check of each solution, in the page", checks, 0.1)


def responding() -> None:
    """The tracer and search, with the site's files near at hand."""
    with hosting(_site()) as host, _new_browser() as tab:
        cell = _open(tab, host, "running-code").first
        _run(cell)
        for size, source in LOOPS.items():
            _write(cell, source)
            says = "find('.fm-trace-says')"
            row(f"Step through, to open {size}", _timed(cell, "press('Step through')", says))
            steps = {f"step {n}": _timed(cell, "press('Next')", says) for n in range(1, 9)}
            _spread(f"one of {size}", steps, 0.1)
            tab.keyboard.press("Escape")
        tab.goto(f"{host.address}search.html")
        box = tab.locator("article .fm-search[data-state=done]")
        typing = "find('input').value = value; find('input').dispatchEvent(new Event('input'))"
        search = partial(_timed, box, typing, "place.dataset.state === 'done'")
        _spread("a search", {repr(query[:24]): search(query) for query in QUERIES}, 0.1)
