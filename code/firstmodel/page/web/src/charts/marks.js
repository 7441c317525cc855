// The four kinds of mark, as layers: a mark of Observable Plot, the values that it spans on
// each axis, its level in the pile, and a label with a sample for the legend.

import * as Plot from "@observablehq/plot";
import { canShow } from "./scales.js";

export const MAX_POINTS = 10_000;
const SYMBOLS = ["circle", "square", "triangle", "diamond", "wye", "cross", "star", "hexagon"];
const CENTER = [[0.5, 0.5]];
const INK = "#1f2933";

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
  const look = { stroke: color, strokeWidth: 2.5, strokeDasharray: mark.dashed ? "7 6" : null };
  const draw = (line, dots) => [
    Plot.line(line, { ...look, clip: true }),
    mark.dots ? Plot.dot(dots, { fill: color, r: 3.2, clip: true }) : null,
  ];
  const rows = rowsOf(mark, log);
  const across = [0, 1].map((end) => [end, 0.5]);
  return { x, y, label, level: 2, mark: draw(rows, rows), sample: draw(across, CENTER) };
}

function points(mark, { log, palette }) {
  const { x, y } = mark;
  const rows = rowsOf(mark, log);
  const isCross = mark.marker === "cross";
  const layer = (chosen, label, fill, symbol) => {
    const look = isCross
      ? { fill, symbol: "cross", rotate: 45, r: 7, stroke: "white", strokeWidth: 1.2 }
      : { fill, symbol, r: x.length < 300 ? 4 : 2.2 };
    const sample = Plot.dot(CENTER, { ...look, r: isCross ? 5.5 : 4 });
    const level = isCross ? 4 : 3;
    return { x, y, label, level, sample, mark: Plot.dot(chosen, { ...look, clip: true }) };
  };
  if (!mark.groups) return layer(rows, mark.label, mark.color, "circle");
  const groups = [...new Set(rows.map((row) => row[2]))].sort((a, b) => a - b);
  const turns = new Map(groups.map((group, place) => [group, turnOf(group, place)]));
  // Without a legend, groups that look alike share a layer, however many there are.
  const named = (mark.label || mark.group_names) && groups.length <= 50;
  const keyOf = (group) => (named ? group : turns.get(group));
  return [...new Map(groups.map((group) => [keyOf(group), group]))].map(([key, group]) => {
    const chosen = rows.filter((row) => keyOf(row[2]) === key);
    const turn = turns.get(group);
    const label = named ? `${mark.label} ${mark.group_names?.[group] ?? group}`.trim() : "";
    return layer(chosen, label, palette[turn % palette.length], SYMBOLS[turn % SYMBOLS.length]);
  });
}

/** A whole-numbered group keeps its color even when another group is empty. */
function turnOf(group, place) {
  const looks = 24; // Six colors and eight shapes repeat after this many groups.
  return (((Number.isInteger(group) ? group : place) % looks) + looks) % looks;
}

function bars(mark, { names, allBars, log }) {
  const width = 0.8 / allBars.length;
  const places = new Map(names.map((name, place) => [name, place]));
  const x1 = mark.names.map((name) => places.get(name) - 0.4 + width * allBars.indexOf(mark));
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

function image({ pixels, limits: [low, high], signed, numbers }, { palette, width: room }) {
  const [width, height] = [pixels[0].length, pixels.length];
  const values = pixels.flat();
  const range = signed ? [palette[0], "white", palette[1]] : ["white", "gray", "black"];
  const domain = [low, (low + high) / 2, high];
  const { apply } = Plot.scale({ color: { type: "linear", domain, range, clamp: true } });
  const [x, y] = [width, height].map((side) => [-0.5, side - 0.5]);
  const raster = Plot.raster(values, {
    fill: { value: values.map((value) => (value === null ? "white" : apply(value))), scale: null },
    ...{ width, height, x1: x[0], x2: x[1], y1: y[0], y2: y[1] },
    imageRendering: "pixelated",
    clip: true,
  });
  const fontSize = Math.min(14, (0.42 * room) / Math.max(width, height));
  const text = Plot.text(numbers && fontSize >= 3 ? values : [], {
    x: (_, index) => index % width,
    y: (_, index) => Math.floor(index / width),
    text: (value) => (value === null ? null : String(Number(value.toFixed(2))).replace("-", "−")),
    fill: (value) => ((signed ? value < 0.75 * low : value > domain[1]) ? "white" : INK),
    fontSize,
  });
  return { x, y, level: 0, mark: [raster, text] };
}
