"""Grade an assignment's submissions."""

import argparse
from dataclasses import fields
from pathlib import Path

LONGEST_LINE = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("course", type=Path, metavar="COURSE.yml")
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="its name in the course file")
    parser.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS", help="a folder, or a Canvas or Moodle zip"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="for the results")
    parser.add_argument("--gradebook", type=Path, metavar="CSV", help="an export to fill a copy of")
    parser.add_argument("--column", help="Canvas's title for the assignment, if it differs")
    parser.add_argument(
        "--layout",
        choices=["canvas", "folders", "files"],
        help="what names each student, where the submissions can be read in two ways",
    )
    parser.add_argument(
        "--regrade", action="store_true", help="mark unchanged work again, by today's book"
    )
    parser.add_argument(
        "--replace", action="store_true", help="forget all work that is not in these submissions"
    )
    safety = parser.add_mutually_exclusive_group()
    safety.add_argument(
        "--sandbox",
        choices=["bubblewrap", "podman", "docker"],
        help="default: the first of these that works",
    )
    safety.add_argument(
        "--no-sandbox",
        dest="sandbox",
        action="store_const",
        const="none",
        help="let students' code do anything that you can; only for a throwaway machine",
    )


def show(lines: list[str], page: Path) -> None:
    """Print lines with students' names, which may hold anything, terminal commands included."""
    for line in lines:
        if len(line) > LONGEST_LINE:  # Advice follows a list of students, so keep both ends.
            start, end = line[:300].rpartition(" ")[0], line[-150:].partition(" ")[2]
            line = f"{start} [{page} has the rest] {end}"
        print("".join(each if each.isprintable() else ascii(each)[1:-1] for each in line))


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.course.grading.grade import Options, grade
    from firstmodel.course.plan import Course
    from firstmodel.publishing.read.book import Book

    options = Options(**{field.name: getattr(arguments, field.name) for field in fields(Options)})
    course = Course(arguments.course, Book())
    report = grade(course, arguments.assignment, arguments.submissions, arguments.out, options)
    show(
        [*report.notes, *(f"Changed: {change}" for change in report.changes)],
        arguments.out / "summary.html",
    )
    print(f"The grades are in {arguments.out / 'grades.csv'}; open summary.html beside it.")
    return 0
