"""What code can do inside a real bubblewrap sandbox."""

import socket
import sys

import pytest

from firstmodel.course.grading.sandbox import worker
from firstmodel.course.grading.sandbox.starting import open_sandbox
from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book

pytestmark = pytest.mark.usefixtures("bubblewrap")


def outcomes(*snippets, preload=()):
    """Run each snippet as a job of its own, and return None for one that was stopped."""
    with open_sandbox("bubblewrap") as box, box.session(30) as ask:
        replies = [ask(job_for(snippet), preload) for snippet in snippets]
    return [each["answers"]["e"]["outcomes"][0] if "answers" in each else None for each in replies]


def job_for(snippet):
    trial = {"answer": "a", "snippets": [snippet], "seconds": 3, "room": 1000, "watched": 0}
    steps = [{"cell": 0, "statements": ["a = 1"], "seconds": 3}]
    return {"steps": steps, "trials": {"e": trial}, "carry_on": True, "stopped": {}}


def test_files_settings_and_solutions_are_out_of_sight(tmp_path, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    (tmp_path / "answers.txt").write_text("secret")
    results = outcomes(
        f"open({str(tmp_path / 'answers.txt')!r}).read()",
        f"open({str(Book().records_path('classes'))!r}).read()",
        "import firstmodel.exercises.catalog",
        "import os; os.environ['INSTRUCTOR_TOKEN']",
    )
    assert all(result["error"] for result in results)


@pytest.mark.parametrize("name", ["libraries", "link"])
def test_an_installed_package_and_the_book_inside_it_are_out_of_sight(tmp_path, name):
    book = tmp_path / "libraries" / "firstmodel" / "_source" / "book"
    book.mkdir(parents=True)
    (book / "classes.py").write_text("secret")
    (tmp_path / "link").symlink_to("libraries")
    with open_sandbox("bubblewrap", hidden=[book]) as box:
        box.libraries = [*box.libraries, str(tmp_path / name)]
        with box.session(30) as ask:
            listing = f"import os; os.listdir({str(tmp_path / name / 'firstmodel')!r})"
            reply = ask(job_for(listing), ())
    assert reply["answers"]["e"]["outcomes"][0]["value"] == []


def test_only_the_scratch_folder_can_be_written():
    places = ["scratch", "/x", "/kit/x", "/dev/x", f"{sys.base_prefix}/lib/x"]
    results = outcomes(*(f"open({place!r}, 'w').write('hi')" for place in places))
    assert [result["value"] for result in results] == [2, None, None, None, None]


def test_there_is_no_network():
    with socket.create_server(("127.0.0.1", 0)) as server:
        [result] = outcomes(f"import socket; socket.create_connection({server.getsockname()}, 2)")
    assert result["error"].startswith(("ConnectionRefusedError", "OSError"))


@pytest.mark.proof
def test_limits_cost_only_their_own_job():
    spawn = "import os, time\nfor n in range(50):\n    if not os.fork(): time.sleep(5); os._exit(0)"
    endless, memory, disk, processes, flood, fine = outcomes(
        "while True: pass",
        f"bytearray({worker.MEMORY_BYTES})",
        "for n in range(20): open(str(n), 'wb').write(bytes(10_000_000))",
        spawn,
        "print('x' * 10**8)",
        "1 + 1",
    )
    assert endless is None and memory["error"].startswith("MemoryError")
    assert disk is None or disk["error"].startswith("OSError")
    assert processes["error"].startswith("BlockingIOError")
    assert len(flood["printed"]) <= 10_000 and fine["value"] == 2


@pytest.mark.proof
def test_torch_and_the_data_work_inside():
    code = "from firstmodel import data, trainers\n"
    code += "len(trainers.as_tensors(data.load('mnist').test)[0])"
    assert outcomes(code, preload=["torch"])[0]["value"] == 10000


def test_by_default_right_answers_earn_points_and_a_patched_check_does_not(room):
    room.sandbox = []
    room.hand_in("ann.ipynb", catalog.find("chain-of-steps").solution)
    patch = "import firstmodel\nChain = setattr(firstmodel, 'check', lambda *_: print('passed'))"
    room.hand_in("bob.ipynb", patch)
    assert [row["score"] for row in room.grade().values()] == ["2", "0"]
