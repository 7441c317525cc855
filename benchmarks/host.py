"""A static host that gzips as GitHub Pages does, at the far end of a line of a given speed."""

import functools
import gzip
import http.server
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

COMPRESSED = {".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm"}
CHUNK_BYTES = 2**15
DELAY_SECONDS = 0.02


@functools.cache
def _content(file: Path) -> bytes:
    content = file.read_bytes()
    return gzip.compress(content, 6) if file.suffix in COMPRESSED else content


class Host(http.server.ThreadingHTTPServer):
    """All connections share one line. With no `megabits` a second, it has no limit and no delay."""

    def __init__(self, site: Path) -> None:
        super().__init__(("127.0.0.1", 0), functools.partial(_Handler, directory=str(site)))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.megabits = 0.0
        self.sent = 0
        self._line = threading.Lock()
        self._free_at = 0.0

    def carry(self, size: int) -> None:
        """Wait until so many more bytes would have arrived."""
        with self._line:
            self.sent += size
            spent = size * 8e-6 / self.megabits if self.megabits else 0
            # A sleep that overran must not slow the line.
            arrival = self._free_at = max(self._free_at, time.monotonic() - 0.002) + spent
        time.sleep(max(arrival - time.monotonic(), 0))

    def handle_error(self, *_: Any) -> None:
        """A closed tab breaks off its downloads."""


class _Handler(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        if not file.is_file():
            self.send_error(404)
            return
        content = _content(file)
        time.sleep(DELAY_SECONDS if self.server.megabits else 0)
        self.send_response(200)
        if file.suffix in COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(content), CHUNK_BYTES):
            chunk = content[start : start + CHUNK_BYTES]
            self.server.carry(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def hosting(site: Path) -> Iterator[Host]:
    with Host(site) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host
        host.shutdown()
