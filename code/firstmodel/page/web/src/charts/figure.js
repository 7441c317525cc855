// Draws a figure from firstmodel.plots. Its sizes and look follow plots/drawing.py.

import { counted, make } from "../dom.js";
import { drawPanel, isPicture } from "./panel.js";

const FULL_WIDTH = 660;
const PADDING = 16;

/** Fill `card` with the figure, at most `room` pixels wide. */
export function drawFigure(card, { panels, columns, palette }, room, alt) {
  const width = Math.max(240, Math.min(FULL_WIDTH, room - PADDING));
  const layout = panels.every(isPicture)
    ? pictureLayout(panels, columns, width)
    : chartLayout(columns, width);
  card.style.gridTemplateColumns = `repeat(${layout.columns}, minmax(0, ${layout.width}px))`;
  card.setAttribute("aria-label", alt || describe(panels));
  const hasTitles = panels.some(({ title }) => title);
  for (const panel of panels) {
    const title = hasTitles ? [make("div", { class: "fm-chart-title" }, panel.title)] : [];
    const parts = [...title, ...drawPanel(panel, { ...layout, palette })];
    card.append(make("div", { class: "fm-panel", "aria-hidden": "true" }, ...parts));
  }
}

function chartLayout(wanted, width) {
  const columns = width / wanted < 200 && width < FULL_WIDTH ? 1 : wanted;
  const height = columns === 1 ? Math.max(240, width * 0.54) : columns === 2 ? 290 : 240;
  return { columns, width: Math.floor(width / columns), height };
}

function pictureLayout(panels, wanted, width) {
  const { pixels, numbers } = panels[0].marks.find(({ kind }) => kind === "image");
  const columns = width / wanted < 48 && width < FULL_WIDTH ? Math.ceil(wanted / 2) : wanted;
  const largest = panels.length > 1 ? 300 : numbers && pixels[0].length > 9 ? FULL_WIDTH : 380;
  const side = Math.floor(Math.min(width / columns, largest));
  return { columns, width: side, height: side };
}

/** Alt text for a figure that nobody has seen yet. */
function describe(panels) {
  if (panels.every(isPicture)) {
    const titles = panels.map(({ title }) => title).filter(Boolean);
    const listed = titles.length ? `: ${titles.slice(0, 20).join(", ")}` : "";
    return `${counted(panels.length, "picture")} drawn by your code${listed}.`;
  }
  const charts = panels.map(({ marks, x, y, title }) => {
    const names = new Set(marks.map(({ kind, label }) => (label ? `${kind} for ${label}` : kind)));
    const axes = x && y ? `, showing ${y} against ${x}` : "";
    return `${title ? `${title}: ` : ""}${[...names].join(", ")}${axes}.`;
  });
  return `A chart drawn by your code. ${charts.join(" ")}`;
}
