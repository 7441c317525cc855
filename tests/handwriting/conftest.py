"""Share the renderers with the tests beside them, which cannot import one another."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from firstmodel import data, handwriting, recipes, trainers, weights


@pytest.fixture(scope="session")
def renderer():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("renderer.py"))))


@pytest.fixture(scope="session")
def pages():
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("pages.py"))))


@pytest.fixture(scope="session", params=[pytest.param("kept", marks=pytest.mark.proof)])
def reader():
    """The model that `read` keeps. Training it for an empty cache is too long for a quick test."""
    return handwriting.load_reader(quiet=True)


@pytest.fixture(scope="session")
def mnist():
    return data.load("mnist")


@pytest.fixture(scope="session")
def weights_file(mnist, tmp_path_factory):
    """A quickly trained model, which knows only MNIST."""
    training = trainers.as_tensors(
        data.Split(mnist.train.images[:20000], mnist.train.labels[:20000])
    )
    path = tmp_path_factory.mktemp("weights") / "digits.safetensors"
    weights.save(recipes.fit(recipes.RECIPES["mnist", "fast"], training, quiet=True), path)
    return path


@pytest.fixture(scope="session")
def quick_reader(weights_file):
    return handwriting.load_reader(weights_file)
