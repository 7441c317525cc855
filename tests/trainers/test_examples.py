"""Pixels become the same tensors that torchvision's transforms make."""

import numpy as np
import pytest
import torch
from torchvision import transforms

from firstmodel import data, trainers


def test_agrees_with_torchvision():
    split = data.load("mnist").test
    images, labels = trainers.as_tensors(split)
    expected = transforms.Normalize(trainers.MEAN, trainers.STD)(
        transforms.ToTensor()(split.images[7])
    )
    torch.testing.assert_close(images[7], expected)
    assert labels.tolist() == split.labels.tolist()


def test_the_constants_describe_the_training_pixels():
    images, _ = trainers.as_tensors(data.load("mnist").train)
    assert [images.mean().item(), images.std().item()] == pytest.approx([0, 1], abs=0.005)


@pytest.mark.parametrize("ones", [np.ones((2, 3, 3), np.float32)[:, ::-1], torch.ones(2, 1, 3, 3)])
def test_the_pixels_are_copied(ones):
    assert trainers.normalize(ones).shape == (2, 1, 3, 3)
    assert (ones == 1).all()


def test_wrong_inputs_are_named():
    with pytest.raises(ValueError, match=r"got shape \(784,\)"):
        trainers.normalize(np.zeros(784))
    with pytest.raises(ValueError, match="one split"):
        trainers.as_tensors(data.load("mnist"))


DIGITS = data.load("mnist").validation.images[:40]
WRONG_PIXELS = [
    ("scaled already", DIGITS / 255),
    ("scaled already", DIGITS / 255 / 255),
    ("scaled already", torch.tensor(DIGITS[0] / 255, requires_grad=True)),
    ("scaled already", DIGITS > 127),
    ("scaled already", (DIGITS > 127).astype(np.uint8)),
    ("normalized already", trainers.normalize(DIGITS)),
    ("normalized already", trainers.normalize(DIGITS, mean=0)),
    ("normalized already", trainers.normalize(DIGITS, 0.5, 0.5)),
    ("normalized already", trainers.normalize(np.zeros((28, 28)))),
    ("from 0 to 6.502e", DIGITS * 255.0),
    ("from 0 to 306", DIGITS * 1.2),
    ("from -128 to 127", DIGITS - 128.0),
    ("NaN", np.where(DIGITS == 255, np.nan, DIGITS)),
    ("flattened", DIGITS.reshape(-1, 784)),
    ("flattened", DIGITS.reshape(-1, 784).repeat(15, axis=0)),
    ("flattened", DIGITS.reshape(-1, 1, 784)),
    ("flattened", DIGITS[0].reshape(784, 1)),
    ("flattened", np.zeros((1797, 64))),
    ("color", np.stack([DIGITS[0]] * 3, axis=-1)),
    ("color", np.zeros((240, 320, 4))),
    ("color", DIGITS[0, :, :, None]),
    ("color", DIGITS[..., None]),
    ("color", np.zeros((5, 3, 28, 28))),
    ("counts the images", np.moveaxis(DIGITS, 0, -1)),
    ("one size", [DIGITS[0], DIGITS[1, :20]]),
    ("must be numbers", "seven.png"),
]


@pytest.mark.parametrize(("message", "pixels"), WRONG_PIXELS, ids=[row[0] for row in WRONG_PIXELS])
def test_pixels_that_would_mean_nothing_are_refused(message, pixels):
    with pytest.raises(ValueError, match=message):
        trainers.normalize(pixels)
    with pytest.raises(ValueError, match=message):
        trainers.as_tensors(data.Split(pixels, np.zeros(len(pixels))))


@pytest.mark.parametrize(
    "pixels",
    [
        np.zeros((28, 28)),
        DIGITS[:0],
        DIGITS[:3],
        DIGITS[:28],
        DIGITS // 64,
        DIGITS * 0.1,
        DIGITS * 1.08 - 10,
        DIGITS.repeat(20, axis=0)[:784],
        np.full((32, 100), 200),
    ],
)
def test_unusual_pixels_that_are_right_pass(pixels):
    images = trainers.normalize(pixels, mean=0, std=1)
    assert images.shape[1:] == (1, *pixels.shape[-2:])
    np.testing.assert_allclose(images.reshape(pixels.shape), pixels / 255, rtol=1e-6)


@pytest.mark.parametrize(
    ("message", "labels"),
    [("not 1.5", [0, 1.5]), ("not nan", [0, np.nan]), ("cat", ["cat", "dog"]), ("2 images", [0])],
)
def test_labels_are_never_rounded_or_miscounted(message, labels):
    with pytest.raises(ValueError, match=message):
        trainers.as_tensors(data.Split(DIGITS[:2], np.array(labels)))


def test_a_standard_deviation_of_zero_is_refused():
    with pytest.raises(ValueError, match="std above 0"):
        trainers.normalize(DIGITS, std=0)
