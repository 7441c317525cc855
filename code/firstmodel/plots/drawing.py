"""Draw a figure's plain data with matplotlib."""

import math
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator, MultipleLocator

from firstmodel.plots import theme
from firstmodel.plots.figure import Figure, Mark, Panel

SHADES = LinearSegmentedColormap.from_list("shades", theme.SHADES)
SIGNED_SHADES = LinearSegmentedColormap.from_list("signed", theme.SIGNED_SHADES)
STYLE: dict[Any, Any] = {
    "figure.figsize": (theme.WIDTH, theme.HEIGHTS[0]),
    "figure.dpi": theme.DPI,
    "figure.facecolor": theme.PAPER,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.05,
    "font.size": theme.TEXT,
    "text.color": theme.INK,
    "axes.prop_cycle": f"cycler('color', {theme.PALETTE})",
    "axes.edgecolor": theme.EDGE,
    "axes.labelcolor": theme.INK,
    "axes.titlesize": theme.TEXT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": theme.TICK_INK,
    "ytick.color": theme.TICK_INK,
    "xtick.labelsize": theme.SMALL_TEXT,
    "ytick.labelsize": theme.SMALL_TEXT,
    "grid.color": theme.GRID,
    "axes.axisbelow": True,
    "lines.linewidth": theme.LINE,
    "legend.fontsize": theme.SMALL_TEXT,
    "legend.edgecolor": theme.GRID,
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
        return theme.WIDTH, rows * theme.HEIGHTS[:columns][-1]
    if len(panels) == 1:
        mark = panels[0]["marks"][0]
        wide = mark.get("numbers") and len(mark["pixels"][0]) > theme.MOST_IN_NARROW_TABLE
        return (theme.WIDTH, theme.WIDTH) if wide else (theme.PICTURE + 0.4, theme.PICTURE)
    side = min(theme.WIDTH / columns, theme.PICTURE_IN_GRID)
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
    ax.set_title(panel["title"], fontsize=theme.TEXT if columns < 5 else theme.SMALL_TEXT)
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
    look = {"color": mark["color"], "label": mark["label"], "markersize": theme.DOT_ON_LINE}
    ax.plot(mark["x"], mark["y"], style, **look)


def _points(ax: Axes, mark: Mark) -> None:
    x, y = np.array(mark["x"]), np.array(mark["y"])
    dot = theme.DOT if len(x) < theme.CROWD else theme.DOT_IN_CROWD
    look: dict[str, Any] = {"s": dot**2, "linewidths": 0, "zorder": 3}
    if mark["marker"] == "cross":
        outline = {"edgecolors": theme.PAPER, "linewidths": theme.CROSS_OUTLINE}
        look = {"s": theme.CROSS**2, "marker": "X", "zorder": 4, **outline}
    if mark["groups"] is None:
        ax.scatter(x, y, color=mark["color"], label=mark["label"], **look)
        return
    palette, markers = theme.PALETTE, theme.GROUP_MARKERS
    groups = np.unique(mark["groups"])
    for place, group in enumerate(groups):
        # A whole-numbered group keeps its color even when another group is empty.
        turn = int(group) if group.is_integer() else place
        chosen = np.equal(mark["groups"], group)
        ax.scatter(
            x[chosen],
            y[chosen],
            color=palette[turn % len(palette)],
            label=_group_label(mark, group) if len(groups) <= theme.MOST_IN_LEGEND else "",
            **{"marker": markers[turn % len(markers)], **look},
        )


def _group_label(mark: Mark, group: float) -> str:
    if mark["group_names"]:
        return f"{mark['label']} {mark['group_names'][int(group)]}".strip()
    return mark["label"] and f"{mark['label']} {group:g}"


def _bars(ax: Axes, marks: list[Mark], columns: int) -> None:
    names = list(dict.fromkeys(name for mark in marks for name in mark["names"]))
    width = theme.BARS_WIDTH / len(marks)
    for turn, mark in enumerate(marks):
        shift = width * (turn + 0.5) - theme.BARS_WIDTH / 2
        places = [names.index(name) + shift for name in mark["names"]]
        ax.bar(places, mark["heights"], width, color=mark["color"], label=mark["label"])
    ax.set_xticks(range(len(names)), names)
    longest = max((len(line) for name in names for line in name.splitlines()), default=0)
    if longest > 2 and longest * len(names) * columns > 66:
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right", rotation_mode="anchor")


def _image(ax: Axes, mark: Mark) -> None:
    pixels, (low, high) = np.array(mark["pixels"]), mark["limits"]
    ax.imshow(pixels, cmap=SIGNED_SHADES if mark["signed"] else SHADES, vmin=low, vmax=high)
    for axis, length in zip((ax.yaxis, ax.xaxis), pixels.shape, strict=True):
        is_table = mark["numbers"] and length <= 12
        axis.set_major_locator(MultipleLocator(1) if is_table else _whole_numbers())
    if mark["numbers"]:
        size = min(theme.SMALL_TEXT, 170 / max(pixels.shape))
        for (row, column), value in np.ndenumerate(pixels):
            shade = (value - low) / (high - low)
            dark = shade < theme.SIGNED_DARK_BELOW if mark["signed"] else shade > theme.DARK_ABOVE
            text = np.format_float_positional(round(value, 2) + 0, trim="-").replace("-", "−")
            color = theme.PAPER if dark else theme.INK
            ax.text(column, row, text, ha="center", va="center", size=size, color=color)
