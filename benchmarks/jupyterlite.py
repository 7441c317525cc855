"""Build JupyterLite's console on this book's Pyodide and NumPy, with nothing from another host."""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

from benchmarks.timing import ROOT, command
from firstmodel.publishing.export import numpy_wheel
from firstmodel.publishing.render import assets

FOLDER = ROOT / ".nox" / "jupyterlite"
PIP = (FOLDER / "bin" / "python", "-m", "pip")
RELEASE = "jupyterlite-pyodide-kernel==0.8.8"  # The one made for the same Pyodide.
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def _with_dependencies(name: str, packages: dict[str, Any]) -> set[str]:
    name = name.replace("_", "-").lower()
    return {name}.union(*(_with_dependencies(n, packages) for n in packages[name]["depends"]))


def _gather_pyodide(folder: Path) -> None:
    """The npm package has the lock file but no wheels, so those come from PyPI."""
    shutil.copytree(assets.node_modules() / "pyodide", folder, dirs_exist_ok=True)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages = lock["packages"]
    names = set().union(*(_with_dependencies(n, packages) for n in ("ipython", "jedi", "micropip")))
    pins = [f"{name}=={packages[name]['version']}" for name in names]
    python = ("--python-version", numpy_wheel.PYTHON, "--only-binary=:all:")
    command(*PIP, "download", "--no-deps", *python, "--dest", folder, *pins)
    wheel = f"numpy-{numpy_wheel.VERSION}-cp314-cp314-{numpy_wheel.PLATFORM}.whl"
    (folder / wheel).write_bytes(numpy_wheel.read())
    for file in folder.glob("*.whl"):
        name, version, *_ = file.name.split("-")
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        packages[name.replace("_", "-")].update(file_name=file.name, version=version, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def site() -> Path:
    """Return the site, which is built once."""
    source, built = FOLDER / "source", FOLDER / "site"
    if not (built / "repl" / "index.html").exists():
        command(sys.executable, "-m", "venv", FOLDER)
        command(*PIP, "install", RELEASE)
        _gather_pyodide(source / "static" / "pyodide")
        command(*PIP, "download", "--no-deps", "--dest", source / "pypi", "comm")
        settings = {"litePluginSettings": {KERNEL: {"disablePyPIFallback": True}}}
        config = json.dumps({"jupyter-config-data": settings})
        (source / "jupyter-lite.json").write_text(config, encoding="utf-8")
        options = ("--apps", "repl", "--no-sourcemaps", "--output-dir", built)
        command(FOLDER / "bin" / "jupyter-lite", "build", *options, cwd=source)
    return built
