"""Each figure about curves, filters and clusters is operated by pointer, touch and keyboard."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from playwright.sync_api import expect

from firstmodel import curves, kmeans, plots
from firstmodel.kmeans import steps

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
    "attention": "attention",
    "try-a-model": "try-a-model",
}


def exactly(text):
    return Fraction(text.replace("−", "-"))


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

    def text(self, selector=".fig-status [aria-hidden]"):
        return " ".join(self.cell.locator(selector).all_text_contents())

    def numbers(self, selector):
        return [exactly(text) for text in self.text(selector).split()]

    def set(self, **sliders):
        for name, value in sliders.items():
            self.slider(name.replace("_", " ")).fill(f"{float(value):g}")

    def slip(self, control):
        x, y = self.spot(control)
        self.drag((x, y), (x + 1, y), (x + 2, y - 2))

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
    assert not reader.misfits()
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


@pytest.mark.parametrize("start", [(1.5, 0.9, 3.9), (2.15, 0.8, 2.6)])
def test_a_reader_who_stalls_is_led_to_the_lowest_loss(reader, start):
    figure = Figure(reader, "models-and-loss")
    figure.set(**dict(zip("abc", start, strict=True)))
    assert "No slider can lower this loss alone. The lowest possible is 0.47." in figure.text()
    times, speeds = curves.speed_data()
    for _ in range(20):
        if "Well done" in figure.text():
            break
        if advice := dict(re.findall(r"([abc]) = (\d\.\d+)", figure.text())):
            figure.set(**advice)
            continue
        here = [float(figure.slider(name).input_value()) for name in "abc"]
        settings = here + np.vstack([0.05 * n * np.eye(3) for n in range(-9, 10)])
        losses = np.abs(settings @ np.vander(times, 3).T - speeds).mean(axis=1)
        figure.set(**dict(zip("abc", settings[losses.argmin()], strict=True)))
    figure.says("The loss is 0.47 meters per second. Well done")


def test_the_quadratics_words_agree_with_its_numbers(reader):
    figure = Figure(reader, "models-and-loss")
    verdicts = set()
    for b in np.arange(0.3, 1.5, 0.05):
        figure.set(b=b)
        now, lowest = re.findall(r"(\S+) m/s", figure.text(".fig-readout b"))
        assert ("had a lower loss" in figure.text()) == (now != lowest)
        verdicts.add(figure.text().split()[1])
    assert verdicts == {"is", "equals", "have"}
    figure.set(a=4, b=0, c=8)
    assert "runs off the top" in figure.text()
    assert figure.text(".fig-exit") == "↑ 27.4"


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
        [f"{p:.3f}" for p in parameters]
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


def test_descent_says_why_it_stops_and_what_a_new_rate_does(reader):
    figure = Figure(reader, "gradient-descent")
    figure.set(learning_rate=0.02)
    figure.press(figure.button("Step"), *["Enter"] * 101)
    figure.press(figure.button("Play"), "Enter")
    assert re.match("Step 100: .* The figure stops at 100 steps", figure.text())
    before = figure.text("tbody td")
    figure.set(learning_rate=0.29)
    assert re.search("replays your 100 steps from step 0.* has diverged", figure.text())
    figure.press(figure.button("Step"), "Enter")
    figure.set(learning_rate=0.02)
    assert "Step 100:" in figure.text()
    assert figure.text("tbody td") == before


@pytest.mark.parametrize("rate", [0.13, 0.3])
def test_every_row_of_the_descent_table_adds_up(new_reader, rate):
    figure = Figure(new_reader(phone=True), "gradient-descent")
    times, speeds = curves.speed_data()
    powers, parameters = np.vander(times, 3), np.zeros(3)
    figure.set(learning_rate=rate)
    for _ in range(30):
        now, gradient, change, after = np.reshape(figure.numbers("tbody td"), (3, 4)).T
        exact = 2 * (powers @ parameters - speeds) @ powers / len(times)
        assert list(now + change == after) == [True] * 3
        assert np.all(abs(gradient - exact) <= np.where(abs(exact) < 100, 0.001, 0.501))
        if "diverged" in figure.text():
            break
        figure.press(figure.button("Step"), "Enter")
        parameters -= rate * exact
    assert ("diverged" in figure.text()) == (rate == 0.3)
    fits = "cells => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)"
    assert figure.cell.locator("td").evaluate_all(fits)


def test_relus_by_pointer(pointer):
    figure = Figure(pointer, "bending-lines")
    figure.button("Add").click()
    figure.says("ReLU 4 is 1.0 × relu(1.0 t − 0.5)")
    bend = figure.button(re.compile("Bend 4"))
    figure.drag(figure.spot(bend), figure.spot(figure.cell.locator(".fig-area"), 0.01, 0.3))
    figure.says("bends at −2.00")
    sums = curves.relu_sum(range(-2, 3), [*figure.shared["start"], [1, 2, 1]])
    figure.says(f"the sum is {', '.join(f'{value:.1f}' for value in sums)}.")
    for name, left, why in [("Add", 8, "no more than 8"), ("Remove", 1, "cannot be removed")]:
        while figure.button(name).is_enabled():
            figure.button(name).click()
        expect(figure.cell.locator(".fig-chip:visible")).to_have_count(left)
        assert why in figure.text()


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


def test_a_shape_is_matched_only_from_end_to_end(reader):
    figure = Figure(reader, "bending-lines")
    figure.button("two hills").click()
    for number, (_, offset, output) in enumerate(figure.shared["shapes"]["two hills"], 1):
        if number == 5:
            assert "off by as much as 0.20, at time 2.20" in figure.text()
        figure.button("Add" if number > 3 else str(number)).click()
        figure.set(offset=offset, output_weight=output)
    assert "The sum matches the shape." in figure.text()


def test_what_leaves_the_chart_of_relus_is_named(reader):
    figure = Figure(reader, "bending-lines")
    for output, sign, edge in [(4, "↑ 9.6", "top"), (-1, "↓ −6.4", "bottom")]:
        figure.set(output_weight=output)
        assert figure.text(".fig-exit") == sign
        assert f"The sum runs off the {edge} of the chart." in figure.text()
    figure.button("Reset").click()
    assert not figure.text(".fig-exit")
    figure.set(offset=-3)
    assert "bends at 3.00, which is off the chart" in figure.text()
    figure.set(offset=-2.1)
    figure.press(figure.button(re.compile("Bend 1")), "ArrowRight")
    assert re.search("any farther.* bends at 2.10", figure.text())
    figure.set(output_weight=0)
    assert "has no bend" in figure.text()


def test_undo_brings_back_relus(reader):
    figure = Figure(reader, "bending-lines")
    figure.set(weight=1.5, offset=0.3)
    drawn = figure.cell.locator("svg").inner_html()
    for name in ("Remove", "Reset"):
        figure.button(name).click()
        assert figure.cell.locator("svg").inner_html() != drawn
        figure.button("Undo").click()
        assert figure.cell.locator("svg").inner_html() == drawn


def says_window(figure, row, column, weights):
    figure.says(f"row {row}, column {column}, the window gives {figure.text('.fig-product b')}.")
    pixels = np.array(figure.shared["image"])[row : row + 3, column : column + 3]
    shown = np.array(figure.numbers(".fig-nine span"), float).reshape(3, 3)
    assert shown == pytest.approx(pixels, abs=0.00501)
    assert figure.numbers(".fig-product b") == [pytest.approx((shown * weights).sum(), abs=0.00501)]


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
        for field in figure.cell.get_by_role("textbox").all():
            field.fill(weight)
        colors = np.array(feature_map.evaluate(pixels), np.uint8).reshape(-1, 4)[:, :3]
        assert {"#ffffff", plots.COLORS[color]} <= {f"#{bytes(each).hex()}" for each in colors}


def test_filter_by_keyboard(reader):
    figure = Figure(reader, "convolution")
    row, column = figure.shared["start"]
    figure.cell.get_by_role("textbox").first.focus()
    for text in ["-2", "0.5", "3", "1/9", "20", "0,5", "0", "−4", "-1"]:
        figure.tab.keyboard.type(text)
        figure.tab.keyboard.press("Tab")
    figure.press(figure.cell.locator(".fig-stage").first, "ArrowDown", "ArrowRight")
    says_window(figure, row + 1, column + 1, [[-2, 0.5, 3], [1 / 9, 20, 0.5], [0, -4, -1]])


def typed_weights(figure):
    return [field.input_value() for field in figure.cell.get_by_role("textbox").all()]


def test_the_filters_numbers_add_up_as_they_are_shown(reader):
    figure = Figure(reader, "convolution")
    feature_map = figure.cell.locator(".fig-stage").last
    for row, column in [(10, 21), (5, 14), (19, 7)]:
        figure.drag(figure.spot(feature_map, (column + 0.5) / 26, (row + 0.5) / 26))
        for name, weights in figure.shared["filters"].items():
            figure.button(name).click()
            says = np.array([exactly(text) for text in typed_weights(figure)])
            assert says.astype(float) == pytest.approx(np.ravel(weights))
            total = says @ figure.numbers(".fig-nine span")
            assert figure.numbers(".fig-product b") == [round(total, 2)]
            assert figure.text(".fig-sign")[-1] == ("=" if total == round(total, 2) else "≈")


def test_a_weight_is_never_guessed_at_or_lost(reader):
    figure = Figure(reader, "convolution")
    field = figure.cell.get_by_role("textbox").nth(5)
    for text, reason in [("x", "is not a number"), ("500", "must be between"), ("", "needs")]:
        field.fill(text)
        figure.press(figure.button("Slide"), "Enter")
        assert f"The weight in row 1, column 2 {reason}" in figure.text()
        assert (field.input_value(), figure.text(".fig-product b")) == (text, "?")
        expect(field).to_have_attribute("aria-invalid", "true")
    field.fill("2/3")
    own, total = typed_weights(figure), figure.numbers(".fig-product b")
    field.hover()
    figure.tab.mouse.wheel(0, 100)
    figure.button("blur").click()
    assert "Undo brings back your own weights" in figure.text()
    figure.button("Undo").click()
    assert (typed_weights(figure), figure.numbers(".fig-product b")) == (own, total)
    assert own[5] == "2/3"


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


@pytest.mark.parametrize("moves", [{1: (4, 10)}, {2: (-4, -11)}, {0: (0, -3), 1: (-4, -3)}])
def test_each_step_of_k_means_does_what_it_says(reader, moves):
    figure = Figure(reader, "k-means")
    points, centers = (np.array(figure.shared[name], float) for name in ("points", "centers"))
    for label, (east, north) in moves.items():
        keys = ["Shift+ArrowRight" if east > 0 else "Shift+ArrowLeft"] * abs(east)
        keys += ["Shift+ArrowUp" if north > 0 else "Shift+ArrowDown"] * abs(north)
        figure.press(figure.button(re.compile(f"Center {label}")), *keys)
        centers[label] += east, north
    inertias, was_empty = [], False
    while "finished" not in figure.text():
        figure.press(figure.button("Assign"), "Enter")
        labels = steps.assign(points, centers)
        sizes = np.bincount(labels, minlength=5)
        names = [
            each.get_attribute("aria-label") for each in figure.cell.locator(".fig-handle").all()
        ]
        assert [int(re.search(r"with (\d+)", name)[1]) for name in names] == sizes.tolist()
        assert ("got none" in figure.text()) == (0 in sizes)
        inertias.append(figure.numbers(".fig-readout b")[1])
        figure.tab.keyboard.press("Enter")
        assert ("had no houses" in figure.text()) == (0 in sizes)
        inertias.append(figure.numbers(".fig-readout b")[1])
        centers, _ = kmeans.cluster(points, centers, max_steps=1)
        was_empty |= 0 in sizes
    assert was_empty
    assert inertias == sorted(inertias, reverse=True)


def test_a_finished_run_outlives_a_slip_and_can_be_brought_back(pointer):
    figure = Figure(pointer, "k-means")
    figure.press(figure.button("Assign"), *["Enter"] * 20)
    finished, drawn = figure.text(), figure.cell.locator("svg").inner_html()
    assert "finished" in finished
    center = figure.button(re.compile("Center 3"))
    figure.slip(center)
    assert figure.text() == finished
    x, y = figure.spot(center)
    for change in [
        lambda: figure.drag((x, y), (x - 20, y), (x - 40, y)),
        figure.button("Random start").click,
        figure.button("Reset").click,
    ]:
        change()
        figure.says("This starts a new run")
        figure.button("Undo").click()
        assert (figure.text(), figure.cell.locator("svg").inner_html()) == (finished, drawn)


def test_scrolling_over_a_slider_leaves_it_alone(new_reader):
    figure = Figure(new_reader(phone=True), "models-and-loss")
    x, y = figure.spot(figure.slider("a"), 0.9)
    figure.drag(*[(x, y - 15 * i) for i in range(8)])
    assert says_absolute_error(figure) == figure.shared["start"]
    assert "Move a slider" in figure.text()
    figure.drag(figure.spot(figure.slider("c"), 0.9))
    assert says_absolute_error(figure)[2] > 7
