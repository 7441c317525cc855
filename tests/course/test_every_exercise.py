"""Every chapter's notebook is graded rightly, on all of grading's cases, with no lesson run."""

import pytest

from firstmodel.course.grading.marking import replay
from firstmodel.course.grading.work import Cell, Work
from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book

BOOK = Book()


@pytest.mark.sample(4)
@pytest.mark.parametrize("page", [page for page in BOOK.ids if catalog.of_chapter(page)])
@pytest.mark.parametrize("with_steps", [False, True], ids=["exercises", "steps"])
def test_right_answers_pass_among_the_cells(page, with_steps, marks_of, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(replay, "LESSON_SECONDS", 0)  # A lesson that ran would be stopped.
    visible = {cell.id: cell.source for cell in BOOK[page].cells if not cell.is_hidden}
    exercises = catalog.of_chapter(page)
    steps = {cell.id for cell in BOOK[page].cells if cell.options.step}
    # Another way to write an answer is the harder test of the cases.
    answers = {each.id: [each.solution, *each.also_right][-1] for each in exercises}
    for each in exercises:
        if each.id in steps:  # Steps may share an answer's name, so each keeps its check.
            visible[each.id] = f"%%step\n{visible[each.id]}"
            check = f'check("{each.id}", {each.answer})'
            answers[each.id] = f"%%step\n{answers[each.id]}\n{check}"
    work = Work([Cell(source, name) for name, source in (visible | answers).items()])
    exercises = [each for each in exercises if (each.id in steps) == with_steps]
    marks = marks_of(work, [(each, visible[each.id]) for each in exercises])
    assert not {name: mark for name, mark in marks.items() if not mark.passed}
