"""From real files to digits."""

import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from firstmodel.handwriting import NoDigitError, open_picture, opening, prepare


@pytest.mark.proof
def test_held_out_digits_are_read_however_they_are_rendered(
    renderer, mnist, quick_reader, tmp_path
):
    right = {}
    for index, kind in enumerate(renderer.KINDS):
        rows = range(4 * index, 4 * index + (1 if kind == "12 megapixels" else 4))
        right[kind] = renderer.trial(quick_reader, mnist.test, kind, rows, tmp_path)
    assert np.mean(np.concatenate(list(right.values()))) >= 0.95, right
    assert all(np.mean(results) > 0.5 for results in right.values()), right


@pytest.mark.proof
def test_blank_pages_are_called_blank(renderer, tmp_path):
    for seed, kind in enumerate(sorted(renderer.KINDS.keys() - {"12 megapixels"})):
        path = renderer.render(None, kind, tmp_path, seed)
        with pytest.raises(NoDigitError, match=f"{path.name}: .* blank"):
            prepare(path)


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic", "tiff"])
@pytest.mark.parametrize("orientation", [3, 6, 7])
def test_a_photo_is_turned_upright_once(renderer, tmp_path, suffix, orientation):
    upright = np.zeros((64, 96), np.uint8)
    upright[:32, :32] = 255
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = Image.fromarray(upright).convert("RGB").transpose(renderer.STORED[orientation])
    stored.save(tmp_path / f"photo.{suffix}", exif=exif.tobytes())
    assert np.array_equal(open_picture(tmp_path / f"photo.{suffix}")[..., 0] > 128, upright > 128)


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        ("1", "png"),
        ("P", "gif"),
        ("LA", "png"),
        ("CMYK", "jpg"),
        ("F", "tiff"),
        ("RGB", "bmp"),
        ("RGBA", "webp"),
    ],
)
def test_other_modes_and_formats(renderer, mnist, tmp_path, mode, suffix):
    original = renderer.render(mnist.validation.images[0], "paint drawing", tmp_path, 0)
    with Image.open(original) as image:
        image.convert(mode, dither=Image.Dither.NONE).save(tmp_path / f"copy.{suffix}")
    results = [prepare(path).ravel() for path in (original, tmp_path / f"copy.{suffix}")]
    assert np.corrcoef(results)[0, 1] > 0.85


def test_bad_files_are_named_with_their_fault(renderer, mnist, tmp_path):
    photo = renderer.render(mnist.validation.images[0], "specks", tmp_path, 0).read_bytes()
    (tmp_path / "half.jpg").write_bytes(photo[: len(photo) // 2])
    (tmp_path / "notes.png").write_text("Not a picture.")
    (tmp_path / "empty.heic").touch()
    (tmp_path / "album").mkdir()
    faults = {"half.jpg": "damaged", "notes.png": "not an image", "empty.heic": "not an image"}
    for name, fault in (faults | {"album": "folder", "missing.png": "no such file"}).items():
        with pytest.raises(ValueError, match=f"{name}: .*{fault}"):
            prepare(tmp_path / name)
    with pytest.raises(ValueError, match="use clean"):
        prepare(np.zeros((28, 28)))


@pytest.mark.parametrize("side", [9000, 12_000, 100_000])
@pytest.mark.filterwarnings("error")
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, side):
    Image.new("L", (1, 1)).save(tmp_path / "vast.png")
    tiny = (tmp_path / "vast.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + tiny[24:29]
    vast = tiny[:12] + header + struct.pack(">I", zlib.crc32(header)) + tiny[33:]
    (tmp_path / "vast.png").write_bytes(vast)
    with pytest.raises(ValueError, match="80 megapixels"):
        prepare(tmp_path / "vast.png")


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "long.jpg").open("wb") as file:
        file.truncate(opening.MAX_MEGABYTES * 10**6 + 1)
    with pytest.raises(ValueError, match="200 MB"):
        prepare(tmp_path / "long.jpg")
