"""An assignment as a page of the course's site."""

import functools
import posixpath
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import lxml.html
from bs4 import BeautifulSoup

from firstmodel.course import private, written
from firstmodel.course.pages import number
from firstmodel.course.plan import Assignment, Course, Task

BUTTON = "Download the file to hand in"
PLACE = '<div data-borrowed="{}"></div>'  # Where one of the book's exercises will go.
IN_THE_PAGE = (
    "Answer on this page, and then press the button at its foot. Your work is saved as you type, "
    "but only in this browser. Grading tries each function or class on new inputs too."
)
IN_A_NOTEBOOK = (
    "These exercises need a notebook, which the button at the foot of this page gives you. "
    "{chapter}`setup` shows how to open it. Answer there, save it, and hand it in."
)


def plain(text: str) -> str:
    """Escape an instructor's words, so that Markdown shows them as typed.

    >>> plain("- 1. *a*, week-1.5")
    '&#45; 1&#46; &#42;a&#42;, week-1.5'
    """
    marks = r"(?m)[^\w\s,.()'-]|_|^[ \t-]|(?<=\d)[.)](?=\s)"
    return re.sub(marks, lambda match: f"&#{ord(match[0])};", text)


def docname_for(kind: str, name: str) -> str:
    """Return a page's path in the site. Its last part is an id that no page of the book has."""
    slug = written.answer_id(name.lower()).removeprefix(written.ID_START)
    return f"course/{kind}-{slug}"


def links_to(course: Course, chapters: list[str]) -> list[str]:
    return [f"{{chapter}}`{course.book[page].full_title} <{page}>`" for page in chapters]


def notes_on(course: Course) -> list[str]:
    """Return a sentence for each exercise that only its id keeps out of the browser."""
    return [
        f"{each.name} needs a notebook, since the book has its own {name}. Rename yours."
        for each in course.assignments
        for name in AssignmentPage(course, each).namesakes
    ]


@dataclass
class AssignmentPage:
    course: Course
    assignment: Assignment

    @property
    def docname(self) -> str:
        return docname_for("assignment", self.assignment.name)

    @functools.cached_property
    def namesakes(self) -> list[str]:
        """Private ids that the book uses too. In a browser, checks and saved work go by id."""
        pages = [self.course.book[page] for page in self.course.book.ids]
        taken = {cell.id for page in pages for cell in page.cells}
        ids = [task.exercise.id for task in self.assignment.tasks if not task.chapter]
        return [name for name in ids if name in taken]

    @property
    def own_tasks(self) -> list[Task]:
        """The private exercises whose work the browser can keep."""
        tasks = self.assignment.tasks
        return [t for t in tasks if not t.chapter and t.exercise.id not in self.namesakes]

    @property
    def runs(self) -> bool:
        """Whether all of it can be done in the browser."""
        return not self.namesakes and all(
            self.course.book[task.chapter].front.browser
            if task.chapter
            else private.suits_the_page(task.exercise, task.starter)
            for task in self.assignment.tasks
        )

    def outline(self) -> dict[str, Any]:
        """Return what the scripts know of it: what they know of a chapter, and a little more."""
        ids = [task.exercise.id for task in self.assignment.tasks]
        return {
            "id": posixpath.basename(self.docname),
            "docname": self.docname,
            "title": self.assignment.name,
            "browser": self.runs and bool(ids),
            "exercises": [name for name in ids if name not in self.namesakes],
            "steps": [],
            "namesakes": self.namesakes,
            "reading": self.assignment.chapters,
            "due": self.assignment.due,
        }

    def terms(self) -> list[str]:
        due, penalty = self.assignment.due, self.assignment.late_penalty
        late = [f"Points taken off late work: {number(penalty)}."] if penalty else []
        return [f"Due on {due}.", *late] if due else late

    def manual_heading(self, name: str) -> str:
        points = number(self.assignment.manual[name])
        return f"## {plain(name)}\n\n*Points: {points}, given by your instructor.*"

    def text(self) -> str:
        """Return its MyST, with a place for each of the book's exercises."""
        assignment = self.assignment
        has_file = bool(assignment.tasks or assignment.prompts)
        parts = [f"# {plain(assignment.name)}"]
        parts.append(" ".join([f"Points: {number(assignment.total)}.", *self.terms()]))
        if reading := links_to(self.course, assignment.chapters):
            parts.append(f"Read first: {'; '.join(reading)}.")
        if has_file:
            parts.append(IN_THE_PAGE if self.runs else IN_A_NOTEBOOK)
        for task in assignment.tasks:
            parts += self._exercise(task)
        for name in assignment.manual:
            parts.append(self.manual_heading(name))
            if prompt := assignment.prompts.get(name):
                parts.append(self._written(name, prompt))
        if has_file:
            file = f"../assignments/{quote(assignment.name)}/{quote(assignment.name)}.ipynb"
            label = BUTTON if self.runs else "Download the notebook"
            link = f'<a class="fm-download" href="{file}" download>{label}</a>'
            parts += ["## Hand it in", "Nothing is sent from this page. Upload the file yourself."]
            parts.append(f'<p class="fm-downloads">{link}</p>')
        return "\n\n".join(parts)

    def _written(self, name: str, prompt: str) -> str:
        text = escape(prompt).replace("\n", "&#10;").replace("{", "&#123;")
        box = f'<textarea rows="6" data-written="{written.answer_id(name)}"></textarea>'
        return f'<p class="fm-written"><label>{text}{box if self.runs else ""}</label></p>'

    def _exercise(self, task: Task) -> list[str]:
        name = task.exercise.id
        if task.chapter:
            body = [PLACE.format(name)]
        else:
            above, below = self.course.private[self.course.set_of(task)].wording(name)
            body = [above, f"````{{starter}} {name}\n\n{task.given}\n````", below]
        origin = f" From {links_to(self.course, [task.chapter])[0]}." if task.chapter else ""
        title = self.assignment.titles[name]
        return [f"## {title}", f"*Points: {number(task.points)}.{origin}*", *body]

    def add_books_exercises(self, site: Path) -> None:
        """Copy each from its chapter's page, where its numbers and figures have been worked out."""
        path = site / f"{self.docname}.html"
        html = path.read_text(encoding="utf-8")
        # A soup of a whole chapter would take several times as long.
        read = functools.cache(lambda file: lxml.html.fromstring((site / file).read_text("utf-8")))
        for task in self.assignment.tasks:
            if task.chapter:
                file = f"{self.course.book.docnames[task.chapter]}.html"
                section = read(file).get_element_by_id(f"cell-{task.exercise.id}").getparent()
                html = html.replace(PLACE.format(task.exercise.id), _moved(section, file))
        path.write_text(html, encoding="utf-8")


def _moved(element: Any, file: str) -> str:
    """Return what a section of this file holds below its heading, with links that still work."""
    markup = lxml.html.tostring(element, encoding="unicode", with_tail=False)
    section: Any = BeautifulSoup(markup, "lxml").select("body > *")[0]
    section.find(["h2", "h3", "h4"]).decompose()
    # A project's lessons stand among its exercises, and could not run without those above them.
    for cell in section.select(".fm-cell:not([data-role=exercise], [data-role=figure])"):
        cell["class"].remove("fm-cell")
    for figure in section.select("[data-interactive]"):
        del figure["data-interactive"]
    for name in ("href", "src"):
        for link in section.select(f"[{name}]:not([{name}*=':'])"):
            start = file if link[name].startswith("#") else f"{posixpath.dirname(file)}/"
            link[name] = "../" + posixpath.normpath(start + link[name])
    return str(section.decode_contents())
