"""Each common mistake stops training with a message that names it."""

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn import functional
from torch.utils.data import DataLoader

from firstmodel import data, models, trainers

INPUTS = torch.linspace(-1, 1, 36).reshape(9, 4)
LABELS = torch.arange(9) % 3
AMOUNTS = {"training": (INPUTS, LABELS.float()), "loss_function": nn.MSELoss()}
COLUMN = INPUTS[:, :1]
ONE_OUTPUT = {"model": nn.Linear(4, 1), "training": (INPUTS, COLUMN)}


def spoiled(values, value=torch.nan):
    copy = values.clone()
    copy[7] = value
    return copy


MISTAKES = [
    ("pair of tensors", {"training": INPUTS}),
    ("pair of tensors", {"training": (INPUTS.numpy(), LABELS.numpy())}),
    ("no examples", {"training": (INPUTS[:0], LABELS[:0])}),
    ("Each image needs one label", {"training": (INPUTS, LABELS[:5])}),
    ("label 3, .* from 0 to 2", {"training": (INPUTS, LABELS + 1)}),
    ("label -100", {"training": (INPUTS, LABELS - 100)}),
    ("validation examples include the label", {"validation": (INPUTS, LABELS + 1)}),
    (r"labels of shape \(9, 1\)", {"training": (INPUTS, LABELS[:, None])}),
    (r"labels\.long", {"training": (INPUTS, LABELS.float())}),
    (r"labels\.float", {"loss_function": nn.MSELoss()}),
    (r"images\.float", {"training": (INPUTS.double(), LABELS)}),
    (r"inputs of shape \(9, 3\)", {"training": (INPUTS[:, :3], LABELS)}),
    ("inputs are NaN", {"training": (INPUTS * torch.nan, LABELS)}),
    ("wrong pairs", {"model": nn.Linear(4, 1), **AMOUNTS}),
    ("flatten the batch axis", {"model": nn.Sequential(nn.Linear(4, 3), nn.Flatten(0))}),
    ("at least two", {"model": nn.Sequential(nn.BatchNorm1d(4)), "batch_size": 4}),
    ("no parameters", {"model": nn.ReLU()}),
    ("parentheses", {"model": models.cnn}),
    ("parentheses", {"loss_function": nn.CrossEntropyLoss}),
    ("one number", {"loss_function": nn.CrossEntropyLoss(reduction="none")}),
    ("another model's", {"optimizer": torch.optim.SGD(nn.Linear(4, 3).parameters(), lr=1)}),
    ("not an optimizer", {"optimizer": "adam"}),
    ("epochs must be", {"epochs": 0}),
    ("batch_size must be", {"batch_size": 2.5}),
    ("learning_rate must be", {"learning_rate": -0.1}),
    ("schedule must be", {"schedule": "one-cycle"}),
    ("seed must be", {"seed": -1}),
    ("no device", {"device": "abacus"}),
    ("augment must return", {"augment": lambda batch: None}),
    ("After augment", {"augment": lambda batch: batch / 0}),
    ("loss_function must be", {"loss_function": "mse"}),
    (r"not \(model, X, y\)", {"training": INPUTS, "validation": LABELS}),
    (r"torch\.tensor\(X, .* torch\.tensor\(y, ", {"training": ([[1, 2, 3, 4]], [0])}),
    (r"torch\.stack\(X\)", {"training": (list(INPUTS), LABELS)}),
    (r"normalize\(X\)", {"training": (np.zeros((9, 28, 28)), LABELS)}),
    ("as_tensors", {"training": data.Split(np.zeros((9, 28, 28)), LABELS.numpy())}),
    ("not a DataLoader", {"training": DataLoader(INPUTS)}),
    (r"reshape\(-1, 1\)", {"model": models.mlp([1, 1]), "training": (COLUMN[:, 0], COLUMN)}),
    ("inputs are .* 1 of 9 rows, first at index 7", {"training": (spoiled(INPUTS), LABELS)}),
    ("validation examples, the inputs", {"validation": (spoiled(INPUTS, -torch.inf), LABELS)}),
    ("targets are NaN", {**ONE_OUTPUT, "training": (INPUTS, spoiled(COLUMN))}),
    ("validation examples, the targets", {**ONE_OUTPUT, "validation": (INPUTS, spoiled(COLUMN))}),
    ("validation examples have torch.int64", {**ONE_OUTPUT, "validation": (INPUTS, LABELS)}),
    ("one output", {**ONE_OUTPUT, "training": (INPUTS, LABELS % 2)}),
    ("one output", {**ONE_OUTPUT, "training": (INPUTS, LABELS * 0)}),
    ("one output", {**ONE_OUTPUT, "loss_function": nn.CrossEntropyLoss()}),
    ("one output", {**ONE_OUTPUT, "loss_function": functional.cross_entropy}),
    ("one output for each amount", {**ONE_OUTPUT, "training": (INPUTS, INPUTS[:, :2])}),
    (
        "not probabilities",
        {"training": (INPUTS, INPUTS[:, :3]), "loss_function": nn.CrossEntropyLoss()},
    ),
    ("one-hot", {"training": (INPUTS, functional.one_hot(LABELS))}),
]


@pytest.mark.parametrize(("message", "changes"), MISTAKES, ids=[row[0] for row in MISTAKES])
def test_mistake(message, changes):
    with pytest.raises(ValueError, match=message):
        trainers.train(**{"model": nn.Linear(4, 3), "training": (INPUTS, LABELS), **changes})


def test_advice_on_ones_own_data_is_not_about_mnist():
    for arguments in [(INPUTS.numpy(), LABELS.numpy()), ((INPUTS.tolist(), LABELS.tolist()),)]:
        for function in (trainers.train, trainers.evaluate):
            with pytest.raises(ValueError, match=r"torch\.tensor\(X") as refusal:
                function(nn.Linear(4, 3), *arguments)
            assert "mnist" not in str(refusal.value)


@pytest.mark.parametrize("value", [torch.nan, torch.inf])
def test_nothing_is_measured_on_inputs_or_weights_that_are_not_finite(value):
    model = nn.Linear(4, 3)
    with pytest.raises(ValueError, match="inputs are NaN or infinite"):
        trainers.evaluate(model, (spoiled(INPUTS, value), LABELS))
    with pytest.raises(ValueError, match="inputs are NaN or infinite"):
        trainers.predict(model, spoiled(INPUTS, value))
    nn.init.constant_(model.bias, value)
    with pytest.raises(ValueError, match="outputs are NaN or infinite"):
        trainers.evaluate(model, (INPUTS, LABELS))


def test_finite_inputs_pass_even_if_their_sum_overflows():
    huge = torch.full((4, 2), 3e38)
    assert torch.equal(trainers.predict(nn.Identity(), huge), huge)


def test_divergence_suggests_a_smaller_rate():
    model = nn.Linear(4, 1)
    with pytest.raises(ValueError, match=r"at step \d+, .* learning rate ten times smaller"):
        trainers.train(
            model,
            (INPUTS, torch.ones(9, 1)),
            epochs=100,
            optimizer=torch.optim.SGD(model.parameters(), lr=1000),
            loss_function=nn.MSELoss(),
        )
