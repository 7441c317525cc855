"""Say why each sandbox did not start, and what to do about it on this system."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent

APPARMOR = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
NO_NAMESPACE = r"uid map|RTM_NEWADDR|namespace"
ALLOW_IN_APPARMOR = """\
AppArmor stops it, as on Ubuntu 24.04. To allow it:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""
LAST_RESORT = "On a throwaway machine that holds nothing of value, --no-sandbox runs the code bare."


def candidates() -> list[str]:
    """Return the sandboxes that this system can have, in the order to try them."""
    return ["bubblewrap", "podman", "docker"] if sys.platform == "linux" else ["podman", "docker"]


def refusal(errors: Mapping[str, OSError]) -> str:
    """Return a message with each sandbox's own error, and its cure."""
    lines = ["Students' code needs a sandbox, and none works here."]
    for kind, error in errors.items():
        if isinstance(error, FileNotFoundError):
            problem, cure = "not installed.", _install(kind)
        else:
            problem, cure = str(error), _mend(kind, str(error))
        lines += [f"  {kind}: {problem}", indent(cure, "    ")]
    return "\n".join([*filter(None, lines), LAST_RESORT])


def _install(kind: str) -> str:
    if sys.platform == "linux":
        package = "docker.io" if kind == "docker" else kind
        return f"On Debian or Ubuntu: sudo apt install {package}"
    if kind == "bubblewrap":
        return "It exists only on Linux. Leave out --sandbox, to use Podman or Docker."
    return f"Install {kind.title()} Desktop, start it, and open a new terminal."


def _mend(kind: str, error: str) -> str:
    if kind == "bubblewrap":
        podman = "Podman works too: sudo apt install podman"
        if "Unknown option" in error:
            return f"It is too old, as on Ubuntu 22.04: 0.7.0 or newer is needed. {podman}"
        if not re.search(NO_NAMESPACE, error):
            return podman
        if APPARMOR.exists() and APPARMOR.read_bytes().strip() == b"1":
            return f"{ALLOW_IN_APPARMOR}\n{podman}"
        return (
            "This system lets it make no namespaces. Inside a container, grade outside it "
            "instead. Elsewhere, ask the administrator to allow user namespaces."
        )
    if re.search(r"(?i)permission denied.*(docker|\.sock)", error):
        return "You may not use its service. Ask to join the group `docker`, or use Podman."
    if re.search(r"(?i)(cannot|unable to|failed to|error during) connect|daemon running", error):
        if kind == "podman" and sys.platform != "linux":
            return "It is not running. Run `podman machine init` once, then `podman machine start`."
        if sys.platform != "linux":
            return "It is not running. Start Docker Desktop."
        return f"It is not running: sudo systemctl start {kind}"
    if re.search(r"(?i)dial tcp|no such host|name resolution", error):
        return "Its image is downloaded on first use, so connect to the internet."
    return ""
