"""Feedback goes back in the form that it came in, and to nobody else."""

import csv
import re

import pytest

BLACKBOARD, BRIGHTSPACE = "W_al_attempt_2027-02-01-10-00-00", "5-9 - Al B - Feb 1, 2027 1005 AM"
SHEET = """\
Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments
Participant 1,Mia_2 Roy,Cats,,8,=Seen in class.
Participant 2,Raj,Owls,,8,
Participant 3,Tom,Owls,,8,
Participant 4,Una,Bats,,8,Mine.
"""


def marked(room, names):
    """Give each file code that shows whose it is."""
    return room.zipped(
        {n: room.notebook(f"{room.right[0]}  # by {i}") for i, n in enumerate(names)}
    )


def authors(room):
    return {name: re.findall(r"# by (\d)", page) for name, page in room.returned().items()}


def export(room, text):
    (room.folder / "lms.csv").write_text(text, encoding="utf-8")
    return "--gradebook", room.folder / "lms.csv"


@pytest.mark.sample(3)
@pytest.mark.parametrize(
    "names",
    [
        {
            "doezoë_101_7_a.ipynb": "doezoë_101_7_feedback.html",
            "doezoë_LATE_102_8_my_3_4.ipynb": "doezoë_102_8_feedback.html",
            "team_102_LATE_103_9_a.ipynb": "team102_103_9_feedback.html",
            "101_LATE_104_6_a.ipynb": "student_104_6_feedback.html",
        },
        {"LATE_anon_x7Qa_12_a.ipynb": "anon_x7Qa_12_feedback.html"},
        {"ann/a.ipynb": "ann/feedback.html", "bob/a.ipynb": "bob/feedback.html"},
        {"ann@x.org.ipynb": "ann@x.org.html", "Zoë.ipynb": "Zoë.html"},
        {f"{BLACKBOARD}_a.ipynb": f"{BLACKBOARD}_feedback.html"},
        {f"{BRIGHTSPACE}/a.ipynb": f"{BRIGHTSPACE}/feedback.html"},
    ],
)
def test_each_page_is_named_for_its_own_upload(room, names):
    room.grade(source=marked(room, names))
    assert authors(room) == {name: [str(n)] for n, name in enumerate(names.values())}


def test_names_that_one_disk_would_confuse_stay_apart(room):
    room.grade(source=marked(room, ["Ann.ipynb", "ann.ipynb"]))
    assert len({name.lower() for name in room.returned()}) == 2


def test_canvas_gets_the_latest_upload_and_nothing_that_it_could_misplace(room):
    lms = export(room, "Student,ID,Week 1\nPoints Possible,,4\nLi,71,\nRoy,72,\nCy,73,\nDi,74,\n")
    names = ["li_71_5_a.ipynb", "owls_72_6_a.ipynb", "cy_73_text.html", "di_74_4_a.ipynb"]
    room.grade(*lms, source=marked(room, names))
    assert "owls_72_6_feedback.html" in room.returned()
    room.type_in("72,late,0,Was in hospital.", "x_71_5_y,score,1,")
    room.grade(*lms, source=marked(room, ["li_LATE_71_9_a.ipynb"]))
    assert set(room.returned()) == {"li_71_9_feedback.html", "di_74_4_feedback.html"}
    assert "leaves out 72 (Roy): Canvas would show their whole group" in room.page("summary")
    assert "leaves out 73 (Cy), x_71_5_y" in room.page("summary")


def test_a_moodle_groups_number_is_never_taken_for_a_students(room):
    room.grade(source=marked(room, ["Owls_1_assignsubmission_file/a.ipynb"]))
    assert not (room.out / "feedback.zip").exists()
    assert "give its worksheet" in room.page("summary")
    late = room.zipped({"Bats_2_assignsubmission_file_a.ipynb": room.notebook(*room.right)})
    assert room.scores(*export(room, SHEET), source=late) == {"2": "1", "3": "1", "4": "4"}
    assert authors(room) == {
        "Raj_2_assignsubmission_file/feedback.html": ["0"],
        "Tom_3_assignsubmission_file/feedback.html": ["0"],
        "Una_4_assignsubmission_file/feedback.html": [],
    }


def test_moodles_comments_are_renewed_and_the_instructors_own_stay(room):
    def comments():
        with (room.out / "gradebook.csv").open(encoding="utf-8", newline="") as file:
            return [row["Feedback comments"] for row in csv.DictReader(file)]

    source = marked(room, [f"{n}_assignsubmission_file/a.ipynb" for n in ("Cats_9", "Owls_8")])
    room.out.mkdir()
    room.type_in("2,shared-box,,<b>Très</b> bien")
    room.grade(*export(room, SHEET), source=source)
    mia, raj, tom, una = comments()
    assert mia.startswith("Automatic results: 1 out of 4.") and mia.endswith("=Seen in class.")
    assert "&lt;b&gt;Très" in raj and "bien" not in tom + mia and una == "Mine."
    assert "Mia2 Roy_1_assignsubmission_file/feedback.html" in room.returned()
    room.type_in("1,score,3,")
    room.grade(*export(room, (room.out / "gradebook.csv").read_text("utf-8")), source=source)
    mia, raj, *_ = comments()
    assert mia.count("out of") == mia.count("3 out of 4") == mia.count("Seen") == 1
    assert "bien" not in raj


def test_a_zip_of_the_instructors_own_is_left(room):
    room.out.mkdir()
    (room.out / "feedback.zip").write_text("mine")
    room.grade(source=marked(room, ["ann.ipynb"]))
    assert (room.out / "feedback.zip").read_text() == "mine"
    assert "one of your own" in room.page("summary")
