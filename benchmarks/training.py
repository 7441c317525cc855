"""Our recipes and trainer beside their peers, each run in a fresh process."""

import json
import sys
from pathlib import Path
from statistics import mean, median

import numpy as np

from benchmarks import released
from benchmarks.timing import ROOT, command, job, row
from firstmodel import data

Runs = list[dict[str, float]]
PEERS = ROOT / ".nox" / "peers"


def _run(name: str, seed: int, dataset: str) -> dict[str, float]:
    if name == released.NAME:  # Its own `fast` job, which times the same span as ours.
        words = (sys.executable, "-m", "benchmarks.torch_jobs", "fast", seed, dataset)
        return json.loads(released.run(*words).splitlines()[-1])
    return job("torch_jobs", name, seed, dataset)


def _turns(names: list[str], seeds: int, dataset: str = "mnist") -> list[Runs]:
    runs = [[_run(name, seed, dataset) for name in names] for seed in range(seeds)]
    return [list(each) for each in zip(*runs, strict=True)]


def _compare(title: str, ours: Runs, peer: Runs | None = None) -> None:
    def accuracy(runs: Runs) -> str:
        values = [run["accuracy"] for run in runs]
        return f"{mean(values):.2%} (least {min(values):.2%}, {len(values)} runs)"

    def time(runs: Runs) -> float:
        return median(run["seconds"] for run in runs)

    note = accuracy(ours) + (f"; peer {accuracy(peer)}" if peer else "")
    row(title, time(ours), time(peer) if peer else None, note)


def recipes() -> None:
    fast, record, first = _turns(["fast", "record", released.NAME], 10)
    _compare("mnist fast / the record recipe", fast, record)
    _compare(f"mnist fast / {released.NAME}", fast, first)
    _compare("mnist mlp / one image a step", *_turns(["mlp"], 5), *_turns(["one_image"], 1))
    _compare(f"fashion fast / {released.NAME}", *_turns(["fast", released.NAME], 3, "fashion"))


def trainer() -> None:
    ours, bare, loader, raw = _turns(["trainer", "bare_loop", "data_loader", "to_tensor_only"], 5)
    _compare("one pass / DataLoader, ToTensor and Normalize", ours, loader)
    _compare("one pass / DataLoader and ToTensor alone", ours, raw)
    _compare("one pass / a bare loop", ours, bare)


def _keras_python() -> Path:
    python = PEERS / "bin" / "python"
    if not (PEERS / "mnist.npz").exists():
        command(sys.executable, "-m", "venv", PEERS)
        command(python, "-m", "pip", "install", "tensorflow-cpu")
        mnist = data.load("mnist")
        x = np.concatenate([mnist.train.images, mnist.validation.images])
        y = np.concatenate([mnist.train.labels, mnist.validation.labels])
        np.savez(PEERS / "mnist.npz", x=x, y=y, test_x=mnist.test.images, test_y=mnist.test.labels)
    return python


def tutorials() -> None:
    """The peers that take minutes, and so run once."""
    python = _keras_python()
    [fast] = _turns(["fast"], 3)
    _compare("mnist fast / PyTorch's example", fast, *_turns(["official"], 1))
    keras = job("keras_job", PEERS / "mnist.npz", python=python)
    _compare("mnist fast / Keras on TensorFlow", fast, [keras])
