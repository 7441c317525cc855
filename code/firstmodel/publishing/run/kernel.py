"""What each chapter's kernel loads during a build.

The IPython extension is all that it takes to run the cells. `watch` adds the build's bookkeeping.
"""

import builtins
import gc
import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.display import display
from matplotlib_inline.backend_inline import flush_figures, set_matplotlib_formats

from firstmodel import hooks
from firstmodel.exercises.runner import evaluate
from firstmodel.exercises.tracebacks import reader_traceback
from firstmodel.page.sketch import sketch, sketch_values

PACKAGE = Path(__file__).parents[2]
_opened: set[str] = set()


def _sender(kind: str) -> Callable[..., None]:
    def send(**values: Any) -> None:
        data = json.loads(json.dumps(values, default=lambda array: array.tolist()))
        display({f"application/vnd.firstmodel.{kind}+json": data}, raw=True)

    return send


def _note_opened(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | Path):
        _opened.add(str(arguments[0]))


def watch(shell: Any, for_the_page: bool) -> None:
    """Note the files that are opened, and send the clock after each cell.

    The page also needs sketches, by which it knows the book's figures and values from a reader's.
    """
    gc.set_threshold(100_000)  # At its usual pace, a quarter of importing torch is the collector.
    sys.addaudithook(_note_opened)

    def send_values(_result: Any) -> None:
        names = shell.user_ns.keys() - shell.user_ns_hidden.keys()
        _sender("values")(**sketch_values({name: shell.user_ns[name] for name in sorted(names)}))

    if for_the_page:
        hooks.draw = _draw
        shell.events.register("post_run_cell", send_values)
    shell.events.register("post_run_cell", lambda _: _sender("clock")(cpu=time.process_time()))


def report() -> None:
    """Send what the chapter used: files of this package, and other top-level modules."""
    modules = sys.modules.copy()
    sources = [m.__file__ for name, m in modules.items() if name.startswith("firstmodel")]
    data = [file for file in _opened.copy() if ".py" not in Path(file).suffixes[-1:]]
    files = [Path(file) for file in [*sources, *data] if file and "__pycache__" not in file]
    _sender("used")(
        files=sorted(f.relative_to(PACKAGE).as_posix() for f in files if f.is_relative_to(PACKAGE)),
        modules=sorted({name.partition(".")[0] for name in modules}),
    )


def _script_input(info: Any) -> None:
    """Answer `input()` from the last line of the cell that is about to run, as if typed."""
    script = re.search(r"\n# Replies: (.*)\s*\Z", info.raw_cell)
    replies = json.loads(script[1]) if script else []

    def reply(prompt: object = "") -> str:
        if not replies:
            raise EOFError("This cell needs more `replies` in its options.")
        print(f"{prompt}{replies[0]}")
        return str(replies.pop(0))

    vars(builtins)["input"] = reply


def _draw(figure: dict[str, Any]) -> None:
    """Draw as a notebook does, and send the sketch by which the page knows this figure."""
    from firstmodel.plots import drawing

    _sender("sketch")(**sketch(figure))
    drawing.draw(figure)


def load_ipython_extension(shell: Any) -> None:
    """Add the magics that run hidden cells and starters, and plain tracebacks."""
    set_matplotlib_formats("retina")
    hidden = {"quote": _sender("numbers"), "share": _sender("data")}

    def run(cell: str, scope: dict[str, Any]) -> None:
        evaluate(cell, scope, shell.compile.cache(cell, raw_code=cell))

    def run_claim(_line: str, cell: str) -> None:
        scope = {**hidden, **shell.user_ns}
        run(cell, scope)
        hidden.update({name: scope[name] for name in scope.keys() - shell.user_ns.keys()})

    def run_figure(line: str, cell: str) -> None:
        import matplotlib

        from firstmodel.plots.drawing import STYLE

        with matplotlib.rc_context(STYLE):
            run_claim(line, cell)
            flush_figures()

    def run_exercise(_line: str, cell: str) -> None:
        run(cell, {"__name__": "__main__"})

    def show_error(*given: Any, **_kwargs: Any) -> None:
        # An error that IPython met while reading the cell is handed over, and no longer current.
        error = sys.exception() or given[0][1]
        text = reader_traceback(error)
        text = re.sub(r"(?m)^  File .*\n    get_ipython\(\)\.run_cell_magic.*\n", "", text)
        shell._showtraceback(type(error), error, text.splitlines())

    for role, magic in {"claim": run_claim, "figure": run_figure, "exercise": run_exercise}.items():
        shell.register_magic_function(magic, "cell", role)
    shell.showtraceback = shell.showsyntaxerror = show_error
    shell.events.register("pre_run_cell", _script_input)
