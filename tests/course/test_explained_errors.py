"""Graded feedback shows a student's error, says what it means, and leads to the clinic."""

import html

from bs4 import BeautifulSoup

LINK = 'href="https://example.org/term/appendices/error-clinic.html#'
CHAIN = "def Chain(steps):\n    marks = {{}}\n    return marks[{key!r}]"


def test_feedback_has_the_line_the_sentence_and_the_link_and_all_stay_text(room):
    room.course.write_text(f"{room.course.read_text()}site_url: https://example.org/term\n")
    room.hand_in("ann.ipynb", CHAIN.format(key="<b>bold</b>"))
    room.hand_in("bob.ipynb", CHAIN.format(key="other"))
    room.hand_in("cat.ipynb", "def Chain(steps)\n    return 1")
    room.grade()
    ann, cat = room.page("feedback/ann"), room.page("feedback/cat")
    assert "<b>" not in ann and f'{LINK}keyerror"' in ann
    assert "<code>marks</code> has no key '<b>bold</b>'." in html.unescape(ann)
    assert "\"<cell>\", in Chain\n        return marks['<b>bold</b>']\n" in html.unescape(ann)
    assert "^" in cat and "expected a colon" in cat and f'{LINK}expected-a-colon"' in cat
    assert room.page("summary").count("An error: KeyError") == 1


def test_without_an_address_the_entry_is_named_also_from_the_real_sandbox(room, bubblewrap):
    room.sandbox = []
    room.hand_in("ann.ipynb", "steps = [1]\nChain = steps[1]")
    room.grade()
    page = room.page("feedback/ann")
    assert "`steps` has length 1" in page and "“List index out of range”" in page
    assert "href" not in page


def test_nothing_of_a_private_constants_error_is_shown(room):
    room.write_private("own", "own-total", "total = 7341")
    room.course.write_text("title: T\nprivate: .\nassignments: [{name: week-1, chapters: [own]}]")
    room.hand_in("ann.ipynb", "total = [1][5]")
    room.grade()
    page = room.page("feedback/ann")
    assert "stopped with an error" in page and "IndexError" not in page and "clinic" not in page


def test_feedback_heads_each_exercise_as_its_assignment_did(room):
    room.write_private("own", "own-total", "total = 7341")
    room.edit(room.folder / "own.md", "### Mine", "### A `sum` of <b>mine</b>")
    assignment = "{name: week-1, exercises: [mend-the-poster, own-total], manual: {essay: 2}}"
    room.course.write_text(f"title: T\nprivate: .\nassignments: [{assignment}]")
    room.hand_in("ann.ipynb", "total = 7341")
    room.grade()
    page = BeautifulSoup(room.page("feedback/ann"), "lxml")
    assert [heading.get_text() for heading in page.select("h2")] == [
        "1. Fix the poster: 0 out of 1 mend-the-poster",
        "2. A sum of <b>mine</b>: 1 out of 1 own-total",
        "essay: \N{EN DASH} out of 2",
    ]
