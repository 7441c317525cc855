"""The recipes behind ``firstmodel train``: a model and its settings, for each data set.

``fit_reader`` is the one behind ``firstmodel read``.

The settings were compared on the validation set. With nothing left to choose, ``run`` trains on
the training and validation images together, and uses the test set only for its report.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from firstmodel import data, handwriting, models, trainers
from firstmodel.data import non_digits, pens
from firstmodel.trainers import Examples
from firstmodel.trainers.modes import seeded
from firstmodel.trainers.muon import Muon

__all__ = ["RECIPES", "Recipe", "Result", "fit", "fit_reader", "run"]

Augment = Callable[[Tensor], Tensor]


@dataclass(frozen=True)
class Recipe:
    """A model and how to train it, with AdamW or Muon and a one-cycle schedule.

    Attributes:
        build: Makes the untrained model.
        epochs: How many times to go through the training set.
        batch_size: How many examples make one step.
        learning_rate: The rate at the schedule's peak.
        label_smoothing: The share of each label that is spread evenly over all the classes. It
            helps accuracy, but lowers confidence: 0.1 aims the top probability at 91%.
        weight_decay: How strongly each step pulls the weights toward zero.
        muon_rate: If given, the hidden layers' weights learn by Muon, with this peak rate.

    >>> RECIPES["mnist", "fast"].epochs
    1
    """

    build: Callable[[], nn.Sequential]
    epochs: int
    batch_size: int
    learning_rate: float
    label_smoothing: float = 0.0
    weight_decay: float = 0.0
    muon_rate: float | None = None


# Shorter memories than Adam's usual (0.9, 0.999), which suit runs of only a few hundred steps.
BETAS = (0.8, 0.95)

RECIPES = {
    ("mnist", "mlp"): Recipe(
        partial(models.mlp, [784, 128, 64, 10]),
        epochs=4, batch_size=256, learning_rate=0.01, label_smoothing=0.2,
    ),
    ("mnist", "cnn"): Recipe(
        models.cnn,
        epochs=2, batch_size=128, learning_rate=0.01, label_smoothing=0.1, weight_decay=0.05,
    ),
    ("mnist", "fast"): Recipe(
        partial(models.small_cnn, nn.GELU),
        epochs=1, batch_size=400, learning_rate=0.02, label_smoothing=0.15, weight_decay=0.03,
        muon_rate=0.1,
    ),
    ("fashion", "mlp"): Recipe(
        partial(models.mlp, [784, 256, 128, 64, 10]),
        epochs=10, batch_size=256, learning_rate=0.003, label_smoothing=0.1, weight_decay=0.05,
    ),
    ("fashion", "cnn"): Recipe(
        models.cnn,
        epochs=4, batch_size=64, learning_rate=0.005, label_smoothing=0.1, weight_decay=0.05,
    ),
    ("fashion", "fast"): Recipe(
        partial(models.fast_cnn, pool=True),
        epochs=4, batch_size=128, learning_rate=0.01, label_smoothing=0.2, weight_decay=0.1,
    ),
}  # fmt: skip

# It has no label smoothing, which would hold every confidence down, even for the plainest digit.
# It keeps the ReLU, because the page runs this network too.
READER = Recipe(
    models.small_cnn,
    epochs=2, batch_size=250, learning_rate=0.02, weight_decay=0.03, muon_rate=0.1,
)  # fmt: skip


@dataclass(frozen=True, repr=False)
class Result:
    """A trained model, in evaluation mode, with its test accuracy from 0 to 1.

    ``train_seconds`` runs from tensors in memory to trained weights.

    >>> Result(models.cnn(), list("0123456789"), test_accuracy=0.99, train_seconds=20.0)
    Result(test_accuracy=0.9900, train_seconds=20.0)
    """

    model: nn.Sequential
    classes: list[str]
    test_accuracy: float
    train_seconds: float

    def __repr__(self) -> str:
        accuracy, seconds = self.test_accuracy, self.train_seconds
        return f"Result(test_accuracy={accuracy:.4f}, train_seconds={seconds:.1f})"


def fit(
    recipe: Recipe,
    training: Examples,
    validation: Examples | None = None,
    *,
    seed: int = 0,
    augment: Augment | None = None,
    quiet: bool = False,
) -> nn.Sequential:
    """Build a recipe's model, train it on these examples, and return it in evaluation mode.

    >>> examples = trainers.as_tensors(data.load("mnist").validation)
    >>> model = fit(RECIPES["mnist", "mlp"], examples, quiet=True)
    >>> trainers.evaluate(model, examples).accuracy > 0.9
    True
    """
    with seeded(seed):
        model = recipe.build()
    trainers.train(
        model,
        training,
        validation,
        epochs=recipe.epochs,
        batch_size=recipe.batch_size,
        optimizer=_optimizer(recipe, model),
        loss_function=nn.CrossEntropyLoss(label_smoothing=recipe.label_smoothing),
        schedule=trainers.one_cycle,
        augment=augment,
        seed=seed,
        quiet=quiet,
    )
    return model.eval()


def _optimizer(recipe: Recipe, model: nn.Sequential) -> torch.optim.Optimizer:
    settings: dict[str, Any] = {
        "lr": recipe.learning_rate,
        "betas": BETAS,
        "weight_decay": recipe.weight_decay,
        "fused": True,
    }
    if recipe.muon_rate is None:
        return torch.optim.AdamW(model.parameters(), **settings)
    return Muon(model, recipe.muon_rate, **settings)


def fit_reader(seed: int = 0) -> nn.Sequential:
    """Train a model for people's own handwriting. ``handwriting.load_reader`` keeps one.

    It learns from MNIST, from pen strokes in other styles, and from images that are no digit.
    Those get labels at random, so its best answer to them is 10% for each. It never sees the
    test split of either data set.

    >>> model = fit_reader()  # doctest: +SKIP
    """
    rng = np.random.default_rng(seed)
    mnist, pen = data.load("mnist").train, pens.load()
    pen_images = np.concatenate([pen.train.images, pen.validation.images])
    pen_labels = np.concatenate([pen.train.labels, pen.validation.labels])
    to_pair = np.concatenate([mnist.images[:2000], rng.permutation(pen_images)[:2000]])
    others = non_digits.make(to_pair)

    # The pen strokes are few, so each counts three times.
    images = np.concatenate([mnist.images, *[pen_images] * 3, others, others[:, :, ::-1]])
    labels = np.concatenate([mnist.labels, *[pen_labels] * 3, rng.integers(0, 10, 2 * len(others))])
    vary = partial(handwriting.augment, shift=1, turn=12, scale=0.1, bend=3)
    training = trainers.as_tensors(data.Split(images, labels))
    return fit(READER, training, seed=seed, augment=vary, quiet=True)


def run(
    dataset: str,
    model: str = "fast",
    *,
    seed: int = 0,
    augment: Augment | None = None,
    epochs: int | None = None,
    quiet: bool = False,
) -> Result:
    """Follow a named recipe on all 60,000 training images, then test the model once.

    Args:
        dataset: "mnist" or "fashion".
        model: "mlp", "cnn" or "fast".
        seed: Fixes the starting weights and every random choice in training.
        augment: Takes a batch of normalized images, and returns changed ones to learn from.
        epochs: Replaces the recipe's own number. Augmented images often need more.
        quiet: Whether to leave out the progress lines.

    >>> run("mnist", "mlp", epochs=1, quiet=True).test_accuracy > 0.95
    True
    """
    if (dataset, model) not in RECIPES:
        known = ", ".join(" ".join(name) for name in RECIPES)
        raise ValueError(f"There is no recipe for {dataset!r} and {model!r}. There are: {known}.")
    recipe = RECIPES[dataset, model]
    if epochs is not None:
        recipe = replace(recipe, epochs=epochs)
    splits = data.load(dataset)
    everything = data.Split(
        np.concatenate([splits.train.images, splits.validation.images]),
        np.concatenate([splits.train.labels, splits.validation.labels]),
    )
    training = trainers.as_tensors(everything)

    import_module("torch._dynamo")  # The first optimizer would, and importing is not training.
    started = perf_counter()
    trained = fit(recipe, training, seed=seed, augment=augment, quiet=quiet)
    seconds = perf_counter() - started

    accuracy = trainers.evaluate(trained, trainers.as_tensors(splits.test)).accuracy
    return Result(trained, splits.classes, accuracy, seconds)
