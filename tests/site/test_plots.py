"""Figures drawn in the page from the reader's own numbers."""

import pytest
from playwright.sync_api import expect

from firstmodel.plots import theme

pytestmark = pytest.mark.site

PLOTS = "import numpy as np\nfrom firstmodel import plots\n"
AWKWARD = [
    "plots.lines([0, 1, 2, 3], [1, 1e308, np.inf, np.nan]); plots.show()",
    "plots.lines([0, 1, 2], [0, -1, 1e300], dots=True); plots.show(log_y=True)",
    "plots.lines([], []); plots.show()",
    "plots.points([1], [1], marker='cross', label='one'); plots.show(equal=True)",
    "plots.points(np.arange(50_000), np.arange(50_000) % 7); plots.show()",
    "plots.points(range(900), range(900), groups=np.arange(900) - 5, label='g'); plots.show()",
    "plots.bars(range(784), np.arange(784) - 9); plots.show()",
    "plots.bars('ab', [0, 10]); plots.show(log_y=True)",
    "plots.image([[np.nan, 1], [2, -3]], signed=True, numbers=True); plots.show()",
    "plots.images(np.zeros((30, 1, 5)))",
    "plots.lines([0, 1], [0, 1], label='<b>x</b>'); plots.show(title='<b>y</b>', y_range=[1, 1])",
]


def test_an_edit_replaces_the_built_figure_and_its_caption(reader):
    reader.open("arrays-and-plots")
    drawing = reader.cells("lesson").filter(has=reader.tab.locator(".cell_output img")).first
    alt = drawing.locator("img").get_attribute("alt")
    reader.run(drawing)
    expect(drawing.locator(".fm-chart")).to_have_attribute("aria-label", alt)
    assert drawing.locator("img").is_hidden()
    assert drawing.locator(".fm-output figcaption").is_visible()

    for count in (3, 5):
        reader.run(drawing, f"{PLOTS}plots.points(range({count}), range({count})); plots.show()")
        expect(drawing.locator(".fm-chart circle")).to_have_count(count)
        assert drawing.locator("figcaption:visible").count() == 0
        assert "drawn by your code" in drawing.locator(".fm-chart").get_attribute("aria-label")

    assert "NameError" in reader.run(drawing, f"{PLOTS}plots.points([1], [1]); oops")
    assert drawing.locator("figure:visible").count() == 0
    reader.run(drawing, f"{PLOTS}plots.points([1, 2], [1, 2]); plots.show()")
    expect(drawing.locator(".fm-chart circle")).to_have_count(2)


def test_a_picture_has_its_first_row_on_top_and_high_numbers_dark(reader):
    cell = reader.open("running-code").cells("exercise").first
    reader.run(cell, f"{PLOTS}plots.images([[[9, 0], [0, 0]]])")
    corners = cell.locator(".fm-chart svg image").evaluate("""async (image) => {
        const bitmap = await createImageBitmap(await (await fetch(image.href.baseVal)).blob());
        const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
        pen.drawImage(bitmap, 0, 0);
        const { a, d } = image.getCTM();
        const [left, right] = a > 0 ? [0, bitmap.width - 1] : [bitmap.width - 1, 0];
        const [top, bottom] = d > 0 ? [0, bitmap.height - 1] : [bitmap.height - 1, 0];
        const places = [[left, top], [right, top], [left, bottom]];
        return places.map(([x, y]) => pen.getImageData(x, y, 1, 1).data[0]);
    }""")
    assert corners == [0, 255, 255]


@pytest.mark.parametrize("axis", ["log_y=True, y_range=[0, 10]", "y_range=[5, 5]"])
def test_a_range_that_an_axis_cannot_have_gives_way_to_the_values(reader, axis):
    cell = reader.open("running-code").cells("exercise").first
    reader.run(cell, f"{PLOTS}plots.points([0, 1, 2], [2, 3, 9]); plots.show({axis})")
    cell.locator(".fm-panel").wait_for()
    downs = cell.locator("circle").evaluate_all("dots => dots.map((dot) => dot.cy.baseVal.value)")
    assert len(downs) == 3 and downs[0] > downs[1] > downs[2] > 0


def test_a_number_on_dark_blue_is_written_in_white(reader):
    cell = reader.open("running-code").cells("exercise").first
    reader.run(cell, f"{PLOTS}plots.image([[-9, -1, 9]], signed=True, numbers=True); plots.show()")
    expect(cell.locator(f"text[fill='{theme.PAPER}']")).to_have_text(["−9"])


def test_named_groups_get_a_look_each_and_a_place_in_the_legend(reader):
    cell = reader.open("running-code").cells("exercise").first
    call = "plots.points({1: 0, 2: 0, 3: 0}.keys(), range(3), groups=['dog', 'cat', 'cat'])"
    assert reader.run(cell, f"{PLOTS}{call}; plots.show()") == ""
    expect(cell.locator(".fm-legend > span")).to_have_text(["cat", "dog"], use_inner_text=True)
    dots = cell.locator(".fm-panel > svg g[aria-label=dot] :is(circle, path)")
    fills = dots.evaluate_all("dots => dots.map((dot) => getComputedStyle(dot).fill)")
    blue, orange = "rgb(0, 114, 178)", "rgb(217, 130, 0)"
    assert fills == [blue, blue, orange]


def test_groups_take_each_of_the_themes_colors_and_markers(reader):
    cell = reader.open("running-code").cells("exercise").first
    count = len(theme.GROUP_MARKERS)
    reader.run(cell, f"{PLOTS}n = range({count + 1}); plots.points(n, n, groups=n); plots.show()")
    layers = cell.locator(".fm-panel > svg g[aria-label=dot]")
    expect(layers).to_have_count(count + 1)
    looks = layers.evaluate_all("""(layers) => layers.map((layer) => {
        const dot = layer.querySelector("circle, path");
        const shape = `${dot.getAttribute("d")} ${Math.sign(dot.getCTM().d)}`;
        return [dot.closest("[fill]").getAttribute("fill"), shape];
    })""")
    fills, shapes = zip(*looks, strict=True)
    assert list(fills) == [*theme.COLORS.values(), *theme.COLORS.values()][: count + 1]
    assert len(set(shapes)) == count and shapes[count] == shapes[0]


def test_ticks_are_round_and_labelled_at_any_scale(reader):
    cell = reader.open("running-code").cells("exercise").first
    expected = {
        ("[-0.1, 0.4]", False): "−0.1 0 0.1 0.2 0.3 0.4",
        ("[1e-3, 100]", True): "0.001 0.01 0.1 1 10 100",
        ("[0.9, 1]", True): "0.9 0.92 0.94 0.96 0.98 1",
        ("[1, 1e300]", True): "1 1e50 1e100 1e150 1e200 1e250 1e300",
    }
    for (values, is_log), labels in expected.items():
        reader.run(cell, f"{PLOTS}plots.lines([0, 1], {values}); plots.show(log_y={is_log})")
        expect(cell.locator("[aria-label='y-axis tick label'] text")).to_have_text(labels.split())
        expect(cell.locator("[aria-label='x-axis tick label'] text")).to_have_text(["0", "1"])


def test_awkward_numbers_still_give_a_figure(reader):
    cell = reader.open("running-code").cells("exercise").first
    for source in AWKWARD:
        assert reader.run(cell, PLOTS + source) == "", source
        expect(cell.locator(".fm-panel, .fm-problem").first).to_be_attached()
        assert cell.locator(".fm-problem, .fm-chart b").count() == 0, source
    endless = f"{PLOTS}while True: plots.lines([0, 1], [0, 1]); plots.show()"
    assert "at most 30 figures" in reader.run(cell, endless)
