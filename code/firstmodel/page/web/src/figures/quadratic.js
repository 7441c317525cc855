// A quadratic with a slider for each parameter, and its loss.

import { button } from "../dom.js";
import { legend } from "./parts/chart.js";
import { box, present, readout, slider, statusLine } from "./parts/controls.js";
import { meanAbsoluteError, quadratic } from "./parts/curves.js";
import { pairs, shown, term } from "./parts/numbers.js";
import { curveOf, speedChart } from "./parts/speeds.js";

const RANGES = { a: [-1, 4], b: [-3, 3], c: [0, 8] };
const CLOSE_ENOUGH = 1.02;

export function mount(element, { times, speeds, start, lowest }) {
  const chart = speedChart(1.9);
  const status = statusLine();
  const [model, now, record] = ["model", "mean absolute error", "your lowest"].map(readout);
  let parameters;
  let best;

  const sliders = Object.entries(RANGES).map(([name, [min, max]], i) =>
    slider(name, { min, max, step: 0.05 }, (value) => {
      parameters[i] = value;
      update();
    }),
  );

  function update() {
    const [a, b, c] = parameters;
    const predictions = quadratic(times, parameters);
    const loss = meanAbsoluteError(predictions, speeds);
    const measured = pairs(times, speeds);
    chart.draw(
      chart.lines("fig-orange", pairs(measured, pairs(times, predictions))),
      chart.lines("fig-blue fig-thick", [curveOf(parameters)]),
      chart.dots("fig-gray", measured),
    );
    status.say(verdict(loss), { aside: `The loss is ${shown(loss)} meters per second.` });
    best = Math.min(best, loss);
    model.set(`${shown(a)} t² ${term(b)} t ${term(c)}`);
    now.set(`${shown(loss)} m/s`);
    record.set(`${shown(best)} m/s`);
  }

  function verdict(loss) {
    if (best === Infinity) return "Move a slider, and make the sticks as short as you can.";
    if (loss <= CLOSE_ENOUGH * lowest)
      return `Well done. No quadratic gets below ${shown(lowest)}.`;
    return loss <= best
      ? "That is your lowest loss so far."
      : "You have had a lower loss than this.";
  }

  function reset() {
    [parameters, best] = [[...start], Infinity];
    for (const [i, each] of sliders.entries()) each.set(start[i]);
    update();
  }

  reset();
  present(
    element,
    "A quadratic to tune",
    box("readouts", model.element, now.element, record.element),
    legend({ measured: "fig-gray fig-dots", model: "fig-blue", errors: "fig-orange" }),
    chart.element,
    box("sliders", ...sliders.map((each) => each.element)),
    box("foot", status.element, button("reset", "Reset", reset)),
  );
}
