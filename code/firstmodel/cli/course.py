"""Write a course's site and its assignments."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("course", type=Path, metavar="COURSE.yml")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the site's folder")
    parser.add_argument(
        "--quizzes", type=Path, metavar="DIR", help="a folder for quizzes, outside the site"
    )


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.course import quizzes
    from firstmodel.course.assignment_page import notes_on
    from firstmodel.course.handed_out import record_of
    from firstmodel.course.handout import pages_of, write_course
    from firstmodel.course.output import require_private
    from firstmodel.course.plan import Course
    from firstmodel.publishing.read.book import Book

    course = Course(arguments.course, Book(), handing_out=True)
    notes = course.missing_prerequisites()
    notes += [note for each in course.assignments for note in course.differences(each)]
    notes += notes_on(course)
    if left_out := len(course.book.ids) - len(pages_of(course)):
        advice = "To keep one, list it under `background`."
        notes.append(f"Pages that nothing assigns, and the site leaves out: {left_out}. {advice}")
    for note in notes:
        print(f"Note: {note}")
    if arguments.quizzes:
        require_private(arguments.quizzes, arguments.out)
        written = quizzes.write(course, arguments.quizzes)
        print(f"Quizzes in {arguments.quizzes}: {', '.join(written) or 'none'}. Keep them private.")
    write_course(course, arguments.out)
    print(f'To look at the site, run: firstmodel serve "{arguments.out}"')
    print(f"The notebooks and instructions are in {arguments.out / 'assignments'}")
    print(f"Keep {record_of(arguments.course)}: it tells `grade` what was handed out.")
    return 0
