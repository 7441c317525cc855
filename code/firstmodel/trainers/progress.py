"""Show how training is going: a line for each epoch, and a bar while a slow one runs."""

import math
from time import perf_counter
from typing import Self

from firstmodel.trainers.history import History

__all__ = ["Progress"]

PATIENCE_SECONDS = 2.0  # A quicker epoch gets no bar.
REDRAW_SECONDS = 0.5
BAR_WIDTH = 24


class Progress:
    """Time a run and report on it, on standard output: notebooks show standard error in red.

    >>> history = History(training_loss=[0.25])
    >>> with Progress(history, epochs=3, steps=30, quiet=False) as progress:
    ...     progress.after_epoch()
    epoch 1/3  training loss 0.2500
    """

    def __init__(self, history: History, epochs: int, steps: int, quiet: bool) -> None:
        self.history = history
        self.epochs = epochs
        self.steps_per_epoch = steps // epochs
        self.quiet = quiet
        self.started = perf_counter()
        self.next_draw = self.started + PATIENCE_SECONDS
        self.bar = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._erase_bar()
        self.history.seconds = perf_counter() - self.started

    def after_step(self, steps_taken: int) -> None:
        """Redraw the bar, if it is due. The steps count from the start of the run."""
        if self.quiet or perf_counter() < self.next_draw:
            return
        self.next_draw = perf_counter() + REDRAW_SECONDS
        finished = len(self.history.training_loss)
        done = steps_taken / self.steps_per_epoch - finished
        filled = "#" * round(done * BAR_WIDTH)
        self.bar = f"{self._name(finished + 1)}  [{filled:.<{BAR_WIDTH}}] {done:4.0%}"
        print(f"\r{self.bar}", end="", flush=True)

    def after_epoch(self) -> None:
        """Replace the bar with the epoch's results."""
        if self.quiet:
            return
        history = self.history
        parts = [self._name(len(history.training_loss))]
        parts.append(f"training loss {history.training_loss[-1]:.4f}")
        if history.validation_loss:
            parts.append(f"validation loss {history.validation_loss[-1]:.4f}")
            if not math.isnan(history.validation_accuracy[-1]):
                parts.append(f"accuracy {history.validation_accuracy[-1]:.2%}")
        self._erase_bar()
        print("  ".join(parts), flush=True)
        self.next_draw = perf_counter() + PATIENCE_SECONDS

    def _name(self, epoch: int) -> str:
        return f"epoch {epoch:>{len(str(self.epochs))}}/{self.epochs}"

    def _erase_bar(self) -> None:
        if self.bar:
            print(f"\r{' ' * len(self.bar)}\r", end="", flush=True)
            self.bar = ""
