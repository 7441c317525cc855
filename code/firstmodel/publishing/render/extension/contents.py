"""What one page says about others: links to chapters and terms, and the teaching notes."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole

from firstmodel.publishing.render.extension.markup import BookDirective, folded

logger = logging.getLogger(__name__)

OUTLINE = "outline.json"  # A page that gathers other pages' prose is read again when this changes.


class ChapterRole(ReferenceRole):
    """Link to a page by its id, even one that this edition leaves out."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        outline = self.config.outline
        page = outline["pages"].get(self.target)
        if not page:
            logger.warning(f"there is no chapter {self.target!r}", location=self.get_location())
            return [nodes.Text(self.title)], []
        text = nodes.inline("", self.title if self.has_explicit_title else page["name"])
        if page["included"]:
            target = {"refdomain": "std", "reftype": "doc", "reftarget": f"/{page['docname']}"}
            link = addnodes.pending_xref("", text, refexplicit=True, refwarn=True, **target)
            return [link], []
        if outline["book_url"]:
            address = f"{outline['book_url']}{page['docname']}.html"
            return [nodes.reference("", "", text, refuri=address)], []
        return [text], []


class NewTerms(BookDirective):
    """The terms that this chapter introduces, linked to the glossary."""

    def run(self) -> list[nodes.Node]:
        links = ", ".join(f"{{term}}`{term}`" for term in self.page["terms"])
        return [nodes.container("", *self.myst(f"**New terms:** {links}."), classes=["fm-terms"])]


class TeachingNotes(BookDirective):
    """Each chapter's objectives, time, misconceptions and activity, from its own file."""

    def run(self) -> list[nodes.Node]:
        self.env.note_dependency(OUTLINE)
        folds = []
        for page_id, page in self.pages.items():
            if notes := page["teaching"]:
                place = "in the page" if page["browser"] else "in a notebook"
                misconceptions = "\n".join(f"- {text}" for text in notes["misconceptions"])
                text = (
                    f"{{chapter}}`{page_id}` takes about {page['minutes']} minutes, {place}.\n\n"
                    f"**Students will be able to**\n\n{page['objectives']}\n\n"
                    f"**Usual misconceptions**\n\n{misconceptions}\n\n"
                    f"**In class.** {notes['activity']}\n\n"
                )
                closing = [each for each in page["exercises"] if each not in page["steps"]]
                for kind, ids in {"Exercises": closing, "Steps": page["steps"]}.items():
                    text += f"**{kind}:** `{'`, `'.join(ids)}`.\n\n" if ids else ""
                number = f"{page['number']}. " if page["number"] else ""
                title = nodes.Text(f"{number}{page['title']} ({page_id})")
                folds += folded("notes", [title], self.myst(text))
        return folds


def register(app: Sphinx) -> None:
    app.add_role("chapter", ChapterRole())
    app.add_directive("new-terms", NewTerms)
    app.add_directive("teaching-notes", TeachingNotes)
