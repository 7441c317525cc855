"""The `firstmodel` command: argument parsing only, with one module for each verb.

A verb imports what it needs when it runs, so that `--help` answers at once.
"""

import argparse
import gc
import io
import sys
from collections.abc import Sequence

from firstmodel import __version__
from firstmodel.cli import (
    autograder,
    build,
    course,
    grade,
    printing,
    read,
    serve,
    start,
    term,
    train,
)

VERBS = {
    "train": train,
    "read": read,
    "start": start,
    "build": build,
    "print": printing,
    "serve": serve,
    "course": course,
    "grade": grade,
    "term": term,
    "autograder": autograder,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one verb and return the exit status."""
    parser = argparse.ArgumentParser(prog="firstmodel", description="Tools for First Model.")
    parser.add_argument("--version", action="version", version=__version__)
    verbs = parser.add_subparsers(dest="verb", required=True)
    for name, verb in VERBS.items():
        verb.add_arguments(verbs.add_parser(name, help=verb.__doc__, description=verb.__doc__))
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Names may hold letters that a pipe lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    gc.set_threshold(100_000)  # Imports and pages make many small objects, and few are garbage.
    # nbformat would spend a second on this grammar for addresses, which no notebook's schema uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        return VERBS[arguments.verb].run(arguments)
    except (ValueError, OSError) as error:
        print(f"firstmodel {arguments.verb}: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        advice = 'Install the package again with its "book" extra, as the README shows.'
        print(f"firstmodel {arguments.verb}: {error}. {advice}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"firstmodel {arguments.verb}: stopped.", file=sys.stderr)
        return 130
