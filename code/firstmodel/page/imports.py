"""Install NumPy when it is first imported, so that a chapter pays for it only if it uses it."""

import io
import zipfile
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType


class BeforeImport:
    """A finder for `sys.meta_path` that finds nothing, and first calls `prepare` for one module."""

    def __init__(self, module: str, prepare: Callable[[], None]) -> None:
        self.waiting = {module: prepare}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> None:
        if prepare := self.waiting.pop(name, None):
            prepare()
            PathFinder.invalidate_caches()


def install_wheel(wheel: bytes, folder: Path) -> None:
    """Unpack a wheel, apart from its tests and type stubs, which are half of NumPy's."""
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        needed = [n for n in archive.namelist() if "/tests/" not in n and not n.endswith(".pyi")]
        archive.extractall(folder, needed)
