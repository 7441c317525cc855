"""With no loss function given, every kind of target is learned, and measured the same way."""

import math

import pytest
import torch
from torch.nn import functional

from firstmodel import models, trainers
from firstmodel.trainers.modes import seeded

INPUTS = torch.rand(200, 2, generator=torch.Generator().manual_seed(0)) * 2 - 1
AMOUNT = 3 * INPUTS[:, 0] - INPUTS[:, 1] + 1
CLASSES = (INPUTS[:, 0] > 0).long() + (INPUTS[:, 1] > 0).long()
ONE_HOT = functional.one_hot(CLASSES).float()

AMOUNTS = {
    "flat": AMOUNT,
    "column": AMOUNT[:, None],
    "float64": AMOUNT.double(),
    "zeros and ones": (AMOUNT > 1).float()[:, None],
    "two columns": torch.stack([AMOUNT, -AMOUNT], dim=1),
    "two columns that add up to 1": torch.stack([AMOUNT, 1 - AMOUNT], dim=1),
    "two columns from 0 to 1": INPUTS.abs(),
    "two yes-or-no answers": (INPUTS > 0).float(),
}
PROBABILITIES = {
    "one-hot": ONE_HOT,
    "float64": ONE_HOT.double(),
    "smoothed and rounded": (0.9 * ONE_HOT + 0.1 / 3).round(decimals=2),
}


def trained_on(targets):
    with seeded(0):
        model = models.mlp([2, 32, targets[0].numel()])
    examples = INPUTS, targets
    history = trainers.train(model, examples, examples, epochs=50, learning_rate=0.02, quiet=True)
    result = trainers.evaluate(model, examples)
    assert result.loss == history.validation_loss[-1]
    return trainers.predict(model, INPUTS), result


@pytest.mark.parametrize("targets", AMOUNTS.values(), ids=AMOUNTS)
def test_amounts_are_learned_by_their_squared_error(targets):
    predictions, result = trained_on(targets)
    error = functional.mse_loss(predictions, targets.float().reshape(200, -1)).item()
    assert error < 0.2 * targets.var().item()
    assert result.loss == pytest.approx(error, rel=1e-3) and math.isnan(result.accuracy)


@pytest.mark.parametrize("targets", PROBABILITIES.values(), ids=PROBABILITIES)
def test_probabilities_are_learned_by_cross_entropy(targets):
    scores, result = trained_on(targets)
    assert result.loss == pytest.approx(functional.cross_entropy(scores, targets).item())
    assert result.accuracy == (scores.argmax(dim=1) == CLASSES).sum().item() / 200 > 0.9


def test_float64_targets_that_another_model_computed_can_be_learned():
    with seeded(0):
        teacher, model = torch.nn.Linear(2, 1), torch.nn.Linear(2, 1)
    examples, huber = (INPUTS, teacher(INPUTS).double()), torch.nn.HuberLoss()
    trainers.train(model, examples, epochs=40, learning_rate=0.05, loss_function=huber, quiet=True)
    torch.testing.assert_close(model.weight, teacher.weight, atol=0.01, rtol=0)
    assert teacher.weight.grad is None
