"""Today's tests and the first release's, each on every core and with empty caches."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import released
from benchmarks.timing import ROOT, row

# As in noxfile.py. The first release used one process, and gets the same help here.
PYTEST = ["-m", "pytest", "-q", "-nauto", "--dist=loadfile", "--no-loadscope-reorder"]
QUICK = ["-m", "not (proof or site or online)", "--ignore=tests/site"]


def _run(checkout: Path, *options: str) -> tuple[float, str]:
    """Return the time, and pytest's own count. A test that failed shows there."""
    with tempfile.TemporaryDirectory() as caches:
        env = os.environ | dict.fromkeys(["XDG_CACHE_HOME", "npm_config_cache"], caches)
        env |= {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}
        env["PYTHONPATH"] = str(checkout / "code")
        words, started = [sys.executable, *PYTEST, *options], time.perf_counter()
        done = subprocess.run(words, cwd=checkout, env=env, stdout=subprocess.PIPE, text=True)
        spent = time.perf_counter() - started
    if done.returncode > 1:
        raise SystemExit(f"The tests in {checkout} did not finish:\n{done.stdout[-2000:]}")
    return spent, done.stdout.splitlines()[-1].partition(" in ")[0]


def testing() -> None:
    peer, theirs = _run(released.checkout())
    ours, counted = _run(ROOT, *QUICK)
    row(f"nox -s tests / all tests of {released.NAME}", ours, peer, f"{counted} / {theirs}")
