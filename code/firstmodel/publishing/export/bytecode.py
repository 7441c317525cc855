"""Repack the standard library and NumPy, with bytecode in place of the modules that a page imports.

Compiling those is most of Python's start in a browser. The rest stay as source, which is smaller.
Bytecode belongs to one version of Python, so `web/python.cjs` runs this file inside Pyodide. It
reads `package.zip` and `numpy.whl`, and writes `library.zip` and `numpy.zip`.
"""

import importlib
import py_compile
import re
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

IMPORTED = ("numpy.random", "firstmodel.page.session", "firstmodel.data", "firstmodel.plots")
# NumPy's tests, type stubs and tools for compilers are half of its wheel.
UNUSED = re.compile(r"/(tests|f2py|include|_pyinstaller)/|\.(pyi|a|pxd)$")


def _compile(source: bytes, place: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        file, compiled = Path(folder, "module.py"), Path(folder, "module.pyc")
        file.write_bytes(source)
        undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(file), str(compiled), place, doraise=True, invalidation_mode=undated)
        return compiled.read_bytes()


def _repack(old: str, new: str, home: str) -> None:
    """Store the files with no compression, since one gzip of them all is smaller."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(old) as source, zipfile.ZipFile(new, "w") as target:
        for name in sorted(name for name in source.namelist() if not UNUSED.search(name)):
            content, place = source.read(name), f"{home}/{name}"
            if place in imported and name.endswith(".py"):
                target.writestr(zipfile.ZipInfo(f"{name}c"), _compile(content, place))
            else:
                target.writestr(zipfile.ZipInfo(name), content)


if __name__ == "__main__":
    packages = sysconfig.get_path("purelib")
    for archive in ("package.zip", "numpy.whl"):
        zipfile.ZipFile(archive).extractall(packages)
    importlib.invalidate_caches()
    for module in IMPORTED:
        importlib.import_module(module)
    library = next(place for place in sys.path if place.endswith(".zip"))
    _repack(library, "library.zip", library)
    _repack("numpy.whl", "numpy.zip", packages)
