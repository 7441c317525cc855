"""Editing and running cells, as a reader does."""

import random

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.site, pytest.mark.usefixtures("sample")]

# Gives a list that gains the id of each cell that runs.
WATCH = """
    window.ran = [];
    for (const cell of notebook.cells) {
        const begin = cell.begin.bind(cell);
        cell.begin = (run) => (ran.push(cell.id), begin(run));
    }
"""
HANG = "print('begun')\nwhile True: pass"
START = "import random\nimport numpy as np\nrandom.seed(1)\nrng = np.random.default_rng(2)\n"
START += "price, items, grid = 1, [], np.zeros(2)\nsame, view = items, grid[1:]"
LOOK = "print(price, same, grid, rng.integers(999), random.randrange(999), 'extra' in dir())"
PIECES = [
    *("price += 1", "price = 10", "items.append(price)", "items = []", "view += price"),
    *("extra = 1", "del extra", "rng.random()", "random.random()", "1 / 0", "def oops(:"),
    *("def bump(): items.append(0)", "bump()", "turns = iter(range(9))", "print(next(turns))"),
    "np.set_printoptions(sign='+')",
]
# What a fresh Python prints for the last of these cells, or else the place of one that fails.
FRESH_RUN = """
import contextlib, io, random
import numpy as np
def fresh_run(sources):
    names = {}
    with np.printoptions():
        for place, source in enumerate(sources):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                try:
                    exec(source, names)
                except Exception:
                    return place, printed.getvalue()
    return None, printed.getvalue()
"""


@pytest.fixture
def lessons(reader):
    reader.open("sums").in_page(WATCH)
    return reader.cells("lesson").all()


def ran(reader):
    """Return the ids of the cells that have run since the last call."""
    return reader.tab.evaluate("ran.splice(0)")


def press(cell, name):
    cell.get_by_role("button", name=name, exact=True).click()


def test_shift_enter_runs_an_edit_and_reset_brings_the_book_back(reader, lessons):
    cell = lessons[0]
    original, built = reader.source(cell), cell.locator(".cell_output")
    reader.write(cell, "6 * 8")
    reader.tab.keyboard.press("Shift+Enter")
    assert reader.wait(cell) == "48" and built.is_hidden()
    press(cell, "Reset")
    assert reader.source(cell) == original
    assert built.is_visible() and cell.locator(".fm-output").is_hidden()
    press(cell, "Undo reset")
    assert reader.source(cell) == "6 * 8"


@pytest.mark.parametrize("seed", range(3))
def test_after_any_edits_runs_resets_and_stops_a_run_shows_what_a_fresh_one_would(reader, seed):
    draw, oracle = random.Random(seed), {}
    exec(FRESH_RUN, oracle)
    ids = ["first", "second", "slip", "third", "fourth", "fifth", "double-it"]
    cells = {
        name: reader.open("sums").cell(name) if name == ids[0] else reader.cell(name)
        for name in ids
    }
    originals = {name: reader.source(cell) for name, cell in cells.items()}
    sources, outcomes = dict(originals), set()

    def edit(name):
        pieces = [piece for piece in PIECES[:5] if draw.random() < 0.3] + [draw.choice(PIECES)]
        opening = [START] if name in ("first", "double-it") else []
        sources[name] = "\n".join([*opening, *pieces[: 1 if opening else None], LOOK])
        reader.write(cells[name], sources[name])

    for name in ids:
        edit(name)
    for _ in range(45):
        name, action = (
            draw.choice(ids),
            draw.choices(["run", "edit", "reset", "stop"], [24, 6, 2, 1]),
        )
        if action == ["edit"]:
            edit(name)
        elif action == ["reset"] and name != "first" and sources[name] != originals[name]:
            press(cells[name], "Reset")
            sources[name] = originals[name]
        elif action == ["stop"]:
            reader.start(cells["double-it"], HANG)
            expect(cells["double-it"].locator(".fm-output")).to_have_text("begun")
            reader.press("Stop")
            edit("double-it")
        elif action == ["run"] and sources[name] != originals["double-it"]:
            above = [each for each in ids[: ids.index(name)] if each != "slip"]
            chain = [name] if name == "double-it" else [*above, name]
            failed, wanted = oracle["fresh_run"]([sources[each] for each in chain])
            reader.run(cell := cells[name])
            outcomes.add(state := cell.get_attribute("data-state"))
            if failed is not None and chain[failed] != name:
                link = cell.locator(".fm-status a").get_attribute("href")
                assert (state, link) == ("blocked", f"#cell-{chain[failed]}"), sources
                edit(chain[failed])
            else:
                assert state == ("done" if failed is None else "failed"), sources
                assert "".join(cell.locator(".fm-text").all_text_contents()) == wanted, sources
    assert "done" in outcomes and len(outcomes) > 1


def test_only_the_cells_that_have_to_run_do(reader, lessons):
    reader.run(lessons[3])
    assert ran(reader) == ["first", "second", "third", "fourth"]
    for name in ("fifth", "fifth", "second", "double-it", "slip", "first", "fifth"):
        reader.run(reader.cell(name))
        assert ran(reader) == [name]
    reader.write(lessons[1], "print('This changes no variable.')")
    reader.run(lessons[4])
    assert ran(reader) == ["second", "fifth"]
    reader.write(lessons[2], "price = 7")
    assert reader.run(lessons[4], "price") == "7"
    assert ran(reader) == ["third", "fourth", "fifth"]
    reader.press("Restart")
    reader.run(lessons[1])
    assert ran(reader) == ["first", "second"]


def test_errors_and_predictions_wait_to_be_asked_for(reader, lessons):
    reader.run(lessons[-1])
    assert reader.cell("slip").get_attribute("data-state") == "idle"
    fold = lessons[2].locator(".fm-predict")
    assert fold.get_attribute("open") is None
    reader.run(lessons[2])
    assert lessons[2].locator(".fm-output").is_visible()

    wait = "fold => { fold.open = false; fold.dataset.waiting = ''; window.held = 0 }"
    reader.tab.evaluate("document.addEventListener('fm-held', () => window.held++)")
    for source, is_held in [(None, True), ("print(5)", False)]:
        fold.evaluate(wait)
        reader.run(lessons[2], source)
        assert lessons[2].locator(".fm-output").is_hidden() == is_held
        assert reader.tab.evaluate("held") == is_held
    press(lessons[2], "Reset")
    fold.evaluate(wait)
    reader.write(lessons[1], "print = None")
    assert "TypeError" in reader.run(lessons[2])
    assert lessons[2].locator(".fm-output").is_visible()


def test_a_failed_earlier_cell_is_named_until_it_is_mended(reader, lessons):
    reader.run(lessons[0], "def halve(n):\n    return n / 2")
    assert reader.run(lessons[1], "halve(8)") == "4.0"
    reader.write(lessons[0], "def halve(n)\n    return n // 2")
    for _ in range(2):
        reader.run(lessons[1])
        link = lessons[1].get_by_role("link", name="def halve(n)")
        expect(link).to_have_attribute("href", "#cell-first")
        expect(lessons[1].locator(".fm-note")).to_contain_text("A cell above has changed")
    assert "SyntaxError" in reader.wait(lessons[0])
    assert not reader.violations("article")
    reader.write(lessons[0], "def halve(n):\n    return n // 2")
    assert reader.run(lessons[1]) == "4"


def test_an_earlier_cell_that_hangs_is_named_and_can_be_reset_from_below(reader, lessons):
    reader.write(lessons[1], "while True: pass")
    reader.open("sums").start(lessons[4])
    link = lessons[4].get_by_role("link", name="while True: pass")
    expect(link).to_have_attribute("href", "#cell-second")
    place = reader.tab.evaluate("scrollY")
    stop = reader.tab.locator(".fm-python .fm-stop")
    expect(stop).to_be_visible()
    box = stop.bounding_box()
    reader.tab.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(lessons[4].locator(".fm-status")).to_contain_text("when you stopped it")
    assert reader.tab.evaluate("scrollY") == place > 0 and link.is_visible()
    press(lessons[4], "Reset it and run")
    assert reader.wait(lessons[4]) == "3"
    expect(lessons[1].locator(".fm-versions")).to_contain_text("while True: pass")


def test_output_streams_and_stop_ends_an_endless_loop(reader, lessons):
    reader.start(lessons[0], "print('begun', end='')\nwhile True: pass")
    expect(lessons[0].locator(".fm-output")).to_have_text("begun")
    reader.start(lessons[1])
    lessons[0].get_by_role("button", name="Stop").click()
    for cell in lessons[:2]:
        expect(cell).to_have_attribute("data-state", "stopped")
    assert "while True" in reader.source(lessons[0])

    reader.start(lessons[0], "while True: print('flood')")
    expect(lessons[0].locator(".fm-output")).to_contain_text("a lot of output")
    reader.press("Stop")
    assert len(reader.wait(lessons[0])) < 50_000
    assert reader.run(lessons[0], "for n in range(100_000): print(n)").endswith("99999")


def test_python_survives_what_beginners_try(reader, lessons):
    markup = "<img src=x onerror=alert(1)><b>bold</b>"
    attempts = {
        f"print({markup!r})": markup,
        f"raise ValueError({markup!r})": markup,
        "import torch": "only Python's standard library",
        "import sys; sys.exit()": "SystemExit",
        "def f(): f()\nf()": "RecursionError",
        "[0] * 10**9": "MemoryError",
        "help(len)": "Return the number of items",
        "print('one\\rtwo é ✓')": "two é ✓",
    }
    for source, wanted in attempts.items():
        assert wanted in reader.run(lessons[0], source)
        assert lessons[0].locator(".fm-output :is(img, b)").count() == 0
    reader.run(lessons[0], "import os; os._exit(1)")
    expect(lessons[0].locator(".fm-status")).to_contain_text("Python crashed")
    assert reader.run(lessons[0], "1 + 1") == "2"


def test_endless_recursion_through_a_special_method_is_called_that(reader, lessons, problems):
    reader.start(lessons[1], "class Again:\n    def __call__(self): return self()\nAgain()()")
    expect(lessons[1].locator(".fm-traceback")).to_contain_text("RecursionError")
    expect(lessons[1].locator(".fm-explanation")).to_contain_text("__call__")
    assert reader.run(lessons[1], "price") == "6"
    assert reader.run(lessons[1], "def f(n): return n and f(n - 1)\nf(800)") == "0"
    problems.clear()  # Pyodide logs the crash.


def test_integers_add_up_as_on_a_laptop(reader, lessons):
    totals = "a.sum(), np.sum(a), a.reshape(1, -1).sum(axis=1)[0], np.cumsum(a)[-1]"
    source = f"import numpy as np\na = np.arange(100_000)\nprint({totals}, a[1:16].prod())"
    assert reader.run(lessons[0], source).split() == ["4999950000"] * 4 + ["1307674368000"]
    assert reader.run(lessons[1], "print(np.bincount((np.eye(2) > 0).sum(axis=0)))") == "[0 2]"


@pytest.mark.parametrize("width", [360, 1280])
def test_the_keyboard_passes_through_an_editor_until_it_is_entered(new_reader, width):
    reader = new_reader(viewport={"width": width, "height": 700}).open("sums")
    cell, keys = reader.cell("second"), reader.tab.keyboard
    reader.cell("first").locator(".cm-scroller").focus()
    for key in ["Tab"] * 20 + ["Shift+Tab"] * 20:
        keys.press(key)
    assert reader.tab.locator(".fm-reset:visible").count() == 0
    cell.locator(".fm-run").focus()
    for key in ("Shift+Tab", "x", "Backspace"):
        keys.press(key)
    expect(cell.get_by_text("Enter edits")).to_be_in_viewport()
    for key in ("Enter", "Tab"):
        keys.press(key)
    expect(cell.get_by_text("Esc leaves")).to_be_in_viewport()
    for key in ("Escape", "x", "Tab"):
        keys.press(key)
    assert reader.source(cell) == '    print("unrelated")'
    expect(cell.locator(".fm-run")).to_be_focused()
    for key in ("Shift+Tab", "Shift+Enter"):
        keys.press(key)
    assert "IndentationError" in reader.wait(cell)


def test_on_a_phone_a_verdict_comes_into_view_and_carets_stay_under_their_code(new_reader):
    reader = new_reader(phone=True).open("sums")
    cell = reader.cell("double-it")
    cell.locator(".fm-run").evaluate("run => { run.scrollIntoView({ block: 'end' }); run.click() }")
    assert "Not yet" in reader.wait(cell)
    expect(cell.locator(".fm-text")).to_be_in_viewport(ratio=1)
    reader.run(cell, "a_long_name_for_a_number = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + missing + 9")
    lines = "e => Math.round(e.clientHeight / parseFloat(getComputedStyle(e).lineHeight))"
    assert cell.locator(".fm-pointed").evaluate(lines) == 2
    assert cell.locator(".fm-pointed").evaluate("lines => lines.scrollLeft") > 0


def test_on_a_phone_a_cells_buttons_keep_to_one_line(new_reader):
    reader = new_reader(phone=True).open("sums")
    cell = reader.cell("double-it")
    rows = "all => new Set(all.map((button) => button.offsetTop)).size"
    buttons = cell.locator(".fm-controls > button:visible")
    assert "Correct" in reader.run(cell, reader.source(cell).replace("...", "2 * x"))
    assert buttons.evaluate_all(rows) == 1
    cell.locator(".fm-reset").click()
    assert buttons.evaluate_all(rows) == 1
    reader.start(cell, "input()")
    expect(cell.locator(".fm-input")).to_be_visible()
    assert buttons.evaluate_all(rows) == 1
    assert not reader.misfits()


def test_a_figure_can_run_the_lessons_above_it_and_call_their_functions(reader, lessons):
    reader.write(lessons[0], "by = [3]\ndef scale(values): return [by[0] * v for v in values]")
    reader.write(lessons[1], "by[0] += 1\nby")
    body = """
        const python = notebook.pythonAt(notebook.cells[1].element);
        const before = python.hasRun();
        await python.runAbove();
        const problem = await python.call("scale", []).catch((error) => error.message);
        return [before, python.hasRun(), await python.call("scale", [[1, 2]]), problem];
    """
    *results, problem = reader.in_page(body)
    assert results == [False, True, [3, 6]]
    assert "TypeError" in problem
    assert lessons[1].get_attribute("data-state") == "idle"
    reader.call("by.clear", below="first")
    assert reader.run(lessons[1]) == "[4]"
    assert reader.call("scale", [1], below="first") == [3]


def test_the_pad_says_truly_whether_the_cells_above_it_have_run(reader):
    pad, train = reader.open("descent").cell("pad"), reader.cell("train")
    pad.scroll_into_view_if_needed()

    def says(words, is_trained=False):
        reader.hears(words)
        expect(pad.locator(".fm-solved")).to_be_visible(visible=is_trained)
        expect(pad.locator(".fm-run")).to_be_visible(visible=not is_trained)

    says("has not been trained")
    reader.run(train)
    says("Some cells above have not run")
    reader.run(reader.cell("read"))
    says("Draw one digit", is_trained=True)
    reader.run(train, "chances = 1 / 0")
    says("“chances = 1 / 0” above failed")
    press(train, "Reset")
    says("Some cells above have not run")
    press(pad, "Run the cells above")
    says("Draw one digit", is_trained=True)
    reader.write(train, "chances = None")
    says("Some cells above have not run")
