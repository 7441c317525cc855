"""Boxes, arrows, grids and networks for the book's diagrams. Lengths are in inches."""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Rectangle

from firstmodel.plots.theme import COLORS, EDGE, INK, WIDTH

__all__ = ["arrow", "box", "canvas", "grid", "label", "network", "tint"]

Point = tuple[float, float]


def _ink(color: str | None) -> str:
    return COLORS.get(color, color) if color else INK


def tint(color: str, strength: float = 0.15) -> tuple[float, float, float]:
    """Return a pale version of a color, to put text on."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(_ink(color)))
    return red, green, blue


def canvas(width: float = WIDTH, height: float = 3.0) -> Axes:
    """Return a blank sheet with its origin at the bottom left."""
    ax = plt.figure(figsize=(width, height), layout="none").add_axes((0, 0, 1, 1))
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.set_axis_off()
    return ax


def label(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    size: float = 11,
    color: str | None = None,
    code: bool = False,
    align: str = "center",
) -> None:
    """Write text, in a fixed-width font if it is `code`."""
    family = "monospace" if code else "sans-serif"
    ax.text(x, y, text, size=size, color=_ink(color), family=family, ha=align, va="center")


def box(
    ax: Axes,
    x: float,
    y: float,
    text: str = "",
    width: float = 1.3,
    height: float = 0.55,
    color: str = "blue",
    code: bool = False,
    size: float = 11,
) -> None:
    """Draw a rounded box with text, centered on (x, y)."""
    corner = (x - width / 2, y - height / 2)
    look: dict[str, Any] = {"facecolor": tint(color), "edgecolor": _ink(color), "linewidth": 1.3}
    ax.add_patch(FancyBboxPatch(corner, width, height, "round,pad=0,rounding_size=0.07", **look))
    label(ax, x, y, text, size, code=code)


def arrow(
    ax: Axes, start: Point, end: Point, text: str = "", color: str = "gray", bend: float = 0.0
) -> None:
    """Draw an arrow. A positive `bend` bows it to the right of its direction of travel."""
    look: dict[str, Any] = {"mutation_scale": 14, "linewidth": 1.5, "color": _ink(color)}
    curve = f"arc3,rad={bend}"
    ax.add_patch(FancyArrowPatch(start, end, arrowstyle="-|>", connectionstyle=curve, **look))
    across, up = end[0] - start[0], end[1] - start[1]
    x, y = start[0] + (across + bend * up) / 2, start[1] + (up - bend * across) / 2
    if abs(across) >= abs(up):
        label(ax, x, y + (-0.17 if bend * across > 0 else 0.17), text, 10)
    else:
        label(ax, x + 0.1, y, text, 10, align="left")


def grid(
    ax: Axes, x: float, y: float, values: Any, cell: float = 0.4, colors: Any = "blue"
) -> None:
    """Draw a table with its top left at (x, y), in one color or with one for each value."""
    table = np.atleast_2d(np.array(values, dtype=object))
    fills: Any = np.broadcast_to(np.array(colors, dtype=object), table.shape)
    for (row, column), value in np.ndenumerate(table):
        left, bottom = x + column * cell, y - (row + 1) * cell
        fill = tint(fills[row, column], 0.2) if fills[row, column] else "white"
        ax.add_patch(Rectangle((left, bottom), cell, cell, facecolor=fill, edgecolor=EDGE))
        text = f"{value:.3g}" if isinstance(value, float) else str(value)
        text = re.sub(r"^-(?=\d)", "−", text)
        size = min(11, 105 * cell / max(len(text), 2))
        label(ax, left + cell / 2, bottom + cell / 2, text, size)


def network(ax: Axes, sizes: Sequence[int], names: Sequence[str] = ()) -> list[list[Point]]:
    """Fill the sheet with fully connected layers, and return each neuron's position."""
    width, height = ax.get_xlim()[1], ax.get_ylim()[1]
    floor = 0.5 if names else 0.0
    gap = min(0.7, (height - floor) / max(sizes))
    middle = (height + floor) / 2
    layers = [
        [(width * (i + 0.5) / len(sizes), middle + gap * ((n - 1) / 2 - j)) for j in range(n)]
        for i, n in enumerate(sizes)
    ]
    for left, right in pairwise(layers):
        for (x0, y0), (x1, y1) in product(left, right):
            ax.plot([x0, x1], [y0, y1], color="#b8c1cc", linewidth=0.9, zorder=1)
    for i, layer in enumerate(layers):
        color = "blue" if i == 0 else "orange" if i == len(sizes) - 1 else "green"
        look: dict[str, Any] = {"facecolor": tint(color, 0.25), "edgecolor": _ink(color)}
        for center in layer:
            ax.add_patch(Circle(center, min(0.2, 0.38 * gap), linewidth=1.3, zorder=2, **look))
    for layer, name in zip(layers, names, strict=False):
        label(ax, layer[0][0], 0.25, name)
    return layers
