"""Take turns at timing things, and print the rows of a Markdown table."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).parents[1]
FIRSTMODEL = Path(sys.executable).with_name("firstmodel")
# Ours and the peers get the same threads and the same allocator.
SETTINGS = {
    **{f"{name}_NUM_THREADS": "2" for name in ("OMP", "OPENBLAS", "MKL")},
    "MALLOC_TRIM_THRESHOLD_": "2000000000",
    "MALLOC_MMAP_THRESHOLD_": "1000000000",
}


def command(*words: object, cwd: Path = ROOT, **variables: str) -> str:
    """Run a program, and return what it printed."""
    env = os.environ | SETTINGS | variables
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{words} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def job(module: str, *arguments: object, python: object = sys.executable) -> Any:
    """Run one of this folder's modules in a fresh process, and return its last line's JSON."""
    return json.loads(command(python, "-m", f"benchmarks.{module}", *arguments).splitlines()[-1])


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def in_turns(actions: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Return each action's median time. Taking turns spreads any drift evenly."""
    times = [{name: seconds(action) for name, action in actions.items()} for _ in range(rounds)]
    return {name: median(each[name] for each in times) for name in actions}


def row(name: str, ours: float, peer: float | None = None, note: str = "") -> None:
    against = f"{peer:.3g} s | {peer / ours:.2f}×" if peer else " | "
    print(f"| {name} | {ours:.3g} s | {against} | {note} |", flush=True)
