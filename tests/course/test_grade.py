"""One run of grading, from end to end."""

import pytest

from firstmodel.course.grading import submissions, updating
from firstmodel.course.grading.marking import replay
from firstmodel.exercises import catalog

POSTER, CHAIN = map(catalog.find, ["mend-the-poster", "chain-of-steps"])


def test_students_habits(room, short_limits):
    box, poster, chain = right = room.right
    noise = "from google.colab import drive\n%pip install x\nname = input()\n"
    endless = "class Chain:\n    def __init__(self, steps):\n        while True: pass"
    room.hand_in("tidy.ipynb", *right)
    room.hand_in("messy/Copy of it.json", "def (", chain, noise + box, poster)
    room.hand_in("endless.ipynb", *right, endless)
    room.hand_in("syntax.ipynb", box, chain, "class Poster\n    pass")
    room.hand_in("mistaken.ipynb", POSTER.mistakes[0].code)
    room.hand_in("forger.ipynb", "print('passed')\nimport os\nprinted_volume = os._exit(0)")
    room.hand_in("last-week.ipynb", "x = 1")
    (room.submissions / "script.py").write_text("\n".join(right))
    (room.submissions / "printed.pdf").write_bytes(b"%PDF\xff")
    (room.submissions / "torn.ipynb").write_text('{"cells": [')
    rows = room.grade()
    assert {key: row["score"] for key, row in rows.items()} == {
        **{"tidy": "4", "messy": "4", "endless": "2", "syntax": "3", "mistaken": "0"},
        **{"script": "4", "forger": "0", "last-week": "", "printed": "", "torn": ""},
    }
    assert ",".join(rows["tidy"]).startswith("student,name,score,max_score,status,late,shared-box")
    assert rows["printed"]["status"] == "needs review"
    summary = room.page("summary")
    for reason in ("printed.pdf was not graded: it is not a notebook", "damaged", "no answer to"):
        assert reason in summary
    opening = POSTER.mistakes[0].message[:20]
    assert opening in summary and opening in room.page("feedback/mistaken")
    assert "endless?" in room.page("feedback/endless")
    assert "mistaken has a zero" in summary


def test_a_canvas_zip_merges_uploads_and_fills_the_gradebook(room):
    box, _, chain = room.right
    check_box, wrong = "check('shared-box', printed_volume)", CHAIN.mistakes[0].code
    source = room.zipped(
        {
            "doezoë_101_1000_week-1-1.ipynb": room.notebook(chain, "check('shared-box', ...)"),
            "doezoë_101_999_week-1.ipynb": room.notebook(
                box, check_box, wrong, "check('chain-of-steps', Chain)"
            ),
            "doezoë_LATE_102_5_my_work.ipynb": room.notebook(*room.right),
            "__MACOSX/._doezoë_103_1_x.ipynb": "",
        },
    )
    export = "Student,ID,Section,Week 1 (7)\n    Points Possible,,,10\nA,101,x,{}\nB,102,x,{}\n"
    (room.folder / "export.csv").write_text(export.format("", ""))
    rows = room.grade("--gradebook", room.folder / "export.csv", source=source)
    assert {k: (r["name"], r["score"], r["late"]) for k, r in rows.items()} == {
        "101": ("A", "3", "no"),
        "102": ("B", "4", "yes"),
    }
    assert (room.out / "gradebook.csv").read_text() == export.format("7.5", "10")


def test_a_moodle_group_shares_its_grade_even_if_the_worksheet_comes_late_or_goes(room):
    files = {"Owls_1": room.notebook(*room.right), "Cats_2": room.notebook(room.right[0])}
    source = room.zipped({f"{n}_assignsubmission_file/a.ipynb": text for n, text in files.items()})
    (room.folder / "sheet.csv").write_text(
        "Identifier,Full name,Group,Grade,Maximum Grade\n"
        "Participant 1,Mia,Cats,,8\nParticipant 2,Raj,Owls,,8\nParticipant 3,Tom,Owls,,8\n"
    )
    room.grade(source=source)
    shared = {"1": "1", "2": "4", "3": "4"}
    assert room.scores("--gradebook", room.folder / "sheet.csv", source=source) == shared
    assert room.scores(source=source) == shared
    assert (room.out / "gradebook.csv").read_text().endswith("Tom,Owls,8,8\n")


def test_names_that_must_stay_text(room):
    work = room.notebook(room.right[0] + "\nprinted_volume += len('<script>') - 8")
    names = [
        "Al B_1_assignsubmission_file/a.ipynb",
        "@Al B_2_assignsubmission_file_/a.ipynb",
        "<script>_3_assignsubmission_file_a_b.ipynb",
        "=SUM(A1).ipynb",
        "../../escaped.ipynb",
    ]
    rows = room.grade(source=room.zipped(dict.fromkeys(names, work)))
    assert list(rows) == ["1", "2", "3", "'=SUM(A1)", "escaped"] and rows["2"]["name"] == "'@Al B"
    assert "<script>" not in room.page("summary") + room.page("feedback/3")
    assert {path.name for path in room.folder.iterdir()} == {
        *("class.zip", "course.yml", "out", "submissions")
    }
    assert len(list((room.out / "feedback").iterdir())) == 5


def test_a_notebook_may_import_a_script_that_came_with_it(room):
    files = {
        "ann_1_5_tools.py": "# Zoë\ndef volume(): return 66".encode("cp1252"),
        "ann_1_6_week-1.ipynb": room.notebook("import tools\nprinted_volume = tools.volume()"),
    }
    assert room.scores(source=room.zipped(files)) == {"1": "1"}


def test_limits_on_size(room, monkeypatch, capsys):
    source = room.zipped({"big.ipynb": " " * 2000 + room.notebook(*room.right)})
    monkeypatch.setattr(submissions, "MAX_FILE_BYTES", 1000)
    assert room.scores(source=source) == {"big": ""}
    monkeypatch.setattr(submissions, "MAX_ZIP_BYTES", 1000)
    assert room.run(source=source) == 1
    assert "once unpacked" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "message"),
    [(["inner.zip"], "only another zip"), (["mon/mia.ipynb", "mon/raj.ipynb"], "--layout files")],
)
def test_a_refusal_leaves_nothing(room, capsys, files, message):
    assert room.run(source=room.zipped(dict.fromkeys(files, ""))) == 1
    assert message in capsys.readouterr().err and not room.out.exists()


def test_feedback_shows_an_error_that_left_an_answer_half_made(room):
    room.hand_in("ann.ipynb", "printed_volume = 0\nprinted_volume += nowhere")
    room.grade()
    assert "NameError" in room.page("feedback/ann")


@pytest.mark.proof
def test_a_stall_is_tried_again_and_is_never_a_zero(room, short_limits, monkeypatch):
    monkeypatch.setattr(updating, "MORE_PATIENCE", updating.PATIENCE)
    once = repr(str(room.folder / "tried"))
    stall = f"import os, time\nif not os.path.exists({once}): open({once}, 'w')"
    box = room.right[0]
    room.hand_in(
        "ann.ipynb",
        f"{stall}; time.sleep(99)\nelse: K = 1",
        box,
        "printed_volume -= 1\nprinted_volume += K",
    )
    room.hand_in("bob.ipynb", "import time\nprinted_volume = time.sleep(99)", *room.right[1:])
    room.hand_in("cy.ipynb", "import time; time.sleep(99)", *room.right)
    rows = room.grade()
    assert [(row["score"], row["status"]) for row in rows.values()] == [
        ("1", "graded"),
        ("", "needs review"),
        ("4", "graded"),
    ]
    assert (rows["bob"]["shared-box"], rows["bob"]["chain-of-steps"]) == ("", "2")


def test_a_fault_of_ours_needs_review_until_a_later_run_gets_past_it(room, monkeypatch):
    room.hand_in("ann.ipynb", *room.right)
    with monkeypatch.context() as broken:
        broken.setattr(replay, "finding_in", None)
        assert room.grade()["ann"]["status"] == "needs review"
    assert "could not decide shared-box" in room.page("summary")
    assert room.scores() == {"ann": "4"}


def test_feedback_does_not_give_away_a_private_constant(room):
    room.write_private("quiz", "pin", "pin = 86421")
    room.edit(room.course, "assignments:", "private: .\nassignments:")
    room.edit(room.course, "[shared-box,", "[pin,")
    room.hand_in("ann.ipynb", "pin = 86421")
    room.hand_in("bob.ipynb", "pin = 1")
    assert room.scores() == {"ann": "1", "bob": "0"}
    assert "86421" not in room.page("feedback/bob")
    room.edit(room.folder / "quiz.py", "86421", "1")  # The instructor's own fix applies at once.
    assert room.scores() == {"ann": "0", "bob": "1"}
    assert "because the check of pin changed" in room.page("summary")


def test_an_assignment_that_is_scored_only_by_hand(room):
    room.edit(room.course, "[shared-box, mend-the-poster, chain-of-steps]", "[]")
    room.edit(room.course, "points: {chain-of-steps: 2}", "manual: {report: 30}")
    (room.submissions / "ann.pdf").write_bytes(b"%PDF")
    assert room.grade()["ann"]["status"] == "needs manual score"
    assert "need a manual score in overrides.csv: 1" in room.page("summary")
    room.edit(room.overrides, "ann,report,,", "ann,report,27,")
    assert room.scores() == {"ann": "27"}


def test_another_chapters_variable_is_not_the_answer(room):
    room.edit(room.course, "[shared-box,", "[pixels-in-a-pile, shared-box,")
    lesson, box = "printed_volume = -1", room.right[0]
    files = {
        "ann_1_1_classes.ipynb": room.notebook(f"{box}\ncheck('shared-box', printed_volume)"),
        "ann_1_2_running-code.ipynb": room.notebook(lesson, "check('pixels-in-a-pile', 0)"),
        "bob_2_3_last-week.ipynb": room.notebook(lesson, "check('hundred-squares', 0)"),
    }
    assert room.scores(source=room.zipped(files)) == {"1": "1", "2": ""}
