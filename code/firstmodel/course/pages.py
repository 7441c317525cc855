"""Fill the templates for instructions, feedback and summaries. All values are escaped."""

import re
from collections.abc import Iterable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

_templates = Environment(
    loader=PackageLoader("firstmodel.course"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def number(value: float | None) -> str:
    """Write points with at most two decimals.

    >>> number(2.0), number(2 / 3), number(None)
    ('2', '0.67', '')
    """
    return "" if value is None else f"{round(value, 2):g}"


def listed(names: Iterable[str]) -> str:
    return ", ".join(names)


def named(key: str, name: str) -> str:
    """Give a student's id, which overrides go by, with the name that the instructor knows.

    >>> named("701", "Ann Lee"), named("bob", "bob")
    ('701 (Ann Lee)', 'bob')
    """
    return key if name in ("", key) else f"{key} ({name})"


def with_code(text: str) -> Markup:
    """Escape a sentence, and set what it has in backticks as code.

    >>> print(with_code("`a < b` is <False>"))
    <code>a &lt; b</code> is &lt;False&gt;
    """
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def fill_page(template: str, **values: Any) -> bytes:
    """Return one self-contained HTML page."""
    helpers = {"number": number, "named": named, "with_code": with_code}
    text = _templates.get_template(f"{template}.html").render(**helpers, **values)
    return text.encode(errors="replace")
