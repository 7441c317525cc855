// Small pictures with visible pixels, in the colors of firstmodel.plots.

import { theme } from "../../charts/theme.js";
import { make } from "../../dom.js";

const channels = (color) => color.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16));
const [WHITE, BLACK] = theme.SHADES.map(channels);
const [NEGATIVE, ZERO, POSITIVE] = theme.SIGNED_SHADES.map(channels);

const mix = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);

/** From 0 to 1: white to black. */
export const gray = (value) => mix(WHITE, BLACK, value);

/** From -1 to 1: blue, through white, to orange. */
export const signed = (value) =>
  mix(ZERO, value < 0 ? NEGATIVE : POSITIVE, Math.min(Math.abs(value), 1));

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
