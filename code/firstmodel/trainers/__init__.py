"""One training loop for all of the book's models, and ways to measure what it made.

To study the loop, read ``train_epoch``, in ``loop.py``. To use it, call ``train``, which runs
``train_epoch`` and adds shuffling, options, input checks and a progress display.
"""

from firstmodel.trainers.evaluation import Evaluation, evaluate, predict
from firstmodel.trainers.examples import MEAN, STD, Examples, as_tensors, normalize
from firstmodel.trainers.history import History
from firstmodel.trainers.loop import train_epoch
from firstmodel.trainers.losses import default_loss
from firstmodel.trainers.schedules import constant, one_cycle
from firstmodel.trainers.training import train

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
    "train_epoch",
]
