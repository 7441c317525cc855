"""Serve a built site on this computer, and open it. In a checkout, show each saved edit."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "site",
        nargs="?",
        type=Path,
        default=Path("_build/html"),
        metavar="DIR",
        help="the site's folder (default: %(default)s)",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=8000,
        metavar="N",
        help="the browser keeps your work apart for each port (default: %(default)s)",
    )
    parser.add_argument("--no-launch", action="store_true", help="serve, and open nothing")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to 65535")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.publishing.serve import serve

    serve(arguments.site, arguments.port, launch=not arguments.no_launch)
    return 0
