"""A pair of files, as a chapter or an instructor writes it."""

import pytest

from firstmodel.exercises import Exercise, Mistake
from firstmodel.exercises.loading import load
from firstmodel.exercises.proofs import faults_of

QUESTION = "### Sum\n\n```{code-cell}\n%s\nprices = [\n    1, 2]\ntotal = ...\n```\n"
RECORDS = """
from firstmodel.exercises.record import Exercise, Mistake
EXERCISES = [Exercise(id="sum", answer="total", given=["prices"], solution="total = sum(prices)",
    mistakes=[Mistake("The largest.", {"sum": "max"})], also_right=["total = 1 + prices[1]"])]
"""


@pytest.mark.parametrize("options", [":exercise: sum", "---\nexercise: sum\n---"])
def test_data_comes_from_the_starter_and_a_mistake_from_the_solution(tmp_path, options):
    (tmp_path / "a.py").write_text(RECORDS)
    (tmp_path / "a.md").write_text((QUESTION % options).replace("1, 2", "1, 7"), newline="\r\n")
    [exercise] = load(tmp_path / "a.py")
    assert exercise.mistakes[0].code == "prices = [\n    1, 7]\ntotal = max(prices)"
    assert not list(faults_of(exercise))
    (tmp_path / "a.md").write_text((QUESTION % options).replace("prices", "costs"))
    with pytest.raises(ValueError, match="gives no prices"):
        load(tmp_path / "a.py")


@pytest.mark.parametrize("old", ["3", "1"])
def test_a_change_has_to_fit_in_one_place(old):
    with pytest.raises(ValueError, match="not once"):
        Exercise(id="a", answer="a", solution="a = 1 + 1", mistakes=[Mistake("No.", {old: "2"})])


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"solution": "f = 1 / 0"}, "do not run"),
        ({"solution": "def f(n): return n if n % 20 else nowhere"}, "raises NameError"),
        ({"solution": "import os\ndef f(n): return os.urandom(9).hex()"}, "second run"),
        ({"also_right": [{"return n": "return n % 97"}]}, "also_right"),
        ({"mistakes": [Mistake("No.", {"return n": "return abs(n)"})]}, "listed mistake passes"),
    ],
)
def test_the_proofs_can_fail(fields, fault):
    usual = {"id": "a", "answer": "f", "solution": "def f(n): return n", "cases": ["f($n)"]}
    exercise = Exercise(**usual | fields, inputs=lambda rng: {"n": rng.randrange(100)})
    assert fault in next(faults_of(exercise))
