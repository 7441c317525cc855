"""Put a term's grades in one table, and show who is slipping."""

import argparse
from pathlib import Path

from firstmodel.cli.grade import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("course", type=Path, metavar="COURSE.yml")
    parser.add_argument(
        "results",
        type=Path,
        nargs="+",
        metavar="RESULTS",
        help="the folders that `grade` wrote, or a folder that holds them",
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="for the table")


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.course.plan import Course
    from firstmodel.course.term.report import PAGE, TABLE, write_term
    from firstmodel.publishing.read.book import Book

    notes = write_term(Course(arguments.course, Book()), arguments.results, arguments.out)
    show(notes, arguments.out / PAGE)
    print(f"The table is {arguments.out / TABLE}; open {PAGE} beside it.")
    return 0
