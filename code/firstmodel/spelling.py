"""Help with a mistyped name."""

import difflib
from collections.abc import Iterable

MOST_LISTED = 8


def did_you_mean(typed: str, valid: Iterable[str]) -> str:
    """Return a sentence that suggests a valid name like the one typed, or else lists a few.

    >>> did_you_mean("clases", ["functions", "classes"])
    "Did you mean 'classes'?"
    >>> did_you_mean("logo", ["title", "book_url"])
    'The choices are: title, book_url.'
    """
    names = list(valid)
    matches = difflib.get_close_matches(typed, names, n=1)
    matches += [name for name in names if len(typed) > 2 and name.startswith(typed)]
    if matches:
        return f"Did you mean {matches[0]!r}?"
    return f"The choices are: {', '.join(names)}." if 0 < len(names) <= MOST_LISTED else ""
