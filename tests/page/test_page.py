"""The parts of Python in the page that need no browser."""

import gzip
import io
import json
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.lib.pretty import pretty

from firstmodel import data, hooks
from firstmodel.data import idx
from firstmodel.exercises import catalog
from firstmodel.page import streams
from firstmodel.page.display import shown
from firstmodel.publishing.export import numpy_wheel, shipping
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.render import assets

QUICK = settings(derandomize=True, max_examples=60, deadline=None)


class Box:
    def volume(self):
        return 1


def printed(events):
    return "".join(event.get("text", "") for event in events)


def holding_itself():
    items = [1]
    items.append(items)
    return items


@pytest.mark.parametrize(
    "value",
    [
        *(int, Box, np.ndarray, type(None), len, printed, Box.volume, "it's", 0.1 + 0.2),
        *((1,), (), {}, set(), {3, 1, 2}, range(3), [int, str], holding_itself()),
        *(list(range(22)), list(range(23)), list(range(1200)), [list(range(15))] * 3),
        *({str(n): n for n in range(20)}, np.eye(2), [np.eye(2)] * 2, np.float64(1)),
        *(Box(), zip(), {int: 1}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_last_line_is_shown_as_in_the_build(value):
    assert shown(value) == pretty(value)


@QUICK
@given(st.lists(st.text(alphabet="ab\n", max_size=30)))
def test_output_is_whole_or_else_says_where_it_was_cut(texts):
    sent = []
    with pytest.MonkeyPatch.context() as patch:
        for name, limit in {"MAX_CHARACTERS": 40, "MAX_LINES": 9, "TAIL_CHARACTERS": 10}.items():
            patch.setattr(streams, name, limit)
        output = streams.Output(sent.append)
        for text in texts:
            assert output.write(text) == len(text)
        output.finish()
    whole = "".join(texts)
    head, cut, tail = "".join(sent).partition(streams.CUT)
    assert whole.startswith(head) and whole.endswith(tail)
    assert len(head) <= 40 and head.count("\n") <= 9 and len(tail) <= 10
    assert tail if cut else head == whole


def test_lessons_share_names_and_an_exercise_has_its_own(session, events):
    state = json.loads(session.run("width = 3", "lesson"))["state"]
    session.rewind("[0]")
    assert "NameError" in session.run("height = 4\nwidth")
    assert session.rewind(f"[0, {state}]") == 1
    assert "NameError" in session.run("print(width)\nheight")
    assert printed(events) == "3\n"


def test_a_traceback_quotes_the_cell_that_defined_a_function(session):
    session.run("from firstmodel import data\ndef fetch():\n    data.load('cats')")
    traceback = json.loads(session.run("fetch()"))["traceback"]
    assert traceback.count("File") == traceback.count('File "<cell>"') == 2
    assert "data.load('cats')" in traceback and "ValueError" in traceback


def test_doctest_and_warnings_see_the_readers_cell(session, events):
    source = (
        "import doctest, warnings\nwarnings.warn('careful')\n"
        "def two():\n    '''\n    >>> two()\n    2\n    '''\n    return 2\n"
        "doctest.testmod(verbose=False).attempted"
    )
    assert json.loads(session.run(source))["traceback"] == ""
    assert printed(events) == "UserWarning: careful\n1\n"


def test_a_check_reports_its_verdict_and_prints_it_once(session, events):
    exercise = catalog.find("pixels-in-a-pile")
    check = f"from firstmodel import check\ncheck({exercise.id!r}, {exercise.answer})"
    session.run(f"{exercise.answer} = ...\n{check}\nafter = 1")
    session.run(f"{exercise.solution}\n{check}")
    assert [event["passed"] for event in events if event["kind"] == "verdict"] == [False, True]
    assert printed(events).count("Correct") == 1 and "Verdict" not in printed(events)


def test_a_figure_is_strict_json_without_a_failed_cells_marks(session, events):
    session.run("from firstmodel import plots\nplots.points([9], [9])\n1 / 0")
    session.run("plots.lines([0, 1], [2, float('inf')])\nplots.show()")
    explanation, event = events
    assert explanation["entry"] == "Division by zero"
    (mark,) = event["figure"]["panels"][0]["marks"]
    assert mark["y"] == [2, None]
    crowded = "for n in range(1001): plots.points([n], [n])\nplots.show()"
    assert "too much to draw" in session.run(crowded)


def test_marks_that_were_never_shown_are_pointed_out_and_reach_no_other_figure(session, events):
    session.run("from firstmodel import plots\nplots.points([9], [9])")
    assert "plots.show()" in printed(events)
    session.run("plots.lines([0, 1], [2, 3])\nplots.show()")
    assert [mark["kind"] for mark in events[-1]["figure"]["panels"][0]["marks"]] == ["lines"]


def test_a_call_takes_and_gives_plain_data_and_binds_no_name(session):
    session.run("import numpy as np\nfactor = 2")
    answer = session.call("extra = 1\nlambda xs: np.array(xs) * factor + extra", "[[1, 2]]")
    assert json.loads(answer) == {"value": [3, 5]}
    assert "NameError" in json.loads(session.call("extra", "[]"))["error"]


def test_the_shipped_package_starts_with_only_the_standard_library(tmp_path):
    with zipfile.ZipFile(io.BytesIO(shipping.package_archive(Book()))) as archive:
        others = [name for name in archive.namelist() if not name.endswith(".py")]
        others.remove("firstmodel/_source/book/appendices/error-clinic.md")
        assert all(archive.read(name).startswith(b"```{code-cell}") for name in others)  # Starters.
        archive.extractall(tmp_path)
    program = (
        "import sys; from firstmodel.page.session import Session\n"
        "session = Session(sys.stderr.write, bytes); session.install()\n"
        "print(session.run('input()')); session.run('1 / 0')"
    )
    command = [sys.executable, "-S", "-c", program]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(finished.stdout) == {"prompt": ""}
    assert json.loads(finished.stderr)["entry"] == "Division by zero"


def test_the_pieces_in_a_site_add_up_to_the_files(tmp_path, monkeypatch):
    shipping.ship(Book(), tmp_path)
    folder = tmp_path / "_static" / "python"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    files = {
        name: b"".join((folder / piece).read_bytes() for piece in entry["pieces"])
        for name, entry in manifest.items()
    }
    assert all(len(files[name]) == entry["size"] for name, entry in manifest.items())
    for split in idx.SPLITS:
        shipped = getattr(data.load("fashion"), split)
        with monkeypatch.context() as patch:
            patch.setattr(hooks, "fetch", files.get)
            images, labels = idx.read_split.__wrapped__("fashion", split)
        assert np.array_equal(images, shipped.images) and np.array_equal(labels, shipped.labels)
    platform = json.loads(gzip.decompress(files["lock"]))["info"]
    assert platform["abi_version"] in numpy_wheel.PLATFORM
    assert platform["python"].startswith(numpy_wheel.PYTHON)


def test_a_wheel_with_another_hash_is_refused_and_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(numpy_wheel, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(numpy_wheel, "_download", lambda: b"something else")
    with pytest.raises(BuildError, match="wrong SHA-256"):
        numpy_wheel.read()
    assert not any(tmp_path.iterdir())


def test_the_npm_lock_names_no_registry():
    packages = json.loads((assets.WEB / "package-lock.json").read_bytes())["packages"]
    assert all("integrity" in p and "resolved" not in p for name, p in packages.items() if name)
