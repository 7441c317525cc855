import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firstmodel.course.grading.gradebook import Gradebook
from firstmodel.course.grading.tables import Table

CANVAS = """\
Student,ID,SIS Login ID,Section,Week 1 (77),Week 10 (78),Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,5.00,(read only)
"Doe, Zoë",101,"zd",A,{},3.50,N/A
"Doe, Zoë",102,zd2,A,EX,,0
"Student, Test",999,t,A,,,
"""
MOODLE = """\
Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Feedback comments"
"Participant 101","Zoë Doe","Submitted for grading - 1 day late",{},10.00,Yes,"one
two"
"Participant 102","Zoë Doe","Submitted for grading",,10.00,No,
"""


def unquoted(content):
    """Return the fields, in the file's own encoding. The csv module quotes only where it must."""
    text = content.decode("latin-1")
    separator = max(",;\t", key=text.count)
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    return separator, "\r\n" in text, rows


def european(text):
    return text.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=["canvas", "moodle"])
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: european(text).encode(),
        lambda text: text.replace(",", "\t").encode(),
        lambda text: text.replace(",101,", ",101.0,").encode(),
        lambda text: text.upper().rstrip().encode(),
        lambda text: f"My grades\n\n{text}\n,,,\n".encode(),
    ],
)
def test_one_field_changes_and_the_rest_stays(export, save, tmp_path):
    (tmp_path / "in.csv").write_bytes(save(export.format("")))
    book = Gradebook(tmp_path / "in.csv", "week-1")
    filled, notes = book.fill({"101": 0.75, "102": 1, "5": 1})
    assert unquoted(filled) == unquoted(save(export.format("7.5")))
    assert {note.split()[0] for note in notes} >= {"102", "5"}
    assert book.people["101"].late is (True if export is MOODLE else None)


def test_no_score_is_not_a_zero(tmp_path):
    (tmp_path / "in.csv").write_text(CANVAS.format("4"), encoding="utf-8")
    filled, _ = Gradebook(tmp_path / "in.csv", "week-1").fill({"101": None})
    assert unquoted(filled) == unquoted((tmp_path / "in.csv").read_bytes())


def test_a_login_finds_its_row_unless_an_lms_gave_the_id_or_two_rows_claim_it(tmp_path):
    (tmp_path / "in.csv").write_text(CANVAS.format("").replace('"zd"', "555"), encoding="utf-8")
    book = Gradebook(tmp_path / "in.csv", "week-1")
    assert b"7.5" in book.fill({"555": 0.75})[0]
    for filled, notes in book.fill({"555": 0.75}, ["555"]), book.fill({"555": 0.75, "101": 0.75}):
        assert b"7.5" not in filled and any("555" in note for note in notes)


def test_one_students_id_that_is_anothers_login_is_not_guessed(tmp_path):
    (tmp_path / "in.csv").write_text(CANVAS.format("").replace("zd2", "101"), encoding="utf-8")
    book = Gradebook(tmp_path / "in.csv", "week-1")
    assert (
        b"7.5" not in book.fill({"101": 0.75})[0] and b"7.5" in book.fill({"101": 0.75}, ["101"])[0]
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\3\4\0", r"\.xlsx"),
        (CANVAS.encode("utf-16"), "UTF-16"),
        (b"First name,Surname,Email address,Week 1 (Real)\nA,B,a@b,-", "Offline grading worksheet"),
        ("Identifiant;Nom complet;Note\nParticipant7;Zoë;".encode(), "language there to English"),
    ],
)
def test_the_wrong_kind_of_file_is_named(content, message, tmp_path):
    (tmp_path / "in.csv").write_bytes(content)
    with pytest.raises(ValueError, match=message):
        Gradebook(tmp_path / "in.csv", "week-1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", "no header with the columns"),
        (CANVAS.replace("Week 1 ", "Wk 1 "), "0 columns for 'week-1'.*--column"),
        (CANVAS.replace("Points Possible", ""), "no Points Possible row"),
        (CANVAS.replace("10.00", "0.00"), "row 3: the maximum is 0"),
        (CANVAS.replace("10.00", '"1,000"'), "row 3: '1,000' is not a number"),
        (CANVAS.replace("102", "2.027E+11"), "row 5: a spreadsheet has cut an id"),
        (CANVAS.replace("102", "101"), "row 5: the id 101 stands twice"),
    ],
)
def test_a_bad_export_is_explained(text, message, tmp_path):
    (tmp_path / "in.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        Gradebook(tmp_path / "in.csv", "week-1")


def test_week_1_1_is_not_week_11(tmp_path):
    (tmp_path / "in.csv").write_text(CANVAS.replace("Week 1 ", "Week 1.1 "), encoding="utf-8")
    with pytest.raises(ValueError, match="0 columns"):
        Gradebook(tmp_path / "in.csv", "week-11")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text('a,;"\r\n '), min_size=2, max_size=2), max_size=4))
def test_a_table_reads_what_the_csv_module_writes(tmp_path_factory, rows):
    text = io.StringIO()
    csv.writer(text).writerows([["x", "y"], *rows])
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_bytes(text.getvalue().encode())
    assert Table(path, {"x", "y"}).rows[1:] == [[field.strip() for field in row] for row in rows]
