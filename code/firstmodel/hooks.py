"""Where the page stands in for a screen and a disk. Outside it, only a notebook sets `checked`."""

from collections.abc import Callable
from typing import Any

draw: Callable[[dict[str, Any]], None] | None = None  # Takes a figure from `plots`.
fetch: Callable[[str], bytes] | None = None  # Gives a packed data file, as "mnist/NAME".
checked: Callable[[Any], None] | None = None  # Takes the `Verdict` that `check` has printed.
