"""Digits are drawn with a mouse, a finger and the keyboard, or given as photos, and are read."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from firstmodel import data, handwriting
from firstmodel.data import pens

pytestmark = pytest.mark.site

# Ways to write each digit, on a grid of 0 to 9 with y downward. A pair of figures is a point.
# A smooth curve joins the points, a repeated point makes a corner, and a slash lifts the pen.
HANDS = {
    0: ["50 22 15 28 59 78 85 72 50 31", "40 22 26 39 68 75 61 40", "60 31 14 18 49 77 83 60 41"],
    1: ["50 55 59", "60 54 49", "32 50 50 55 59", "32 50 50 59 / 39 79"],
    2: ["22 40 70 73 46 19 19 89", "12 30 61 64 38 19 17 37 69 88", "21 50 72 55 29 29 58 89"],
    3: [
        "21 50 72 44 44 76 68 49 18",
        "20 70 70 44 44 75 77 49 28",
        "11 40 61 53 34 34 65 77 59 19",
    ],
    4: ["20 15 15 85 / 60 69", "60 16 16 86 / 60 69", "30 23 25 45 75 / 71 65 59"],
    5: [
        "70 20 20 24 24 53 76 68 49 18",
        "30 24 24 54 76 59 28 / 30 80",
        "80 30 30 23 23 65 67 39 18",
    ],
    6: ["60 32 26 39 68 76 55 26", "70 41 24 27 49 77 65 45 27", "50 24 17 39 68 66 46 38"],
    7: ["10 80 80 39", "10 70 70 49 / 35 85", "12 10 10 80 80 54 49", "11 41 80 80 55 39"],
    8: ["71 50 21 33 66 78 49 27 45 71", "50 31 33 54 73 71 50 / 54 26 28 59 78 76 54"],
    9: [
        "71 50 21 23 44 72 71 71 69",
        "71 40 22 34 64 71 71 75 68 49 28",
        "70 41 23 35 63 70 70 49",
    ],
}


def write(digit, rng, size=0.7, middle=(0.5, 0.5)):
    """Return a digit's strokes on a pad of side 1, with a hand's wobble, slant and proportions."""
    hand = rng.choice(HANDS[digit])
    places = {
        name: np.array([*name], float) + rng.normal(0, 0.22, 2)
        for name in re.findall(r"\d\d", hand)
    }
    turn = rng.uniform(-0.15, 0.15)
    turning = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    shape = np.array([[rng.uniform(0.7, 1.1), 0], [rng.uniform(-0.25, 0.1), 1]]) @ turning
    strokes = []
    for names in hand.split("/"):
        knots = np.array([places[name] for name in names.split()])
        padded = np.vstack([knots[0], knots, knots[-1]])
        between = (9 * (padded[1:-2] + padded[2:-1]) - padded[:-3] - padded[3:]) / 16
        curve = np.insert(knots, range(1, len(knots)), between, axis=0)
        strokes.append((curve - 4.5) @ shape)
    reach = np.abs(np.vstack(strokes)).max()
    return [middle + stroke * size / 2 / reach for stroke in strokes]


class Board:
    def __init__(self, reader, page="index"):
        self.tab, self.drag, self.says = reader.open(page).tab, reader.drag, reader.hears
        self.cell = self.tab.locator("[data-interactive^=draw]")
        self.cell.scroll_into_view_if_needed()
        self.pad = self.cell.get_by_role("application")
        self.pad.wait_for()

    def click(self, name):
        self.cell.get_by_role("button", name=name).click()

    def on_screen(self, strokes):
        self.pad.evaluate("pad => pad.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = self.pad.bounding_box()
        return [
            np.multiply(stroke, box["width"]) + np.array([box["x"], box["y"]]) for stroke in strokes
        ]

    def draw(self, strokes):
        for stroke in self.on_screen(strokes):
            self.drag(*stroke)

    def reading(self):
        expect(self.cell.locator("[data-working]")).to_have_count(0)
        return self.cell.locator(".fig-answer").text_content()

    def image(self):
        """Return the pixels that the network was given."""
        self.reading()
        read = "canvas => [...canvas.getContext('2d').getImageData(0, 0, 28, 28).data]"
        return (
            255
            - np.reshape(self.cell.locator(".fig-seen .fig-pixels").evaluate(read), (28, 28, 4))[
                ..., 0
            ]
        )

    def give(self, content):
        with self.tab.expect_file_chooser() as chooser:
            self.click("Choose a photo")
        chooser.value.set_files({"name": "photo", "mimeType": "image/jpeg", "buffer": content})


def encoded(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("page", ["index", "your-own-handwriting"])
def test_it_reads_ninety_of_a_hundred_drawn_digits(reader, page, rng, report):
    board, misread = Board(reader, page), []
    for count in range(100):
        digit, size = count % 10, rng.uniform(0.15, 0.3) if count < 40 else rng.uniform(0.3, 0.9)
        board.draw(write(digit, rng, size, rng.uniform(size / 2 + 0.03, 0.97 - size / 2, 2)))
        if (reading := board.reading()) != str(digit):
            misread.append(f"{digit} as {reading}")
        board.pad.press("Delete")
    report(f"{page}: read {100 - len(misread)} of 100 drawn digits; missed {misread}")
    assert len(misread) <= 10


def test_a_drawing_is_prepared_as_the_package_would_prepare_it(reader, rng):
    board, likeness = Board(reader), []
    for digit in range(10):
        strokes = write(digit, rng)
        page = Image.new("L", (600, 600), "white")
        for stroke in strokes:
            ImageDraw.Draw(page).line((600 * stroke).ravel().tolist(), width=8, joint="curve")
        board.draw(strokes)
        ours, theirs = board.image(), handwriting.clean(np.asarray(page))
        # Where the center of mass is near half a pixel, the two may round it different ways.
        shifts = [np.roll(ours, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
        likeness.append(max(np.corrcoef(each.ravel(), theirs.ravel())[0, 1] for each in shifts))
        assert ours.sum() == pytest.approx(theirs.sum(), rel=0.15)
        assert np.array_equal(ours, handwriting.center(ours[np.ix_(ours.any(1), ours.any(0))]))
        board.click("Clear")
    # So may a digit's width, which moves its strokes by half a pixel.
    assert np.median(likeness) > 0.99 and min(likeness) > 0.9


def test_real_pen_strokes_become_the_images_that_the_network_was_tested_on(reader):
    board = Board(reader)
    records = json.loads(data.path("pendigits").read_bytes())
    for record in [record for record in records if record["writer"] == 5][:5]:
        board.draw([np.divide(stroke, 500) for stroke in record["strokes"]])
        assert board.reading() == str(record["digit"])
        ours, theirs = board.image(), pens.draw_strokes(record["strokes"])
        assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.98
        board.click("Clear")


def test_a_finger_draws_without_scrolling_the_page(new_reader, rng):
    board = Board(new_reader(phone=True))
    strokes = board.on_screen(write(3, rng))
    scrolled = board.tab.evaluate("scrollY")
    for stroke in strokes:
        board.drag(*stroke)
    board.says("It reads 3")
    assert board.tab.evaluate("scrollY") == scrolled


def draw_seven_by_keyboard(board):
    for key in ["Space", *["ArrowRight"] * 8, *["ArrowLeft+ArrowDown", "ArrowDown"] * 6, "Space"]:
        board.pad.press(key)


def test_the_keyboard_draws(reader):
    board = Board(reader)
    draw_seven_by_keyboard(board)
    board.says("It reads 7")
    expect(board.cell).to_contain_text("Pen lifted")
    expect(board.cell.locator(".fig-pen")).to_be_visible()
    board.pad.press("Delete")
    assert board.reading() == "?"
    board.pad.press("Tab")
    expect(board.cell.get_by_role("button", name="Clear")).to_be_focused()


def test_a_dot_is_not_read_and_undo_takes_back_one_stroke(reader):
    board = Board(reader)
    board.draw([[(0.6, 0.2)]])
    board.says("only a dot")
    board.draw([[(0.6, 0.2), (0.6, 0.8)], [(0.3, 0.2), (0.25, 0.55), (0.8, 0.55)]])
    board.says("It reads 4")
    board.click("Undo")
    board.says("It reads 1")


def test_the_weights_load_on_first_use_and_a_failure_can_be_retried(reader, host, problems):
    host.sent.clear()
    board = Board(reader)
    board.tab.wait_for_load_state("networkidle")
    assert not [path for path, _ in host.sent if path.startswith("_static/shared/")]
    board.tab.route("**/_static/shared/*", lambda route: route.abort())
    board.draw([[(0.5, 0.2), (0.5, 0.5)]])
    board.says("The network could not be loaded")
    board.tab.unroute("**/_static/shared/*")
    board.draw([[(0.5, 0.5), (0.5, 0.8)]])
    board.says("It reads 1")
    problems[:] = [problem for problem in problems if "ERR_FAILED" not in problem]


def test_a_photo_is_cleaned_by_the_package_and_stays_in_the_browser(reader):
    board, requests = Board(reader, "your-own-handwriting"), []
    board.tab.context.on("request", lambda request: requests.append(request))
    split = data.load("mnist").validation
    pixels = handwriting.simulate_photo(split.images[2])
    statuses = reader.statuses(board.pad)
    board.give(encoded(Image.fromarray(pixels)))
    board.says(f"It reads {split.labels[2]}")
    for stage in ("Opening the photo", r"Loading Python.* MB", "Looking for the digits"):
        assert re.search(stage, "\n".join(statuses.json_value()))
    assert board.pad.locator(".fm-status").count() == 0
    assert np.abs(board.image() - handwriting.clean(pixels)).max() <= 1

    # As a phone saves it: 12 megapixels, on its side, with a tag that says so.
    large = Image.fromarray(handwriting.simulate_photo(split.images[1])).resize((4000, 3000))
    tags = Image.Exif()
    tags[0x0112] = 6
    board.give(encoded(large.rotate(90, expand=True), "JPEG", exif=tags))
    board.says(f"It reads {split.labels[1]}")

    board.give(encoded(Image.new("RGB", (800, 600), "ivory")))
    board.says("the page looks blank")
    assert board.reading() == "?"
    assert all(request.method == "GET" and len(request.url) < 300 for request in requests)


def test_a_number_is_boxed_on_its_photo_which_a_scrolling_finger_leaves_alone(new_reader, rng):
    page = Image.new("L", (700, 400), 225)
    for digit, middle in [(4, (150, 110)), (0, (300, 110)), (7, (450, 115)), (2, (160, 290))]:
        for stroke in write(digit, rng, 120, middle):
            ImageDraw.Draw(page).line(stroke.ravel().tolist(), 30, 5, "curve")
    board = Board(new_reader(phone=True), "your-own-handwriting")
    board.give(encoded(page, "JPEG") + b"A phone may add more after the picture.")
    board.says("It reads 407, then 2.")
    assert board.reading() == "407\n2"
    boxes = board.cell.locator(".fig-outline")
    expect(boxes).to_have_text(["4", "0", "7", "2"])
    photo, zero = board.cell.locator(".fig-photo").bounding_box(), boxes.nth(1).bounding_box()
    for start, side, middle in [("x", "width", 300 / 700), ("y", "height", 110 / 400)]:
        found = (zero[start] + zero[side] / 2 - photo[start]) / photo[side]
        assert found == pytest.approx(middle, abs=0.03)

    board.click("Digit 3, read as 7")
    board.says("The bars are for digit 3: 7")
    expect(board.cell.locator(".fig-cleaning canvas")).to_have_count(4)

    (swipe,) = board.on_screen([[(0.9, 0.5), (0.9, 0.3), (0.9, 0.1), (0.9, -0.1)]])
    scrolled = board.tab.evaluate("scrollY")
    board.drag(*swipe)
    board.tab.wait_for_function(f"scrollY > {scrolled}")
    assert board.reading() == "407\n2" and boxes.count() == 4

    board.click("Clear")
    assert board.reading() == "?" and board.cell.locator(".fig-cleaning").count() == 0


def test_a_file_that_is_no_use_gets_a_clear_message(reader, tmp_path):
    board = Board(reader, "your-own-handwriting")
    board.give(b"This is no picture.")
    board.says("is not a picture")
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (200, 300), np.uint8))
    for kind in ("JPEG", "PNG", "WEBP"):
        whole = encoded(noise, kind)
        board.click("Clear")
        board.says("Draw one digit")
        board.give(whole[: len(whole) // 2])
        board.says("damaged or incomplete")
    board.give(encoded(Image.new("1", (10_000, 9_000))))
    board.says("The limit is 80 megapixels")
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(201 * 10**6)
    board.cell.locator("input[type=file]").set_input_files(tmp_path / "huge.jpg")
    board.says("The limit is 200 MB")
    board.draw([[(0.5, 0.2), (0.5, 0.8)]])
    board.says("It reads 1")


def test_the_readers_own_network_reads_the_drawing(reader, rng):
    board = Board(reader, "network-from-scratch")
    board.draw(write(3, rng))
    board.says("has not been trained")
    board.cell.get_by_role("button", name="Train my network").press("Enter")
    board.says("It reads 3")
    expect(board.pad).to_be_focused()
    board.click("Clear")
    draw_seven_by_keyboard(board)
    board.says("It reads 7")

    lesson = board.cell.locator("xpath=preceding::*[@data-role='lesson'][1]")
    lesson.scroll_into_view_if_needed()
    check = "assert image.shape == (28, 28) and image.dtype == np.uint8"
    for body, message in {
        f"{check}; return np.eye(10)[5]": "It reads 5",
        "return np.arange(10)": "must return ten probabilities",
        "return 1 / 0": "ZeroDivisionError",
    }.items():
        reader.run(lesson, f"def read_digit(image): {body}")
        board.says(message)
    reader.press("Restart")
    board.says("has not been trained")
    assert board.reading() == "?"
    board.click("Train my network")
    board.click("Stop")
    board.says("Stopped")
