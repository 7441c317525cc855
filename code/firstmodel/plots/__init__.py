"""A few plain calls that draw the book's charts.

Marks (`lines`, `points`, `bars`, `image`) pile up until `show` draws them. They are kept as
plain data, which matplotlib draws in a notebook and a chart library draws in the page.

Numbers can come as a list, a range, an array, a tensor, a table's column, a dictionary's keys or
values, or a generator.
"""

from collections.abc import Iterable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from firstmodel import hooks
from firstmodel.plots import figure, inputs
from firstmodel.plots.theme import COLORS

__all__ = ["COLORS", "bars", "image", "images", "lines", "panel", "points", "show", "use_style"]

Numbers = ArrayLike | Iterable[object]
Range = Sequence[float | None] | None
MAX_IMAGES = 400


def lines(
    x: Numbers,
    y: Numbers,
    label: str = "",
    color: str | None = None,
    dashed: bool = False,
    dots: bool = False,
) -> None:
    """Join the points (x, y) with a line. A label puts it in the legend.

    >>> lines([0, 1, 2], [0, 1, 4], label="squares")
    >>> show(x="number", y="square")
    """
    x, y = inputs.as_pair(x, y)
    label = inputs.as_text(label)
    figure.add("lines", x=x, y=y, label=label, color=color, dashed=bool(dashed), dots=bool(dots))


def points(
    x: Numbers,
    y: Numbers,
    label: str = "",
    color: str | None = None,
    groups: Numbers | None = None,
    marker: str = "dot",
) -> None:
    """Put a "dot" or a "cross" at each (x, y). Each of the `groups` gets a color and a shape.

    Groups can be numbers or names. Names go in the legend.

    >>> points([0, 1, 5], [0, 1, 5], groups=[0, 0, 1])
    >>> show(x="width", y="height")
    """
    if marker not in ("dot", "cross"):
        raise ValueError(f'The marker can be "dot" or "cross", not {marker!r}.')
    x, y = inputs.as_pair(x, y)
    groups, names = (None, None) if groups is None else inputs.as_groups(groups, len(x))
    look = {"label": inputs.as_text(label), "color": color, "marker": marker}
    figure.add("points", x=x, y=y, groups=groups, group_names=names, **look)


def bars(
    names: Iterable[object], heights: Numbers, label: str = "", color: str | None = None
) -> None:
    """Draw one bar for each name. Several calls stand side by side.

    >>> bars(["right", "wrong"], [9, 1])
    >>> show(x="answer", y="count")
    """
    names = inputs.as_names(names, "names")
    heights = inputs.as_column(heights, "heights")
    if len(names) != len(heights):
        raise ValueError(f"There are {len(names)} names but {len(heights)} heights.")
    figure.add("bars", names=names, heights=heights, label=inputs.as_text(label), color=color)


def image(pixels: ArrayLike, signed: bool = False, numbers: bool = False) -> None:
    """Draw a grid of numbers as dark ink on white, with `numbers` written in if asked.

    A `signed` picture is blue where it is negative and orange where it is positive.

    >>> image([[0, 255], [255, 0]])
    >>> show(x="column", y="row")
    """
    picture = inputs.as_picture(pixels)
    finite = picture[np.isfinite(picture)]
    low, high = float(finite.min(initial=0)), float(finite.max(initial=0))
    if signed:
        high = max(high, -low)
        low = -high
    limits = [low, high if high > low else low + 1]
    figure.add("image", pixels=picture.tolist(), limits=limits, signed=signed, numbers=numbers)


def panel(
    x: str = "",
    y: str = "",
    title: str = "",
    x_range: Range = None,
    y_range: Range = None,
    log_y: bool = False,
    equal: bool = False,
) -> None:
    """End one panel, with these axis labels and ranges. Later marks go to its right.

    >>> lines([0, 1], [0, 1])
    >>> panel(title="up")
    >>> lines([0, 1], [1, 0])
    >>> show(title="down")
    """
    figure.end_panel(
        x=inputs.as_text(x),
        y=inputs.as_text(y),
        title=inputs.as_text(title),
        x_range=inputs.as_range(x_range, "x_range"),
        y_range=inputs.as_range(y_range, "y_range"),
        log_y=log_y,
        equal=equal,
    )


def show(
    x: str = "",
    y: str = "",
    title: str = "",
    x_range: Range = None,
    y_range: Range = None,
    log_y: bool = False,
    equal: bool = False,
) -> None:
    """Draw everything so far, with the axis labels `x` and `y`.

    With `log_y`, each step up the axis multiplies. With `equal`, both axes have one scale.

    >>> lines([1, 2, 3], [100, 10, 1])
    >>> show(x="step", y="loss", log_y=True)
    """
    panel(x, y, title, x_range, y_range, log_y, equal)
    _draw(figure.finish())


def images(
    pictures: Iterable[ArrayLike],
    titles: Iterable[object] | None = None,
    columns: int = 10,
    signed: bool = False,
) -> None:
    """Draw pictures in a grid, at once.

    >>> images([np.eye(3), np.ones((3, 3))], titles=["diagonal", "full"])
    """
    if not isinstance(columns, Integral):
        raise ValueError(f"columns must be a whole number, not {columns!r}.")
    pictures = inputs.as_list(pictures, "pictures")
    if not 0 < len(pictures) <= MAX_IMAGES:
        raise ValueError(f"A grid holds 1 to {MAX_IMAGES} pictures, not {len(pictures):,}.")
    names = [""] * len(pictures) if titles is None else inputs.as_names(titles, "titles")
    if len(names) != len(pictures):
        raise ValueError(f"There are {len(pictures)} pictures but {len(names)} titles.")
    # All are checked first, so that a bad one leaves no half-made grid behind.
    grids = [inputs.as_picture(picture) for picture in pictures]
    for picture, name in zip(grids, names, strict=True):
        image(picture, signed)
        panel(title=name)
    _draw(figure.finish(columns))


def use_style() -> None:
    """Give matplotlib's own charts the book's look.

    >>> use_style()
    """
    from firstmodel.plots import drawing

    drawing.use_style()


def _draw(finished: figure.Figure) -> None:
    if hooks.draw:
        hooks.draw(finished)
    else:
        from firstmodel.plots import drawing  # Not at the top: the page has no matplotlib.

        drawing.draw(finished)
