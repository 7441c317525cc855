// From a photo to an image like MNIST's, by firstmodel.handwriting in the page's own Python.

import { make } from "../../dom.js";

// Twice the size at which `find_ink` searches, so that its second, closer look has more to see.
const LONGEST_SIDE = 1280;

const CLEAN = `
import base64
import numpy as np
from firstmodel.handwriting import NoDigitError, clean

def prepare(encoded, height, width):
    pixels = np.frombuffer(base64.b64decode(encoded), np.uint8).reshape(height, width, 4)
    try:
        return {"image": clean(pixels)}
    except NoDigitError as error:
        return {"problem": str(error)}

prepare`;

/** Return a file's picture as a canvas, the right way up and no larger than it needs to be. */
export async function openPhoto(file, { megabytes, megapixels }) {
  if (file.size > megabytes * 1e6) {
    throw new Error(`This file is too large. The limit is ${megabytes} MB.`);
  }
  const picture = new Image();
  try {
    await new Promise((onload, onerror) => {
      Object.assign(picture, { onload, onerror, src: URL.createObjectURL(file) });
    }).catch(() => {
      throw new Error("This browser cannot open that file as a picture. Use a JPEG or a PNG.");
    });
    // The size is known from the header. The pixels are not decoded until they are drawn.
    const sides = [picture.naturalWidth, picture.naturalHeight];
    if (sides[0] * sides[1] > megapixels * 1e6) {
      throw new Error(`This picture is too large. The limit is ${megapixels} megapixels.`);
    }
    const scale = Math.min(1, LONGEST_SIDE / Math.max(...sides));
    const [width, height] = sides.map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = make("canvas", { width, height, class: "fig-photo", "aria-hidden": "true" });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, width, height);
    return canvas;
  } finally {
    URL.revokeObjectURL(picture.src);
  }
}

/** Return 28 rows of pixels, or throw an error that says why there is no digit. */
export async function cleanPhoto(canvas, python, onStatus) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
  let bytes = "";
  for (let start = 0; start < data.length; start += 8192) {
    bytes += String.fromCharCode.apply(null, data.subarray(start, start + 8192));
  }
  const { image, problem } = await python.call(CLEAN, [btoa(bytes), height, width], onStatus);
  if (problem) throw new Error(problem);
  return image;
}
