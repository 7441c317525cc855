// Draws a figure from firstmodel.plots. In a notebook, plots/drawing.py does this.

import { counted, make } from "../dom.js";
import { drawPanel, isPicture } from "./panel.js";
import { inches, theme } from "./theme.js";

const FULL_WIDTH = inches(theme.WIDTH);
// Titles and legends stand outside a chart here, so it needs less height.
const HEIGHTS = theme.HEIGHTS.map((height) => inches(height) - 20);
const PADDING = 16;

/** Fill `card` with the figure, at most `room` pixels wide. */
export function drawFigure(card, { panels, columns }, room, alt) {
  const width = Math.max(240, Math.min(FULL_WIDTH, room - PADDING));
  const layout = panels.every(isPicture)
    ? pictureLayout(panels, columns, width)
    : chartLayout(columns, width);
  card.style.gridTemplateColumns = `repeat(${layout.columns}, minmax(0, ${layout.width}px))`;
  Object.assign(card.style, { background: theme.PAPER, color: theme.INK });
  card.setAttribute("aria-label", alt || describe(panels));
  const hasTitles = panels.some(({ title }) => title);
  for (const panel of panels) {
    const title = hasTitles ? [make("div", { class: "fm-chart-title" }, panel.title)] : [];
    const parts = [...title, ...drawPanel(panel, layout)];
    card.append(make("div", { class: "fm-panel", "aria-hidden": "true" }, ...parts));
  }
}

function chartLayout(wanted, width) {
  const columns = width / wanted < 200 && width < FULL_WIDTH ? 1 : wanted;
  const full = HEIGHTS.slice(0, columns).at(-1);
  const height = columns === 1 ? Math.max(HEIGHTS.at(-1), (full * width) / FULL_WIDTH) : full;
  return { columns, width: Math.floor(width / columns), height };
}

function pictureLayout(panels, wanted, width) {
  const { pixels, numbers } = panels[0].marks.find(({ kind }) => kind === "image");
  const columns = width / wanted < 48 && width < FULL_WIDTH ? Math.ceil(wanted / 2) : wanted;
  const isWide = numbers && pixels[0].length > theme.MOST_IN_NARROW_TABLE;
  const alone = isWide ? theme.WIDTH : theme.PICTURE;
  const largest = inches(panels.length > 1 ? theme.PICTURE_IN_GRID : alone);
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
