"""Run every chapter and write the site."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from firstmodel.publishing.read.book import Book


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the site's folder (default: _build/html)"
    )
    parser.add_argument("--jobs", type=_positive, metavar="N", help="chapters to run at once")
    parser.add_argument("--site-url", metavar="URL", help="where the site will be published")
    parser.add_argument(
        "--notebook-repository",
        metavar="URL",
        help="the GitHub folder that will hold the notebooks, for Open in Colab",
    )
    writing = parser.add_argument_group("for writers")
    writing.add_argument("--only", nargs="+", metavar="CHAPTER", help="build only these pages")
    writing.add_argument("--run-only", action="store_true", help="write _build/review/ and no site")
    writing.add_argument("--seed", type=int, metavar="N", help="replace each SEED; writes no site")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    from firstmodel.publishing import build
    from firstmodel.publishing.read.book import Book
    from firstmodel.publishing.run.downloads import within_reach

    book = Book()
    pages, notice = within_reach(book, arguments.only or book.ids)
    if arguments.run_only or arguments.seed is not None:
        build.run(book, pages, jobs=arguments.jobs, seed=arguments.seed)
    else:
        _publish(book, pages, arguments)
    if notice:
        print(notice)
    return 0


def _publish(book: "Book", pages: list[str], arguments: argparse.Namespace) -> None:
    from firstmodel.publishing import build
    from firstmodel.publishing.read.edition import Edition

    out = arguments.out or build.WORK / ("preview" if arguments.only else "html")
    settings = book.config.get("publishing", {})
    edition = Edition(
        pages,
        site_url=arguments.site_url or settings.get("site_url"),
        notebook_repository=arguments.notebook_repository or settings.get("notebook_repository"),
    )
    build.build(book, edition, out, jobs=arguments.jobs)
    rest = "(or, in a clone: nox -s serve)" if out == build.WORK / "html" else f'"{out}"'
    print(f"The site is in {out}. To read it, run: firstmodel serve {rest}")
