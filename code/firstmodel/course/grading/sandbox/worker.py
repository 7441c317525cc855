"""Runs inside the sandbox: reads one student's jobs a line at a time, and answers each in a line.

Each job gets its own process and limits. Nothing in the sandbox knows a solution, and nothing
that it writes is believed beyond being what the student's code gave.
"""

import contextlib
import gc
import importlib
import json
import math
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

MEMORY_BYTES = 2 * 2**30
FILE_BYTES = 16 * 2**20
PROCESSES = 8  # Threads count too.
PLACE, REPORT = b"@", b"="
# Why a job ended early. Only the last may be the machine's doing.
OVER_LIMIT = "Stopped: it did not finish within the limits on time and memory."
STALLED = "Stopped: it stood still for too long, or the machine was too busy."


class Clock:
    """Ends this process once a place has used its processor time, and says where it is."""

    def __init__(self, pipe: Any) -> None:
        self.pipe, self.place, self.told, self.deadline = pipe, "", 0.0, math.inf
        if sys.platform == "win32":
            threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, place: str, seconds: float) -> None:
        if place != self.place or time.monotonic() > self.told + 0.1:
            self.place, self.told = place, time.monotonic()
            self.pipe.send_bytes(PLACE + f"{seconds} {place}".encode())
        if seconds <= 0:
            os._exit(1)
        if sys.platform == "win32":
            self.deadline = time.process_time() + seconds
        else:  # Its signal ends even a call that never returns to Python.
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def _watch(self) -> None:
        while time.process_time() < self.deadline:
            time.sleep(0.05)
        os._exit(1)


def _limit(limit_processes: bool) -> None:
    if sys.platform == "linux":
        import resource

        os.setsid()
        limits = {
            resource.RLIMIT_DATA: MEMORY_BYTES,
            resource.RLIMIT_AS: 4 * MEMORY_BYTES,  # torch maps much more than it uses.
            resource.RLIMIT_FSIZE: FILE_BYTES,
            resource.RLIMIT_CORE: 0,
        }
        if limit_processes:
            limits[resource.RLIMIT_NPROC] = PROCESSES
        for kind, most in limits.items():
            resource.setrlimit(kind, (most, most))


def _preload(request: dict[str, Any]) -> Any:
    """Do the slow imports outside the time limits, and return the module that runs jobs."""
    for module in request["preload"]:
        with contextlib.suppress(ModuleNotFoundError):  # An autograder may have no torch.
            importlib.import_module(module)
    return importlib.import_module("firstmodel.exercises.running")


def _do(request: dict[str, Any], folder: str, pipe: Any) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    running = _preload(request)  # A spawned process inherits none.
    os.chdir(folder)
    _limit(request["limit_processes"])
    clock = Clock(pipe)
    report = running.Run(request["job"], clock.allow).run()
    clock.allow("", request["start_seconds"])
    pipe.send_bytes(REPORT + json.dumps(report).encode())
    os._exit(0)  # Waits for no thread that the student started.


def _follow(request: dict[str, Any], process: Any, pipe: Any) -> bytes:
    """Return a job's report, or else the place at which it ended and why."""
    place, wait = "", request["start_seconds"]
    try:
        while pipe.poll(wait):
            message = pipe.recv_bytes()
            if message.startswith(REPORT):
                return message.removeprefix(REPORT)
            seconds, _, place = message.removeprefix(PLACE).decode().partition(" ")
            wait = 1 + request["patience"] * max(float(seconds), 0)
    except (EOFError, OSError):
        process.join(wait)
    # Only something outside sends signal 9, such as a machine that is short of memory.
    reason = STALLED if process.exitcode in (None, -9) else OVER_LIMIT
    return json.dumps({"place": place, "reason": reason}).encode()


def _answer(request: dict[str, Any]) -> bytes:
    """Do a job in a process and a folder of its own."""
    if request["start_method"] == "fork":
        _preload(request)
        gc.freeze()  # Or the job's first collections would copy all that is loaded.
    context: Any = multiprocessing.get_context(request["start_method"])
    ours, theirs = context.Pipe(duplex=False)
    with ours, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = context.Process(target=_do, args=(request, folder, theirs))
        process.start()
        theirs.close()
        line = _follow(request, process, ours)
        process.kill()
        if sys.platform == "linux":
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.join()
    return line


def main() -> None:
    requests = sys.stdin.buffer
    settings = json.loads(requests.readline())
    if sys.platform == "linux" and settings["user"]:
        os.setgroups([])
        os.setgid(settings["user"])
        os.setuid(settings["user"])
    sys.path[:] = [str(Path(__file__).parent), *sys.path, *settings["libraries"]]
    _preload({"preload": []})
    print("ready", flush=True)
    for line in requests:
        print(_answer(settings | json.loads(line)).decode(), flush=True)
    os._exit(0)  # Unloading torch would be slow, and gains nothing.


if __name__ == "__main__":
    main()
