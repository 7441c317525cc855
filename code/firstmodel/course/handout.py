"""Write a course's site, and a notebook and instructions for each assignment."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from firstmodel.course import written
from firstmodel.course.assignment_page import BUTTON, AssignmentPage, docname_for, links_to, plain
from firstmodel.course.output import require_private
from firstmodel.course.pages import fill_page, number
from firstmodel.course.plan import PICTURES, Course, Task
from firstmodel.exercises.judge import AnswerKey
from firstmodel.publishing.build import WORK, build
from firstmodel.publishing.export.notebooks import convert
from firstmodel.publishing.export.notebooks.assemble import assemble
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import PROJECT
from firstmodel.publishing.read.edition import Edition
from firstmodel.publishing.read.names import WHEEL

ONLY_IF_ASSIGNED = {"capstone", "keras", "instructors", "grading"}  # Like the numbered chapters.
HOW_TO = (
    "Run the first cell, and then write your answers in the cells below. Keep the name of each "
    "answer as it is. Grading runs your cells from top to bottom, and takes each answer as it "
    "stands at its last `check`. A function or class is also tried on inputs that you have not "
    "seen. Hand in this notebook as an `.ipynb` file."
)
PRACTICE = """\
# Run this too. It holds practice cases for your instructor's exercises.
from firstmodel.exercises import add_practice
add_practice({keys!r})"""


def pages_of(course: Course) -> list[str]:
    """Return a course site's pages: those that it assigns, and those for looking things up."""
    book = course.book
    assigned = {page for each in course.assignments for page in each.chapters}
    assigned |= {task.chapter for a in course.assignments for task in a.tasks if task.chapter}
    assigned.update(course.background)
    if "instructors" in assigned:
        assigned.add("grading")
    projects = [page for page in book.ids if page.startswith(PROJECT)]
    optional = {*book.numbers, *projects, *ONLY_IF_ASSIGNED}
    return [page for page in book.ids if page in assigned or page not in optional]


def write_course(course: Course, out: Path) -> None:
    """Write the site to `out`, with each assignment's files in `assignments/<name>/`."""
    if course.private_folder:
        require_private(course.private_folder, out)
    for each in course.private.values():
        each.prove()
    pages = [AssignmentPage(course, each) for each in course.assignments]
    own = {task.exercise.id: task for page in pages for task in page.own_tasks}
    book = Book(course.book.source, practice=_practice(own.values()))
    book.write("index", _schedule(course, pages))
    texts = {docname_for("page", path.stem): _own_page(path) for path in course.pages()}
    texts |= {page.docname: page.text() for page in pages}
    book.add_part("This course", texts)
    logo = course.logo()
    edition = Edition(
        pages=[*pages_of(course), *(Path(docname).name for docname in texts)],
        site_url=course.site_url,
        book_url=course.book_url,
        withheld=[
            task.exercise.id
            for each in course.assignments
            for task in each.tasks
            if not (each.release_solutions and task.chapter)
        ],
        course={
            "title": course.title,
            "logo": logo and str(logo),
            "assignments": [page.outline() for page in pages],
            "own": list(own),
        },
    )
    built = book.source / WORK  # A book that has been built lends its results.
    finish = partial(_add_assignments, pages, edition.public_url)
    build(book, edition, out, built if built.is_dir() else WORK, finish=finish)
    course.record_handouts()


def _practice(tasks: Iterable[Task]) -> str:
    """Return the recorded cases of the private exercises that may have any, or "" for none."""
    own = [task.exercise for task in tasks if not task.chapter and not task.is_secret]
    return json.dumps([asdict(AnswerKey.of(e).with_mistakes(e)) for e in own]) if own else ""


def _own_page(path: Path) -> str:
    """Return an instructor's Markdown, with a title, its pictures and links to their others."""

    def locate(match: re.Match[str]) -> str:
        file = path.parent / unquote(match[0])
        if file.suffix == ".md" and file.is_file():
            return f"/{docname_for('page', file.stem)}"
        if file.suffix.lower() not in PICTURES or not file.is_file():
            return match[0]  # The build will say what is wrong.
        content = base64.b64encode(file.read_bytes()).decode()
        return f"data:{mimetypes.guess_type(file)[0]};base64,{content}"

    try:
        text = path.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError as error:
        raise ValueError(f"Save {path} as UTF-8 text.") from error
    text = re.sub(r"(?<=\]\()[^)\s:]+(?=[)\s])", locate, text)
    return text if text.startswith(("# ", "---")) else f"# {plain(path.stem)}\n\n{text}"


def _add_assignments(pages: list[AssignmentPage], base: str | None, site: Path) -> None:
    for page in pages:
        course, assignment = page.course, page.assignment
        page.add_books_exercises(site)
        folder = site / "assignments" / assignment.name
        folder.mkdir(parents=True)
        (folder / f"{assignment.name}.ipynb").write_bytes(assemble(_cells(page, site, base), base))
        chapters = [task.chapter for task in assignment.tasks]
        instructions = fill_page(
            "instructions",
            course=course,
            assignment=assignment,
            base=base,
            wheel=WHEEL,
            button=BUTTON,
            address=course.site_url and f"{course.site_url}{page.docname}.html",
            runs=page.runs,
            in_chapters=not assignment.prompts
            and all(each and course.book[each].front.browser for each in chapters),
        )
        (folder / "instructions.html").write_bytes(instructions)


def _schedule(course: Course, pages: list[AssignmentPage]) -> str:
    rows = [
        f'| <a href="{page.docname}.html">{plain(each.name)}</a> | {each.due or ""} | '
        f"{'; '.join(links_to(course, each.chapters))} | {number(each.total)} |"
        for page, each in zip(pages, course.assignments, strict=True)
    ]
    background = "; ".join(links_to(course, course.background))
    paragraphs = [
        f"# {plain(course.title)}",
        course.instructor and f"Taught by {plain(course.instructor)}",
        "This course uses chapters of *First Model*. Each assignment's name leads to its page.",
        background and f"It takes these as known: {background}.",
        "## Schedule",
        "\n".join(["| Assignment | Due | Reading | Points |", "|--|--|--|--:|", *rows]),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _cells(page: AssignmentPage, site: Path, base: str | None) -> list[convert.NotebookCell]:
    course, assignment = page.course, page.assignment

    def reading(chapter: str) -> str:
        title = course.book[chapter].full_title
        return f"[{title}]({base}{course.book.docnames[chapter]}.html)" if base else title

    heading = [f"# {plain(course.title)}: {plain(assignment.name)}", *page.terms()]
    if assignment.chapters:
        heading += ["Read first:", "\n".join(f"- {reading(each)}" for each in assignment.chapters)]
    cells = [convert.markdown_cell("\n\n".join([*heading, HOW_TO]))]
    if keys := _practice(assignment.tasks):
        cells.append(convert.code_cell(PRACTICE.format(keys=keys), "practice"))
    built = convert.Page(site, page.docname, link=lambda address: base and base + address)
    sections = built.article.section.find_all("section", recursive=False)
    for task, section in zip(assignment.tasks, sections, strict=False):  # They come first.
        for cell in convert.cells_of(section):
            is_starter = cell.get("id") == task.exercise.id
            cells.append(cell | {"source": task.cell} if is_starter else cell)
    for name in assignment.manual:
        text = page.manual_heading(name)
        if prompt := assignment.prompts.get(name):
            cells += [convert.markdown_cell(f"{text}\n\n{plain(prompt)}"), _answer_cell(name)]
        else:
            cells.append(convert.markdown_cell(text))
    return cells


def _answer_cell(name: str) -> convert.NotebookCell:
    source = f"{written.LABEL.format(name=plain(name))}\n\n{written.BLANK}"
    return convert.markdown_cell(source) | {"id": written.answer_id(name)}
