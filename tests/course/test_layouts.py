"""Whose each file is, from the names alone."""

import random

import pytest

from firstmodel.course.grading.layouts import Clues, Person, read_layout

TITLES = ["week-3", "classes", "functions"]


def owners(files, *people, layout=None):
    """Take names without their `.ipynb`, and return the id or ids that each one gets."""
    files = [name if "." in name[-6:] else f"{name}.ipynb" for name in files.split("|")]
    clues = Clues(TITLES, {person.id: person for person in people}, "whole")
    found = read_layout(files, clues, layout).owners
    return " ".join("+".join(owner.id for owner in found.get(file, [])) or "-" for file in files)


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        ("mia|raj|raj.pdf", "mia raj raj"),
        ("mia/week-3|raj/week-3|raj/week-3 (1)|tom", "mia raj raj tom"),
        ("fall/mia/week-3|fall/raj/week-3", "mia raj"),
        ("mia/classes|mia/functions", "mia mia"),
        ("mia/part 1|mia/scratch|mia/data/x.csv", "mia mia mia"),
        ("classes|functions", "whole whole"),
        ("week-3", "whole"),
        ("mia/week-3|late/raj|late/tom/week-3|late/wu/week-3", "mia raj tom wu"),
        ("Section 1/71/week-3|Section 2/72/week-3", "71 72"),
        ("W_a_li_attempt_2027-03-01-09-00-00_a|W_b_li_attempt_2027-03-01-09-00-00_a", "a_li b_li"),
        ("submissions/mia|submissions/raj", "mia raj"),
        ("Section 1/mia|Section 1/raj|Section 2/tom", "mia raj tom"),
        ("7/ml_8_1_answers|8/week-3|9/week-3", "7 8 9"),
        ("mia/hw_2026_11_30_a|raj/week-3", "mia raj"),
        ("mia/week_1_2_a|raj/week_1_2_a", "mia raj"),
        ("mia_2027_10_11_a|raj_2027_10_12_a", "mia_2027_10_11_a raj_2027_10_12_a"),
        ("mia|raj|ml_8_1_answers", "mia raj ml_8_1_answers"),
        ("limia_71_900_a|limia_71_950_a-1|limia_LATE_72_901_2_b", "71 71 72"),
        ("x/limia_71_900_a|x/roy_72_901_a|y/roy_72_950_b", "71 72 72"),
        ("squad_2_5071_9900_a|de_la_o_5072_9901_3_a|roy_5073_9902_a", "5071 5072 5073"),
        (
            "roy_72_text.html|limia_71_900_a|emailed|notes.txt|lee_73_5_a|wu_74_6_a",
            "72 71 emailed - 73 74",
        ),
        ("anon_x1Y_90_a|LATE_anon_x1Y_91_b|anon_22222_92_a", "anon_x1Y anon_x1Y anon_22222"),
        ("Mia Li_5_assignsubmission_file/ml_8_1_a|Mia Li_6_assignsubmission_file_/a", "5 6"),
        ("w/Mia Li_5_assignsubmission_file_a_b|w/Raj_6_assignsubmission_onlinetext_a.html", "5 6"),
        ("W 3_mli_attempt_2027-03-01-09-00-00_a|W 3_rr_attempt_2027-03-01-09-00-00.txt", "mli rr"),
        ("71-9 - Mia Li - Mar 1, 2027 905 AM/a|index.html", "71 -"),
    ],
)
def test_each_file_finds_its_student(files, ids):
    assert owners(files) == ids


@pytest.mark.parametrize(
    ("files", "layout", "ids"),
    [
        ("ml_3_771_mia|ml_3_772_raj", "files", "ml_3_771_mia ml_3_772_raj"),
        ("hw_3_771_mia|hw_4_772_raj", "canvas", "3 4"),
        ("mia/ml_8_1_a|raj/ml_9_2_a", "folders", "mia raj"),
        ("tuesday/mia|tuesday/raj|friday/tom", "files", "mia raj tom"),
        ("tuesday/mia|tuesday/raj", "folders", "tuesday tuesday"),
        ("tuesday/mia|tuesday/raj|friday/mia", "files", "tuesday/mia raj friday/mia"),
        ("Section 1/mia|Section 2/mia", "files", "Section 1/mia Section 2/mia"),
        ("on time/mia|late/mia", "folders", "mia mia"),
        ("mon/mia|mon/raj|fri/mia|fri/raj", "files", "mon/mia mon/raj fri/mia fri/raj"),
        ("stat_101_771_hw|stat_101_772_hw", "files", "stat_101_771_hw stat_101_772_hw"),
        (
            "tuesday/mia/week-3|tuesday/raj/week-3|friday/tom/week-3",
            "folders",
            "tuesday tuesday friday",
        ),
        ("week-3|week-3 (1)|Copy of week-3", "folders", "whole whole whole"),
    ],
)
def test_two_readings_are_both_shown_and_the_option_settles_it(files, layout, ids):
    with pytest.raises(ValueError, match=r"(?s)--layout \w+ .*--layout \w+ ") as refusal:
        owners(files)
    assert f"--layout {layout}" in str(refusal.value)
    assert owners(files, layout=layout) == ids


def test_the_gradebook_settles_what_it_can():
    people = Person("71", "Li, Mia"), Person("72", "Roy, Raj")
    assert owners("tuesday/71|tuesday/72", *people) == "71 72"
    assert owners("71/alpha|71/beta", *people) == "71 71"
    assert owners("limia_71_900_72_5_a", *people) == "71"
    assert owners("squad_2_72_900_a", *people) == "72"
    with pytest.raises(ValueError, match=r"of 2 or of 72\. Give --gradebook"):
        owners("squad_2_72_900_a")
    with pytest.raises(ValueError, match="more than one way"):
        owners("71/ml_72_1_a", *people)
    with pytest.raises(ValueError, match="more than one way"):
        owners("stat_71_71_hw|stat_71_72_lab", *people)


def test_a_moodle_groups_number_is_never_taken_for_a_participants():
    files = "Owls_1_assignsubmission_file/a|Cats_2_assignsubmission_file/a"
    groups = [Person("1", "Mia", "Cats"), Person("2", "Raj", "Owls"), Person("3", "Tom", "Owls")]
    assert owners(files, *groups) == "2+3 1"
    assert owners(files, Person("1", "Mia"), Person("2", "Raj")) == "Owls 1 Cats 2"
    assert owners("Mia_1_assignsubmission_file/a", *groups) == "1"


@pytest.mark.parametrize("seed", range(5))
def test_whatever_students_call_their_files_none_gets_anothers(seed):
    rng = random.Random(seed)
    names = ["week-3", "ml_71_2_a", "2027_10_11_hw", "Copy of week-3", "raj", "4_things", "a_b"]
    people = [Person(str(5071 + n), name) for n, name in enumerate(["mia", "raj", "tom", "wu"])]
    forms = ["{id}/{file}", "{name}_{id}_{n}_{file}", "{name}_{id}_assignsubmission_file/{file}"]
    graded = 0
    for _ in range(200):
        form, known = rng.choice(forms), rng.choice([people, []])
        chosen = rng.choices(people, k=rng.randint(2, 6))
        files = [
            form.format(id=each.id, name=each.name, n=90_000 + n, file=rng.choice(names))
            for n, each in enumerate(chosen)
        ]
        try:
            found = owners("|".join(files), *known)
        except ValueError:
            continue
        assert found == " ".join(each.id for each in chosen), files
        graded += 1
    assert graded > 150
