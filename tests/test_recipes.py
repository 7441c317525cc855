"""Every recipe learns from real images."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from firstmodel import data, recipes, trainers
from firstmodel.data import non_digits, pens


@pytest.mark.sample(2)
@pytest.mark.parametrize(("dataset", "model"), recipes.RECIPES)
def test_learns_from_a_small_sample(dataset, model):
    images, labels = trainers.as_tensors(data.load(dataset).validation)
    recipe = replace(recipes.RECIPES[dataset, model], epochs=1, batch_size=50)
    trained = recipes.fit(recipe, (images[:2000], labels[:2000]), quiet=True)
    assert not trained.training
    assert trainers.evaluate(trained, (images[-500:], labels[-500:])).accuracy > 0.6


def test_the_seed_fixes_the_weights():
    images, labels = trainers.as_tensors(data.load("mnist").validation)
    recipe, few = recipes.RECIPES["mnist", "mlp"], (images[:64], labels[:64])
    first, again, other = (recipes.fit(recipe, few, seed=seed)[1].weight for seed in [1, 1, 2])
    assert torch.equal(first, again) and not torch.equal(first, other)


def test_run_augments_the_60000_training_images_and_no_others():
    sizes = []

    def count(batch):
        sizes.append(len(batch))
        return batch

    recipes.run("mnist", "mlp", augment=count, epochs=1, quiet=True)
    assert sum(sizes) == 60_000


def test_an_unknown_recipe_lists_the_known_ones():
    with pytest.raises(ValueError, match="mnist fast"):
        recipes.run("mnist", "huge")


@pytest.mark.proof
def test_the_reader_learns_from_no_test_writer_and_gets_random_labels_for_non_digits(monkeypatch):
    def as_bytes(images):
        return {image.tobytes() for image in images}

    black = np.full((500, 28, 28), 255, np.uint8)
    monkeypatch.setattr(non_digits, "make", lambda digits: black)
    monkeypatch.setattr(trainers, "as_tensors", lambda split: split)
    monkeypatch.setattr(recipes, "fit", lambda recipe, training, **options: training)
    training, pen = recipes.fit_reader(), pens.load()
    seen = as_bytes(training.images)
    assert as_bytes(pen.train.images) <= seen and not as_bytes(pen.test.images) & seen
    assert np.bincount(training.labels[training.images.min(axis=(1, 2)) == 255]).max() < 150
