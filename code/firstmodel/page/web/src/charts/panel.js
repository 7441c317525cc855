// One panel of a figure: its axes, its legend and its marks.

import * as Plot from "@observablehq/plot";
import { make } from "../dom.js";
import { layersOf, MAX_POINTS } from "./marks.js";
import { domainOf, tickLabel, ticksOf } from "./scales.js";
import { fontSize, theme } from "./theme.js";

const CHARACTER = 7; // The width of a digit in a tick's label.
const AXIS = {
  tickSize: 4,
  color: theme.TICK_INK,
  fontSize: fontSize(theme.SMALL_TEXT),
  label: null,
};
const GRID = { stroke: theme.GRID, strokeOpacity: 1 };
const EDGE = { stroke: theme.EDGE };

export function isPicture(panel) {
  return panel.marks.some(({ kind }) => kind === "image");
}

/** Return the panel's elements, top to bottom. */
export function drawPanel(panel, { width, height }) {
  const picture = isPicture(panel);
  const bare = picture && !panel.x && !panel.y;
  const names = [...new Set(panel.marks.flatMap((mark) => mark.names ?? []))];
  const layers = layersOf(panel, { names, width });
  const x = { domain: domainOf(layers, "x", panel.x_range, { tight: picture }) };
  const y = { type: panel.log_y ? "log" : "linear" };
  y.domain = domainOf(layers, "y", panel.y_range, { tight: picture, log: panel.log_y });
  if (picture && !panel.y_range) y.domain.reverse();

  const yTicks = ticksOf(y, height / 55, picture);
  const yLabels = Math.max(1, ...yTicks.map((tick) => tickLabel(tick).length)) * CHARACTER;
  const marginLeft = bare ? 3 : yLabels + (panel.y ? 32 : 14);
  const wholeX = picture || panel.marks.every((mark) => mark.x?.every(Number.isInteger));
  const xAxis = names.length
    ? namedAxis(names, width - marginLeft)
    : { ticks: ticksOf(x, width / 85, wholeX), tickFormat: tickLabel, depth: 24 };
  const margins = bare
    ? { marginLeft, marginRight: 3, marginTop: 3, marginBottom: 3 }
    : { marginLeft, marginRight: 14, marginTop: 8, marginBottom: xAxis.depth + (panel.x ? 20 : 0) };

  const edges = picture ? [undefined] : ["left", "bottom"];
  const chart = Plot.plot({
    ...margins,
    ...(picture || panel.equal ? equalScales(x, y, width, height, margins) : { width, height }),
    x: { ...x, axis: null },
    y: { ...y, axis: null },
    style: { fontFamily: "inherit", fontSize: `${fontSize(theme.TEXT)}px` },
    marks: [
      !picture && Plot.gridY(yTicks, GRID),
      !picture && !names.length && Plot.gridX(xAxis.ticks, GRID),
      layers.sort((a, b) => a.level - b.level).map(({ mark }) => mark),
      edges.map((anchor) => Plot.frame({ ...EDGE, anchor })),
      !bare && axes(panel, xAxis, yTicks, margins),
    ].map((mark) => mark || null),
  });
  const thinned = panel.marks.some((mark) => mark.x?.length > MAX_POINTS);
  const note = thinned
    ? [`Only ${MAX_POINTS.toLocaleString("en")} points of a set are drawn.`]
    : [];
  return [chart, make("div", { class: "fm-legend" }, ...legend(layers), ...note)];
}

function axes(panel, { ticks, tickFormat, tickRotate }, yTicks, margins) {
  const below = { frameAnchor: "bottom", dy: margins.marginBottom - 4 };
  const beside = { frameAnchor: "left", dx: 10 - margins.marginLeft, textAnchor: "middle" };
  return [
    Plot.axisX(ticks, { ...AXIS, tickFormat, tickRotate }),
    // Given as tickFormat, some labels of a log scale would be left blank.
    Plot.axisY(yTicks, { ...AXIS, text: tickLabel }),
    Plot.text([panel.x], below),
    Plot.text([panel.y], { ...beside, rotate: -90 }),
  ];
}

/** The axis under bars. Names that do not fit are slanted, and then thinned out. */
function namedAxis(names, room) {
  const lines = names.map((name) => name.split("\n"));
  const longest = Math.max(...lines.flat().map((line) => line.length));
  const slanted = longest > 2 && longest * CHARACTER * names.length > room;
  const step = Math.ceil((names.length * (slanted || longest > 1 ? 16 : 9)) / room);
  const upright = 10 + 14 * Math.max(...lines.map((each) => each.length));
  return {
    ticks: [...names.keys()].filter((index) => index % step === 0),
    tickFormat: (index) => names[index],
    tickRotate: slanted ? -45 : 0,
    depth: slanted ? Math.min(110, 20 + longest * CHARACTER * 0.7) : upright,
  };
}

/** The largest size, within the given one, at which a unit is as long on both axes. */
function equalScales(x, y, width, height, margins) {
  const [across, down] = [x, y].map(({ domain }) => Math.abs(domain[1] - domain[0]));
  const sides = margins.marginLeft + margins.marginRight;
  const ends = margins.marginTop + margins.marginBottom;
  const unit = Math.min((width - sides) / across, (height - ends) / down);
  if (!(unit > 0 && unit < Infinity)) return { width, height };
  return { width: Math.max(4, across * unit) + sides, height: Math.max(4, down * unit) + ends };
}

function legend(layers) {
  const frame = { width: 26, height: 14, margin: 0, x: { axis: null, domain: [0, 1] } };
  return layers
    .filter(({ label }) => label)
    .map(({ label, sample }) => {
      const swatch = Plot.plot({ ...frame, y: { axis: null, domain: [0, 1] }, marks: [sample] });
      return make("span", {}, swatch, label);
    });
}
