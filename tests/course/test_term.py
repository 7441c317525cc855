"""Several weeks, really graded, and then put in one table."""

import csv
import shutil
from pathlib import Path

import pytest

from firstmodel.cli import main
from firstmodel.course.term.standing import Result, _signs

WEEK = "  - {{name: week-{}, chapters: [classes], exercises: [shared-box], points: 4}}\n"
RIGHT, WRONG = "printed_volume = 66", "printed_volume = 1"
HERE = Path(__file__).parent


@pytest.fixture
def room(room):
    room.course.write_text("title: T\nassignments:\n" + "".join(map(WEEK.format, (1, 2, 3))))
    return room


def grade(room, week, files, export=None):
    source = room.zipped({name: room.notebook(code) for name, code in files.items()})
    words = [room.course, f"week-{week}", source, "--out", room.out / str(week), "--no-sandbox"]
    if export:
        (room.folder / "lms.csv").write_text(export, encoding="utf-8")
        words += ["--gradebook", room.folder / "lms.csv"]
    assert main(["grade", *map(str, words)]) == 0


def run(room, *results):
    words = [room.course, *(results or [room.out]), "--out", room.folder / "term"]
    return main(["term", *map(str, words)])


def table(room, *results):
    assert run(room, *results) == 0
    with (room.folder / "term/term.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def weeks(rows):
    return {key: [row[n] for n in row if n.startswith("week-")] for key, row in rows.items()}


def test_a_canvas_term(room, capsys):
    export = "Student,ID,SIS Login ID,Week {}\nPoints Possible,,,4\nLi,71,li7,\n=Roy,72,r,\n"
    export += 'Cy,73,c,{}\n"Student, Test",99,t,\n'
    grade(
        room, 1, {"li_71_1_a.ipynb": RIGHT, "roy_LATE_72_2_a.ipynb": RIGHT}, export.format(1, "EX")
    )
    grade(room, 2, {"LI7.ipynb": RIGHT, "72.ipynb": WRONG})
    grade(
        room,
        3,
        {"li_71_3_a.ipynb": "x = 1", "owls_74_4_a.ipynb": RIGHT},
        export.format(3, "3") + "Di,74,d,",
    )
    before = room.visible()
    rows = table(room, room.out / "3", room.out)
    assert weeks(rows) == {
        "71": ["4", "4", "needs review"],
        "72": ["4", "0", "missing"],
        "73": ["excused", "missing", "scored in the LMS"],
        "74": ["not in the gradebook", "missing", "4"],
    }
    assert [rows["71"][n] for n in ("score", "max_score", "percent")] == ["8", "8", "100"]
    assert [rows["72"][n] for n in ("name", "missing", "late")] == ["'=Roy", "1", "1"]
    assert not any(row["slipping"] for row in rows.values())  # One bad week is not enough.
    assert "scores them: owls." in capsys.readouterr().out
    page = (room.folder / "term/term.html").read_text(encoding="utf-8")
    assert "week-2</div></td><td>1&nbsp;of&nbsp;2</td>" in page and room.visible() == before


def test_work_under_an_id_that_no_gradebook_knows_is_pointed_out(room, capsys):
    grade(room, 1, {"lily.ipynb": RIGHT}, "Student,ID,Week 1\nPoints Possible,,4\nLi,71,\n")
    table(room)
    assert "someone who looks missing: lily." in capsys.readouterr().out


def moodle(people, has_addresses):
    rows = [f"Participant {n},{name},{mail * has_addresses},,4" for n, name, mail, _ in people]
    export = "\n".join(["Identifier,Full name,Email address,Grade,Maximum Grade", *rows])
    return {f"{name}_{n}_assignsubmission_file/a.ipynb": c for n, name, _, c in people if c}, export


@pytest.mark.parametrize("has_addresses", [True, False])
def test_moodles_numbers_change_from_week_to_week(room, capsys, has_addresses):
    first = [(1, "Al B", "a@x", RIGHT), (2, "Mia", "m@x", WRONG), (3, "Mia", "n@x", RIGHT)]
    second = [(3, "Al B", "a@x", WRONG), (1, "Mia", "m@x", RIGHT), (2, "Mia", "n@x", "")]
    grade(room, 1, *moodle(first, has_addresses))
    grade(room, 2, *moodle(second, has_addresses))
    found = weeks(table(room))
    if has_addresses:
        assert found == {"a@x": ["4", "0"], "m@x": ["0", "4"], "n@x": ["4", "missing"]}
    else:
        assert found.pop("Al B") == ["4", "0"] and "by name alone: Al B" in capsys.readouterr().out
        assert len(found) == 4 and all("unknown" in each for each in found.values())


def test_nobody_is_called_missing_who_may_be_there_under_another_id(room, capsys):
    grade(room, 1, {"Ann Lee.ipynb": RIGHT, "bob.ipynb": RIGHT, "cy.ipynb": RIGHT})
    grade(room, 2, {"ann_lee.ipynb": RIGHT, "bob.ipynb": RIGHT})
    grade(room, 3, {"anon_k3_1_a.ipynb": RIGHT})
    found = weeks(table(room))
    assert found["Ann Lee"] == ["4", "unknown", "unknown"]
    assert found["cy"] == ["4", "missing", "unknown"]
    assert "may be one student" in capsys.readouterr().out


def test_a_waiver_is_not_missing_work_and_a_stale_folder_is_pointed_out(room, capsys):
    grade(room, 1, {"ann.ipynb": RIGHT})
    (room.out / "1/overrides.csv").write_text("student,exercise,points\nbob,late,0\ncy,score,3")
    assert list(table(room)) == ["ann"] and "has changed since" in capsys.readouterr().out
    grade(room, 1, {"ann.ipynb": RIGHT})
    assert weeks(table(room)) == {"ann": ["4"], "bob": ["extension"], "cy": ["3"]}
    assert "has changed since" not in capsys.readouterr().out
    copy = shutil.copytree(room.out / "1", room.folder / "copy")
    assert weeks(table(room, room.out, copy))["ann"] == ["graded twice"]


def test_folders_of_earlier_releases_are_read_and_left_as_they_are(room):
    assert weeks(table(room, HERE / "results-0.2.0")) == {"71": ["4"], "72": ["4"]}
    shutil.copytree(HERE / "results-0.1.0", room.out)
    room.course.write_text(
        "title: T\nassignments:\n  - {name: week-1, chapters: [classes], manual: {essay: 5},\n"
        "     points: {chain-of-steps: 2}}"
    )
    before = room.visible()
    found = weeks(table(room))
    assert (found["ann"], found["'0042"]) == (["8"], ["needs manual score"])
    assert room.visible() == before and not (room.out / ".grading").exists()


def test_what_it_refuses(room, capsys):
    assert run(room, room.submissions) == 1 and "holds none" in capsys.readouterr().err
    table(room, HERE / "results-0.2.0")
    room.edit(room.folder / "term/term.csv", "roy,4", "roy,3")
    assert run(room, HERE / "results-0.2.0") == 1 and "Rename it" in capsys.readouterr().err
    room.edit(room.course, "week-1", "week-4")
    assert run(room, HERE / "results-0.2.0") == 1 and "no assignment" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("scores", "usual", "signs"),
    [
        ([9, 9, 6, 6], [9, 9, 9, 9], ["60% in 2 and 60% in 3, down from an average of 90%"]),
        ([9, 9, 6, 6], [9, 9, 6, 6], []),
        ([4, 4], [9, 9], ["40% in 0 and 40% in 1, where the class's medians were 90% and 90%"]),
        ([None, None, 9], [9, 9, 9], ["missing 0, 1"]),
        ([None, 9, 9], [9, 9, 9], []),
    ],
)
def test_slipping_is_told_from_a_hard_week(scores, usual, signs):
    results = {str(n): Result("missing" * (s is None), s, 10) for n, s in enumerate(scores)}
    assert list(_signs(results, {str(n): each / 10 for n, each in enumerate(usual)})) == signs


def test_a_waiver_is_not_lateness_and_namesakes_are_told_apart(room):
    export = "Student,ID,Week 1\nPoints Possible,,4\nLi,71,\nRoy,72,\nMia,73,\nMia,74,\n"
    (room.out / "1").mkdir(parents=True)
    (room.out / "1/overrides.csv").write_text("student,exercise,points\n71,late,0\n72,late,1\n")
    files = ["li_LATE_71_1_a.ipynb", "roy_LATE_72_2_a.ipynb", "mia_73_3_a.ipynb"]
    grade(room, 1, dict.fromkeys(files, RIGHT), export)
    assert [key for key, row in table(room).items() if row["late"] == "1"] == ["72"]
    page = (room.folder / "term/term.html").read_text(encoding="utf-8")
    assert "<strong>week-1</strong>: 74 (Mia)." in page
