"""Muon's step, against an SVD for the hidden layers and against AdamW for the rest."""

import copy

import pytest
import torch
from torch import nn

from firstmodel import data, models, trainers
from firstmodel.trainers.muon import DAMPING, Muon


@pytest.fixture
def model():
    """A network with the gradients of one real batch."""
    images, labels = trainers.as_tensors(data.load("mnist").validation)
    torch.manual_seed(0)
    model = models.small_cnn()
    nn.functional.cross_entropy(model(images[:50]), labels[:50]).backward()
    return model


@pytest.mark.parametrize("place", [0, 4, 8], ids=["tall", "channels last", "low rank"])
def test_a_hidden_layer_moves_along_its_gradients_directions_by_nearly_equal_amounts(model, place):
    weights = model[place].weight
    before = weights.detach().clone()
    left, strengths, right = torch.linalg.svd(weights.grad.flatten(1), full_matrices=False)
    leveled = strengths / (strengths**2 + DAMPING * (strengths**2).sum() / len(weights)).sqrt()
    Muon(model, 0.1, lr=0.01, weight_decay=0.5).step()
    expected = 0.95 * before - 0.1 * (left * leveled @ right).reshape(before.shape)
    assert torch.allclose(weights, expected, atol=1e-4)


def test_the_other_parameters_move_as_under_adamw(model):
    twin = copy.deepcopy(model)
    for ours, theirs in zip(model.parameters(), twin.parameters(), strict=True):
        theirs.grad = ours.grad.clone()
    Muon(model, 0.1, lr=0.01).step()
    torch.optim.AdamW(twin.parameters(), lr=0.01).step()
    differing = [
        name for name, ours in model.named_parameters() if not ours.equal(twin.get_parameter(name))
    ]
    assert differing == ["0.weight", "4.weight", "8.weight"]


def test_blank_images_give_no_direction_and_spoil_nothing():
    model = models.small_cnn()
    blank = torch.zeros(8, 1, 28, 28), torch.arange(8)
    trainers.train(model, blank, epochs=2, optimizer=Muon(model, 0.1), quiet=True)
    assert all(weights.isfinite().all() for weights in model.parameters())
