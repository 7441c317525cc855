"""`train_epoch` is the loop that readers write in the book, and `train` runs through it."""

import ast
import copy
import inspect
import re

import pytest
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from firstmodel import models, trainers
from firstmodel.publishing.read.book import Book

CELLS = [cell.source for cell in Book()["digit-reader"].cells]


def only_cell_with(text):
    [cell] = [cell for cell in CELLS if text in cell]
    return cell


def loop_in(code):
    [loop] = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.For)]
    return ast.unparse(loop)


@pytest.fixture
def lesson():
    return only_cell_with("# 1. Take a batch.")


def test_has_the_chapters_lines_and_the_diagrams_words(lesson):
    source = inspect.getsource(trainers.train_epoch)
    assert loop_in(source) == loop_in(lesson).replace("training_loader", "batches")

    boxes = re.findall(r'"(\d\. [a-z ]+)", "(.+?)"', only_cell_with("1. take a batch"))
    lines = re.findall(r"(.+)# (\d\. .+)\.", source)
    assert len(boxes) == 6
    for (words, snippet), (code, comment) in zip(boxes, lines, strict=True):
        assert comment.lower() == words and snippet.removesuffix("...)") in code


def test_gives_the_same_weights_as_the_chapters_loop(lesson):
    torch.manual_seed(0)
    examples = TensorDataset(torch.randn(50, 1, 2, 2), torch.randint(3, (50,)))
    loader = DataLoader(examples, batch_size=16, shuffle=True)
    start = models.mlp([4, 8, 3], dropout=0.3)
    ours, theirs = copy.deepcopy(start), copy.deepcopy(start)

    torch.manual_seed(1)
    names = {"torch": torch, "nn": nn, "model": theirs, "training_loader": loader}
    names |= {"validation_loader": None, "accuracy_on": lambda model, loader: 0.0}
    exec(lesson, names)

    torch.manual_seed(1)
    optimizer = torch.optim.SGD(ours.parameters(), lr=names["optimizer"].defaults["lr"])
    losses = trainers.train_epoch(ours, loader, names["loss_function"], optimizer)

    assert losses == names["losses"] and len(losses) == 4
    for name, weight in ours.state_dict().items():
        assert torch.equal(weight, theirs.state_dict()[name])
        assert not torch.equal(weight, start.state_dict()[name])


def test_train_takes_every_step_inside_train_epoch():
    model = nn.Linear(4, 3)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    inside = []

    def note_callers(*_):
        callers = [caller.frame.f_code for caller in inspect.stack(context=0)]
        inside.append(trainers.train_epoch.__code__ in callers)

    optimizer.register_step_pre_hook(note_callers)
    examples = torch.ones(6, 4), torch.arange(6) % 3
    trainers.train(model, examples, epochs=2, batch_size=4, optimizer=optimizer)
    assert inside == [True] * 4
