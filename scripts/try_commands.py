"""Tests of the installed `firstmodel` command, on the site in $FIRSTMODEL_SITE.

They start it as a user does, in a process of its own, with names that a code page lacks.
"""

import csv
import json
import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from PIL import Image

from firstmodel import data
from firstmodel.exercises import catalog
from firstmodel.handwriting.simulation import simulate_photo

COURSE = """\
title: Première année → 一
assignments:
  - {name: week-1, chapters: [running-code]}
"""
PATIENCE_SECONDS = 300


@pytest.fixture
def site() -> Path:
    return Path(os.environ["FIRSTMODEL_SITE"]).resolve()


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    path = tmp_path / "Łucja's 作业"
    path.mkdir()
    return path


def firstmodel(*arguments: str | Path) -> bytes:
    return subprocess.check_output(["firstmodel", *arguments], timeout=PATIENCE_SECONDS)


def test_start_unpacks_the_notebooks_and_jupyterlab_serves_them(
    site: Path, folder: Path, tmp_path: Path
) -> None:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = {
        "ServerApp": {"ip": "127.0.0.1", "port": port, "allow_root": True},
        "IdentityProvider": {"token": "trial"},
        "LabApp": {"open_browser": False},
    }
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path)}

    def ask(path: str, method: str = "GET") -> bytes:
        address = f"http://127.0.0.1:{port}/{path}?token=trial"
        with urllib.request.urlopen(urllib.request.Request(address, method=method)) as reply:
            return bytes(reply.read())

    with subprocess.Popen(["firstmodel", "start", folder, "--from", site], env=env) as start:
        for _ in range(PATIENCE_SECONDS):
            assert start.poll() is None
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(1)
        try:
            assert b"JupyterLab" in ask("lab")
            notebook = next(folder.glob("*running-code.ipynb"))
            assert json.loads(ask(f"api/contents/{notebook.name}"))["content"]["cells"]
        finally:
            ask("api/shutdown", "POST")
        assert start.wait(PATIENCE_SECONDS) == 0


def test_read_names_the_digit_in_a_photo(folder: Path) -> None:
    test, photo = data.load("mnist").test, folder / "七.jpg"
    Image.fromarray(simulate_photo(test.images[0])).save(photo)
    assert f".jpg: {test.labels[0]} (".encode() in firstmodel("read", photo)


def test_grade_counts_each_students_right_answers(folder: Path) -> None:
    exercises = catalog.of_chapter("running-code")
    answers = [f"# ✓\n{each.solution}\ncheck({each.id!r}, {each.answer})" for each in exercises]
    course, submissions, out = folder / "course.yml", folder / "handed in", folder / "grades"
    course.write_text(COURSE, encoding="utf-8")
    submissions.mkdir()
    for student, sources in {"Łucja": answers, "太郎": answers[:1]}.items():
        notebook = {"cells": [{"cell_type": "code", "source": source} for source in sources]}
        text = json.dumps(notebook, ensure_ascii=False)
        (submissions / f"{student}.ipynb").write_text(text, encoding="utf-8")
    firstmodel("grade", course, "week-1", submissions, "--out", out, "--no-sandbox")
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    assert scores == {"Łucja": len(exercises), "太郎": 1}
