"""Supply ``train_epoch`` with batches and a loss function that carry ``train``'s options."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from torch import Tensor

from firstmodel.trainers import checks
from firstmodel.trainers.examples import Examples
from firstmodel.trainers.losses import LossFunction
from firstmodel.trainers.progress import Progress

__all__: list[str] = []  # Only the trainers package uses this.


@dataclass(kw_only=True)
class Supply:
    """The batches and the loss of one run, whose steps it counts across epochs.

    The loop asks for a batch only when it has finished a step, so whatever belongs between
    two steps happens here: the schedule, the augmentation and the progress bar.
    """

    images: Tensor
    labels: Tensor
    loss_function: LossFunction
    augment: Callable[[Tensor], Tensor] | None
    schedule: Callable[[float], float]
    scale_rate: Callable[[float], None]
    progress: Progress
    steps: int
    _step: int = field(default=0, init=False)
    _batch: Tensor = field(init=False)

    def batches(self, batch_rows: Iterable[Tensor]) -> Iterator[Examples]:
        """Yield the examples in each group of rows, with the learning rate set for their step."""
        for rows in batch_rows:
            done = (self._step + 0.5) / self.steps  # The step's middle: never 0 or 1.
            self.scale_rate(self.schedule(done))
            batch = self.images.index_select(0, rows)  # The same as images[rows], but faster.
            if self.augment is not None:
                batch = checks.augmented(batch, self.augment(batch))
            self._batch = batch
            yield batch, self.labels[rows]
            self._step += 1
            self.progress.after_step(self._step)

    def checked_loss(self, scores: Tensor, labels: Tensor) -> Tensor:
        """Return the loss, or stop the run before one that is not finite can spoil the weights."""
        loss = self.loss_function(scores, labels)
        checks.finite(loss.item(), self._step, self._batch)
        return loss
