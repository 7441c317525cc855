"""Reports say what needs the instructor: all of it, and no more."""

import random
import shutil
from pathlib import Path
from statistics import median

import pytest

from firstmodel.cli import main
from firstmodel.course import handout
from firstmodel.course.grading.gradebook import Gradebook
from firstmodel.course.schema import CourseFile
from firstmodel.course.term.standing import Result, _signs

PRIVATE = Path(__file__).parents[2] / "examples" / "private"


def signs(scores, usual):
    results = {str(n): Result("missing" * (s is None), s, 10) for n, s in enumerate(scores)}
    return list(_signs(results, {str(n): each / 10 for n, each in enumerate(usual)}))


@pytest.mark.parametrize(
    ("scores", "usual"),
    [
        ([2], [9]),
        ([10, 7], [9, 9]),
        ([9, 9, 9, 2], [9, 9, 9, 9]),
        ([9, 9, None], [9, 9, 9]),
        ([4, 4], [4, 4]),
    ],
)
def test_one_bad_week_or_a_hard_course_is_not_slipping(scores, usual):
    assert not signs(scores, usual)


def test_slipping_finds_most_real_falls_and_few_steady_students():
    rng = random.Random(0)

    def students(fall):
        chances = [0.8] * 2 + [0.8 - fall] * 2
        return [[sum(rng.random() < p for _ in range(10)) for p in chances] for _ in range(1500)]

    steady, fallen = students(0), students(0.4)
    usual = list(map(median, zip(*steady, strict=True)))
    assert sum(bool(signs(each, usual)) for each in steady) < 0.05 * len(steady)
    assert sum(bool(signs(each, usual)) for each in fallen) > 0.75 * len(fallen)


def test_a_first_manual_score_is_no_change_and_a_second_is(room, capsys):
    room.edit(room.course, "    points: {", "    manual: {why: 2}\n    points: {")
    room.hand_in("ann.ipynb", room.right[0])
    room.grade()
    room.type_in("ann,why,1,")
    assert room.scores() == {"ann": "2"} and "Changed" not in capsys.readouterr().out
    room.type_in("ann,why,2,")
    room.grade()
    assert "Changed: ann: score 2 to 3, why 1 to 2" in capsys.readouterr().out


def test_a_long_list_is_whole_in_the_summary_and_short_in_the_terminal(room, capsys):
    names = [f"student-{n:02}" for n in range(60)]
    room.grade(source=room.zipped({f"{name}.ipynb": room.notebook() for name in names}))
    room.grade(source=room.zipped({"zed.ipynb": room.notebook()}))
    assert f"--replace: {', '.join(names)}." in room.page("summary")
    [line] = [line for line in capsys.readouterr().out.splitlines() if "--replace" in line]
    assert f"[{room.out / 'summary.html'} has the rest]" in line and "student-30" not in line


def test_course_counts_the_pages_that_it_leaves_out(room, capsys):
    inside_the_site = ["--out", room.out, "--quizzes", room.out]  # It stops before the build.
    assert main(["course", *map(str, [room.course, *inside_the_site])]) == 1
    said = capsys.readouterr().out
    assert "the site leaves out: " in said and "gradient-descent" not in said


def test_grade_tells_of_every_fault_that_course_refuses(room, capsys):
    records = shutil.copytree(PRIVATE, room.folder / "private") / "streaks.py"
    room.edit(records, "mistakes=[", "also_right=['longest_streak = len'], mistakes=[")
    room.edit(records, '"return running"', '"return +record_so_far"')
    room.course.write_text(
        "title: T\nprivate: private\nassignments: [{name: week-1, chapters: streaks}]"
    )
    room.hand_in("ann.ipynb")
    room.grade()
    said = capsys.readouterr().out
    assert "`also_right` fails" in said and "its own listed mistake passes" in said


@pytest.mark.parametrize(
    ("old", "new"),
    [("# Run this too.", "# Done."), ("add_practice('", "add_practice(\n    '"), ("", "")],
)
def test_practice_cases_are_known_however_their_cell_was_edited(room, old, new):
    cell = handout.PRACTICE.format(keys='[{"answer": "printed_volume"}]').replace(old, new)
    room.hand_in("ann.ipynb", f"{cell}\n{room.right[0]}")
    assert room.scores() == {"ann": "1"}
    assert "add_practice" not in room.page("feedback/ann")


@pytest.mark.parametrize("export", ["Points Possible,,4", "Points\xa0Possible,,4"])
def test_a_letter_grade_is_not_replaced_in_silence(tmp_path, export):
    (tmp_path / "lms.csv").write_text(f"Student,ID,Week 1\n{export}\nLi,71,B+\n", "utf-8")
    _, notes = Gradebook(tmp_path / "lms.csv", "week-1").fill({"71": 1})
    assert notes == ["71 (Li) had B+ in the gradebook, and now has 4."]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("title:\xa0T\nassignments: [{name: a, chapters: b}]", 1),
        ("title: T\nassignments:\n\xa0\xa0- name: a", 3),
    ],
)
def test_a_pasted_space_is_named(tmp_path, text, line):
    (tmp_path / "course.yml").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=f"Line {line} has a no-break space"):
        CourseFile(tmp_path / "course.yml")
