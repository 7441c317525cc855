"""A results folder, used twice, out of order and after a failure."""

import codecs
import shutil
from pathlib import Path
from zipfile import ZipInfo

import pytest
from filelock import FileLock

from firstmodel.course.grading import updating
from firstmodel.course.grading.results import reports
from firstmodel.publishing.export import site

RELEASED = Path(__file__).parent / "results-0.1.0"


@pytest.fixture
def graded(room):
    """Ann has 1 and Bob has 4."""
    room.hand_in("ann.ipynb", room.right[0])
    room.hand_in("bob.ipynb", *room.right)
    room.grade()
    return room


def while_marking(monkeypatch, action):
    mark_all = updating.mark_all
    monkeypatch.setattr(updating, "mark_all", lambda *given: (mark_all(*given), action()))


def test_overrides_count_and_their_file_is_never_rewritten(graded, capsys):
    typed = (
        "\ufeffMy marks\nPoints;Student;Exercise;Comment;Seen by\n"
        "0,5;ANN;Mend-the-poster;Nearly.;TA\n\n;bob;;Lovely.;\n3;cy;score;;\n"
    ).encode()
    graded.overrides.write_bytes(typed)
    rows = graded.grade()
    assert [row["score"] for row in rows.values()] == ["1.5", "4", "3"]
    assert rows["ann"]["Seen by"] == "TA" and graded.overrides.read_bytes() == typed
    assert "Nearly." in graded.page("feedback/ann") and "Lovely." in graded.page("feedback/bob")
    said = capsys.readouterr().out
    assert "ann: score 1 to 1.5, mend-the-poster 0 to 0.5, because your overrides" in said
    assert "cy has no submission" in said and "bob:" not in said
    graded.type_in()
    assert graded.scores() == {"ann": "1", "bob": "4"}
    assert not (graded.out / "feedback/cy.html").exists()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b"ann,score,3,Good, but late", "row 2: 'but late' would be lost"),
        (b"ann,score,3,Tr\xe8s bien", "row 2: a letter here cannot be read"),
        (b"zo\xeb,score,3,", "row 2: a letter here cannot be read"),
        (b"ann,score,3,\nann,score,2,", "row 3: an earlier row gives this student 3"),
        (b"2.027E+11,score,3,", "row 2: '2.027E+11' does not say which student"),
        (b"ann,shard-box,1,", "Did you mean 'shared-box'"),
    ],
)
def test_overrides_that_would_be_misread_stop_the_run(room, capsys, rows, message):
    room.hand_in("ann.ipynb", room.right[0])
    room.out.mkdir()
    room.overrides.write_bytes(b"student,exercise,points,comment\n" + rows)
    assert room.run() == 1 and message in capsys.readouterr().err
    assert room.overrides.read_bytes().endswith(rows)


def test_an_override_is_flagged_once_its_work_changes_until_it_is_confirmed(graded):
    flag = "work has changed since your override"
    graded.type_in("ann,score,2,")
    graded.grade()
    assert flag not in graded.page("summary")
    graded.hand_in("ann.ipynb", *graded.right)
    for _ in range(2):
        assert graded.scores()["ann"] == "2" and flag in graded.page("summary")
    graded.type_in("ann,score,2,Too late.")
    graded.grade()
    assert flag not in graded.page("summary")


def test_late_work_adds_to_the_folder_and_an_old_zip_undoes_nothing(room, capsys):
    box, poster, chain = room.right
    wrong = room.notebook("printed_volume = 0", poster)
    early = room.zipped({"li_71_5_a.ipynb": wrong, "roy_72_6_a.ipynb": wrong}, "early.zip")
    late = room.zipped({"li_LATE_71_9_a.ipynb": room.notebook(box, chain)}, "late.zip")
    export = "Student,ID,Week 1\nPoints Possible,,4\nLi,71,{}\nRoy,72,{}\n"
    (room.folder / "lms.csv").write_text(export.format("", ""))
    room.grade(source=early)
    for source in (late, early):
        room.grade("--gradebook", room.folder / "lms.csv", source=source)
        assert (room.out / "gradebook.csv").read_text() == export.format(4, 1)
    assert capsys.readouterr().out.count("because the work changed") == 1


def test_a_file_that_was_in_the_wrong_place_takes_its_points_away_with_it(room):
    room.hand_in("mon/mia.ipynb", *room.right)
    room.hand_in("mon/raj.ipynb", room.right[0])
    assert room.scores("--layout", "folders") == {"mon": "4"}
    (room.submissions / "mon/mia.ipynb").unlink()
    assert room.scores("--layout", "folders") == {"mon": "1"}
    assert room.scores("--layout", "files") == {"raj": "1"}
    (room.submissions / "mon/raj.ipynb").rename(room.submissions / "tom.ipynb")
    assert room.scores() == {"tom": "1"}


def test_zips_add_up_by_their_dates_until_one_replaces_the_rest(room):
    def moodle(day, student, *cells):
        name = f"Mia_{student}_assignsubmission_file/a.ipynb"
        return room.zipped({ZipInfo(name, (2027, 2, day, 0, 0, 0)): room.notebook(*cells)})

    room.grade(source=moodle(3, 7, room.right[0]))
    assert room.scores(source=moodle(1, 7, "printed_volume = 0", room.right[2])) == {"7": "3"}
    assert room.scores(source=moodle(1, 8, room.right[0])) == {"7": "3", "8": "1"}
    assert room.scores("--replace", source=moodle(3, 7, room.right[0])) == {"7": "1"}


def test_an_old_value_typed_back_into_the_gradebook_is_an_edit(graded, capsys):
    export = "Student,ID,SIS Login ID,Week 1\nPoints Possible,,,4\nAnn,71,ann,\nCy,73,cy,\n"
    (graded.folder / "lms.csv").write_text(export)
    graded.grade("--gradebook", graded.folder / "lms.csv")
    graded.type_in("ann,score,3,", "cy,score,2,")
    assert graded.scores("--gradebook", graded.folder / "lms.csv")["73"] == "2"
    graded.edit(graded.out / "gradebook.csv", "ann,3\nCy,73,cy,2", "ann,1\nCy,73,cy,")
    assert graded.run() == 1 and "gradebook-edited-1.csv" in capsys.readouterr().err


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("grades.csv", "ann,ann,1,", "ann,ann,3,"),
        ("grades.csv", "graded,,1,0,0", "graded,no,1,0,0"),
        ("grades.csv", ",1,0,0", ",1,0,0,был болен"),
        ("grades.csv", "bob,bob", "rob,bob"),
        ("summary.html", "The mean", "My mean"),
        ("feedback/ann.html", "Correct.", "Well done!"),
    ],
)
def test_an_edit_to_a_file_of_ours_is_kept_and_stops_the_run(graded, capsys, name, old, new):
    graded.edit(graded.out / name, old, new)
    edited = (graded.out / name).read_bytes()
    assert graded.run() == 1 and "go in overrides.csv" in capsys.readouterr().err
    assert graded.scores() == {"ann": "1", "bob": "4"}
    assert [path.read_bytes() for path in graded.out.rglob("*-edited-*")] == [edited]


def test_what_is_typed_during_a_run_is_kept(graded, monkeypatch, capsys):
    while_marking(monkeypatch, lambda: graded.type_in("bob,score,2,"))
    assert graded.scores("--regrade")["bob"] == "2"
    while_marking(monkeypatch, lambda: graded.edit(graded.grades, "ann,ann,1,", "ann,ann,3,"))
    assert graded.run("--regrade") == 1
    assert "'ann' has '3' under 'score'" in capsys.readouterr().err
    assert b"ann,ann,3," in (graded.out / "grades-edited-1.csv").read_bytes()


def test_saving_an_old_copy_that_was_left_open_changes_no_score(graded):
    left_open = graded.grades.read_bytes()
    graded.hand_in("ann.ipynb", *graded.right)
    graded.grade()
    graded.grades.write_bytes(left_open)
    assert graded.scores() == {"ann": "4", "bob": "4"} and "gone back" in graded.page("summary")


def test_ids_survive_a_spreadsheet(room):
    ids = ["0042", "3-4", "123456789012", "123456789013", "Zoë"]
    room.edit(room.course, "points:", "manual: {essay: 5}\n    points:")
    for key in ids:
        room.hand_in(f"{key}.ipynb", room.right[0])
    room.grade()
    assert room.grades.read_bytes().startswith(codecs.BOM_UTF8)
    header, *rows = room.grades.read_text(encoding="utf-8-sig").splitlines()
    spoiled = ["42", "1.23457E+11", "1.23457E+11", "04-Mar", "Zoë"]
    rows = [f"{key},{row.partition(',')[2]}" for key, row in zip(spoiled, rows, strict=True)]
    room.grades.write_text("\n".join([header, *rows[::-1]]).replace(",", ";"), encoding="cp1252")
    assert "'123456789012,essay," in room.overrides.read_text(encoding="utf-8")
    room.edit(room.overrides, "essay,,", "essay,2,")
    room.edit(room.overrides, "'0042,essay", "42,essay")
    assert room.scores() == dict.fromkeys(ids, "3")


@pytest.mark.sample(1)
@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError(28, "No space left on device")])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_run_that_is_stopped_changes_nothing(room, monkeypatch, failure, is_first):
    def fail(*_):
        raise failure

    room.hand_in("ann.ipynb", room.right[0])
    before = {} if is_first else room.grade() and room.visible()
    room.hand_in("ann.ipynb", *room.right)
    with monkeypatch.context() as failing:
        failing.setattr(reports, "feedback_file", fail)
        assert room.run() != 0 and room.visible() == before
    assert room.scores() == {"ann": "4"}


def test_a_folder_serves_one_assignment_and_one_run_at_a_time(graded, capsys):
    before = graded.visible()
    with FileLock(graded.out / ".grading/lock"):
        assert graded.run() == 1 and "Another run" in capsys.readouterr().err
    graded.edit(graded.out / ".grading/ledger.json", '"week-1"', '"week-2"')
    assert graded.run() == 1 and "other grades" in capsys.readouterr().err
    assert graded.visible() == before


@pytest.mark.parametrize("name", ["summary.html", "grades.csv", "feedback/ann.html"])
def test_a_file_of_someone_elses_is_not_replaced(room, capsys, name):
    room.hand_in("ann.ipynb", room.right[0])
    (room.out / "feedback").mkdir(parents=True)
    (room.out / name).write_text("mine")
    assert room.run() == 1 and "would be replaced" in capsys.readouterr().err
    assert room.visible() == {room.out / name: b"mine"}


def test_grades_stay_out_of_a_site(room, capsys):
    room.hand_in("ann.ipynb", room.right[0])
    (room.folder / "draft").mkdir()
    site.publish(room.folder / "draft", room.folder / "site", "1")
    room.out = room.folder / "site/staff/grades"
    assert room.run() == 1 and "public" in capsys.readouterr().err
    assert not room.out.parent.exists()


class TestAFolderOfTheFirstRelease:
    """It was written by book 0.1.0, with an essay of 4, a note and an override typed in."""

    @pytest.fixture
    def old(self, room):
        shutil.copytree(RELEASED, room.out)
        room.edit(room.course, "points:", "manual: {essay: 5}\n    points:")
        room.hand_in("bob.ipynb", *room.right)
        return room

    def test_it_keeps_every_score_and_column_even_those_still_pending(self, old):
        old.edit(old.grades, "essay,Note", "essay,Note,Note,")
        old.edit(old.grades, "0042,,9,needs manual score,,0,1,2,,", "42,,9,see me,no,0,1,2,3,a,b,c")
        old.edit(old.grades, "José,,", "José,7,")
        typed = old.grades.read_bytes()
        for _ in range(2):
            rows = old.grade()
            assert {key: row["score"] for key, row in rows.items()} == {
                **{"0042": "6", "José": "7", "ann": "8", "bob": ""}
            }
            assert rows["ann"]["Note"] == "was ill" and rows["bob"]["mend-the-poster"] == "0.5"
            assert {"see me", "no", "a", "b", "c"} <= set(rows["0042"].values())
        assert "Nearly." in old.page("feedback/bob") and rows["bob"]["chain-of-steps"] == "2"
        assert (old.out / "before-conversion/grades.csv").read_bytes() == typed
        old.edit(old.overrides, "bob,essay,,", "bob,essay,1,")
        assert old.scores()["bob"] == "4.5"

    def test_a_typed_row_whose_id_was_spoiled_stops_it_with_nothing_changed(self, old, capsys):
        old.edit(old.grades, "0042,,", "4.2E+01,5,")
        before = old.visible()
        assert old.run() == 1 and "which student" in capsys.readouterr().err
        assert old.visible() == before
