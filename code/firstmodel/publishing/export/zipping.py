"""Zip files with no dates in them, so that the same files give the same bytes."""

import io
import zipfile
from collections.abc import Collection, Iterable


def zip_of(
    files: Iterable[tuple[str, bytes]], programs: Collection[str] = (), compress: bool = True
) -> bytes:
    """Return a zip of these names and contents, in which the `programs` can be run."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions these are.
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            shrinks = compress and not name.endswith((".gz", ".zip"))
            entry.compress_type = zipfile.ZIP_DEFLATED if shrinks else zipfile.ZIP_STORED
            archive.writestr(entry, content)
    return packed.getvalue()
