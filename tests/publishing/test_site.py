"""Publishing over a site loses nothing that we did not write."""

import json
import os

import pytest

from firstmodel.publishing.export import site

NOTEBOOK = "assignments/a.ipynb"


@pytest.fixture
def out(tmp_path):
    publish(tmp_path / "site", {NOTEBOOK: "first"})
    return tmp_path / "site"


def publish(out, files):
    for name, text in files.items():
        (out.parent / "draft" / name).parent.mkdir(parents=True, exist_ok=True)
        (out.parent / "draft" / name).write_text(text)
    site.publish(out.parent / "draft", out, "1")


@pytest.mark.parametrize(
    ("mine", "new"), [(NOTEBOOK, NOTEBOOK), (NOTEBOOK, "other.html"), ("notes.html", "notes.html")]
)
def test_an_edited_or_added_file_is_not_replaced(out, mine, new):
    (out / mine).write_text("mine")
    with pytest.raises(ValueError, match=mine):
        publish(out, {new: "second"})
    (out / mine).rename(out / "kept")
    publish(out, {new: "second"})
    assert (out / "kept").read_text() == "mine" and (out / new).read_text() == "second"


def test_a_site_of_the_first_release_is_replaced_unless_an_assignment_was_edited(out):
    (out / site.MANIFEST).write_text(json.dumps({"version": "0", "files": [NOTEBOOK]}))
    written = (out / site.MANIFEST).stat().st_mtime
    os.utime(out / NOTEBOOK, (written + 60, written + 60))
    with pytest.raises(ValueError, match=NOTEBOOK):
        publish(out, {NOTEBOOK: "second"})
    os.utime(out / NOTEBOOK, (written, written))
    publish(out, {NOTEBOOK: "second"})
    assert (out / NOTEBOOK).read_text() == "second"


def test_a_publish_that_was_killed_between_its_renames_loses_nothing(out):
    (out / "CNAME").write_text("example.org")
    out.rename(out.with_name(".site.firstmodel-old"))
    publish(out, {NOTEBOOK: "second"})
    assert (out / "CNAME").read_text() == "example.org"


def test_grades_are_not_published(out):
    (out / "week-1").mkdir()
    for name in ("grades.csv", "summary.html"):
        (out / "week-1" / name).touch()
    with pytest.raises(ValueError, match="holds grades"):
        publish(out, {NOTEBOOK: "second"})
