"""Unpack the book's notebooks, and open JupyterLab where you left off."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="where to keep your notebooks (default: first-model-notebooks, here or at home)",
    )
    parser.add_argument(
        "--from", dest="site", metavar="SITE", help="a built site's URL or folder, or its zip"
    )
    parser.add_argument("--no-launch", action="store_true", help="unpack, and open nothing")


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.publishing import start

    folder = arguments.folder or start.default_folder(arguments.site)
    notebook = start.unpack(arguments.site, folder)
    print(f"The one to open is {notebook.name}.", flush=True)
    return 0 if arguments.no_launch else start.launch(notebook)
