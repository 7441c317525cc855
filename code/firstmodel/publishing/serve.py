"""Serve a built site to this computer alone."""

import contextlib
import functools
import http.server
import os
import socketserver
import threading
import webbrowser
from pathlib import Path
from typing import Any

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
    # Saved work belongs to the address as it is spelled, so this is never 127.0.0.1.
    address = f"http://localhost:{server.server_address[1]}/"
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"The book is at {address} until you press Ctrl+C.", flush=True)
        if launch:  # With some browsers, the call returns only when they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
