import json

import matplotlib.pyplot as plt
import numpy as np
import pytest
import torch

from firstmodel import hooks, plots
from firstmodel.plots import figure


@pytest.fixture
def drawn(monkeypatch):
    figures = []
    monkeypatch.setattr(hooks, "draw", figures.append)
    yield figures
    figure.discard()


def test_a_figure_is_plain_data_with_a_color_for_each_mark(drawn):
    plots.points(np.arange(2), torch.ones(2, 1, requires_grad=True))
    plots.lines(range(2), (3, 4))
    plots.panel(x="time")
    plots.image(np.eye(2, dtype=np.uint8)[None])
    plots.show()
    first, second = json.loads(json.dumps(drawn[0]))["panels"]
    assert [mark["y"] for mark in first["marks"]] == [[1, 1], [3, 4]]
    assert [mark["color"] for mark in first["marks"]] == list(plots.COLORS.values())[:2]
    assert second["marks"][0]["pixels"] == [[1, 0], [0, 1]]


def test_one_nan_does_not_change_a_pictures_shades(drawn):
    plots.image([[np.nan, 200], [-5, np.inf]])
    plots.show()
    assert drawn[0]["panels"][0]["marks"][0]["limits"] == [-5, 200]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.lines([1, 2], [1]), "x has 2 values but y has 1"),
        (lambda: plots.points([1, 2], np.ones((2, 2))), r"shape is \(2, 2\)"),
        (lambda: plots.bars("ab", [1]), "2 names but 1 heights"),
        (lambda: plots.image(np.ones(784)), r"shape \(784,\)"),
        (lambda: plots.images(np.ones((401, 2, 2))), "1 to 400"),
        (lambda: plots.lines([1], [1], color="teal"), "The colors are"),
        (lambda: plots.lines(["May", "June"], [1, 2]), "not 'May'.*plots.bars"),
        (lambda: plots.lines([1, 2], [[1], [2, 3]]), "y has rows of different lengths"),
        (lambda: plots.lines([1, 2], [None, None]), "only None"),
        (lambda: plots.lines([1], [].copy), "parentheses"),
        (lambda: plots.lines(np.array(["2020-01-01"], "datetime64[ns]"), [1]), "x must hold"),
        (lambda: plots.points([1, 2], {3, 4}), "y is a set"),
        (lambda: plots.points([1, 2], [1, 2], groups=["a"]), "groups has 1"),
        (lambda: plots.points([1, 2], [1, 2], groups=[[1], [2, 3]]), "one name for each"),
        (lambda: plots.points([1, 2], [1, 2], color=np.arange(2)), "use groups"),
        (lambda: plots.bars("ab", {"a": 1, "b": 2}), r"\.values\(\)"),
        (lambda: plots.bars([1, 2], ["a", "b"]), "heights must hold numbers"),
        (lambda: plots.bars(5, [1]), "names must be a list"),
        (lambda: plots.image([[1, 2], [3]]), "different lengths"),
        (lambda: plots.image("seven.png"), "not 'seven.png'"),
        (lambda: plots.image(np.ones((28, 28, 3))), "color"),
        (lambda: plots.image(np.ones((5, 28, 28))), "plots.images"),
        (lambda: plots.images([np.eye(2)], titles=7), "titles must be a list"),
        (lambda: plots.images([np.eye(2)], columns=2.5), "columns must be"),
        (lambda: plots.show(y_range=[1, 2, 3]), "y_range needs two"),
        (lambda: plots.show(x_range=10), "x_range must be a list"),
        (plots.show, "nothing to show"),
    ],
)
def test_bad_input_is_named(drawn, call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_matplotlib_draws_the_same_data(monkeypatch):
    canvases = []
    monkeypatch.setattr(plt, "close", canvases.append)
    plots.lines([1, 2], [10, 100], label="loss")
    plots.panel(x="step", log_y=True)
    plots.bars(["a", "b"], [3, 5])
    plots.show()
    left, right = canvases[0].axes
    assert left.lines[0].get_xydata().tolist() == [[1, 10], [2, 100]]
    assert (left.get_xlabel(), left.get_yscale()) == ("step", "log")
    assert [bar.get_height() for bar in right.patches] == [3, 5]


class Column:
    """Offers its numbers only to NumPy, as a table of one column does."""

    def __array__(self, dtype=None, copy=None):
        return np.array([[1], [2]], dtype=object)


@pytest.mark.parametrize(
    "make",
    [
        {1: 0, 2: 0}.keys,
        {"a": 1, "b": 2}.values,
        lambda: (n for n in [1, 2]),
        lambda: map(float, "12"),
        lambda: ["1", "2"],
        lambda: [n * torch.ones((), requires_grad=True) for n in (1, 2)],
        lambda: [n * torch.ones(1, requires_grad=True) for n in (1, 2)],
        Column,
    ],
)
def test_numbers_can_come_in_any_container(drawn, make):
    plots.lines(make(), make())
    plots.points(make(), make(), groups=make())
    plots.bars("ab", make())
    plots.show(x_range=[0, None])
    line, dots, bars = json.loads(json.dumps(drawn[0]))["panels"][0]["marks"]
    assert line["x"] == line["y"] == dots["y"] == dots["groups"] == bars["heights"] == [1, 2]


def test_a_dictionary_or_a_set_can_say_where_the_marks_go(drawn):
    losses = {10: 0.5, 20: 0.25}
    plots.lines(losses, losses.values())
    plots.points({10}, [1])
    plots.show()
    assert [mark["x"] for mark in drawn[0]["panels"][0]["marks"]] == [[10, 20], [10]]


def test_a_tensor_in_a_name_shows_only_its_number(drawn):
    plots.bars(torch.arange(2), [3, 4], label=torch.tensor(0.1, requires_grad=True))
    plots.show(title=torch.tensor(7))
    panel = drawn[0]["panels"][0]
    bars = panel["marks"][0]
    assert (bars["names"], bars["label"], panel["title"]) == (["0", "1"], "0.1", "7")


def test_a_bad_picture_leaves_no_half_made_grid(drawn):
    with pytest.raises(ValueError, match="rows and columns"):
        plots.images([np.eye(2), [1, 2]])
    plots.images([np.ones((2, 2, 1))])
    assert len(drawn[0]["panels"]) == 1


@pytest.mark.parametrize(
    ("groups", "label", "legend"),
    [
        (["dog", "cat", "dog"], "", ["cat", "dog"]),
        (np.array(["b", "a", "b"]), "class", ["class a", "class b"]),
        ([np.nan, 1.0, np.nan], "", ["1.0", "missing"]),
        (torch.tensor([5, 2, 5]), "digit", ["digit 2", "digit 5"]),
    ],
)
def test_matplotlib_gives_each_group_its_points_and_its_name(monkeypatch, groups, label, legend):
    canvases = []
    monkeypatch.setattr(plt, "close", canvases.append)
    plots.points([0, 1, 2], [0, 0, 0], groups=groups, label=label)
    plots.show(x_range=(-4, None))
    (ax,) = canvases[0].axes
    assert [text.get_text() for text in ax.get_legend().get_texts()] == legend
    assert [dots.get_offsets()[:, 0].tolist() for dots in ax.collections] == [[1], [0, 2]]
    assert ax.get_xlim()[0] == -4 and ax.get_xlim()[1] > 2
