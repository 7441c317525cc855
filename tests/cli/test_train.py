"""`firstmodel train`, from its arguments to its file."""

import json
from dataclasses import replace

import pytest

from firstmodel import data, models, recipes, trainers, weights
from firstmodel.cli import main


def test_the_default_recipe_reports_json_and_saves_the_model_that_it_tested(tmp_path, capsys):
    path = tmp_path / "my digits.safetensors"
    weights.save(models.mlp([784, 10]), path)  # An earlier run's file may be replaced.
    assert main(["train", "mnist", "--json", "--out", str(path)]) == 0
    out, err = capsys.readouterr()
    report = json.loads(out)
    assert report["test_accuracy"] > 0.988 and report["train_seconds"] > 0 and not err
    test = trainers.as_tensors(data.load("mnist").test)
    assert trainers.evaluate(weights.load(path), test).accuracy == report["test_accuracy"]
    assert weights.details(path).classes == list("0123456789")


def test_without_json_it_shows_progress_and_a_sentence(capsys, monkeypatch):
    name = ("fashion", "mlp")
    monkeypatch.setitem(recipes.RECIPES, name, replace(recipes.RECIPES[name], epochs=1))
    assert main(["train", "fashion", "--model", "mlp"]) == 0
    out = capsys.readouterr().out
    assert "epoch 1/1" in out and "Test accuracy: 8" in out


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("missing/x", "no folder")])
def test_a_bad_out_is_refused_before_training(name, message, tmp_path, capsys):
    assert main(["train", "mnist", "--out", str(tmp_path / name)]) == 1
    out, err = capsys.readouterr()
    assert message in err and not out


def test_a_file_that_is_not_weights_is_kept_and_nothing_is_trained(tmp_path, capsys):
    photo = tmp_path / "photo.jpg"
    photo.write_bytes(b"\xff\xd8\xff\xe0 a photo")
    assert main(["train", "mnist", "--out", str(photo)]) == 1
    out, err = capsys.readouterr()
    assert "photo.jpg already exists" in err and not out
    assert photo.read_bytes() == b"\xff\xd8\xff\xe0 a photo"
