"""Grade a folder of notebooks with Otter-Grader, in an environment of its own. Print the marks.

`otter grade` needs Docker. This calls what `otter run` calls, but imports Otter once for each
worker, and skips unpacking an autograder and writing reports for each notebook.
"""

import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from otter.execute import grade_notebook

WORKERS = 2 * (os.cpu_count() or 1)  # A kernel waits now and then, which would leave a core idle.


def marks_of(notebook: Path) -> tuple[str, dict[str, bool]]:
    tests = sorted(map(str, Path("tests").glob("*.py")))
    results = grade_notebook(str(notebook), tests_glob=tests, test_dir="tests")
    return notebook.stem, {name: each.passed_all for name, each in results.results.items()}


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    with ProcessPoolExecutor(WORKERS) as pool:
        print(json.dumps(dict(pool.map(marks_of, sorted(Path("class").glob("*.ipynb"))))))
