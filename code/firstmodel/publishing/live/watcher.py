"""Update a preview after each save, and tell the terminal and the open pages how it went."""

import hashlib
import json
import logging
import sys
import threading
import time
import warnings

from firstmodel.publishing.export.site import MANIFEST
from firstmodel.publishing.live.changes import wait_for_change, watched
from firstmodel.publishing.live.preview import Preview
from firstmodel.publishing.render.assets import WEB

SCRIPT = "_live/reload.js"
STATE = "_live/state/"  # Followed by a page's path.
PYTHON = "_static/python/manifest.json"  # It changes with the records.


class Watcher:
    """Follows the book's source, and answers for the preview's files."""

    def __init__(self, preview: Preview) -> None:
        self._preview = preview
        self._error, self._busy = "", True

    def watch(self, caught_up: threading.Event) -> None:
        """Run until Ctrl+C."""
        logging.basicConfig()  # Or else the theme's colors do, and log every cell that is run.
        # This extension inspects every object in the process, and some of torch's complain.
        warnings.filterwarnings("ignore", category=FutureWarning, module="sphinx_external_toc")
        places = self._preview.source, self._preview.site / MANIFEST
        try:
            while True:
                seen, started = watched(*places), time.monotonic()
                error = self._update()
                # A failure is old news if it was followed by another save.
                if not error or watched(*places) == seen:
                    self._error = error
                    done = f"The preview is up to date ({time.monotonic() - started:.1f} s)."
                    print(error or done, file=sys.stderr if error else sys.stdout, flush=True)
                    caught_up.set()
                    wait_for_change(seen, *places)
        finally:
            self._preview.close()

    def _update(self) -> str:
        self._busy = True
        try:
            self._preview.update()
        except (ValueError, OSError) as error:
            return str(error)
        except (Exception, SystemExit) as error:  # Half-written source can raise anything.
            return f"{type(error).__name__}: {error}"
        finally:
            self._busy = False
        return ""

    def read(self, name: str) -> bytes | None:
        """Return what to send for a path in the site. A page gains the script that reloads it."""
        if name == SCRIPT:
            return (WEB / "reload.js").read_bytes()
        if name.startswith(STATE):
            version = self._version(self._preview.read(name.removeprefix(STATE)) or b"")
            state = {"version": version, "error": self._error, "busy": self._busy}
            return json.dumps(state).encode()
        content = self._preview.read(name)
        if content is None or not name.endswith(".html"):
            return content
        tag = f'<script src="/{SCRIPT}" data-version="{self._version(content)}"></script>'
        page, end, rest = content.rpartition(b"</body>")
        return page + tag.encode() + end + rest if end else content

    def _version(self, page: bytes) -> str:
        return hashlib.sha256(page + (self._preview.read(PYTHON) or b"")).hexdigest()
