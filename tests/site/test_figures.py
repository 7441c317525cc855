"""Each figure about curves, filters and clusters is operated by pointer, touch and keyboard."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from firstmodel import curves, kmeans, plots

pytestmark = pytest.mark.site

PAGES = {
    "index": "draw",
    "models-and-loss": "quadratic",
    "gradient-descent": "descent",
    "bending-lines": "relus",
    "network-from-scratch": "draw-yours",
    "convolution": "filter",
    "your-own-handwriting": "draw",
    "k-means": "kmeans",
}


class Figure:
    def __init__(self, reader, page):
        self.tab, self.drag, self.says = reader.open(page).tab, reader.drag, reader.hears
        self.cell = self.tab.locator(f'[data-interactive="{PAGES[page]}"]')
        self.shared = json.loads(self.cell.get_attribute("data-shared"))
        self.cell.scroll_into_view_if_needed()
        self.cell.locator(".fig").wait_for()

    def button(self, name):
        return self.cell.get_by_role("button", name=name, exact=isinstance(name, str))

    def slider(self, name):
        return self.cell.get_by_role("slider", name=name, exact=True)

    def press(self, control, *keys):
        control.focus()
        for key in keys:
            self.tab.keyboard.press(key)

    def spot(self, control, x=0.5, y=0.5):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]


@pytest.fixture(params=[False, True], ids=["mouse", "touch"])
def pointer(request, new_reader):
    return new_reader(phone=request.param)


def test_every_figure_in_the_book_is_tested(book):
    cells = [(page, c) for page in book.ids if book.path(page).is_file() for c in book[page].cells]
    assert {page: c.options.interactive for page, c in cells if c.options.interactive} == PAGES


@pytest.mark.parametrize("page", PAGES)
def test_it_fits_a_phone_and_is_accessible_in_both_themes(new_reader, page):
    reader = new_reader(phone=True)
    figure = Figure(reader, page)
    expect(figure.cell.locator("img")).to_be_hidden()
    assert figure.cell.locator(".fig").evaluate("fig => fig.scrollWidth <= fig.clientWidth")
    for theme in ("light", "dark"):
        figure.tab.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        assert not reader.violations("[data-interactive]", allowed=())
    figure.tab.emulate_media(media="print")
    expect(figure.cell.locator("img")).to_be_visible()


def test_the_picture_stays_without_javascript(new_reader):
    reader = new_reader(java_script_enabled=False)
    reader.tab.goto(f"{reader.address}index.html")
    assert reader.tab.locator("[data-interactive] img").is_visible()


def test_the_picture_stays_if_the_figure_fails_to_load(reader, problems):
    reader.tab.route("**/scripts/draw-*.js", lambda route: route.abort())
    with reader.tab.expect_event("requestfailed"):
        reader.open("index")
    reader.tab.wait_for_load_state("networkidle")
    assert reader.tab.locator("[data-interactive] img").is_visible()
    assert reader.tab.locator(".fig").count() == 0
    problems.clear()


def says_absolute_error(figure):
    times, speeds = curves.speed_data()
    parameters = [float(figure.slider(name).input_value()) for name in "abc"]
    loss = curves.mean_absolute_error(curves.quadratic(times, parameters), speeds)
    figure.says(f"The loss is {loss:.2f} ")
    return parameters


def test_quadratic_by_pointer(pointer):
    figure = Figure(pointer, "models-and-loss")
    figure.drag(figure.spot(figure.slider("b")), figure.spot(figure.slider("b"), 0.1))
    assert says_absolute_error(figure)[1] < -2
    figure.says("You have had a lower loss")
    figure.button("Reset").click()
    assert says_absolute_error(figure) == figure.shared["start"]


def test_quadratic_by_keyboard_reaches_the_lowest_loss(reader):
    figure = Figure(reader, "models-and-loss")
    times, speeds = curves.speed_data()
    presses = np.mgrid[:20, :30, -15:15].reshape(3, -1).T
    settings = figure.shared["start"] + 0.05 * presses
    losses = np.abs(settings @ np.vander(times, 3).T - speeds).mean(axis=1)
    assert losses.min() >= figure.shared["lowest"]
    for name, count in zip("abc", presses[losses.argmin()], strict=True):
        figure.press(
            figure.slider(name), *["ArrowRight" if count > 0 else "ArrowLeft"] * abs(count)
        )
    says_absolute_error(figure)
    figure.says("Well done")


def test_descent_by_pointer(pointer):
    figure = Figure(pointer, "gradient-descent")
    times, speeds = curves.speed_data()
    parameters, history = curves.descend(
        lambda abc: curves.mean_squared_error(curves.quadratic(times, abc), speeds),
        [0, 0, 0],
        0.1,
        2,
    )
    for name in ["Step", "Step", "Step", "Back"]:
        figure.button(name).click()
    figure.says(f"Step 2: the loss is {history[2]:.2f}. It is falling.")
    expect(figure.cell.locator("tbody td:first-of-type")).to_have_text(
        [f"{p:.2f}" for p in parameters]
    )
    rate = figure.slider("learning rate")
    figure.drag(figure.spot(rate, 0.33), figure.spot(rate, 1))
    figure.says("each step overshoots")
    figure.button("Play").click()
    figure.says("It has diverged")
    expect(figure.button("Play")).to_be_visible()
    top, bottom = figure.cell.locator(".fig-thick").evaluate(
        "curve => [curve.getBBox().y, curve.getBBox().y + curve.getBBox().height]"
    )
    assert 0 <= top < bottom <= 1000, "The curve has left its chart."


def test_descent_by_keyboard_has_the_border_that_the_chapter_promises(reader):
    figure = Figure(reader, "gradient-descent")
    rate = figure.slider("learning rate")
    figure.press(rate, *["ArrowRight"] * 10)
    figure.press(figure.button("Step"), *["Enter"] * 101)
    expect(rate).to_have_value("0.2")
    figure.says(re.compile("Step 100: .* It has settled"))
    figure.press(rate, *["ArrowRight"] * 3)
    figure.says("It is rising")
    figure.press(figure.button("Reset"), "Space")
    figure.says("Step 0")


def test_relus_by_pointer(pointer):
    figure = Figure(pointer, "bending-lines")
    figure.button("Add").click()
    figure.says("ReLU 4 is 1.0 × relu(1.0 t − 0.5)")
    bend = figure.button(re.compile("Bend 4"))
    figure.drag(figure.spot(bend), figure.spot(figure.cell.locator(".fig-area"), 0.01, 0.3))
    figure.says("bends at −2.00")
    sums = curves.relu_sum(range(-2, 3), [*figure.shared["start"], [1, 2, 1]])
    figure.says(f"the sum is {', '.join(f'{value:.1f}' for value in sums)}.")
    for name, left in [("Add", 8), ("Remove", 1)]:
        while figure.button(name).is_enabled():
            figure.button(name).click()
        expect(figure.cell.locator(".fig-chip:visible")).to_have_count(left)


def test_relus_by_keyboard_make_a_valley(reader):
    figure = Figure(reader, "bending-lines")
    figure.press(figure.button("valley"), "Enter")
    figure.press(figure.button(re.compile("Bend 2")), "ArrowRight")
    figure.says("bends at 0.10. The sum is off by")
    figure.press(figure.slider("offset"), "ArrowRight")
    for number, keys in {
        "1": ["ArrowLeft"] * 20,
        "2": ["ArrowRight"] * 40,
        "3": ["ArrowLeft"] * 20,
    }.items():
        figure.press(figure.button(number), "Enter")
        figure.press(figure.slider("output weight"), *keys)
    figure.says("The sum matches the shape.")
    figure.press(figure.slider("weight"), *["ArrowLeft"] * 10)
    figure.says("has no bend")


def test_the_arrow_keys_move_the_bend_of_a_relu_with_a_small_weight(reader):
    figure = Figure(reader, "bending-lines")
    figure.button("2").click()
    figure.slider("weight").fill("0.2")
    figure.press(figure.button(re.compile("Bend 2")), "ArrowRight")
    figure.says("bends at 0.50")


def says_window(figure, row, column, weights):
    total = (np.array(figure.shared["image"])[row : row + 3, column : column + 3] * weights).sum()
    number = f"{total:z.1f}".replace("-", "−")
    figure.says(f"row {row}, column {column}, the window gives {number}.")


def test_filter_by_pointer(pointer):
    figure = Figure(pointer, "convolution")
    digit, feature_map = figure.cell.locator(".fig-stage").all()
    row, column = figure.shared["start"]
    name, weights = list(figure.shared["filters"].items())[-1]
    figure.button(name).click()
    figure.drag(figure.spot(digit), figure.spot(digit, 0.01, 0.99))
    says_window(figure, 25, 0, weights)
    figure.drag(*[figure.spot(feature_map, (column + 0.5) / 26, (row + 0.5) / 26)] * 2)
    says_window(figure, row, column, weights)
    figure.button("Slide").click()
    expect(figure.cell.locator(".fig-status")).to_contain_text("row 1,")
    figure.button("Pause").click()
    last_pixel = "map => map.getContext('2d').getImageData(25, 25, 1, 1).data[3]"
    assert not feature_map.locator("canvas").evaluate(last_pixel)
    figure.button(name).click()
    assert feature_map.locator("canvas").evaluate(last_pixel)


def test_a_feature_map_has_the_colors_of_a_signed_picture(reader):
    figure = Figure(reader, "convolution")
    feature_map = figure.cell.locator(".fig-stage canvas").last
    pixels = "map => [...map.getContext('2d').getImageData(0, 0, 26, 26).data]"
    for weight, color in [("-1", "blue"), ("1", "orange")]:
        for field in figure.cell.get_by_role("spinbutton").all():
            field.fill(weight)
        colors = np.array(feature_map.evaluate(pixels), np.uint8).reshape(-1, 4)[:, :3]
        assert {"#ffffff", plots.COLORS[color]} <= {f"#{bytes(each).hex()}" for each in colors}


def test_filter_by_keyboard(reader):
    figure = Figure(reader, "convolution")
    row, column = figure.shared["start"]
    figure.cell.get_by_role("spinbutton").first.focus()
    for text in ["-2", "0.5", "3", "1", "99", "-", "0", "4", "-1"]:
        figure.tab.keyboard.type(text)
        figure.tab.keyboard.press("Tab")
    figure.press(figure.cell.locator(".fig-stage").first, "ArrowDown", "ArrowRight")
    says_window(figure, row + 1, column + 1, [[-2, 0.5, 3], [1, 9, 0], [0, 4, -1]])


def test_k_means_by_pointer(pointer):
    figure = Figure(pointer, "k-means")
    center = figure.button(re.compile("Center 1"))
    figure.drag(figure.spot(center), figure.spot(figure.cell.locator(".fig-area"), 0.8, 0.9))
    figure.says("Center 1 is at")
    figure.button("Play").click()
    figure.says(f"The inertia is {figure.shared['lowest']:.0f}. No house changed center")
    figure.says("It found every village.")
    figure.button("Random start").click()
    figure.says("drawn by chance")


def test_a_center_can_be_grabbed_beside_another(new_reader):
    figure = Figure(new_reader(phone=True), "k-means")
    first, second = (figure.button(re.compile(f"Center {number}")) for number in (0, 1))
    figure.drag(figure.spot(second), figure.spot(first, 1.3))
    figure.says("Center 1 is at")
    figure.drag(figure.spot(first), figure.spot(first, 0.5, -2))
    figure.says("Center 0 is at")


def test_k_means_by_keyboard_gets_stuck_as_the_package_does(reader):
    figure = Figure(reader, "k-means")
    points, centers = (np.array(figure.shared[name], float) for name in ("points", "centers"))
    figure.press(figure.button(re.compile("Center 2")), "ArrowLeft", "Shift+ArrowDown")
    centers[2] -= [0.25, 1]
    figure.says(f"{centers[2, 1]:.1f} north")
    figure.press(figure.button("Assign"), *["Enter"] * 60)
    figure.says(f"The inertia is {kmeans.inertia(points, *kmeans.cluster(points, centers)):.0f}.")
    figure.says("It is stuck")
