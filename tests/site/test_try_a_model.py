"""The page and PyTorch agree about a photo, for a model exported by the page's own recipe."""

import re

import numpy as np
import onnx
import pytest
import torch
from PIL import Image, ImageOps
from playwright.sync_api import expect
from torch import nn
from torchvision import transforms

from firstmodel import data, models, trainers

pytestmark = pytest.mark.site

NAMES = ["cardboard", "<b>glass</b>", "métal"]
PREPARE = transforms.Compose(
    [
        transforms.Resize((96, 128)),
        transforms.ToTensor(),
        transforms.Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225]),
    ]
)


def export(book, model, path, changes):
    recipe = re.search(r"(?s)```python\n(.*?)```", book.path("try-a-model").read_text("utf-8"))[1]
    for old, new in (changes | {'"pets.onnx"': "path"}).items():
        assert old in recipe
        recipe = recipe.replace(old, new)
    exec(recipe, {"torch": torch, "model": model, "path": path})
    return path


@pytest.fixture(scope="module")
def sorter(book, tmp_path_factory):
    """A model that has learned a little, so that its probabilities depend on the photo."""
    torch.manual_seed(0)
    folders = sorted(data.path("trashnet").iterdir())[:3]
    photos = [PREPARE(Image.open(file)) for f in folders for file in sorted(f.iterdir())[:20]]
    model = models.fast_cnn(shape=(3, 96, 128), outputs=3)
    examples = torch.stack(photos), torch.arange(60) // 20
    trainers.train(model, examples, epochs=2, batch_size=20, learning_rate=1e-4, quiet=True)
    path = tmp_path_factory.mktemp("models") / "sorter.onnx"
    return model, export(book, model, path, {'["cat", "dog"]': repr(NAMES)})


@pytest.fixture
def page(reader):
    reader.open("try-a-model").hears("Nothing leaves")
    return reader


def give(page, name, file):
    with page.tab.expect_file_chooser() as chooser:
        page.tab.get_by_role("button", name=name).click()
    chooser.value.set_files(file)


def shown(page):
    page.hears("best guess")
    rows = [text.split("\n") for text in page.tab.locator(".fig-ranking li").all_inner_texts()]
    return {name: float(share.rstrip("%")) / 100 for name, share, *_ in rows}


def test_the_page_and_pytorch_agree(page, sorter, tmp_path):
    model, path = sorter
    give(page, "Open a model", path)
    page.hears("Choose a photo")
    rng, seen = np.random.default_rng(0), []
    kinds = [("same.jpg", (128, 96), 1), ("phone.jpg", (2016, 1512), 6), ("odd.png", (77, 501), 1)]
    for (name, size, turn), folder in zip(kinds, ["cardboard", "glass", "metal"], strict=True):
        photo = Image.open(data.path("trashnet") / folder / f"{folder}99.jpg").resize(size)
        grainy = np.asarray(photo) + rng.normal(0, 20, (*size[::-1], 3))
        exif = Image.Exif()
        exif[0x0112] = turn
        Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(tmp_path / name, exif=exif)
        upright = ImageOps.exif_transpose(Image.open(tmp_path / name)).convert("RGB")
        wanted = trainers.predict(model, PREPARE(upright)[None]).softmax(dim=1)[0].tolist()
        page.tab.get_by_role("button", name="Clear").click()
        page.hears("Choose a photo")
        give(page, "Choose a photo", tmp_path / name)
        found = shown(page)
        assert next(iter(found)) == NAMES[np.argmax(wanted)]
        assert [found[each] for each in NAMES] == pytest.approx(wanted, abs=0.002)
        seen.append(wanted[0])
    assert np.ptp(seen) > 0.02, "The photos must differ by far more than the tolerance."
    assert not page.violations(".fm-cell")


def test_a_model_of_digits_reads_a_drawing(book, page, tmp_path):
    torch.manual_seed(0)
    model = models.mlp([784, 64, 10])
    trainers.train(model, trainers.as_tensors(data.load("mnist").validation), epochs=4, quiet=True)
    changes = {"1, 3, 96, 128": "1, 1, 28, 28", '["cat", "dog"]': "list(range(10))"}
    changes |= {"[0.485, 0.456, 0.406]": "0.1307", "[0.229, 0.224, 0.225])": "0.3081)"}
    changes |= {"program.save": 'notes["invert"] = "true"\nprogram.save'}
    path = export(book, nn.Sequential(model, nn.Softmax(dim=1)), tmp_path / "digits.onnx", changes)
    pad = page.tab.locator(".fig-pad")
    pad.scroll_into_view_if_needed()
    x, y, _, _ = pad.bounding_box().values()
    page.drag(
        *[(x + 60 + 25 * np.sin(t), y + 70 - 35 * np.cos(t)) for t in np.linspace(0, 6.3, 20)]
    )
    give(page, "Open a model", path)
    assert shown(page)["0"] > 0.8


def test_a_wrong_file_is_named_and_the_open_model_stays(page, sorter, tmp_path):
    _, path = sorter
    photo = data.path("trashnet") / "glass" / "glass1.jpg"
    give(page, "Choose a photo", photo)
    page.hears("Open a model")
    give(page, "Open a model", path)
    before = shown(page)

    def with_notes(**notes):
        proto = onnx.load(path)
        kept = {each.key: each.value for each in proto.metadata_props} | notes
        onnx.helper.set_model_props(proto, {key: text for key, text in kept.items() if text})
        return proto.SerializeToString()

    for content, words in [
        (photo.read_bytes(), "is not an ONNX model"),
        (with_notes(classes=""), "does not carry its “classes”"),
        (path.read_bytes()[:9000], "cut short"),
        (with_notes(classes='["a", "b"]'), "2 class names for 3 scores"),
        (with_notes(std="[0, 1, 1]"), "“std” that this page cannot read"),
        (with_notes(mean="[0.5, 0.5]"), "each of its 3 channels"),
    ]:
        (tmp_path / "wrong.onnx").write_bytes(content)
        give(page, "Open a model", tmp_path / "wrong.onnx")
        page.hears(words)
    (tmp_path / "half.jpg").write_bytes(photo.read_bytes()[:1500])
    give(page, "Choose a photo", tmp_path / "half.jpg")
    page.hears("“half.jpg” is damaged or incomplete")
    give(page, "Choose a photo", path)
    page.hears("“sorter.onnx” is not a picture")
    give(page, "Choose a photo", photo)
    assert shown(page) == before


def test_the_runtime_loads_only_for_a_model_and_can_be_retried(reader, sorter, problems):
    asked = []
    reader.tab.on("request", lambda request: asked.append(request.url))
    reader.open("try-a-model").hears("Nothing leaves")
    assert not [url for url in asked if url.endswith(".wasm")]
    reader.tab.route("**/*.wasm", lambda route: route.abort())
    give(reader, "Open a model", sorter[1])
    reader.hears("Check your connection")
    problems.clear()
    reader.tab.unroute("**/*.wasm")
    give(reader, "Open a model", sorter[1])
    expect(reader.tab.locator(".fig-about")).to_contain_text("3 classes, from 128×96 color")
