"""Fill the templates for instructions, feedback and summaries. All values are escaped."""

from collections.abc import Iterable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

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


def fill_page(template: str, **values: Any) -> bytes:
    """Return one self-contained HTML page."""
    text = _templates.get_template(f"{template}.html").render(number=number, named=named, **values)
    return text.encode(errors="replace")
