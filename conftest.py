"""What holds for every test and doctest, and which cases of a sweep count as proofs."""

import gc
import os
import zlib
from collections import defaultdict

import pytest

os.environ["MPLBACKEND"] = "agg"
if "PYTEST_XDIST_WORKER" in os.environ:  # Each core has a process already.
    os.environ["OMP_NUM_THREADS"] = "1"


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Hide what the imports made from the garbage collector, which would search it many times."""
    gc.disable()
    result = yield
    gc.freeze()
    gc.enable()
    return result


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Choose each `sample` by the cases' ids, so that a new case hardly changes it."""
    sweeps = defaultdict(list)
    for item in items:
        if sample := item.get_closest_marker("sample"):
            sweeps[item.function, sample.args[0]].append(item)
    for (_, size), cases in sweeps.items():
        for case in sorted(cases, key=lambda case: zlib.crc32(case.callspec.id.encode()))[size:]:
            case.add_marker("proof")
