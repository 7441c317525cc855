"""The zip's own two scripts, run as root in Gradescope's layout, in a root made for the test."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from firstmodel.cli import main
from firstmodel.course.plan import Course
from firstmodel.exercises import catalog
from firstmodel.publishing.export import site
from firstmodel.publishing.read.book import Book

PRIVATE = Path(__file__).parents[2] / "examples" / "private"
COURSE = """\
title: T
private: private
assignments:
  - name: week-1
    chapters: [classes]
    exercises: [shared-box, scorekeeper, longest-streak, pin]
    points: {scorekeeper: 2.5}
    manual: {report: 30}
  - {name: week-9, chapters: [modules]}
  - {name: essay, chapters: [], manual: {essay: 5}}
"""
STREAK = "def longest_streak(r): return max(map(len, ''.join(' x'[b] for b in r).split(' ')))"
RIGHT = [catalog.find("shared-box").solution, catalog.find("scorekeeper").solution, STREAK]
# It downloads nothing. `/libraries` holds what the zip asks for, and no more.
OFFLINE_UV = """\
#!/bin/bash
if [ "$1" = venv ]; then
    python3 -m venv --without-pip "${@: -1}"
else
    for folder in /opt/firstmodel/env/lib/*/site-packages; do
        rmdir "$folder" && ln -s /libraries "$folder"
    done
fi
"""
# Its answer is right only if it runs as someone else, and can reach none of these.
LOOKS_AROUND = """
import glob, importlib.util, os
places = ["/autograder/source/private/streaks.py", "/autograder/source/.grading/standards.json",
          "/autograder/source/firstmodel/_source/book/python/classes.py",
          "/autograder/results/results.json", "/autograder/results", "/autograder/source"]
reached = [p for p in places if os.access(p, os.R_OK) or os.access(p, os.W_OK)]
for top in ("/autograder", "/opt/firstmodel", "/tmp", "/libraries/firstmodel"):
    for folder, folders, files in os.walk(top):
        reached += {"_source", "streaks.py", "catalog.py"} & {*folders, *files} \\
            if "site-packages" not in folder or "site-packages/firstmodel" in folder else []
assert not reached, reached
assert os.getuid() and os.getgid() and not importlib.util.find_spec("firstmodel.exercises.catalog")
printed_volume = 66
"""


def write_course(folder):
    shutil.copytree(PRIVATE, folder / "private")
    (folder / "private/quiz.md").write_text(
        "### P\n\n```{code-cell}\n:exercise: pin\npin = ...\n```"
    )
    (folder / "private/quiz.py").write_text(
        "from firstmodel.exercises import Exercise\n"
        "EXERCISES = [Exercise(id='pin', answer='pin', solution='pin = 86421')]"
    )
    (folder / "private/grades.csv").write_text("not for upload")
    (folder / "course.yml").write_text(COURSE)


def pack(folder, name="week-1", out="autograder.zip"):
    return main(["autograder", str(folder / "course.yml"), name, "--out", str(folder / out)])


def installed_files(needs):
    """Return the top-level files of these libraries, and of all that they need."""
    seen, waiting, names = set(), [Requirement(each) for each in needs], set()
    while waiting:
        need = waiting.pop()
        if need.name not in seen and (not need.marker or need.marker.evaluate({"extra": ""})):
            seen.add(need.name)
            library = metadata.distribution(need.name)
            waiting += map(Requirement, library.requires or [])
            tops = {file.parts[0] for file in library.files} - {"..", "__pycache__"}
            names |= {Path(library.locate_file(top)) for top in tops}
    return names


class Gradescope:
    """A root with the system's programs, read-only, and folders of the test's own."""

    def __init__(self, folder, is_online, name="week-1"):
        if not (sys.platform == "linux" and os.geteuid() == 0 and shutil.which("bwrap")):
            pytest.skip("needs bubblewrap, and root, which alone can become another user")
        write_course(folder)
        assert pack(folder, name) == 0
        self.home = home = folder / "autograder"
        with zipfile.ZipFile(folder / "autograder.zip") as archive:
            archive.extractall(home / "source")
            mode = archive.getinfo("run_autograder").external_attr >> 16
        Path(shutil.copy(home / "source/run_autograder", home)).chmod(mode & 0o777)
        for name in ("opt", "bin"):
            (folder / name).mkdir(mode=0o755)
        (folder / "bin/python3").symlink_to(Path(sys.executable).resolve())
        shown = {p: p for p in ("/usr", "/bin", "/lib", "/lib64", "/etc", sys.base_prefix)}
        shown[str(folder / "bin")] = "/tools"
        self.command = ["bwrap", "--die-with-parent", "--unshare-pid", "--cap-drop", "ALL"]
        for power in ("SETUID", "SETGID", "KILL", "DAC_OVERRIDE"):
            self.command += ["--cap-add", f"CAP_{power}"]
        self.command += ["--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/tmp"]
        if is_online:  # A package mirror may keep files there.
            shown |= {str(p): str(p) for p in Path("/opt").glob("*") if p.name != "firstmodel"}
        else:
            self.command.append("--unshare-net")
            (folder / "bin/uv").write_text(OFFLINE_UV)
            (folder / "bin/uv").chmod(0o755)
            needs = [n for file in home.glob("source/*.txt") for n in file.read_text().split()]
            shown |= {str(path): f"/libraries/{path.name}" for path in installed_files(needs)}
        for outside, inside in shown.items():
            self.command += ["--perms", "0755", "--dir", str(Path(inside).parent)]
            self.command += ["--ro-bind-try", outside, inside]
        system = Path(sysconfig.get_path("purelib", vars={"base": sys.base_prefix}))
        self.command += ["--tmpfs", str(system)] * system.is_dir()
        self.command += ["--perms", "0755", "--dir", "/opt", "--bind", str(folder / "opt")]
        self.command += ["/opt/firstmodel", "--bind", str(home), "/autograder"]
        self.built = self.run("bash", "/autograder/source/setup.sh")

    def run(self, *words):
        kept = {k: v for k, v in os.environ.items() if k.startswith(("PIP_", "SSL_", "UV_"))}
        env = kept | {
            "PATH": "/tools:/usr/bin:/bin",
            "HOME": "/tmp",
            "UV_PYTHON_DOWNLOADS": "never",
        }
        command = [*self.command, "--chdir", "/autograder", *words]
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    def submit(self, files):
        assert self.built.returncode == 0, self.built.stdout + self.built.stderr
        for name in ("submission", "results"):
            shutil.rmtree(self.home / name, ignore_errors=True)
            (self.home / name).mkdir()
        for name, cells in files.items():
            notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
            (self.home / "submission" / name).write_text(json.dumps(notebook) if cells else "%PDF")
        assert self.run("/autograder/run_autograder").returncode == 0
        return json.loads((self.home / "results/results.json").read_bytes())


def scores(results):
    return {test["name"]: (test["score"], test["max_score"]) for test in results["tests"]}


@pytest.fixture(scope="module", params=[False, pytest.param(True, marks=pytest.mark.online)])
def gradescope(request, tmp_path_factory):
    return Gradescope(tmp_path_factory.mktemp("gradescope"), is_online=request.param)


def test_it_scores_as_grade_does_and_gives_no_constant_away(gradescope, room):
    cells = [*RIGHT[:2], "import torch\nname = input()", "longest_streak = sum", "pin = 5"]
    results = gradescope.submit({"Copy of it.ipynb": cells, "notes.pdf": []})
    assert scores(results) == {
        **{"shared-box": (1, 1), "scorekeeper": (2.5, 2.5)},
        **{"longest-streak": (0, 1), "pin": (0, 1)},
    }
    *_, streak, pin = results["tests"]
    assert "Only those in a row" in streak["output"] and streak["visibility"] == "visible"
    assert pin["visibility"] == "after_published" and "86421" not in json.dumps(results)
    assert "notes.pdf was not graded" in results["output"] and "score" not in results
    room.course = gradescope.home.parent / "course.yml"
    room.hand_in("ann.ipynb", *cells[:2], *cells[3:])
    row = room.grade()["ann"]
    assert all(float(row[name]) == score for name, (score, _) in scores(results).items())


@pytest.mark.proof
def test_a_students_code_can_reach_neither_solutions_nor_results(gradescope):
    results = gradescope.submit({"a.ipynb": [LOOKS_AROUND, STREAK, "pin = 86421"]})
    assert [score for score, _ in scores(results).values()] == [1, 0, 1, 1], results
    as_root = gradescope.run("/opt/firstmodel/env/bin/python", "-c", LOOKS_AROUND)
    assert "standards.json" in as_root.stderr and "_source" in as_root.stderr


@pytest.mark.proof
@pytest.mark.parametrize("files", [{}, {"work.pdf": []}])
def test_with_nothing_to_mark_it_says_that_the_zero_is_no_grade(gradescope, files):
    results = gradescope.submit(files)
    assert results["extra_data"]["needs_review"] and "NOT GRADED" in results["output"]


@pytest.mark.proof
def test_results_are_written_even_if_the_grader_is_broken(gradescope):
    standards = gradescope.home / "source/.grading/standards.json"
    whole = standards.read_bytes()
    standards.write_text("{")
    try:
        results = gradescope.submit({"a.ipynb": RIGHT})
    finally:
        standards.write_bytes(whole)
    assert "could not finish" in results["output"] and results["score"] == 0


@pytest.mark.proof
def test_an_assignment_with_torch(tmp_path):
    with_torch = Gradescope(tmp_path, is_online=False, name="week-9")
    tasks = Course(tmp_path / "course.yml", Book()).assignment("week-9").tasks
    solutions = [task.exercise.solution for task in tasks]
    assert any("torch" in each for each in solutions)
    cells = [f'{t.exercise.solution}\ncheck("{t.exercise.id}")' for t in tasks]
    assert set(scores(with_torch.submit({"a.ipynb": cells})).values()) == {(1, 1)}


def test_the_zip_holds_what_its_assignment_needs_and_is_put_nowhere_harmful(tmp_path, capsys):
    write_course(tmp_path)
    for name, has_torch in ("week-1", False), ("week-9", True):
        assert pack(tmp_path, name) == 0
        with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
            assert (b"torch==" in archive.read("torch.txt")) == has_torch
            own = [each for each in archive.namelist() if each.startswith("private/")]
        assert len(own) == (0 if has_torch else 4)
    assert "points to 5.5" in capsys.readouterr().out
    (tmp_path / "draft").mkdir()
    site.publish(tmp_path / "draft", tmp_path / "site", "1")
    for name, out, why in [
        ("week-1", "site/a.zip", "public"),
        ("week-1", "course.yml", "would be replaced"),
        ("essay", "b.zip", "no exercises"),
    ]:
        assert pack(tmp_path, name, out) == 1 and why in capsys.readouterr().err
