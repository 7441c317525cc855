"""Read and verify the gzipped IDX files that ship inside the package."""

import functools
import gzip
import hashlib
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firstmodel import hooks

FOLDER = Path(__file__).parent
SIDE = 28
VALIDATION_SIZE = 5000
# How each split's files begin, and its rows in them.
SPLITS = {
    "train": ("train", slice(None, -VALIDATION_SIZE)),
    "validation": ("train", slice(-VALIDATION_SIZE, None)),
    "test": ("t10k", slice(None)),
}

# The published MD5 sums of the uncompressed files.
CHECKSUMS = {
    "mnist": {
        "train-images-idx3-ubyte": "6bbc9ace898e44ae57da46a324031adb",
        "train-labels-idx1-ubyte": "a25bea736e30d166cdddb491f175f624",
        "t10k-images-idx3-ubyte": "2646ac647ad5339dbf082846283269ea",
        "t10k-labels-idx1-ubyte": "27ae3e4e09519cfbb04c329615203637",
    },
    "fashion": {
        "train-images-idx3-ubyte": "f4a8712d7a061bf5bd6d2ca38dc4d50a",
        "train-labels-idx1-ubyte": "9018921c3c673c538a1fc5bad174d6f9",
        "t10k-images-idx3-ubyte": "8181f5470baa50b63fa0f6fddb340f0a",
        "t10k-labels-idx1-ubyte": "15d484375f8d13e6eb1aabb0c3f46965",
    },
}


class DamagedDataError(OSError):
    """A data file is missing, or is not the one that shipped."""


def is_intact(content: bytes, name: str, file: str) -> bool:
    """Say whether these are the published bytes of one uncompressed file."""
    return hashlib.md5(content, usedforsecurity=False).hexdigest() == CHECKSUMS[name][file]


def read_packed(name: str, file: str) -> bytes:
    """Return a file as it ships."""
    return (FOLDER / name / f"{file}.gz").read_bytes()


@functools.cache
def unpack(name: str, file: str) -> bytes:
    """Return a file's verified, uncompressed bytes."""
    problem = (
        f"The data file {name}/{file}.gz in {FOLDER} is missing or damaged. "
        "Install firstmodel again to restore it."
    )
    try:
        content = gzip.decompress(read_packed(name, file))
    except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise DamagedDataError(problem) from error
    if not is_intact(content, name, file):
        raise DamagedDataError(problem)
    return content


def read_array(name: str, file: str) -> NDArray[np.uint8]:
    """Return a file's numbers as a read-only array."""
    content = unpack(name, file)
    axes = content[3]
    shape = np.frombuffer(content, ">u4", count=axes, offset=4).tolist()
    return np.frombuffer(content, np.uint8, offset=4 + 4 * axes).reshape(shape)


@functools.cache
def read_split(name: str, split: str) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return a split's images and labels, as read-only arrays."""
    if hooks.fetch:
        content = np.frombuffer(gzip.decompress(hooks.fetch(f"{name}/{split}")), np.uint8)
        count = len(content) // (SIDE * SIDE + 1)
        return content[:-count].reshape(count, SIDE, SIDE), content[-count:]
    start, rows = SPLITS[split]
    images = read_array(name, f"{start}-images-idx3-ubyte")
    return images[rows], read_array(name, f"{start}-labels-idx1-ubyte")[rows]


def split_as_bytes(name: str, split: str) -> bytes:
    """Return a split as the page fetches it, so that a cell waits for no other."""
    return b"".join(array.tobytes() for array in read_split(name, split))
