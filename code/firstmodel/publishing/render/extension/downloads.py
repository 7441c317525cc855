"""Links to a page's notebook, and the commands that install the package from this site."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from firstmodel.publishing.read.names import WHEEL, file_names
from firstmodel.publishing.render.extension.markup import BookDirective


def _link(docname: str, file: str, name: str, text: str, kind: str) -> str:
    address = "../" * docname.count("/") + file
    return f'<a class="{kind}" href="{address}" download="{name}">{text}</a>'


def _add_links(app: Sphinx, doctree: nodes.document) -> None:
    docname, outline = app.env.docname, app.config.outline
    page = docname.rpartition("/")[2]
    if not outline["pages"][page]["notebook"]:
        return
    name = file_names(outline["pages"])[page]
    links = _link(docname, f"notebooks/{page}.ipynb", name, "Download notebook", "fm-download")
    if outline["colab_url"]:
        links += f' <a href="{escape(outline["colab_url"])}{page}.ipynb">Open in Colab</a>'
    section = next(doctree.findall(nodes.section))
    section.insert(1, nodes.raw("", f'<p class="fm-downloads">{links}</p>', format="html"))


class PackageFile(BookDirective):
    """A link to the wheel."""

    def run(self) -> list[nodes.Node]:
        link = _link(self.env.docname, WHEEL, WHEEL, "The book's package", "fm-file")
        return [nodes.raw("", f"<p>{link}: <code>{WHEEL}</code></p>", format="html")]


class Commands(BookDirective):
    """Terminal commands, in which PACKAGE stands for this site's wheel.

    With no site URL it is a downloaded file, until web/src/commands.js gives it an address.
    """

    has_content = True

    def run(self) -> list[nodes.Node]:
        url = self.config.outline["site_url"]
        hosted = f'"firstmodel[notebooks] @ {url}{WHEEL}"'
        package = hosted if url else f'"./Downloads/{WHEEL}[notebooks]"'
        text = "\n".join(self.content).replace("PACKAGE", package)
        return [nodes.literal_block(text, text, language="none", classes=["fm-commands"])]


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _add_links)
    app.add_directive("package-file", PackageFile)
    app.add_directive("commands", Commands)
