"""Run students' code where it can reach no network, no solution and none of our files."""

import compileall
import contextlib
import json
import os
import secrets
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import Any

from firstmodel import __version__
from firstmodel.course.grading.sandbox import cures, running, worker
from firstmodel.publishing.export import modules
from firstmodel.publishing.read.source import PACKAGE

MAX_LINE_BYTES = 128 * 2**20
SCRATCH_BYTES = 64 * 2**20
START_SECONDS = 120
JOB_SECONDS = 600  # On the clock, for all of a job's cells and cases.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
OTHER_USER = "user"  # For a container that holds one student, and whose secrets only root can read.
IMAGE = f"localhost/firstmodel-grader:{__version__}"
SETTINGS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # Or the order of a set of strings would change from run to run.
    "PYTHONUTF8": "1",
}
INSIDE = {**SETTINGS, "HOME": "/tmp", "USER": "student"}
KIT_EXERCISES = """\
import builtins

def check(*arguments, **named):
    return builtins.check(*arguments, **named)

def add_practice(recorded):
    pass
"""

# Takes a job and the modules to load for it. Gives its report, or where it ended and why.
Ask = Callable[[running.Job, Sequence[str]], Any]


class Sandbox:
    """One way to start the worker. `kit` holds it, and the package without its solutions."""

    def __init__(self, kind: str, kit: Path, hidden: Sequence[Path]) -> None:
        self.kind, self.kit, self.hidden = kind, kit, hidden
        self.in_container = kind in ("podman", "docker")
        self.as_root = kind == "bubblewrap" and sys.platform == "linux" and os.geteuid() == 0
        own = [*site.getsitepackages(), site.getusersitepackages()]
        self.libraries = [] if self.in_container else [p for p in sys.path if p in own]

    @contextlib.contextmanager
    def session(self, patience: float = 1) -> Iterator[Ask]:
        """Start one student's sandbox. Code may take `patience` times its limit on the clock."""
        name = f"firstmodel-{secrets.token_hex(8)}"
        settings = {
            "libraries": self.libraries,
            "limit_processes": self.kind in ("bubblewrap", OTHER_USER),
            "user": self._user(),
            "start_method": "fork" if self.in_container else START_METHOD,
            "start_seconds": START_SECONDS,
            "patience": patience,
        }
        env = {key: text for key, text in os.environ.items() if not key.startswith("PYTHON")}
        env, cwd = (INSIDE, "/tmp") if self.kind == OTHER_USER else (env | SETTINGS, None)
        command = self._command(name)
        process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, env=env, cwd=cwd)

        def ask(job: running.Job, preload: Sequence[str]) -> Any:
            request = {"job": job, "preload": list(preload)}
            return json.loads(self._exchange(process, name, request, b"{", JOB_SECONDS))

        try:
            self._exchange(process, name, settings, b"ready", START_SECONDS)
            yield ask
        except BaseException:
            self._stop(process, name)
            raise
        finally:
            process.communicate()  # The worker ends when its input does.

    def _user(self) -> int | None:
        """The limit on processes does not bind root, and is counted for each user."""
        if self.kind == OTHER_USER:
            return 20_000 + secrets.randbelow(40_000)  # A container may have only 65,536.
        return 2**30 + secrets.randbelow(2**20) if self.as_root else None

    def _exchange(
        self, process: Popen[bytes], name: str, request: object, start: bytes, seconds: int
    ) -> bytes:
        """Send a line, and return the first to come back that has this start."""
        assert process.stdin and process.stdout
        timer = threading.Timer(seconds, self._stop, (process, name))
        timer.start()
        try:
            with contextlib.suppress(OSError):  # If it has gone, its last words say why.
                process.stdin.write(json.dumps(request).encode() + b"\n")
                process.stdin.flush()
            said = b""
            while line := process.stdout.readline(MAX_LINE_BYTES):
                if line.startswith(start):
                    return line
                said = (said + line)[-500:]
        finally:
            timer.cancel()
        raise OSError(said.decode(errors="replace").strip() or "the sandbox gave no answer")

    def _stop(self, process: Popen[bytes], name: str) -> None:
        if self.in_container:
            subprocess.run([self.kind, "kill", name], capture_output=True, check=False)
        process.kill()

    def _command(self, name: str) -> list[str]:
        if self.in_container:
            return self._container(name)
        python = [str(Path(sys.executable).resolve()), "-P", "-S"]
        if self.kind in ("none", OTHER_USER):
            return [*python, str(self.kit / "worker.py")]
        return [*self._bubblewrap(python[0]), *python, "/kit/worker.py"]

    def _bubblewrap(self, python: str) -> list[str]:
        system = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"]
        shown = [*system, python, str(Path(sys.base_prefix, "lib")), *self.libraries]
        bases = {"base": sys.base_prefix, "platbase": sys.base_prefix}
        installs = [*self.libraries, sysconfig.get_path("purelib", vars=bases)]
        secret = [PACKAGE, *(Path(folder, "firstmodel") for folder in installs), *self.hidden]
        command = ["bwrap", "--die-with-parent", "--new-session", "--clearenv", "--cap-drop", "ALL"]
        command += [f"--unshare-{part}" for part in ("pid", "net", "ipc", "uts")]
        if self.as_root:  # Only for the worker's first step, which is to stop being root.
            command += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        else:
            command += ["--unshare-user"]
        command += ["--proc", "/proc", "--dev", "/dev"]
        command += ["--perms", "1777", "--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp"]
        for path in shown:
            command += ["--perms", "0755", "--dir", str(Path(path).parent)]
            command += ["--ro-bind-try", path, path]
        for folder in _places_to_cover(secret, shown):
            command += ["--tmpfs", str(folder), "--remount-ro", str(folder)]
        command += ["--ro-bind", str(self.kit), "/kit", "--chdir", "/tmp"]
        command += ["--remount-ro", "/dev", "--remount-ro", "/"]
        return command + [word for pair in INSIDE.items() for word in ("--setenv", *pair)]

    def _container(self, name: str) -> list[str]:
        mode = "ro,z" if sys.platform == "linux" else "ro"  # SELinux needs the z.
        return [
            *(self.kind, "run", "--rm", "--interactive", f"--name={name}", "--pull=never"),
            *("--network=none", "--read-only", "--cap-drop=ALL", "--user=65534:65534"),
            *("--security-opt=no-new-privileges", f"--pids-limit={2 * worker.PROCESSES}"),
            f"--memory={2 * worker.MEMORY_BYTES}",
            f"--tmpfs=/tmp:size={SCRATCH_BYTES},mode=1777",
            *(f"--volume={self.kit}:/kit:{mode}", *(f"--env={k}={v}" for k, v in INSIDE.items())),
            *("--ulimit=nofile=1024:1024", "--ulimit=nproc=1024:1024"),
            *(IMAGE, "python", "-P", "/kit/worker.py"),
        ]

    def prepare(self) -> None:
        """Make sure that it works, or raise an OSError that says why not."""
        if self.in_container:
            look = [self.kind, "image", "inspect", IMAGE]
            if subprocess.run(look, capture_output=True, check=False).returncode:
                self._build_image()
        with self.session():
            pass

    def _build_image(self) -> None:
        needs = [f"'{need}'" for need in requirements()]
        print(f"Asking {self.kind} to build the grader's image. This happens once.", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "Dockerfile").write_text(
                "FROM docker.io/library/python:3.13-slim\n"
                "RUN pip install --no-cache-dir torch torchvision "
                "--index-url https://download.pytorch.org/whl/cpu\n"
                f"RUN pip install --no-cache-dir {' '.join(needs)}\n",
                encoding="utf-8",
            )
            build = [self.kind, "build", "--tag", IMAGE, folder]
            done = subprocess.run(build, capture_output=True, check=False)
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip()[-500:])


def _places_to_cover(secret: Sequence[Path], shown: Sequence[str]) -> list[Path]:
    """Return where each secret folder would appear, under any name that a link gives it."""
    places = {
        Path(path, folder.resolve().relative_to(real))
        for folder in secret
        for path in shown
        if folder.is_dir() and folder.resolve().is_relative_to(real := Path(path).resolve())
    }
    # An installed package holds the book, and nothing can be mounted inside a covered folder.
    return sorted(place for place in places if places.isdisjoint(place.parents))


def requirements() -> list[str]:
    """Return the libraries that students' code can count on: the package's own, with no extra."""
    return [need for need in metadata.requires("firstmodel") or [] if ";" not in need]


def _write_kit(kit: Path) -> None:
    for name, source in modules.files_of(modules.SANDBOX).items():
        (kit / "firstmodel" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, kit / "firstmodel" / name)
    exercises = kit / "firstmodel" / "exercises"
    (exercises / "__init__.py").write_text(KIT_EXERCISES, encoding="utf-8")
    shutil.copy(running.__file__, exercises)
    shutil.copy(worker.__file__, kit)
    compileall.compile_dir(exercises, quiet=2)  # The worker cannot keep what it compiles.
    for path in [kit, *kit.rglob("*")]:  # The worker runs as another user.
        path.chmod(0o755)


@contextlib.contextmanager
def open_sandbox(kind: str | None, hidden: Sequence[Path] = ()) -> Iterator[Sandbox]:
    """Give the sandbox of this kind, or else the first that works."""
    with tempfile.TemporaryDirectory() as folder:
        _write_kit(Path(folder))
        errors = {}
        for candidate in [kind] if kind else cures.candidates():
            sandbox = Sandbox(candidate, Path(folder), hidden)
            try:
                sandbox.prepare()
            except OSError as error:
                errors[candidate] = error
            else:
                yield sandbox
                return
        raise OSError(cures.refusal(errors))
