"""One training loop for all of the book's models, and ways to measure what it made.

Start reading at ``loop.py``. The input checks and the progress display live beside it.
"""

from firstmodel.trainers.evaluation import Evaluation, evaluate, predict
from firstmodel.trainers.examples import MEAN, STD, Examples, as_tensors, normalize
from firstmodel.trainers.history import History
from firstmodel.trainers.loop import train
from firstmodel.trainers.losses import default_loss
from firstmodel.trainers.schedules import constant, one_cycle

__all__ = [
    "MEAN",
    "STD",
    "Evaluation",
    "Examples",
    "History",
    "as_tensors",
    "constant",
    "default_loss",
    "evaluate",
    "normalize",
    "one_cycle",
    "predict",
    "train",
]
