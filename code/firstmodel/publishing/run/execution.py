"""Run chapters side by side, each in a fresh kernel."""

import json
import os
import re
import subprocess
import tempfile
import threading
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from firstmodel.exercises import catalog
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.chapter import BuildError, Cell, Chapter
from firstmodel.publishing.run.cache import Cache
from firstmodel.publishing.run.downloads import problem_with
from firstmodel.publishing.run.executed import executed_notebook
from firstmodel.publishing.run.results import OURS, Result, collect, require_clean_run

CELL_LIMIT_SECONDS = 600
START_LIMIT_SECONDS = 300
# Trained weights depend on the number of threads, so it is one however many jobs there are.
KERNEL_SETTINGS = {
    **{f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "HF_HUB_OFFLINE": "1",  # See downloads.py.
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # Keeps glibc from handing memory back between batches, which doubles training times.
    "MALLOC_TRIM_THRESHOLD_": "2000000000",
    "MALLOC_MMAP_THRESHOLD_": "1000000000",
}
PRELUDE = "%load_ext firstmodel.publishing.run.kernel"
KERNEL = "from firstmodel.publishing.run import kernel as _kernel; _kernel"


def code_to_run(cell: Cell, seed: int | None) -> str:
    """Return a cell's source as the kernel gets it."""
    source = "pass" if cell.is_blank else cell.source
    if cell.options.replies:
        source += f"\n# Replies: {json.dumps(cell.options.replies)}"
    if seed is not None:
        source = re.sub(r"(?m)^SEED = \d+", f"SEED = {seed}", source)
    return source if cell.role in ("lesson", "error") else f"%%{cell.role}\n{source}"


def _environment(book: Book) -> dict[str, str]:
    # A kernel starts in another folder, and must still import this same copy of the package.
    paths = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    search = os.pathsep.join(str(Path(path).resolve()) for path in paths)
    records = str((book.source / "book").resolve())
    return {**os.environ, **KERNEL_SETTINGS, "PYTHONPATH": search, catalog.SETTING: records}


def _longest_first(chapter: Chapter) -> tuple[bool, int]:
    """Guess: time goes on training models, and a chapter that runs in the page is light."""
    code = "\n".join(cell.source for cell in chapter.cells if cell.role != "exercise")
    return chapter.front.browser, -len(re.findall(r"\bmodel", code))


class Pool:
    """Gets chapters' results, from the cache or from kernels."""

    def __init__(
        self, book: Book, cache: Cache, jobs: int | None = None, seed: int | None = None
    ) -> None:
        self.book, self.cache = book, cache
        self.jobs = jobs or min(os.cpu_count() or 1, 8)  # Each kernel can take 1.5 GB.
        self.seed = seed
        self._turns = threading.Semaphore(self.jobs)
        self._kernels: list[Any] = []
        self._stopped = threading.Event()

    def _code(self, chapter: Chapter) -> list[str]:
        """Return all that a chapter's kernel runs. nbclient would skip an empty cell."""
        first = f"{PRELUDE}\n{KERNEL}.watch(get_ipython(), for_the_page={chapter.front.browser})"
        cells = (code_to_run(cell, self.seed) for cell in chapter.cells)
        return [first, *(code if code.strip() else "pass" for code in cells), f"{KERNEL}.report()"]

    def _inputs(self, chapter: Chapter) -> list[str]:
        """Return all in the book that a chapter's results come from."""
        records = self.book.records_path(chapter.id)
        return [*self._code(chapter), records.read_text("utf-8") if records.exists() else ""]

    def run(self, pages: Sequence[str]) -> dict[str, dict[str, Any]]:
        """Return these pages as executed notebooks, or report every one that fails."""
        self.book.require_unique_ids()
        chapters = [self.book[page] for page in pages]
        done: dict[str, list[Result]] = {}
        for chapter in chapters:
            cached = self.cache.load(chapter.id, self._inputs(chapter)) if chapter.cells else []
            if cached is not None:
                for cell, result in zip(chapter.cells, cached, strict=True):
                    require_clean_run(chapter, cell, result)  # Its `raises` may have changed.
                done[chapter.id] = cached
        waiting = sorted((c for c in chapters if c.id not in done), key=_longest_first)
        print(f"{len(waiting)} pages to run, {len(done)} up to date.", flush=True)
        if waiting:
            done |= self._run_all(waiting)
        return {chapter.id: executed_notebook(chapter, done[chapter.id]) for chapter in chapters}

    def _run_all(self, chapters: Sequence[Chapter]) -> dict[str, list[Result]]:
        # Builds the font cache here, since a kernel that did so would print a warning.
        import matplotlib.font_manager  # noqa: F401

        # On Windows, zmq warns that it starts a helper thread, which does no harm.
        warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
        done, failures = {}, []
        # Starting and ending a kernel is partly waiting, so one more gets ready for its turn.
        threads = ThreadPoolExecutor(self.jobs + 1)
        futures = {threads.submit(self._run_one, chapter): chapter for chapter in chapters}
        try:
            for count, future in enumerate(as_completed(futures), start=1):
                chapter = futures[future]
                try:
                    done[chapter.id], status = future.result()
                except BuildError as error:
                    failures.append(str(error))
                    status = "FAILED"
                print(f"[{count}/{len(chapters)}] {chapter.id}: {status}", flush=True)
        finally:
            self._stopped.set()
            threads.shutdown(wait=False, cancel_futures=True)
            for kernel in self._kernels:
                if process := getattr(kernel.provisioner, "process", None):
                    process.kill()
            threads.shutdown()
        if failures:
            raise BuildError("\n\n".join(failures))
        return done

    def _run_one(self, chapter: Chapter) -> tuple[list[Result], str]:
        if problem := problem_with(chapter):
            raise BuildError(problem)
        code, inputs = self._code(chapter), self._inputs(chapter)
        results: list[Result] = []
        cells, turn, started = chapter.cells, ExitStack(), 0.0

        def after_cell(cell: Any, cell_index: int, **_: Any) -> None:
            nonlocal started
            if cell_index == 0:
                turn.enter_context(self._turns)
                started = time.monotonic()
            result = collect(cell.outputs)
            if self._stopped.is_set():
                raise BuildError("The build was stopped.")
            if 0 < cell_index <= len(cells):
                require_clean_run(chapter, cells[cell_index - 1], result)
                results.append(result)
            elif errors := result.of_type("error"):
                raise BuildError(f"{chapter.id}: the kernel failed: {errors[0]['evalue']}")

        notebook = new_notebook(cells=[new_code_cell(source) for source in code])
        try:
            with turn:
                self._execute(notebook, after_cell)
        except (CellTimeoutError, DeadKernelError) as error:
            hung = isinstance(error, CellTimeoutError)
            problem = f"ran for over {CELL_LIMIT_SECONDS} s." if hung else "killed its kernel."
            raise chapter.error(cells[min(len(results), len(cells) - 1)], problem) from error
        used = notebook.cells[-1].outputs[0].data[OURS.format("used")]
        self.cache.store(chapter.id, inputs, results, **used)
        clocks = [collect(notebook.cells[0].outputs).clock, *(r.clock for r in results)]
        slowest = max(after - before for before, after in pairwise(clocks))
        wall = time.monotonic() - started
        return results, f"{wall:.0f} s (CPU {clocks[-1]:.0f} s, slowest cell {slowest:.1f} s)"

    def _execute(self, notebook: Any, after_cell: Any) -> None:
        # With no kernel folders to look in, "python3" is this interpreter and not the user's.
        kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self._kernels.append(kernel)
        client = NotebookClient(
            notebook,
            kernel,
            allow_errors=True,
            timeout=CELL_LIMIT_SECONDS,
            startup_timeout=START_LIMIT_SECONDS,
            shutdown_kernel="immediate",
            on_cell_executed=after_cell,
        )
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            client.execute(
                cleanup_kc=True,
                cwd=tempfile.mkdtemp(dir=folder),
                env={**_environment(self.book), "IPYTHONDIR": folder},
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
