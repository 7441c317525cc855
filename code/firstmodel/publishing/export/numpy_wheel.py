"""NumPy for WebAssembly, which pip fetches once into the user's cache folder."""

import hashlib
import sys
import tempfile
from pathlib import Path

from firstmodel.files import cache_folder, write_atomically
from firstmodel.publishing.read.chapter import BuildError
from firstmodel.publishing.render import assets

# The Python version and the platform are those of the Pyodide in web/package.json.
VERSION = "2.6.0"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"


def read() -> bytes:
    """Return the pinned wheel's bytes."""
    path = cache_folder() / "wheels" / f"numpy-{VERSION}-{PLATFORM}.whl"
    if path.is_file() and _is_pinned(content := path.read_bytes()):
        return content
    content = _download()
    if not _is_pinned(content):
        raise BuildError(f"The NumPy {VERSION} wheel that pip fetched has the wrong SHA-256 hash.")
    write_atomically(path, content)
    return content


def _is_pinned(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def _download() -> bytes:
    print("Fetching NumPy for the page.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        wanted = (f"numpy=={VERSION}", "--python-version", PYTHON, "--platform", PLATFORM)
        pip = (sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--no-deps")
        assets.run(*pip, *wanted, cwd=Path(folder))
        return next(Path(folder).glob("*.whl")).read_bytes()
