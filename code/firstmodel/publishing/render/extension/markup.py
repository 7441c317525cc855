"""Small pieces that the extension's directives are made of."""

from html import escape
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.util.docutils import SphinxDirective


def wrap(tag: str, attributes: dict[str, str], children: list[nodes.Node]) -> list[nodes.Node]:
    """Put nodes inside an HTML element that docutils has no node for."""
    listed = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    opening = nodes.raw("", f"<{tag}{listed}>", format="html")
    return [opening, *children, nodes.raw("", f"</{tag}>", format="html")]


def folded(
    kind: str, title: list[nodes.Node], children: list[nodes.Node], **attributes: str
) -> list[nodes.Node]:
    """Fold nodes away under a title. It needs no JavaScript."""
    summary = wrap("summary", {}, [nodes.inline("", "", *title)])
    return wrap("details", {"class": f"fm-fold fm-{kind}"} | attributes, [*summary, *children])


class BookDirective(SphinxDirective):
    """A directive that knows the book's outline and can write MyST."""

    @property
    def pages(self) -> dict[str, Any]:
        return dict(self.config.outline["pages"])

    @property
    def page(self) -> dict[str, Any]:
        return dict(self.pages[self.env.docname.rpartition("/")[2]])

    def myst(self, text: str | None = None) -> list[nodes.Node]:
        """Parse some text, or else the directive's own content."""
        holder = nodes.Element()
        lines = self.content if text is None else StringList(text.splitlines())
        self.state.nested_parse(lines, self.content_offset, holder)
        return list(holder.children)
