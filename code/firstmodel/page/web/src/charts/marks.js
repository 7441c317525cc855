// The four kinds of mark, as layers: a mark of Observable Plot, the values that it spans on
// each axis, its level in the pile, and a label with a sample for the legend.

import * as Plot from "@observablehq/plot";
import { canShow } from "./scales.js";
import { fontSize, radius, theme, thickness } from "./theme.js";

export const MAX_POINTS = 10_000;
const CENTER = [[0.5, 0.5]];
const { PALETTE } = theme;
const SHAPES = {
  o: { symbol: "circle" },
  s: { symbol: "square" },
  "^": { symbol: "triangle" },
  D: { symbol: "diamond" },
  v: { symbol: "triangle", rotate: 180 },
  P: { symbol: "cross" },
  "*": { symbol: "star" },
};
const MARKERS = [...theme.GROUP_MARKERS].map((marker) => SHAPES[marker]);
const CROSS = {
  symbol: "cross",
  rotate: 45,
  r: 0.82 * radius(theme.CROSS), // Plot sizes a symbol by its area, and a cross has little.
  stroke: theme.PAPER,
  strokeWidth: thickness(theme.CROSS_OUTLINE),
};

export function layersOf(panel, context) {
  const allBars = panel.marks.filter(({ kind }) => kind === "bars");
  const shared = { ...context, allBars, log: panel.log_y };
  return panel.marks.flatMap((mark) => ({ lines, points, bars, image })[mark.kind](mark, shared));
}

/** Rows of [x, y, group]. A y that the axis cannot show becomes a gap. */
function rowsOf({ x, y, groups }, log) {
  const length = Math.min(x.length, MAX_POINTS);
  return Array.from({ length }, (_, place) => {
    const index = length < x.length ? Math.round((place * (x.length - 1)) / (length - 1)) : place;
    return [x[index], canShow(y[index], log) ? y[index] : null, groups?.[index]];
  });
}

function lines(mark, { log }) {
  const { x, y, label, color } = mark;
  const strokeWidth = thickness(theme.LINE);
  const look = { stroke: color, strokeWidth, strokeDasharray: mark.dashed ? "7 6" : null };
  const draw = (line, dots) => [
    Plot.line(line, { ...look, clip: true }),
    mark.dots ? Plot.dot(dots, { fill: color, r: radius(theme.DOT_ON_LINE), clip: true }) : null,
  ];
  const rows = rowsOf(mark, log);
  const across = [0, 1].map((end) => [end, 0.5]);
  return { x, y, label, level: 2, mark: draw(rows, rows), sample: draw(across, CENTER) };
}

function points(mark, { log }) {
  const { x, y } = mark;
  const rows = rowsOf(mark, log);
  const isCross = mark.marker === "cross";
  const r = radius(x.length < theme.CROWD ? theme.DOT : theme.DOT_IN_CROWD);
  const layer = (chosen, label, fill, shape) => {
    const look = isCross ? { fill, ...CROSS } : { fill, ...shape, r };
    const sample = Plot.dot(CENTER, { ...look, r: isCross ? 5.5 : radius(theme.DOT) });
    const level = isCross ? 4 : 3;
    return { x, y, label, level, sample, mark: Plot.dot(chosen, { ...look, clip: true }) };
  };
  if (!mark.groups) return layer(rows, mark.label, mark.color, SHAPES.o);
  const groups = [...new Set(rows.map((row) => row[2]))].sort((a, b) => a - b);
  const turns = new Map(groups.map((group, place) => [group, turnOf(group, place)]));
  // Without a legend, groups that look alike share a layer, however many there are.
  const named = (mark.label || mark.group_names) && groups.length <= theme.MOST_IN_LEGEND;
  const keyOf = (group) => (named ? group : turns.get(group));
  return [...new Map(groups.map((group) => [keyOf(group), group]))].map(([key, group]) => {
    const chosen = rows.filter((row) => keyOf(row[2]) === key);
    const turn = turns.get(group);
    const label = named ? `${mark.label} ${mark.group_names?.[group] ?? group}`.trim() : "";
    return layer(chosen, label, PALETTE[turn % PALETTE.length], MARKERS[turn % MARKERS.length]);
  });
}

/** A whole-numbered group keeps its color even when another group is empty. */
function turnOf(group, place) {
  const looks = PALETTE.length * MARKERS.length;
  return (((Number.isInteger(group) ? group : place) % looks) + looks) % looks;
}

function bars(mark, { names, allBars, log }) {
  const width = theme.BARS_WIDTH / allBars.length;
  const shift = width * allBars.indexOf(mark) - theme.BARS_WIDTH / 2;
  const places = new Map(names.map((name, place) => [name, place]));
  const x1 = mark.names.map((name) => places.get(name) + shift);
  const x2 = x1.map((left) => left + width);
  const y2 = mark.heights.map((height) => (canShow(height, log) ? height : null));
  const y1 = () => (log ? 1e-300 : 0);
  return {
    x: [...x1, ...x2],
    y: [0, ...mark.heights],
    label: mark.label,
    level: 1,
    isBars: true,
    mark: Plot.rect(x1, { x1, x2, y1, y2, fill: mark.color, clip: true }),
    sample: Plot.frame({ fill: mark.color, inset: 2 }),
  };
}

function image({ pixels, limits: [low, high], signed, numbers }, { width: room }) {
  const [width, height] = [pixels[0].length, pixels.length];
  const values = pixels.flat();
  const range = signed ? theme.SIGNED_SHADES : theme.SHADES;
  const { apply } = Plot.scale({ color: { type: "linear", domain: [0, 1], range, clamp: true } });
  const shade = (value) => (value - low) / (high - low);
  const colorOf = (value) => (value === null ? theme.PAPER : apply(shade(value)));
  const isDark = (value) =>
    signed ? shade(value) < theme.SIGNED_DARK_BELOW : shade(value) > theme.DARK_ABOVE;
  const [x, y] = [width, height].map((side) => [-0.5, side - 0.5]);
  const raster = Plot.raster(values, {
    fill: { value: values.map(colorOf), scale: null },
    ...{ width, height, x1: x[0], x2: x[1], y1: y[0], y2: y[1] },
    imageRendering: "pixelated",
    clip: true,
  });
  const size = Math.min(fontSize(theme.SMALL_TEXT), (0.42 * room) / Math.max(width, height));
  const text = Plot.text(numbers && size >= 3 ? values : [], {
    x: (_, index) => index % width,
    y: (_, index) => Math.floor(index / width),
    text: (value) => (value === null ? null : String(Number(value.toFixed(2))).replace("-", "−")),
    fill: (value) => (isDark(value) ? theme.PAPER : theme.INK),
    fontSize: size,
  });
  return { x, y, level: 0, mark: [raster, text] };
}
