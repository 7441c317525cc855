"""`firstmodel start`: the first day, the next day, and a folder from an earlier version."""

import functools
import http.server
import json
import os
import shutil
import subprocess
import threading
import zipfile
from pathlib import Path

import nbformat
import pytest

from firstmodel.cli import main
from firstmodel.publishing import start
from firstmodel.publishing.export.notebooks import archive
from firstmodel.publishing.export.wheel import INFO
from firstmodel.publishing.read.names import WHEEL
from firstmodel.publishing.read.source import ARCHIVE

# In the book's order, which is not the alphabet's.
NAMES = ["01-two.ipynb", "02-notebooks.ipynb", "03-one.ipynb", "appendix-1-extra.ipynb"]
TOC = """\
format: jb-book
root: index
parts:
- {caption: Part, numbered: true, chapters: [{file: two}, {file: notebooks}, {file: one}]}
- {caption: Appendices, chapters: [{file: extra}, {file: glossary}]}
"""


@pytest.fixture(scope="module")
def site(shared_tiny):
    (shared_tiny.folder / "_toc.yml").write_text(TOC)
    for page in ("one", "two", "notebooks", "extra"):
        shared_tiny.write(page, "# Title\n\n```{code-cell}\n1 + 1\n```")
    shared_tiny.build()
    return shared_tiny.site


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my notebooks"


def save(path, code, age=0):
    """Edit a notebook as Jupyter does, this many seconds ago."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[-1].source = code
    nbformat.write(notebook, path)
    os.utime(path, (path.stat().st_mtime - age,) * 2)
    return path.read_bytes()


def first_cell(path):
    return nbformat.read(path, as_version=4).cells[0].source


def listed(folder):
    return sorted(path.name for path in folder.glob("*.ipynb"))


def test_from_a_url_it_begins_where_the_page_ends_and_never_overwrites(site, folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/index.html"
        assert start.unpack(address, folder) == folder / "02-notebooks.ipynb"
        server.shutdown()
    assert listed(folder) == [*NAMES, "glossary.ipynb"]
    assert f'_site = "{address.removesuffix("index.html")}"' in first_cell(folder / NAMES[0])
    (folder / "03-one.ipynb").write_text("my work")
    (folder / "glossary.ipynb").unlink()
    assert main(["start", str(folder), "--from", str(site), "--no-launch"]) == 0
    assert (folder / "03-one.ipynb").read_text() == "my work"
    assert (folder / "glossary.ipynb").exists()


def test_it_opens_what_was_saved_last_and_not_what_is_newest(site, folder):
    start.unpack(str(site), folder)
    save(folder / "01-two.ipynb", "earlier", age=200)
    save(folder / "03-one.ipynb", "later", age=100)
    save(folder / "glossary.ipynb", "only looked at")
    (folder / "02-notebooks.ipynb").unlink()
    assert start.unpack(str(site), folder).name == "03-one.ipynb"
    nbformat.write(nbformat.v4.new_notebook(), folder / "my project.ipynb")
    assert start.unpack(str(site), folder).name == "my project.ipynb"


def test_an_earlier_versions_notebooks_are_renamed_with_their_work(site, folder):
    folder.mkdir()
    for page, name in {"one": "one", "two": "07-two", "glossary": "glossary"}.items():
        shutil.copy(site / "notebooks" / f"{page}.ipynb", folder / f"{name}.ipynb")
    nbformat.write(nbformat.v4.new_notebook(), folder / "extra.ipynb")  # The reader's own.
    os.utime(folder / "extra.ipynb", (0, 0))
    work = [save(folder / "07-two.ipynb", "a", age=200), save(folder / "one.ipynb", "b", age=100)]
    for _ in range(2):
        assert start.unpack(str(site), folder).name == "03-one.ipynb"
        assert listed(folder) == [*NAMES, "extra.ipynb", "glossary.ipynb"]
        assert [(folder / name).read_bytes() for name in (NAMES[0], NAMES[2])] == work


def test_a_notebook_under_both_names_keeps_both(site, folder):
    start.unpack(str(site), folder)
    shutil.copy(folder / "03-one.ipynb", folder / "one.ipynb")
    work = {name: save(folder / name, name) for name in ("one.ipynb", "03-one.ipynb")}
    start.unpack(str(site), folder)
    assert {name: (folder / name).read_bytes() for name in work} == work


@pytest.mark.parametrize("fate", [Path.unlink, lambda path: path.write_text("Please sign in")])
def test_the_next_day_needs_no_zip(site, folder, tmp_path, capsys, fate):
    downloaded = shutil.copy(site / ARCHIVE, tmp_path)
    command = ["start", str(folder), "--from", downloaded, "--no-launch"]
    assert main(command) == 0
    fate(Path(downloaded))
    assert main(command) == 0
    assert "Carrying on" in capsys.readouterr().out


@pytest.mark.proof
def test_a_sites_wheel_needs_no_site_and_finds_the_folder_from_anywhere(site, tmp_path, program):
    packages, home = tmp_path / "packages", tmp_path / "home"
    env = os.environ | {"PYTHONPATH": str(packages), "HOME": str(home), "USERPROFILE": str(home)}

    def run_installed(cwd, *arguments):
        command = [*program, "start", "--no-launch", *arguments]
        return subprocess.check_output(command, cwd=cwd, env=env, text=True)

    shutil.unpack_archive(site / WHEEL, packages, "zip")
    origin = {"url": f"https://example.org/my%20book/{WHEEL}", "archive_info": {}}
    (packages / INFO / "direct_url.json").write_text(json.dumps(origin))
    home.mkdir()
    assert "02-notebooks.ipynb" in run_installed(home)
    folder = home / start.FOLDER
    assert '_site = "https://example.org/my%20book/"' in first_cell(folder / NAMES[0])
    save(folder / "03-one.ipynb", "mine")
    for cwd, *arguments in [[home], [tmp_path], [folder], [folder, "."]]:
        assert "03-one.ipynb" in run_installed(cwd, *arguments)
    assert list(tmp_path.rglob(start.FOLDER)) == [folder]


@pytest.mark.proof
def test_with_no_site_it_makes_the_notebooks_once(tiny, folder, tmp_path, monkeypatch, capsys):
    tiny.write("one", "# One\n\n```{code-cell}\n1 + 1\n```")
    monkeypatch.chdir(tiny.folder)
    monkeypatch.setattr(start, "cache_folder", lambda: tmp_path / "cache")
    assert start.unpack(None, folder) == folder / "01-one.ipynb"
    assert "Making the notebooks" in capsys.readouterr().out
    shutil.rmtree(tmp_path / "cache")
    assert start.unpack(None, folder) == folder / "01-one.ipynb"
    assert "Making the notebooks" not in capsys.readouterr().out


def test_a_bad_source_is_explained(site, folder, tmp_path, monkeypatch):
    with pytest.raises(OSError, match="Could not get the notebooks"):
        start.unpack(str(tmp_path), folder)
    with pytest.raises(OSError, match="is a file"):
        start.unpack(str(site), site / "index.html")
    with zipfile.ZipFile(tmp_path / "odd.zip", "w") as odd:
        odd.writestr("../escaped.ipynb", "{}")
        odd.writestr("solutions/../../escaped.ipynb", "{}")
    with pytest.raises(ValueError, match="none of the book's notebooks"):
        start.unpack(str(tmp_path / "odd.zip"), folder)
    for limit in (100, (site / ARCHIVE).stat().st_size):  # Packed, and then only unpacked.
        monkeypatch.setattr(archive, "MAX_BYTES", limit)
        with pytest.raises(ValueError, match=f"over {limit:,} bytes"):
            start.unpack(str(site / ARCHIVE), folder)
    assert not folder.exists()


@pytest.mark.proof
def test_damage_to_any_byte_is_explained_or_harmless(site, tmp_path):
    packed, whole = (site / ARCHIVE).read_bytes(), archive.read_notebooks(str(site))
    assert all(json.loads(content)["cells"] for content in whole.values())
    for place in range(len(packed)):
        damaged = bytearray(packed)
        damaged[place] ^= 0x55
        (tmp_path / "damaged.zip").write_bytes(damaged)
        try:
            assert archive.read_notebooks(str(tmp_path / "damaged.zip")) == whole, place
        except ValueError as error:
            assert "damaged.zip" in str(error)
