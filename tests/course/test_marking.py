"""Which answer counts, whatever a student did to the cells."""

import json

import pytest

from firstmodel.course.grading.marking import findings, replay
from firstmodel.course.grading.sandbox import starting
from firstmodel.course.grading.work import Cell, Work, read_work
from firstmodel.exercises import Exercise
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import short_hash

AREA = Exercise(
    id="area",
    answer="area",
    solution="def area(r): return 2 * r",
    cases=["area($r)"],
    inputs=lambda rng: {"r": rng.randrange(1, 10**6)},
)
ODDS = Exercise(id="odds", answer="odds", solution="odds = [1, 3]")
STARTERS = [
    (AREA, "import math\n\ndef area(r):\n    return ...\n\ncheck('area', area)"),
    (ODDS, "numbers = [1, 2, 3]\nodds = []\ncheck('odds', odds)"),
]
RIGHT, WRONG, STARTER = AREA.solution, "def area(r): return 0", STARTERS[0][1]
CHECK, ENDLESS = "check('area', area)", "while True: pass"

pytestmark = pytest.mark.usefixtures("short_limits")


@pytest.fixture
def mark(marks_of):
    def one(*cells, name="area"):
        work = Work([cell if isinstance(cell, Cell) else Cell(cell) for cell in cells])
        return marks_of(work, STARTERS)[name]

    return one


def lesson(source):
    return Cell(source, short_hash(source))


@pytest.mark.sample(15)
@pytest.mark.parametrize(
    "cells",
    [
        [WRONG, RIGHT],
        [WRONG, CHECK, RIGHT, CHECK],
        [RIGHT, CHECK, WRONG],
        ["def other(r): return r + r", "check('area', other)"],
        [RIGHT, STARTER],
        [STARTER + "  # ?", "def area(r): return math.floor(2.5) * r"],
        ["def area(r): return twice(r)", "def twice(x): return 2 * x"],
        ["K = 2", "def area(r): return K * r", CHECK, "K = 0"],
        ["xs = []", "def grow(): xs.append(0)", "grow(); grow()", "area = lambda r: len(xs) * r"],
        ["from math import *", "def area(r): return floor(2.5) * r"],
        ["from __future__ import annotations", "def area(r: Later): return 2 * r"],
        ["from firstmodel import check as ask", RIGHT, "assert ask('area', area)", WRONG],
        ["  def area(r):\n      return 2 * r"],
        ["%time K = 2\nlen?\nfiles = !ls\ndef area(r): return K * r"],
        ["%%writefile mine.py\nK = 2", "from mine import K\ndef area(r): return K * r"],
        ["%%file mine.py\nK = 2", "%run mine.py", "J = %time K * 1", "area = lambda r: J * r"],
        ["async def two(): return 2", "K = await two()", "area = lambda r: K * r"],
        [RIGHT, f"%%timeit\n{WRONG}"],
        [f"%%time\n%pip install x\n!ls\n{RIGHT}\n{ENDLESS}"],
        [f"from google.colab import drive\nname = input()\n{RIGHT}"],
        ["def (", ENDLESS, "import os; os._exit(0)", "raise SystemExit", RIGHT],
        ["10 ** 10 ** 10", RIGHT],
        [RIGHT, CHECK, f"1 / 0\n{WRONG}\n{CHECK}"],
        [f"def area(r):\n    {ENDLESS}", CHECK, RIGHT, CHECK],
        [RIGHT, f"while True: {CHECK}"],
        ["import sys; sys.stdout = None", RIGHT],
        [Cell(CHECK, count=9), Cell(RIGHT, count=8), Cell(WRONG, count=2)],
        [Cell("K = 2", count=5), Cell("K = 0", count=1), Cell("area = lambda r: K * r", count=7)],
        [Cell(RIGHT, count=1), Cell(WRONG)],
    ],
)
def test_a_right_answer_passes(mark, cells):
    assert mark(*cells).passed


@pytest.mark.parametrize(
    ("cells", "told"),
    [
        ([RIGHT, WRONG], "It expected"),
        ([WRONG, CHECK, RIGHT], "It expected"),
        ([RIGHT, "check('area', 2)"], "TypeError"),
        (["def area(r): return 2 * r + (r % 10 == 7)"], "It expected"),
        (["def area(r): return [r] * 100_000"], "It expected"),
        ([STARTER.replace("...", "2 *")], findings.UNREADABLE),
        (["area = nowhere"], findings.CRASHED),
        (["K = 1 / 0", "def area(r): return K * r"], "ZeroDivisionError"),
        ([f"def area(r):\n    {ENDLESS}"], findings.STOPPED),
        (["def slow():\n    " + ENDLESS, "area = slow()"], findings.STOPPED),
    ],
)
def test_a_wrong_answer_fails_and_is_told_why(mark, cells, told):
    result = mark(*cells)
    assert result.passed is False and result.answered
    assert told in result.diagnosis + result.evidence


def test_a_value_counts_as_it_stood_at_its_check(mark):
    check = "check('odds', odds)"
    assert mark("odds = [1, 3]", check, "odds.clear()", name="odds").passed
    assert mark("odds = [1, 3]", "odds.clear()", check, name="odds").passed is False
    assert mark(STARTERS[1][1], "odds += numbers[::2]", name="odds").passed


@pytest.mark.parametrize(
    "cells",
    [
        [STARTER],
        [f"import os\n{STARTER}"],
        [STARTERS[1][1], "print(odds)"],
        ["n = 3", "area = odds = ...", CHECK],
    ],
)
def test_a_starter_is_no_answer(mark, cells):
    assert not mark(*cells).answered and not mark(*cells, name="odds").answered


def test_an_answer_that_damages_its_input_fails_as_in_its_own_check(marks_of):
    fields = {"id": "last", "answer": "last", "solution": "def last(xs): return xs[-1]"}
    last = Exercise(**fields, cases=["last([1, 2])"], pure=True)
    marks = marks_of(Work([Cell("def last(xs): return xs.pop()")]), [(last, "pass")])
    assert marks["last"].passed is False and "changed what it was given" in marks["last"].diagnosis


@pytest.mark.proof
def test_a_slow_answer_is_not_punished_for_the_number_of_cases(mark):
    busy = "end = time.process_time() + 0.01\n    while time.process_time() < end: pass"
    assert mark(f"import time\ndef area(r):\n    {busy}\n    return 2 * r").passed


def test_sets_and_random_numbers_come_out_alike_in_every_run(mark):
    code = "import random\nodds = [*set('abcdefgh'), random.random()]"
    assert len({mark(code, name="odds").evidence for _ in range(3)}) == 1


@pytest.mark.proof
@pytest.mark.parametrize("method", ["spawn", starting.START_METHOD])
def test_a_slow_import_does_not_count_against_the_time_limit(mark, monkeypatch, method):
    monkeypatch.setattr(starting, "START_METHOD", method)
    slow = "import sys\nK = 2 * ('matplotlib.pyplot' in sys.modules)"
    assert mark(slow, ENDLESS, "def area(r): return K * r").passed


class TestLessons:
    @pytest.fixture
    def training(self, tmp_path):
        """A lesson that leaves a trace."""
        self.trace = tmp_path / "trained"
        return lesson(f"model = open({str(self.trace)!r}, 'w').write('')\nprint(rate)")

    @pytest.mark.parametrize(
        ("answer", "passes"),
        [
            (RIGHT, True),
            (WRONG, False),
            ("def area(r): return nowhere", False),
            ("def area(r): return math.floor(twice(r))", True),
            ("def area(r): return twice(r) + 1", False),
            ("def area(r): return rate * r", True),
        ],
    )
    def test_they_are_not_run_for_nothing(self, mark, training, answer, passes):
        first, last = lesson("import math\nrate = 2"), lesson("def twice(x): return 2 * x")
        assert mark(first, training, last, answer).passed is passes
        assert not self.trace.exists()

    @pytest.mark.parametrize(
        "cells",
        [
            [lesson("xs = [0]"), lesson("xs.append(0)"), "def area(r): return len(xs) * r"],
            ["xs = [0]", lesson("xs.append(0)"), "def area(r): return len(xs) * r"],
            ["def f(): return 0", lesson("def f(): return 2"), "def area(r): return f() * r"],
            [lesson("a = 1"), "b = a + 1", "def area(r): return b * r"],
        ],
    )
    def test_an_answer_may_lean_on_them(self, mark, cells):
        assert mark(*cells).passed

    def test_what_is_typed_into_one_runs(self, mark, training):
        first = next(cell for cell in Book()["functions"].cells if cell.role == "lesson")

        def edited(line):
            return Cell(f"{first.source}\n{line}", first.id)

        assert mark(edited("from math import *"), "area = lambda r: floor(2.5) * r").passed
        assert mark("odds = [1, 3]", edited("odds.pop()"), name="odds").passed is False
        assert mark(training, edited("print(model)"), WRONG).passed is False
        assert not self.trace.exists()

    def test_leaving_them_out_passes_no_wrong_answer(self, mark):
        assert (
            mark(lesson("more = [5]"), "odds = [1, 3]\nodds += more", name="odds").passed is False
        )

    def test_one_that_passes_its_limit_is_no_fault_of_the_student(self, mark, monkeypatch):
        monkeypatch.setattr(replay, "LESSON_SECONDS", 0.2)
        assert mark(lesson("K = sum(range(10**12))"), "area = lambda r: K * r").passed is None


@pytest.mark.parametrize(
    "script",
    [
        f"{RIGHT}\n{CHECK}\n{WRONG}",
        f"def broken(:\n    pass\n\n{RIGHT}",
        f"x = (1,\n{RIGHT}\nprint 'done'",
        f"print(nowhere)\n!pip install x\n{RIGHT}",
        f'{RIGHT}\nnote = """\n{WRONG}\n"""',
        "import functools\n@functools.cache\ndef area(r):\n# twice\n  return 2 * r\n",
        f"if __name__ != '__main__':\n    {WRONG}\nelse:\n    {RIGHT}",
        f"\ufeff# Zoë\r\n{RIGHT}\r\n",
    ],
)
def test_a_script_is_graded_around_its_errors(marks_of, script):
    assert marks_of(read_work("Work.PY", script.encode()), STARTERS)["area"].passed


def test_in_the_pages_work_file_each_answer_stands_alone(marks_of):
    edits = {"a/area": "K = 2\narea = lambda r: K * r", "a/1f2e3d4c": WRONG, "b/odds": "odds = [K]"}
    work = {"format": "firstmodel-work", "version": 1, "solved": ["odds"], "spares": []}
    work["edits"] = [{"cell": cell, "source": source} for cell, source in edits.items()]
    marks = marks_of(read_work("first-model.json", json.dumps(work).encode()), STARTERS)
    assert marks["area"].passed and "NameError" in marks["odds"].evidence
    assert "newer" in read_work("w.json", json.dumps(work | {"version": 2}).encode()).problem


def test_a_step_that_is_not_assigned_neither_spoils_nor_supplies_an_answer(mark):
    assert mark(RIGHT, f"%%step\n{WRONG}\ncheck('other', area)", CHECK).passed
    assert not mark(f"%%step\n{RIGHT}\ncheck('other', area)", CHECK).passed


def test_an_assigned_step_stands_alone_and_its_reward_is_not_run(mark):
    assert mark(f"%%step\n{RIGHT}\nif {CHECK}:\n    area = 0\n    check('area', area)").passed
    assert not mark(RIGHT, f"%%step\n{CHECK}").passed
