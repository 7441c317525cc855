"""Where the page stands in for a screen and a disk. Outside it, each hook is None."""

from collections.abc import Callable
from typing import Any

draw: Callable[[dict[str, Any]], None] | None = None  # Takes a figure from `plots`.
fetch: Callable[[str], bytes] | None = None  # Gives a packed data file, as "mnist/NAME".
checked: Callable[[str, bool], None] | None = None  # Takes an exercise's id, and its verdict.
