"""`firstmodel serve`, as a process of its own."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest

from firstmodel.cli import main
from firstmodel.publishing.build import build
from firstmodel.publishing.read.book import Book
from firstmodel.publishing.read.edition import Edition

# As on a Windows machine whose registry calls every file plain text.
PROGRAM = """
import mimetypes, signal, sys
from firstmodel.cli import main
mimetypes.init()
mimetypes.types_map.update(dict.fromkeys(mimetypes.types_map, "text/plain"))
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(main())
"""
TYPES = {
    "index.html": "text/html",
    "page.js": "text/javascript",
    "book.css": "text/css",
    "python.wasm": "application/wasm",
    "icon.svg": "image/svg+xml",
}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a shell script and Ctrl-C")


def write_site(folder, text):
    folder.mkdir(parents=True)
    for name in TYPES:
        (folder / name).write_text(text)


@pytest.fixture
def serve(tmp_path):
    """Starts a server in a folder that has a built site, and returns it with its address."""
    write_site(tmp_path / "_build/html", "first")
    servers = []

    def begin(*arguments, cwd=tmp_path, first="", **variables):
        command = [sys.executable, "-c", first + PROGRAM, "serve", "--port", "0", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        servers.append(subprocess.Popen(command, cwd=cwd, env=os.environ | variables, **pipes))
        found = (re.search(r"http://localhost:\d+/", line) for line in servers[-1].stdout)
        return servers[-1], next(filter(None, found))[0]

    yield begin
    for server in servers:
        server.kill()
        server.communicate()


def test_types_are_right_and_a_rebuilt_site_shows(serve, tmp_path):
    _, address = serve("--no-launch")
    for name, kind in TYPES.items():
        with urllib.request.urlopen(address + name) as response:
            assert response.headers["Content-Type"] == kind
    (tmp_path / "_build/html").rename(tmp_path / "old")
    write_site(tmp_path / "_build/html", "second")
    with urllib.request.urlopen(address) as response:
        assert (response.read(), response.headers["Cache-Control"]) == (b"second", "no-store")


@posix_only
def test_it_opens_the_browser_and_stops_quietly(serve, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"')
    browser.chmod(0o755)
    server, address = serve(BROWSER=str(browser))
    for _ in range(600):
        if not opened.exists():
            time.sleep(0.1)
    assert opened.read_text().strip() == address
    server.send_signal(signal.SIGINT)
    assert server.communicate(timeout=60) == ("", "") and server.returncode == 0


def test_a_missing_site_and_a_busy_port_are_explained(tmp_path, capsys):
    assert main(["serve", str(tmp_path)]) == 1
    assert "firstmodel build" in capsys.readouterr().err
    write_site(tmp_path / "site", "")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert main(["serve", str(tmp_path / "site"), "--port", port]) == 1
    assert f"Port {port} cannot be used" in capsys.readouterr().err


@pytest.fixture(scope="module")
def edited(shared_tiny):
    """A checkout with sites of every kind, whose first chapter has been edited since."""
    shared_tiny.build()
    shutil.copytree(shared_tiny.site, shared_tiny.folder / "last year")
    book, work = Book(shared_tiny.folder), shared_tiny.folder / "_build"
    build(book, Edition(book.ids), work / "course", work, finish=lambda draft: None)
    shared_tiny.write("one", "# One\n\nEdited since.")
    return shared_tiny


def fetch(address):
    with urllib.request.urlopen(address) as response:
        return response.read()


@posix_only
def test_a_checkout_is_previewed_and_ctrl_c_leaves_nothing_behind(serve, edited):
    before = edited.snapshot()
    server, address = serve("--no-launch", cwd=edited.folder)
    for _ in range(1200):
        if b"Edited since." not in fetch(address + "one.html"):
            time.sleep(0.1)
    assert b"Edited since." in fetch(address + "one.html") and b"reload.js" in fetch(address)
    with pytest.raises(urllib.error.HTTPError, match="404"):
        fetch(address + "missing.html")
    server.send_signal(signal.SIGINT)
    assert server.communicate(timeout=60)[1] == "" and server.returncode == 0
    assert edited.snapshot() == before and not list(edited.folder.rglob("preview-*"))


@pytest.mark.sample(2)
@pytest.mark.parametrize(
    ("site", "standing_in", "first"),
    [
        ("_build/course", ".", ""),
        ("last year", ".", ""),
        ("_build/html", "..", ""),
        ("_build/html", ".", "import sys; sys.modules['myst_nb'] = None"),
    ],
    ids=["a course", "a copy", "from outside", "without the book extra"],
)
def test_any_other_site_is_served_as_it_is(serve, edited, site, standing_in, first):
    folder = edited.folder / site
    _, address = serve(str(folder), "--no-launch", cwd=edited.folder / standing_in, first=first)
    assert fetch(address + "one.html") == (folder / "one.html").read_bytes()
