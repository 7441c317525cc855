"""Each step refuses pixels on a scale that it would misread."""

import numpy as np
import pytest

from firstmodel import handwriting, models, trainers


@pytest.fixture
def digit(mnist):
    return mnist.validation.images[0]


def test_whatever_takes_an_mnist_image_needs_0_to_255(digit):
    reader = handwriting.Reader(models.mlp([784, 10]), trainers.MEAN, trainers.STD)
    for function in (reader.read, handwriting.simulate_photo):
        for pixels in (digit / 255, digit > 0, trainers.normalize(digit)[0, 0], digit * 255.0):
            with pytest.raises(ValueError, match="from 0 to 255"):
                function(pixels)
        with pytest.raises(ValueError, match=r"nan|NaN"):
            function(digit * np.nan)
        np.testing.assert_equal(function(digit.astype(float)), function(digit))


@pytest.mark.parametrize("step", ["clean", "find_ink", "to_gray", "thicken", "fit", "center"])
def test_no_cleaning_step_takes_normalized_pixels(digit, step):
    with pytest.raises(ValueError, match="normaliz"):
        getattr(handwriting, step)(trainers.normalize(digit)[0, 0])
