// Small pictures with visible pixels, in the colors of firstmodel.plots.

import { make } from "../../dom.js";

const BLUE = [0, 114, 178];
const ORANGE = [217, 130, 0];

const fromWhite = (color, strength) => color.map((part) => 255 + (part - 255) * strength);

/** From 0 to 1: white to black. */
export const gray = (value) => fromWhite([0, 0, 0], value);

/** From -1 to 1: blue, through white, to orange. */
export const signed = (value) => fromWhite(value < 0 ? BLUE : ORANGE, Math.min(Math.abs(value), 1));

export function pixelCanvas(side, label) {
  const attributes = { width: side, height: side, role: "img", "aria-label": label };
  const element = make("canvas", { class: "fig-pixels", ...attributes });
  /** Takes [red, green, blue] for each pixel, row by row. Pixels left out stay bare. */
  function paint(colors) {
    const picture = new ImageData(side, side);
    picture.data.set(colors.flatMap((color) => [...color, 255]));
    element.getContext("2d").putImageData(picture, 0, 0);
  }
  return { element, paint };
}
