// From pen strokes to an image like MNIST's. With the strokes known, no ink has to be found or
// thickened: they are drawn again at the right size. A test compares it with handwriting.clean.

import { clamp, sum } from "./numbers.js";

const FRAME = 28;
const BOX = 20;
const STROKE = 2.4;
const SMALLEST = 0.04; // Of the pad's side. Anything less is a dot.

const table = (height, width, valueAt) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => valueAt(x, y)));

/** Strokes are lists of [x, y], from 0 to 1. Return 28 rows of pixels, or null for a mere dot. */
export function prepare(strokes) {
  const points = strokes.flat();
  const low = [0, 1].map((axis) => points.reduce((a, point) => Math.min(a, point[axis]), 1));
  const high = [0, 1].map((axis) => points.reduce((a, point) => Math.max(a, point[axis]), 0));
  const extent = [0, 1].map((axis) => high[axis] - low[axis]);
  if (Math.max(...extent) < SMALLEST) return null;

  const scale = (BOX - STROKE) / Math.max(...extent);
  const sides = extent.map((length) => Math.round(length * scale + STROKE));
  const fit = (point) => point.map((v, i) => (v - (low[i] + high[i]) / 2) * scale + sides[i] / 2);
  const ink = table(sides[1], sides[0], () => 0);
  for (const stroke of strokes.map((stroke) => stroke.map(fit))) {
    for (const [i, point] of stroke.entries()) trace(ink, stroke[i - 1] ?? point, point);
  }
  return center(ink);
}

/** Darken the pixels that a round pen covers on its way between two points. */
function trace(ink, [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const reach = STROKE / 2 + 0.5;
  for (const [row, pixels] of ink.entries()) {
    const y = row + 0.5 - y0;
    if (y < Math.min(dy, 0) - reach || y > Math.max(dy, 0) + reach) continue;
    for (const column of pixels.keys()) {
      const x = column + 0.5 - x0;
      const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const distance = Math.hypot(x - along * dx, y - along * dy);
      pixels[column] = clamp(reach - distance, pixels[column], 1);
    }
  }
}

/** As handwriting.center: frame the ink, with its center of mass at row 14 and column 14. */
export function center(ink) {
  /** The blank space before ink that has these totals along one axis. */
  function margin(totals) {
    const middle = sum(totals.map((total, i) => i * total)) / sum(totals);
    return clamp(Math.round(FRAME / 2 - middle), 0, FRAME - totals.length);
  }
  const top = margin(ink.map(sum));
  const left = margin(ink[0].map((_, x) => sum(ink.map((row) => row[x]))));
  const darkest = Math.max(...ink.flat());
  return table(FRAME, FRAME, (x, y) =>
    Math.round((255 * (ink[y - top]?.[x - left] ?? 0)) / darkest),
  );
}
