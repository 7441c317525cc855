// From a photo or a drawing to a model's pixels, by the same steps as Pillow takes in the book.

import { make } from "../dom.js";
import { prepare } from "../figures/parts/ink.js";
import { sum } from "../figures/parts/numbers.js";
import { openPhoto } from "../figures/parts/photo.js";

// Phones refuse a canvas with a longer side.
const LIMITS = { megabytes: 50, megapixels: 110, longestSide: 4096 };
const PAD_SIDE = 400;

/** Put white behind whatever is transparent. */
function onWhite(canvas) {
  const context = canvas.getContext("2d");
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

export const openPicture = async (file) => onWhite(await openPhoto(file, LIMITS));

/** Return a drawing's pixels, or null for a dot. One for a model like MNIST's is framed as theirs. */
export function pixelsOfStrokes(strokes, model) {
  const { inverts, channels, height, width } = model;
  if (inverts && channels === 1 && height === 28 && width === 28) return prepare(strokes)?.flat();
  const context = make("canvas", { width: PAD_SIDE, height: PAD_SIDE }).getContext("2d", {
    willReadFrequently: true,
  });
  context.scale(PAD_SIDE, PAD_SIDE);
  Object.assign(context, { lineWidth: 0.04, lineCap: "round", lineJoin: "round" });
  for (const stroke of strokes) context.stroke(new Path2D(`M${stroke.join("L")}h0`));
  return strokes.length ? pixelsOf(onWhite(context.canvas), model) : null;
}

/** Return the pixels from 0 to 255, one channel after another. */
export function pixelsOf(canvas, { channels, height, width, inverts }) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const gray = (i) => Math.round(0.299 * data[i] + 0.587 * data[i + 1] + 0.114 * data[i + 2]);
  const [across, down] = [blends(canvas.width, width), blends(canvas.height, height)];
  const pixels = [];
  for (let channel = 0; channel < channels; channel++) {
    const valueAt = channels === 1 ? gray : (i) => data[i + channel];
    const rows = Array.from({ length: canvas.height }, (_, y) =>
      across.map((blend) => blend((x) => valueAt(4 * (y * canvas.width + x)))),
    );
    for (const blend of down) {
      for (let x = 0; x < width; x++) pixels.push(blend((y) => rows[y][x]));
    }
  }
  return inverts ? pixels.map((pixel) => 255 - pixel) : pixels;
}

/**
 * For each new pixel along one axis, a function that mixes the old ones near it. This is the
 * bilinear filter of torchvision's Resize. A canvas's own scaling differs, enough to change a class.
 */
function blends(before, after) {
  const reach = Math.max(1, before / after);
  return Array.from({ length: after }, (_, place) => {
    const middle = ((place + 0.5) * before) / after;
    const first = Math.max(0, Math.round(middle - reach));
    const length = Math.min(before, Math.round(middle + reach)) - first;
    const weights = Array.from({ length }, (_, n) =>
      Math.max(0, 1 - Math.abs(first + n + 0.5 - middle) / reach),
    );
    const total = sum(weights);
    return (valueAt) =>
      Math.round(
        weights.reduce((mixed, weight, n) => mixed + weight * valueAt(first + n), 0) / total,
      );
  });
}
