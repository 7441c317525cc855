"""A penalty follows the LMS's own flag, and never a guess."""

import shutil
from pathlib import Path

import pytest

SHEET = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Mia Roy,{},,4\n"
ON_TIME, LATE = "Submitted for grading", "Submitted for grading - 2 hours late"


@pytest.fixture
def room(room):
    room.edit(room.course, "assignments:", "late_penalty: 1.5 points\nassignments:")
    return room


def canvas(room, name, *cells):
    row = room.grade(source=room.zipped({f"li_{name}_a.ipynb": room.notebook(*cells)}))["71"]
    return row["score"], row["late"], row["late_penalty"]


def moodle(room, status, *cells):
    (room.folder / "sheet.csv").write_text(SHEET.format(status))
    options = ["--gradebook", room.folder / "sheet.csv"] if status else []
    files = {"Mia Roy_7_assignsubmission_file/a.ipynb": room.notebook(*cells)}
    return room.scores(*options, source=room.zipped(files))["7"]


def test_it_is_taken_once_shown_and_waived(room, capsys):
    for _ in range(2):
        assert canvas(room, "LATE_71_5", *room.right) == ("2.5", "yes", "1.5")
    assert "Points taken off: 1.5, from 4." in room.page("feedback/71")
    room.type_in("71,late,0,Get well soon.")
    assert canvas(room, "LATE_71_5", *room.right) == ("4", "yes", "0")
    assert "waived" in room.page("feedback/71") and "Get well" in room.page("feedback/71")
    assert "lateness now costs 0, not 1.5" in capsys.readouterr().out
    room.type_in("71,score,3.5,")
    assert canvas(room, "LATE_71_5", *room.right) == ("3.5", "yes", "")
    assert "total stands as typed: 71" in room.page("summary")
    room.type_in("71,late,,Has an extension.")
    assert room.run(source=room.folder / "class.zip") == 1
    assert "0 waives" in capsys.readouterr().err


def test_it_stops_at_zero_and_waits_for_a_whole_score(room):
    assert canvas(room, "LATE_71_5", room.right[0]) == ("0", "yes", "1")
    assert "the late penalty took all" in room.page("summary")
    room.edit(room.course, "points: {", "manual: {essay: 5}\n    points: {")
    assert canvas(room, "LATE_71_5", room.right[0]) == ("", "yes", "")


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [
        ([0, 1, 2], [2, 1, 0], ("4", "yes", "0")),
        ([0, 1, 2], [0, 1, 2], ("4", "no", "0")),
        ([0, 2], [0, 1, 2], ("3", "yes", "1")),
        ([0], [0, 1, 2], ("2.5", "yes", "1.5")),
    ],
)
def test_a_late_resubmission_cannot_cost_what_was_earned_on_time(room, early, late, expected):
    early, late = ([room.right[n] for n in each] for each in (early, late))
    canvas(room, "71_5", *early)
    assert canvas(room, "LATE_71_9", *late) == expected
    assert canvas(room, "71_5", *early) == expected
    assert room.scores("--regrade", source=room.folder / "class.zip") == {"71": expected[0]}


def test_on_time_work_counts_though_its_folder_is_overwritten(room):
    room.hand_in("li_71_5_a.ipynb", *room.right)
    room.grade()
    (room.submissions / "li_71_5_a.ipynb").unlink()
    room.hand_in("li_LATE_71_9_a.ipynb", *room.right, "# Tidied.")
    for _ in range(2):
        assert room.scores() == {"71": "4"}


def test_a_folder_still_has_the_last_word_on_work_that_is_on_time(room):
    (room.folder / "sheet.csv").write_text(SHEET.format(ON_TIME))
    for cells, score in (room.right, "4"), (room.right[:1], "1"):
        room.hand_in("Mia Roy_7_assignsubmission_file/a.ipynb", *cells)
        assert room.scores("--gradebook", room.folder / "sheet.csv") == {"7": score}


def test_an_extension_in_canvas_lifts_it_and_an_old_zip_does_not_bring_it_back(room):
    assert canvas(room, "LATE_71_5", *room.right)[0] == "2.5"
    for name in ("71_5", "LATE_71_5"):
        assert canvas(room, name, *room.right) == ("4", "no", "0")
    assert "the same work was here on time" in room.page("summary")


def test_moodles_flag_is_for_the_work_that_came_with_it(room):
    box, poster, chain = room.right
    assert moodle(room, ON_TIME, box, chain) == "3"
    assert moodle(room, LATE, box, chain) == "3"  # The newer work is yet to be downloaded.
    assert moodle(room, "", box, chain, poster) == "4"
    assert "no LMS flag came with their work: 7" in room.page("summary")
    assert moodle(room, LATE, box, chain, poster) == "3"
    assert moodle(room, "", box, chain, poster) == "3"
    assert moodle(room, f"{ON_TIME} - Extension granted until: May 1", box, chain, poster) == "4"


def test_a_worksheet_from_before_the_work_does_not_call_it_on_time(room):
    assert moodle(room, "No submission - Assignment is overdue by: 1 day", *room.right) == "4"
    assert moodle(room, LATE, *room.right) == "2.5"


def test_a_folder_named_late_is_no_flag(room):
    room.hand_in("late/ann.ipynb", *room.right)
    assert room.scores() == {"ann": "4"}


def test_a_folder_of_the_second_release_gains_a_penalty_and_a_zip(room):
    shutil.copytree(Path(__file__).parent / "results-0.2.0", room.out)
    room.edit(room.course, ", mend-the-poster, chain-of-steps]", "]")
    room.edit(room.course, "{chain-of-steps: 2}", "4")
    source = room.zipped({"cy_LATE_73_9_a.ipynb": room.notebook(room.right[0])})
    assert room.scores(source=source) == {"71": "4", "72": "2.5", "73": "2.5"}
    assert len(room.returned()) == 3
