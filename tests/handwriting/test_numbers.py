"""Whole numbers, other people's styles, and pictures that hold no digit."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw

from firstmodel import data, handwriting, models, trainers
from firstmodel.data import pens
from firstmodel.handwriting import NoDigitError
from firstmodel.page import photos
from firstmodel.publishing.render import network

ONE = [[(2, 0), (0, 90)]]
FOUR = [[(10, 0), (0, 55), (60, 55)], [(45, 0), (45, 100)]]
FIVE = [[(10, 8), (5, 45), (40, 42), (55, 70), (35, 100), (0, 92)], [(22, 0), (65, 0)]]
SEVEN = [[(0, 0), (60, 0), (20, 100)]]
NINE = [[(50, 0), (10, 2), (0, 25), (15, 42), (50, 35), (50, 0), (50, 100)]]
OVAL = [(30 + 30 * np.sin(turn), 50 + 50 * np.cos(turn)) for turn in np.linspace(0, 6.3, 30)]


def text_of(reader, pixels):
    try:
        return reader.read_number(pixels).text
    except NoDigitError:
        return ""


def page_with(*placed, size=(640, 300), width=4):
    """Draw each (strokes, left, top, scale) in dark ink."""
    page = Image.new("L", size, 225)
    for strokes, left, top, scale in placed:
        for stroke in strokes:
            line = (np.array(stroke) * scale + (left, top)).ravel().tolist()
            ImageDraw.Draw(page).line(line, 30, width, "curve")
    return np.array(page)


def test_numbers_by_unseen_writers_are_read_in_every_style(reader, pages):
    right = {}
    for index, (name, style) in enumerate(pages.STYLES.items()):
        made = [pages.number(style, 3 * index + i, length=3, split="test") for i in range(3)]
        right[name] = sum(text_of(reader, pixels) == text for text, pixels in made)
    assert min(right.values()) > 0 and sum(right.values()) > 0.85 * 3 * len(right), right


def test_unseen_writers_pen_strokes(reader):
    splits = pens.load()
    assert [len(split) for split in splits] == [4495, 1500, 1499]
    assert trainers.evaluate(reader.model, trainers.as_tensors(splits.test)).accuracy > 0.975


def test_boxes_are_in_the_pixels_of_a_large_picture(quick_reader):
    page = page_with((SEVEN, 1500, 900, 1), (FOUR, 1620, 900, 1), size=(2400, 1800), width=6)
    boxes = [digit.box for digit in quick_reader.read_number(page).rows[0]]
    assert np.allclose(boxes, [(1500, 900, 1560, 1000), (1620, 900, 1680, 1000)], atol=6)


@pytest.mark.parametrize(
    ("placed", "text"),
    [
        ([(ONE, 200, 90, 1), (ONE, 225, 90, 1)], "11"),
        ([(FIVE, 200, 90, 1), (ONE, 300, 95, 1), (FIVE, 340, 90, 1)], "515"),
        ([(FOUR, 60, 30, 2.4), (FOUR, 300, 150, 0.6), (SEVEN, 400, 150, 0.6)], "447"),
        ([(SEVEN, 100, 90, 1), (NINE, 589, 90, 1)], "79"),
        ([(SEVEN, 300, 90, 1), (NINE, 632, 90, 1)], "7"),
        ([(SEVEN, 300, 10, 1), (FOUR, 300, 150, 1)], "7\n4"),
        (
            [(s, x, y, 1) for s, y in [(NINE, 40), (SEVEN, 148)] for x in (100, 190, 280)],
            "999\n777",
        ),
        ([([OVAL, [(14, 68), (46, 32)]], 100, 90, 1), (SEVEN, 200, 90, 1)], "07"),
    ],
    ids=["ones", "loose bars", "sizes", "at edge", "cropped", "column", "close rows", "slash"],
)
def test_layouts(reader, placed, text):
    assert text_of(reader, page_with(*placed)) == text


def test_digits_that_touch_are_cut_apart_and_marked(reader):
    number = reader.read_number(page_with((FOUR, 200, 90, 1), ([OVAL], 260, 90, 1)))
    assert number.text == "40" and all(digit.unsure for digit in number.rows[0])


def test_a_digit_in_the_shade_is_not_left_out(reader):
    page = page_with(*[(SEVEN, left, 90, 1) for left in (60, 220, 380, 540)])
    assert text_of(reader, page * np.linspace(0.4, 1, 640)) == "7777"


@pytest.mark.parametrize(("strokes", "text"), [(FOUR, "4"), (NINE, "9"), (ONE, "1")])
def test_a_stem_that_nearly_crosses_the_picture_is_no_ruled_line(reader, strokes, text):
    page = page_with((strokes, 110, 22, 3.5), size=(400, 400), width=5)
    assert text_of(reader, page * np.linspace(0.7, 1, 400)) == text


@pytest.mark.parametrize("effects", ["pen", "pen desk"])
def test_a_pen_beside_a_digit_is_not_the_digit(reader, pages, effects):
    pixels = pages.photograph([[SEVEN]], replace(pages.STYLES["beside a pen"], effects=effects))
    assert text_of(reader, pixels) == "7"
    assert reader.read(handwriting.clean(pixels)).digit == 7


def test_blank_ruled_pages_are_refused(reader, pages):
    for seed, style in enumerate(pages.STYLES.values()):
        if "ruled" in style.effects:
            assert text_of(reader, pages.photograph([], style, seed)) == ""


def test_most_pictures_of_other_things_are_refused(reader):
    unseen = sorted(data.path("trashnet").glob("*/*.jpg"))[3::64]
    pictures = [*map(handwriting.open_picture, unseen), *data.load("fashion").test.images[:40]]
    assert np.mean([not text_of(reader, pixels) for pixels in pictures]) >= 0.85


def test_a_model_that_is_always_unsure_still_answers_unless_it_knows_non_digits():
    page, unsure = page_with((SEVEN, 200, 90, 1)), 0.08 + 0.2 * np.eye(10)[7]
    assert handwriting.read_number(page, lambda _: unsure).rows[0][0].unsure
    with pytest.raises(NoDigitError, match="do not look like digits"):
        handwriting.read_number(page, lambda _: unsure, knows_non_digits=True)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(arrays(np.uint8, st.tuples(st.integers(1, 16), st.integers(1, 24))), st.integers(1, 8))
@pytest.mark.filterwarnings("error")
def test_any_picture_gives_digits_inside_it_or_is_refused(blocks, zoom):
    pixels = blocks.repeat(zoom, 0).repeat(zoom, 1)
    try:
        number = handwriting.read_number(pixels, lambda _: 0.05 + 0.5 * np.eye(10)[3])
    except NoDigitError:
        return
    for left, top, right, bottom in (digit.box for row in number.rows for digit in row):
        assert 0 <= left < right <= pixels.shape[1] and 0 <= top < bottom <= pixels.shape[0]


def test_the_pages_python_runs_an_exported_network_as_pytorch_does(reader, mnist):
    images = mnist.validation.images[:10]
    for model in (reader.model, models.fast_cnn(), models.cnn(), models.mlp([784, 16, 10])):
        found = list(map(photos.make_reader(network.export(model)), images))
        expected = trainers.predict(model, trainers.normalize(images)).softmax(dim=1)
        assert np.allclose(found, expected, atol=0.02)
