// A quadratic with a slider for each parameter, and its loss.

import { button, sentences } from "../dom.js";
import { legend } from "./parts/chart.js";
import { box, present, readout, slider, statusLine } from "./parts/controls.js";
import { meanAbsoluteError, quadratic } from "./parts/curves.js";
import { evenly, highest, pairs, rounded, shown, term } from "./parts/numbers.js";
import { curveOf, speedChart } from "./parts/speeds.js";

const RANGES = { a: [-1, 4], b: [-3, 3], c: [0, 8] };
const NOTCH = 0.05;
const NEARBY = evenly(-3 * NOTCH, 3 * NOTCH, 7);

export function mount(element, { times, speeds, start, lowest }) {
  const chart = speedChart(1.9);
  const status = statusLine();
  const [model, now, record] = ["model", "mean absolute error", "your lowest"].map(readout);
  const lossOf = (setting) => meanAbsoluteError(quadratic(times, setting), speeds);
  let parameters;
  let best;
  /** Where the reader last stalled. Its advice stays up until they get lower. */
  let stall;

  const sliders = Object.entries(RANGES).map(([name, [min, max]], i) =>
    slider(name, { min, max, step: NOTCH }, (value) => {
      parameters[i] = value;
      update();
    }),
  );

  function update() {
    const [a, b, c] = parameters;
    const predictions = quadratic(times, parameters);
    const loss = rounded(lossOf(parameters));
    const measured = pairs(times, speeds);
    chart.draw(
      chart.lines("fig-orange", pairs(measured, pairs(times, predictions))),
      chart.lines("fig-blue fig-thick", [curveOf(parameters)]),
      chart.dots("fig-gray", measured),
    );
    if (loss < stall?.loss) stall = null;
    const stalled = oneSliderAway(parameters).every((each) => rounded(lossOf(each)) >= loss);
    if (stalled) stall = { loss, advice: wayOut() };
    const exits = chart.signExits("The curve", curveOf(parameters));
    const aside = `The loss is ${shown(loss)} meters per second.`;
    status.say(sentences(verdict(loss, stalled), exits), { aside });
    best = Math.min(best, loss);
    model.set(`${shown(a)} t² ${term(b)} t ${term(c)}`);
    now.set(`${shown(loss)} m/s`);
    record.set(`${shown(best)} m/s`);
  }

  function verdict(loss, stalled) {
    const goal = `The lowest possible is ${shown(lowest)}.`;
    if (best === Infinity) return `Move a slider, and make the loss as low as you can. ${goal}`;
    if (loss <= rounded(lowest)) return `Well done. No quadratic gets below ${shown(lowest)}.`;
    if (stalled) return `No slider can lower this loss alone. ${goal} ${stall.advice}`;
    if (stall) return `${stall.advice} The loss may rise on the way there.`;
    if (loss > best) return "You have had a lower loss than this.";
    return `That ${loss < best ? "is" : "equals"} your lowest loss so far. ${goal}`;
  }

  function wayOut() {
    const [a, b, c] = highest(around(parameters), (setting) => -lossOf(setting));
    return `Try a = ${shown(a)}, b = ${shown(b)} and c = ${shown(c)}.`;
  }

  function reset() {
    [parameters, best, stall] = [[...start], Infinity, null];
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

/** Every setting that one slider can reach. */
function oneSliderAway(parameters) {
  return Object.values(RANGES).flatMap(([min, max], i) =>
    evenly(min, max, Math.round((max - min) / NOTCH) + 1).map((value) => parameters.with(i, value)),
  );
}

/** Every setting within three notches on each slider. */
function around([a, b, c]) {
  return NEARBY.flatMap((x) => NEARBY.flatMap((y) => NEARBY.map((z) => [a + x, b + y, c + z])));
}
