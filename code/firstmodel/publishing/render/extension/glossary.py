"""The glossary, whose entries link to the paragraphs that define their terms in bold."""

from difflib import get_close_matches

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole
from sphinx.util.osutil import relative_uri

from firstmodel.publishing.render.anchors import definition_anchor
from firstmodel.publishing.render.extension.contents import OUTLINE
from firstmodel.publishing.render.extension.markup import BookDirective


class AllTerms(BookDirective):
    """The glossary, gathered from every chapter's front matter."""

    def run(self) -> list[nodes.Node]:
        self.env.note_dependency(OUTLINE)
        entries = [
            f"{term}\n  {' '.join(definition.split())} ({{definition}}`{term} <{page_id}>`)"
            for page_id, page in self.pages.items()
            for term, definition in page["terms"].items()
        ]
        listed = "\n\n".join(sorted(entries, key=str.casefold))
        return self.myst(f"````{{glossary}}\n{listed}\n````")


class DefinitionRole(ReferenceRole):
    """Name a chapter, and link to where it defines a term: `term <chapter>`."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        outline = self.config.outline
        page = outline["pages"][self.target]
        name, file, anchor = page["name"], f"{page['docname']}.html", definition_anchor(self.title)
        if page["included"]:
            address = f"{relative_uri(f'{self.env.docname}.html', file)}#{anchor}"
            return [nodes.reference("", name, refuri=address, internal=True)], []
        if outline["book_url"]:
            return [nodes.reference("", name, refuri=f"{outline['book_url']}{file}#{anchor}")], []
        return [nodes.Text(name)], []


def _mark_definitions(app: Sphinx, doctree: nodes.document) -> None:
    terms = app.config.outline["pages"][app.env.docname.rpartition("/")[2]]["terms"]
    bold: dict[str, nodes.Element] = {}
    for strong in doctree.findall(nodes.strong):
        bold.setdefault(" ".join(strong.astext().casefold().split()), strong.parent)
    unclaimed = [words for words in bold if words not in map(str.casefold, terms)]
    for term in terms:
        name = term.casefold()
        # A sentence may have the term in the plural, or in a longer phrase.
        forms = [name, *get_close_matches(name, unclaimed, cutoff=0.75)]
        forms += [words for words in unclaimed if name in words]
        top = next(doctree.findall(nodes.section))
        paragraph = next((bold[form] for form in forms if form in bold), top)
        paragraph["ids"].append(definition_anchor(term))


def register(app: Sphinx) -> None:
    app.add_directive("all-terms", AllTerms)
    app.add_role("definition", DefinitionRole())
    app.connect("doctree-read", _mark_definitions)
