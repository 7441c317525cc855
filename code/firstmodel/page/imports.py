"""Install NumPy when it is first imported, so that a chapter pays for it only if it uses it."""

import gzip
import io
import sysconfig
import zipfile
from collections.abc import Callable, Sequence
from importlib.machinery import PathFinder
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


def install(packed: bytes) -> None:
    """Unpack a gzipped zip file of modules."""
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(packed))) as archive:
        archive.extractall(sysconfig.get_path("purelib"))
