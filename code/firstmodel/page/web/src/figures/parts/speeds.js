// The chart of Part II's measurements, on which two figures draw a quadratic.

import { Chart } from "./chart.js";
import { quadratic } from "./curves.js";
import { evenly, pairs } from "./numbers.js";

export const TIME = { label: "time (s)", range: [-2.2, 2.2] };
export const SPEED = { label: "speed (m/s)", range: [-1, 16] };
const SMOOTH = evenly(...TIME.range, 60);

export const speedChart = (aspect) =>
  new Chart("The measured speeds, and the model’s curve", TIME, SPEED, aspect);

export const curveOf = (parameters) => pairs(SMOOTH, quadratic(SMOOTH, parameters));
