"""Draw a figure's plain data with matplotlib, in the book's one look."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, MultipleLocator

from firstmodel.plots.figure import COLORS, INK, Figure, Mark, Panel

WIDTH = 6.6  # Inches: the column of text.
MOST_IN_LEGEND = 50
GROUP_MARKERS = "os^DvP*"
SIGNED = LinearSegmentedColormap.from_list("signed", [COLORS["blue"], "white", COLORS["orange"]])
STYLE: dict[Any, Any] = {
    "figure.figsize": (WIDTH, 3.7),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.05,
    "font.size": 11,
    "text.color": INK,
    "axes.prop_cycle": f"cycler('color', {list(COLORS.values())})",
    "axes.edgecolor": "#9aa5b1",
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": "#52606d",
    "ytick.color": "#52606d",
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "grid.color": "#e9edf1",
    "axes.axisbelow": True,
    "lines.linewidth": 2,
    "legend.fontsize": 10,
    "legend.edgecolor": "#e9edf1",
    "image.cmap": "gray_r",
    "image.interpolation": "nearest",
}


def use_style() -> None:
    """Make the book's look matplotlib's default."""
    plt.rcParams.update(STYLE)


def draw(figure: Figure) -> None:
    """Draw a figure and show it."""
    panels, columns = figure["panels"], figure["columns"]
    rows = math.ceil(len(panels) / columns)
    with plt.rc_context(STYLE):
        canvas = plt.figure(figsize=_size(panels, rows, columns))
        for place, panel in enumerate(panels, start=1):
            _draw_panel(canvas.add_subplot(rows, columns, place), panel, columns)
        if plt.get_backend().lower() != "agg":  # Agg has no screen to show it on.
            plt.show()
        plt.close(canvas)


def _is_picture(panel: Panel) -> bool:
    return any(mark["kind"] == "image" for mark in panel["marks"])


def _size(panels: list[Panel], rows: int, columns: int) -> tuple[float, float]:
    if not all(map(_is_picture, panels)):
        return WIDTH, rows * (3.7 if columns == 1 else 3.1 if columns == 2 else 2.6)
    if len(panels) == 1:
        mark = panels[0]["marks"][0]
        wide = mark.get("numbers") and len(mark["pixels"][0]) > 9
        return (WIDTH, WIDTH) if wide else (4.2, 3.8)
    side = min(WIDTH / columns, 3.0)
    title_lines = max(len(panel["title"].splitlines()) for panel in panels)
    return side * columns, rows * (side + 0.2 * title_lines)


def _draw_panel(ax: Axes, panel: Panel, columns: int) -> None:
    bar_marks = [mark for mark in panel["marks"] if mark["kind"] == "bars"]
    for mark in panel["marks"]:
        if mark["kind"] != "bars":
            {"lines": _lines, "points": _points, "image": _image}[mark["kind"]](ax, mark)
    if bar_marks:
        _bars(ax, bar_marks, columns)
    ax.set(xlabel=panel["x"], ylabel=panel["y"])
    ax.set_title(panel["title"], fontsize=11 if columns < 5 else 10)
    if panel["log_y"]:
        ax.set_yscale("log")
    if panel["x_range"]:
        ax.set_xlim(*panel["x_range"])
    if panel["y_range"]:
        ax.set_ylim(*panel["y_range"])
    if panel["equal"]:
        ax.set_aspect("equal")
    if _is_picture(panel):
        ax.spines[:].set_visible(True)
        if not (panel["x"] or panel["y"]):
            ax.set(xticks=[], yticks=[])
    else:
        ax.grid(axis="y" if bar_marks else "both")
        if all(x.is_integer() for mark in panel["marks"] for x in mark.get("x", [0.5])):
            ax.xaxis.set_major_locator(_whole_numbers())
    if ax.get_legend_handles_labels()[1]:
        ax.legend()


def _whole_numbers() -> MaxNLocator:
    return MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10])


def _lines(ax: Axes, mark: Mark) -> None:
    style = ("o" if mark["dots"] else "") + ("--" if mark["dashed"] else "-")
    ax.plot(mark["x"], mark["y"], style, color=mark["color"], label=mark["label"], markersize=4.5)


def _points(ax: Axes, mark: Mark) -> None:
    x, y = np.array(mark["x"]), np.array(mark["y"])
    look: dict[str, Any] = {"s": 36 if len(x) < 300 else 10, "linewidths": 0, "zorder": 3}
    if mark["marker"] == "cross":
        look = {"s": 150, "marker": "X", "edgecolors": "white", "linewidths": 1.2, "zorder": 4}
    if mark["groups"] is None:
        ax.scatter(x, y, color=mark["color"], label=mark["label"], **look)
        return
    palette = list(COLORS.values())
    groups = np.unique(mark["groups"])
    for place, group in enumerate(groups):
        # A whole-numbered group keeps its color even when another group is empty.
        turn = int(group) if group.is_integer() else place
        chosen = np.equal(mark["groups"], group)
        ax.scatter(
            x[chosen],
            y[chosen],
            color=palette[turn % len(palette)],
            label=_group_label(mark, group) if len(groups) <= MOST_IN_LEGEND else "",
            **{"marker": GROUP_MARKERS[turn % len(GROUP_MARKERS)], **look},
        )


def _group_label(mark: Mark, group: float) -> str:
    if mark["group_names"]:
        return f"{mark['label']} {mark['group_names'][int(group)]}".strip()
    return mark["label"] and f"{mark['label']} {group:g}"


def _bars(ax: Axes, marks: list[Mark], columns: int) -> None:
    names = list(dict.fromkeys(name for mark in marks for name in mark["names"]))
    width = 0.8 / len(marks)
    for turn, mark in enumerate(marks):
        places = [names.index(name) - 0.4 + width * (turn + 0.5) for name in mark["names"]]
        ax.bar(places, mark["heights"], width, color=mark["color"], label=mark["label"])
    ax.set_xticks(range(len(names)), names)
    longest = max((len(line) for name in names for line in name.splitlines()), default=0)
    if longest > 2 and longest * len(names) * columns > 66:
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right", rotation_mode="anchor")


def _image(ax: Axes, mark: Mark) -> None:
    pixels, (low, high) = np.array(mark["pixels"]), mark["limits"]
    ax.imshow(pixels, cmap=SIGNED if mark["signed"] else "gray_r", vmin=low, vmax=high)
    for axis, length in zip((ax.yaxis, ax.xaxis), pixels.shape, strict=True):
        is_table = mark["numbers"] and length <= 12
        axis.set_major_locator(MultipleLocator(1) if is_table else _whole_numbers())
    if mark["numbers"]:
        size = min(10, 170 / max(pixels.shape))
        for (row, column), value in np.ndenumerate(pixels):
            dark = value < 0.75 * low if mark["signed"] else value > (low + high) / 2
            text = np.format_float_positional(round(value, 2) + 0, trim="-").replace("-", "−")
            color = "white" if dark else INK
            ax.text(column, row, text, ha="center", va="center", size=size, color=color)
