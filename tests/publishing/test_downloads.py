"""A chapter's pretrained model, against a stand-in for the hub's documented `resolve` address."""

import http.server
import os
import subprocess
import threading

import pytest

CHAPTER = """\
---
download: {repository: someone/tiny, file: weights.txt}
---
# Two

```{code-cell}
from huggingface_hub import hf_hub_download

print(open(hf_hub_download("someone/tiny", "weights.txt")).read())
```
"""
CONTENT = b"six times seven"


class Hub(http.server.BaseHTTPRequestHandler):
    def do_HEAD(self):
        is_there = self.server.is_up and self.path == "/someone/tiny/resolve/main/weights.txt"
        self.send_response(200 if is_there else 403)
        headers = {"X-Repo-Commit": "a" * 40, "ETag": '"b"', "Content-Length": len(CONTENT)}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.is_up = False
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.proof
def test_an_unreachable_model_costs_only_its_chapter_until_it_is_fetched(
    tiny, hub, tmp_path, program
):
    def build(*options, required=""):
        settings = {name: value for name, value in os.environ.items() if "HF_" not in name}
        settings |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        settings |= {"HF_HOME": str(tmp_path / "hub"), "FIRSTMODEL_REQUIRE_DOWNLOADS": required}
        command = [*program, "build", *options]
        return subprocess.run(
            command, cwd=tiny.folder, env=settings, capture_output=True, text=True
        )

    tiny.write("one", "# One\n\nSee {chapter}`two`.")
    tiny.write("two", CHAPTER)
    strict = build(required="1")
    assert strict.returncode and "two needs someone/tiny" in strict.stderr
    assert not tiny.site.exists()

    assert "leaves out two" in build().stdout.splitlines()[-1]
    assert "See" in tiny.page("one") and not (tiny.site / "two.html").exists()

    hub.is_up = True
    assert build("--only", "two", "--run-only").returncode == 0
    hub.is_up = False
    assert "leaves out" not in build(required="1").stdout
    assert "six times seven" in tiny.page("two")
