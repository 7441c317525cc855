"""Tests and doctests draw their figures on no screen."""

import os

os.environ["MPLBACKEND"] = "agg"
if "PYTEST_XDIST_WORKER" in os.environ:  # Each core has a process already.
    os.environ["OMP_NUM_THREADS"] = "1"
