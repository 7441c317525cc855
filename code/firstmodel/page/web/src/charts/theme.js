// The look of every chart, from plots/theme.py, and its units in the page's pixels.

import { outline } from "../outline.js";

export const { theme } = outline;

export const inches = (length) => Math.round(length * theme.DPI);

export const thickness = (points) => (points * theme.DPI) / 72;

export const radius = (points) => thickness(points) / 2;

export const fontSize = (points) => Math.round(thickness(points));
