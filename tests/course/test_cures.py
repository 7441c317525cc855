"""Sandboxes that do not start, and containers. Each program here is a stand-in, on PATH."""

import json
import sys

import pytest

from firstmodel.course.grading.sandbox import cures

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a stand-in needs a #! line")

# Does what `podman image inspect` and `podman run` promise, with no container.
PODMAN = """
import json, os, sys
if sys.argv[1] == "run":
    json.dump(sys.argv, open(os.path.dirname(sys.argv[0]) + "/asked.json", "w"))
    kit = next(word for word in sys.argv if word.startswith("--volume="))[9:].split(":")[0]
    os.execv(sys.executable, [sys.executable, "-P", kit + "/worker.py"])
"""


@pytest.fixture
def install(room, monkeypatch):
    room.sandbox = []
    room.hand_in("ann.ipynb", *room.right)
    monkeypatch.setenv("PATH", str(room.folder))

    def write(name, code):
        (room.folder / name).write_text(f"#!{sys.executable}\n{code}", encoding="utf-8")
        (room.folder / name).chmod(0o755)

    return write


@pytest.mark.parametrize(
    ("system", "wanted", "unwanted"),
    [
        ("linux", ["install bubblewrap", "install podman"], "Desktop"),
        ("darwin", ["Podman Desktop"], "apt"),
    ],
)
def test_with_none_installed_grading_refuses(
    room, install, capsys, monkeypatch, system, wanted, unwanted
):
    monkeypatch.setattr(cures, "sys", type("System", (), {"platform": system}))
    assert room.run() == 1 and not room.out.exists()
    message = capsys.readouterr().err
    assert all(words in message for words in wanted) and unwanted not in message


@pytest.mark.parametrize(
    ("kind", "error", "apparmor", "cure"),
    [
        ("bubblewrap", "bwrap: setting up uid map: Permission denied", "1", "apparmor_parser"),
        ("bubblewrap", "bwrap: loopback: Failed RTM_NEWADDR: Not permitted", "1", "install podman"),
        ("bubblewrap", "bwrap: No permissions to create new namespace", "0", "user namespaces"),
        ("bubblewrap", "bwrap: Unknown option --size", "0", "0.7.0 or newer"),
        ("docker", "Cannot connect to the Docker daemon. Zoë’s", "0", "It is not running"),
        ("docker", "permission denied while trying to connect to docker.sock", "0", "the group"),
    ],
)
def test_the_real_cause_comes_with_its_cure(
    room, install, capsys, monkeypatch, kind, error, apparmor, cure
):
    install(kind.replace("bubblewrap", "bwrap"), f"raise SystemExit({error!r})")
    (room.folder / "restricted").write_text(apparmor)
    monkeypatch.setattr(cures, "APPARMOR", room.folder / "restricted")
    assert room.run("--sandbox", kind) == 1
    message = capsys.readouterr().err
    assert error in message and cure in message and "install bubblewrap" not in message


def test_a_container_is_given_the_kit_and_nothing_else(room, install):
    install("podman", PODMAN)
    assert room.scores() == {"ann": "4"}
    asked = json.loads((room.folder / "asked.json").read_bytes())
    assert {"--network=none", "--read-only", "--cap-drop=ALL"} <= set(asked)
    [volume] = [word for word in asked if word.startswith("--volume")]
    assert volume.endswith(":/kit:ro,z" if sys.platform == "linux" else ":/kit:ro")
