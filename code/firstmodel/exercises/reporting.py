"""What a reader passes on when they think that a verdict is wrong."""

import re

import firstmodel
from firstmodel.exercises.judge import Verdict


def report_of(verdict: Verdict, code: str) -> str:
    """Return, as Markdown, all that someone needs to look into a verdict."""
    parts = [
        f"Exercise: {verdict.exercise}\nBook version: {firstmodel.__version__}",
        f"My code:\n{_fenced(code)}",
        f"The result:\n{_fenced(str(verdict))}",
        "Why I think that this is wrong:\n",
    ]
    return "\n\n".join(parts)


def _fenced(text: str) -> str:
    """Put text in a fence that is longer than any run of backticks inside it."""
    fence = "`" * (1 + max([2, *map(len, re.findall("`+", text))]))
    return f"{fence}\n{text}\n{fence}"
