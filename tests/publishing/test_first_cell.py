"""A notebook's first cell, with the real pip, in a Python that has libraries of its own."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest

from firstmodel import __version__
from firstmodel.publishing.export.notebooks.assemble import assemble
from firstmodel.publishing.export.wheel import TAGS
from firstmodel.publishing.read.names import WHEEL

BEGIN = {"firstmodel/notebook.py": "def begin(version): print('Ready')"}


def write_wheel(folder, name, version, needs=(), files=None):
    info = f"{name}-{version}.dist-info"
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(
            f"{info}/METADATA", "\n".join(lines + [f"Requires-Dist: {n}" for n in needs])
        )
        wheel.writestr(f"{info}/WHEEL", TAGS)
        wheel.writestr(f"{info}/RECORD", "")
        for file, text in (files or {}).items():
            wheel.writestr(file, text)
    return path


class Runtime:
    """Has `pictures` 1 loaded, which the newest release of the book's `plugin` would replace."""

    def __init__(self, folder):
        self.folder, self.site = folder, folder / "site"
        self.site.mkdir()
        write_wheel(self.site, "firstmodel", __version__, ["plugin"], BEGIN)
        for version in ("1", "2"):
            write_wheel(self.site, "pictures", version, files={"PIC/__init__.py": ""})
            write_wheel(self.site, "plugin", version, [f"pictures>={version}"])
        venv.create(folder / "env")
        libraries = sysconfig.get_path("purelib", "venv", {"base": folder / "env"})
        shutil.copytree(Path(find_spec("pip").origin).parent, Path(libraries, "pip"))
        self.python = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        assert not self.run("-m", "pip", "install", "pictures==1").returncode

    def run(self, *arguments):
        env = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.site.as_uri()}
        env.pop("PYTHONPATH", None)
        command = [self.python, *arguments]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)

    def first_cell(self, site_url):
        source = json.loads(assemble([], site_url))["cells"][0]["source"]
        return self.run("-c", f"import PIC\n{source}")

    def installed(self):
        return set(self.run("-m", "pip", "freeze").stdout.split())


@pytest.fixture
def runtime(tmp_path):
    return Runtime(tmp_path)


def test_it_installs_from_the_site_once_and_replaces_nothing_that_is_loaded(runtime):
    url = f"{runtime.site.as_uri()}/"
    assert runtime.first_cell(url).stdout.splitlines() == [f"Installing {url}{WHEEL}", "Ready"]
    assert runtime.installed() >= {"pictures==1", "plugin==1"}
    assert runtime.first_cell(url).stdout == "Ready\n"


@pytest.mark.proof
def test_it_says_what_to_do_until_a_whole_wheel_is_beside_it(runtime):
    unreachable = f"{runtime.folder.as_uri()}/gone/"
    for url in (None, unreachable):
        stopped = runtime.first_cell(url)
        assert stopped.returncode and f"Get {WHEEL}" in stopped.stderr.splitlines()[-1]
    whole = (runtime.site / WHEEL).read_bytes()
    (runtime.folder / WHEEL).write_bytes(whole[:100])
    assert "pip failed" in runtime.first_cell(None).stderr
    (runtime.folder / WHEEL).write_bytes(whole)
    assert runtime.first_cell(unreachable).stdout.endswith("Ready\n")
    assert runtime.installed() >= {"pictures==1", "plugin==1"}
