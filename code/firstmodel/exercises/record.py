"""What an exercise is: a solution, cases to try it on, and known wrong answers."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from string import Template
from textwrap import dedent
from typing import Any, Self

GRADING_DRAWS = 90  # A bug that shows on one input in ten then escapes once in 13,000 times.


def tidy(code: str) -> str:
    """Remove the indentation and blank edges of a triple-quoted string."""
    return dedent(code).strip("\n").rstrip()


def changed(code: str, changes: Mapping[str, str]) -> str:
    """Replace some pieces of code, each of which stands there once. New lines keep its indent.

    >>> print(changed("if a > 1:\\n    b()", {">": ">=", "b()": "b()\\nc()"}))
    if a >= 1:
        b()
        c()
    """
    for old, new in changes.items():
        if code.count(old) != 1:
            raise ValueError(f"{old!r} stands {code.count(old)} times in the solution, not once")
        before, _, after = code.partition(old)
        line = before.rpartition("\n")[2]
        indent = " " * (len(line) - len(line.lstrip()))
        code = before + new.replace("\n", f"\n{indent}") + after
    return re.sub(r"(?m)^ +\n", "", code)


class Mistake:
    """A wrong answer that learners really give, and what to tell them.

    Give its whole code, or changes to the solution, as in `{"> 127": ">= 127"}`.
    """

    def __init__(self, message: str, code: str | Mapping[str, str]) -> None:
        self.message = " ".join(message.split())
        self.code, self.changes = (tidy(code), {}) if isinstance(code, str) else ("", code)

    def __repr__(self) -> str:
        return f"Mistake({self.message!r}, {self.changes or self.code!r})"


@dataclass(kw_only=True)
class Exercise:
    """One exercise. Its question, starter, hint and explanation are in its chapter.

    Attributes:
        id: The name that `check` knows it by.
        answer: The name of the value, function or class that the reader writes.
        solution: Code that binds `answer`, in an empty namespace.
        given: Variables and functions that the starter provides. Loading puts the starter's own
            lines for them before the solution, and before each other answer here.
        cases: Snippets that use `answer` and end in an expression. Without any, the answer
            is a constant and is compared as it stands.
        setup: Lines put before each case, such as imports.
        inputs: Draws the values that replace each `$name` in `setup` and `cases`.
        draws: How many times each case gets new inputs.
        tolerance: How far numbers may differ, relatively or absolutely.
        typed: Whether each case must also give the solution's type, such as an int and no float.
        pure: Whether an answer fails if it changes its arguments, or gives something else on a
            second call, where the solution does not. In the book it does unless this is False.
        mistakes: Known wrong answers.
        also_right: Other right answers, each whole or as changes to the solution.
    """

    id: str
    answer: str
    solution: str
    given: Sequence[str] = ()
    cases: Sequence[str] = ()
    setup: str = ""
    inputs: Callable[[random.Random], Mapping[str, object]] | None = None
    draws: int = 3
    tolerance: float = 1e-6
    typed: bool = False
    pure: bool | None = None
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Any] = ()

    def __post_init__(self) -> None:
        self.solution = tidy(self.solution)
        self.also_right = [
            tidy(each) if isinstance(each, str) else changed(self.solution, each)
            for each in self.also_right
        ]
        self.mistakes = [
            Mistake(each.message, changed(self.solution, each.changes)) if each.changes else each
            for each in self.mistakes
        ]

    @property
    def is_constant(self) -> bool:
        return not self.cases

    def for_grading(self) -> Self:
        """Return this exercise with many more draws than a reader's check has time for.

        Grading also runs the reader's own check, which is enough to see whether an answer is pure.
        """
        return replace(self, draws=max(GRADING_DRAWS, self.draws), pure=False)

    def snippets(self, seed: int = 0) -> list[str]:
        """Return the cases with inputs filled in, as code that a reader could paste and run."""
        rng = random.Random(f"{self.id} {seed}")
        filled = []
        for case in self.cases or [self.answer]:
            template = Template(f"{tidy(self.setup)}\n{tidy(case)}".strip())
            for _ in range(self.draws):
                inputs = self.inputs(rng) if self.inputs else {}
                filled.append(template.substitute({k: repr(v) for k, v in inputs.items()}))
        return list(dict.fromkeys(filled))
