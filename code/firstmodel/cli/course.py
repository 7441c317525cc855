"""Write a course's site and its assignments."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("course", type=Path, metavar="COURSE.yml")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the site's folder")


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.course.handed_out import record_of
    from firstmodel.course.handout import pages_of, write_course
    from firstmodel.course.plan import Course
    from firstmodel.publishing.read.book import Book

    course = Course(arguments.course, Book(), handing_out=True)
    notes = course.missing_prerequisites()
    notes += [note for each in course.assignments for note in course.differences(each)]
    if left_out := [page for page in course.book.ids if page not in pages_of(course)]:
        notes.append(
            f"The site leaves out these pages, which nothing assigns: {', '.join(left_out)}."
        )
    for note in notes:
        print(f"Note: {note}")
    write_course(course, arguments.out)
    print(f'To look at the site, run: firstmodel serve "{arguments.out}"')
    print(f"The notebooks and instructions are in {arguments.out / 'assignments'}")
    print(f"Keep {record_of(arguments.course)}: it tells `grade` what was handed out.")
    return 0
