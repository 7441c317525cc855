"""The networks have the shapes and sizes that the book states."""

import pytest
import torch
from torch import nn

from firstmodel import models, tensors


@pytest.mark.parametrize(
    ("model", "parameters"),
    [
        (models.mlp([784, 10]), 7_850),
        (models.mlp([784, 128, 64, 10], dropout=0.2), 109_386),
        (models.cnn(), 34_826),
        (models.fast_cnn(), 207_482),
        (models.fast_cnn(pool=True), 207_226),
        (models.fast_cnn(padded=False), 109_178),
        (models.small_cnn(), 77_226),
    ],
)
def test_images_become_ten_scores(model, parameters):
    assert type(model) is nn.Sequential and type(model[-1]) is nn.Linear
    assert model(torch.zeros(3, 1, 28, 28)).shape == (3, 10)
    assert tensors.count_parameters(model) == parameters


@pytest.mark.parametrize("shape", [(3, 10, 10), (3, 24, 37), (1, 45, 11)])
@pytest.mark.parametrize("outputs", [1, 6])
@pytest.mark.parametrize("options", [None, {}, {"pool": True}, {"pool": True, "padded": False}])
def test_any_images_become_any_number_of_outputs(shape, outputs, options):
    make = models.cnn if options is None else models.fast_cnn
    model = make(shape=shape, outputs=outputs, **options or {})
    assert all(layer.training for layer in model)
    assert model(torch.zeros(2, *shape)).shape == (2, outputs)


@pytest.mark.parametrize(
    ("message", "shape"), [("channels, height", (28, 28)), ("too small", (96, 128, 3))]
)
def test_a_shape_in_another_form_is_refused(message, shape):
    with pytest.raises(ValueError, match=message):
        models.cnn(shape)


def test_dropout_follows_each_hidden_layer_only():
    names = [type(layer).__name__ for layer in models.mlp([4, 3, 3, 2], dropout=0.2)]
    assert names == ["Flatten", *["Linear", "ReLU", "Dropout"] * 2, "Linear"]


@pytest.mark.parametrize(
    ("message", "sizes", "dropout"),
    [
        ("sizes", [784], 0),
        ("sizes", [784, 0, 10], 0),
        ("sizes", 784, 10),
        ("sizes", [784, 784 / 2, 10], 0),
        ("chance", [784, 10], 20),
    ],
)
def test_impossible_settings_are_refused(message, sizes, dropout):
    with pytest.raises(ValueError, match=message):
        models.mlp(sizes, dropout)
