import json
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from firstmodel import check
from firstmodel.exercises import Exercise, Mistake, assess, comparing, diagnoses, runner

DOUBLE = Exercise(
    id="double",
    answer="double",
    solution="def double(xs): return [2 * x for x in xs]",
    cases=["double($xs)"],
    inputs=lambda rng: {"xs": rng.sample(range(3, 99), 3)},
    mistakes=[Mistake("That repeats the list.", "def double(xs): return 2 * xs")],
)


def test_a_failure_shows_the_simplest_snippet_both_results_and_the_mistake():
    snippet = min(DOUBLE.snippets(), key=len)
    xs = json.loads(snippet.removeprefix("double(").removesuffix(")"))
    text = str(assess(DOUBLE, lambda xs: xs + xs))
    for part in (snippet, str(xs + xs), str([2 * x for x in xs]), "That repeats the list."):
        assert part in text


@pytest.mark.parametrize("kind", [tuple, np.array, torch.tensor])
def test_other_containers_and_stray_printing_pass(kind):
    assert assess(DOUBLE, lambda xs: print("debugging") or kind([2.0 * x for x in xs]))


@pytest.mark.parametrize(
    ("answer", "diagnosis"),
    [
        (lambda xs: ..., diagnoses.UNFINISHED),
        (..., diagnoses.UNFINISHED),
        (print, diagnoses.PRINTED),
        (lambda xs: None, diagnoses.RETURNED_NONE),
        (lambda xs: 2 * np.array([xs]).T, "The result has shape (3, 1), and shape (3,) is wanted."),
        (lambda xs: np.array(xs).max, diagnoses.UNCALLED),
        (lambda xs: sys.exit(), ""),
        (lambda xs: range(10**12), ""),
        (lambda xs: [10**400] * 3, ""),
        (lambda xs: xs.append(xs) or xs, ""),
    ],
)
def test_a_wrong_answer_never_raises(answer, diagnosis):
    verdict = assess(DOUBLE, answer)
    assert not verdict and verdict.diagnosis == diagnosis


def test_a_constant_that_is_none_is_not_told_to_return():
    total = Exercise(id="total", answer="total", solution="total = 3")
    assert assess(total, None).diagnosis == diagnoses.IS_NONE


def test_numpys_numbers_are_shown_as_plain_ones():
    verdict = assess(DOUBLE, lambda xs: [np.float64(-2.5), np.uint8(4), np.True_])
    assert "    [-2.5, 4, True]\n" in verdict.evidence


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.complex_numbers(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None)
@given(VALUES)
def test_any_value_survives_json_equals_itself_and_fails_as_a_constant(value):
    plain = runner.plain(value)
    assert comparing.same(json.loads(json.dumps(plain)), plain, 0)
    assert not assess(DOUBLE, lambda xs: value)


def test_a_check_that_cannot_run_passes_nobody():
    broken = Exercise(id="b", answer="f", solution="f = abs", setup="import nolib", cases=["f(1)"])
    with pytest.raises(ValueError, match="nolib"):
        assess(broken, ...)


def test_inputs_follow_the_seed():
    assert DOUBLE.snippets(1) == DOUBLE.snippets(1) != DOUBLE.snippets(2)


def test_a_check_leaves_the_readers_random_numbers_alone():
    torch.manual_seed(1)
    before = torch.get_rng_state()
    assess(DOUBLE, lambda xs: torch.rand(3))
    assert torch.equal(torch.get_rng_state(), before)


def test_an_unknown_id_names_the_nearest():
    with pytest.raises(ValueError, match="Did you mean 'shared-box'"):
        check("shared_box", 1)


def test_a_wrong_guess_at_a_constant_does_not_show_the_answer():
    total = Exercise(id="total", answer="total", solution="total = [7341]")
    for guess in (0, [7340], [7341, 1], [], "a"):
        assert "7341" not in str(assess(total, guess)).replace(str(guess), "")


@pytest.mark.parametrize(
    ("answer", "seen"),
    [
        (lambda xs: [2 * x + 1 for x in xs], "Each number is one more"),
        (lambda xs: [-2 * x for x in xs], "wrong sign"),
        (lambda xs: [200 * x for x in xs], "100 times too large"),
        (lambda xs: [2 * x for x in xs][::-1], "opposite order"),
        (lambda xs: [2 * x for x in xs[1:] + xs[:1]], "wrong order"),
        (lambda xs: [2 * x for x in xs[:-1]], "last item is missing"),
        (lambda xs: [2 * x for x in xs[1:]], "first item is missing"),
        (lambda xs: [2 * x for x in xs[::2]], "Some items are missing"),
        (lambda xs: [0] + [2 * x for x in xs], "too many, at the start"),
        (lambda xs: [2 * x for x in xs] * 2, "come too often"),
        (lambda xs: 2 * xs[0], "first item, and no more"),
        (lambda xs: [2 * xs[0], *xs[1:]], "Only the first item is right"),
        (lambda xs: {2 * x for x in xs}, "That is a set, and a sequence"),
        (lambda xs: (2 * x for x in xs), "generator"),
        ([2, 4], "no parentheses"),
    ],
)
def test_the_judge_says_what_it_can_see(answer, seen):
    assert seen in assess(DOUBLE, answer).diagnosis


class TestRules:
    PURE = replace(DOUBLE, pure=True)

    @staticmethod
    def in_place(xs):
        xs[:] = [2 * x for x in xs]
        return xs

    def test_damage_fails_only_where_it_is_asked_to_and_the_solution_does_none(self):
        assert assess(self.PURE, self.in_place).diagnosis == diagnoses.DAMAGED
        assert assess(DOUBLE, self.in_place)
        changing = "def double(xs):\n    xs += xs\n    return [2 * x for x in xs[:3]]"
        assert assess(replace(self.PURE, solution=changing), self.in_place)

    def test_an_object_that_uses_itself_up_fails(self):
        solution = "def Box(xs): return lambda: sum(xs)"
        box = Exercise(
            id="b", answer="Box", solution=solution, cases=["b = Box([1])\nb()"], pure=True
        )
        assert assess(box, lambda xs: lambda: sum(xs))
        assert assess(box, lambda xs: xs.pop).diagnosis == diagnoses.DAMAGED
        assert assess(box, lambda xs: list(xs).pop).diagnosis == diagnoses.UNSTEADY

    def test_a_type_counts_where_the_record_says_so(self):
        half = Exercise(id="h", answer="f", solution="def f(n): return n // 2", cases=["f(8)"])
        assert assess(half, lambda n: n / 2)
        assert assess(replace(half, typed=True), lambda n: np.int64(n // 2))
        assert "a float, and an int" in assess(replace(half, typed=True), lambda n: n / 2).diagnosis
