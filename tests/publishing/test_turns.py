"""A kernel gets ready early, and runs no cell of its chapter before its turn."""

from firstmodel.publishing import build
from firstmodel.publishing.read.book import Book


def test_one_job_runs_one_chapter_at_a_time(tiny, tmp_path):
    log = tmp_path / "log"
    note = f"with open({str(log)!r}, 'a') as file: file.write"
    for page in ("one", "two"):
        code = f"import time\n{note}('(')\ntime.sleep(3)\n{note}(')')"
        tiny.write(page, f"# Title\n\n```{{code-cell}}\n{code}\n```\n")
    build.run(Book(tiny.folder), ["one", "two"], tmp_path / "work", jobs=1)
    assert log.read_text() == "()()"
