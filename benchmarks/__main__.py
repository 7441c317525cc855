"""Run the named groups of timings, or all of them. Let nothing else run meanwhile."""

import os
import subprocess
import sys

from benchmarks import building, checking, clustering, commands, grading, page, testing, training
from benchmarks.timing import SETTINGS

GROUPS = {
    group.__name__: group
    for group in (
        *(training.recipes, training.trainer, training.tutorials, clustering.clustering),
        *(commands.startup, commands.reading, checking.checking),
        *(grading.grading, grading.teaching),
        *(page.arriving, page.returning, page.responding),
        *(building.building, building.editing, building.printing, testing.testing),
    )
}

if unknown := set(sys.argv[1:]) - set(GROUPS):
    sys.exit(f"There is no group {', '.join(unknown)}. There are: {', '.join(GROUPS)}.")
if not SETTINGS.items() <= os.environ.items():  # They count only if set before Python starts.
    sys.exit(subprocess.call([sys.executable, *sys.orig_argv[1:]], env=os.environ | SETTINGS))
print("| Job / peer | Ours | Peer | Ratio | Notes |\n|---|--:|--:|--:|---|")
for name in sys.argv[1:] or GROUPS:
    GROUPS[name]()
