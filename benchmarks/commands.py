"""Everything else that readers call, on small and large inputs."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image, ImageOps

from benchmarks import released
from benchmarks.timing import FIRSTMODEL, command, in_turns, row
from firstmodel import data


def _time(title: str, *words: object, rounds: int = 3) -> None:
    row(title, in_turns({title: partial(command, *words)}, rounds)[title])


def startup() -> None:
    _time("firstmodel --help", FIRSTMODEL, "--help", rounds=9)
    _time("import firstmodel", sys.executable, "-c", "import firstmodel", rounds=9)


def reading() -> None:
    released.checkout()
    digit = ImageOps.invert(Image.fromarray(data.load("mnist").test.images[0]))
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.png"), Path(folder, "large.jpg")
        digit.resize((280, 280)).save(small)
        digit.resize((4000, 3000)).convert("RGB").save(large)
        read = ("env", f"XDG_CACHE_HOME={folder}", FIRSTMODEL, "read")  # The cache starts empty.
        for title, files, rounds in [
            ("the first read, which trains a model", [small], 1),
            ("read, one drawing", [small], 3),
            ("read, 20 photos of 12 megapixels", [large] * 20, 3),
        ]:
            ours, first = (partial(run, *read, *files) for run in (command, released.run))
            times = in_turns({"ours": ours, "first": first}, rounds)
            row(f"{title} / {released.NAME}", times["ours"], times["first"])
        _time("start --no-launch", FIRSTMODEL, "start", folder, "--no-launch", rounds=1)
