"""Serve a built site to this computer alone, and a checkout's own site as it is edited."""

import contextlib
import functools
import http.server
import io
import os
import socketserver
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from firstmodel.publishing.read.source import WORK, is_checkout

if TYPE_CHECKING:
    from firstmodel.publishing.live.watcher import Watcher

CATCH_UP_SECONDS = 30  # A preview that takes longer starts as the published site.

# Python asks the system for the rest, and some Windows machines answer text/plain for .js.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ipynb": "application/x-ipynb+json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".whl": "application/zip",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class _Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = TYPES

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A closed tab breaks off its downloads.
            super().handle()

    def end_headers(self) -> None:
        # The next site at this address may be a rebuilt one, or an older edition.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        """Leave the address on the screen."""


class _LiveHandler(_Handler):
    def __init__(self, watcher: "Watcher", *arguments: Any, directory: Path) -> None:
        self.watcher = watcher
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> io.BytesIO | BinaryIO | None:
        path = self.translate_path(self.path)
        file = Path(path, "index.html") if path.endswith("/") else Path(path)
        content = self.watcher.read(file.relative_to(self.directory).as_posix())
        if content is None:
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return io.BytesIO(content)


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # There it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 128


def serve(site: Path, port: int, launch: bool) -> None:
    """Serve a site until Ctrl+C, and with `launch` open it in the browser."""
    if not (site / "index.html").is_file():
        raise FileNotFoundError(
            f"There is no site in {site.absolute()}. Make one with `firstmodel build`, "
            "or name the folder that holds its index.html."
        )
    try:
        server = _Server(("127.0.0.1", port), functools.partial(_Handler, directory=site.resolve()))
    except OSError as error:
        raise OSError(
            f"Port {port} cannot be used: {error.strerror}. If another server has it, stop that "
            "one. Or choose another with --port, where the browser will keep separate work."
        ) from error
    with server, contextlib.suppress(KeyboardInterrupt):
        if watcher := _watcher(site.resolve(), server.server_address[1]):
            _serve_live(server, site.resolve(), watcher, launch)
        else:
            _open(server, launch)


def _open(server: _Server, launch: bool) -> None:
    # Saved work belongs to the address as it is spelled, so this is never 127.0.0.1.
    address = f"http://localhost:{server.server_address[1]}/"
    print(f"The book is at {address} until you press Ctrl+C.", flush=True)
    if launch:  # With some browsers, the call returns only when they close.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()


def _watcher(site: Path, port: int) -> "Watcher | None":
    """Return a watcher if `firstmodel build` made this site here, and could make it again."""
    if not (is_checkout(Path.cwd()) and site.parent == WORK.resolve()):
        return None
    try:
        from firstmodel.publishing.export.site import origin
        from firstmodel.publishing.live.preview import Preview
        from firstmodel.publishing.live.watcher import Watcher
    except ModuleNotFoundError:  # An install without the book extra.
        return None
    return Watcher(Preview(Path.cwd(), site, port)) if origin(site)[1] else None


def _serve_live(server: _Server, site: Path, watcher: "Watcher", launch: bool) -> None:
    """Watch in this thread, where Ctrl+C can stop a chapter's kernel, and serve in another."""
    server.RequestHandlerClass = functools.partial(_LiveHandler, watcher, directory=site)
    caught_up = threading.Event()

    def open_when_ready() -> None:
        caught_up.wait(CATCH_UP_SECONDS)  # So that the first save is as quick as any other.
        with contextlib.suppress(OSError, ValueError):  # Ctrl+C closes the socket under it.
            _open(server, launch)

    print("Watching book/. Each save will show in the browser.", flush=True)
    threading.Thread(target=open_when_ready, daemon=True).start()
    watcher.watch(caught_up)
