// Gradient descent a step at a time. A new learning rate takes the same number of steps again.

import { nice } from "d3-array";
import { button, counted, make, sentences } from "../dom.js";
import { Chart, legend } from "./parts/chart.js";
import { box, enable, player, present, slider, statusLine } from "./parts/controls.js";
import { descend, meanSquaredError, quadratic } from "./parts/curves.js";
import { pairs, rounded, shown } from "./parts/numbers.js";
import { curveOf, SPEED, speedChart, TIME } from "./parts/speeds.js";

const MOST_STEPS = 100;
const TRAIL = 5;
const RATES = { min: 0.01, max: 0.3, step: 0.01 };
const RULE =
  "next = now + change. The change is −learning rate × gradient, give or take rounding in its last digit.";

export function mount(element, { times, speeds, start, learning_rate }) {
  const loss = (parameters) => meanSquaredError(quadratic(times, parameters), speeds);
  let rate = learning_rate;
  /** The steps that the reader took. Fewer are shown while the rate makes them run away. */
  let taken = 0;
  let steps = 0;
  let finished = false;

  const fit = speedChart(1.25);
  const history = new Chart("The loss after each step", ...historyAxes(0, 0), 1.25);
  const table = make("tbody");
  const status = statusLine();
  const rateSlider = slider("learning rate", RATES, (value) => {
    play.pause();
    rate = value;
    update(taken && `The new rate replays your ${counted(taken, "step")} from step 0.`);
  });
  const play = player("Play", 140, () => !finished && goTo(steps + 1));
  const jump = (count) => {
    play.pause();
    goTo(count);
  };
  const forward = button("step", "Step", () => finished || jump(steps + 1));
  const back = button("back", "Back", () => jump(steps - 1));

  function goTo(count) {
    taken = Math.max(0, count);
    update();
    return !finished;
  }

  function update(news) {
    const ahead = descend(loss, start, rate, taken + 1);
    steps = Math.min(taken, ahead.length - 1);
    const [path, next] = [ahead.slice(0, steps + 1), ahead[steps + 1]];
    const curves = path.map(({ parameters }) => curveOf(parameters));
    finished = !next || steps === MOST_STEPS;
    fit.setAxes(TIME, path.at(-1).loss > path[0].loss ? speedAxisFor(curves.at(-1)) : SPEED);
    fit.draw(
      fit.lines("fig-blue fig-faint", curves.slice(-TRAIL - 1, -1)),
      fit.lines("fig-orange fig-dashed", finished ? [] : [curveOf(next.parameters)]),
      fit.lines("fig-blue fig-thick", curves.slice(-1)),
      fit.dots("fig-gray", pairs(times, speeds)),
    );
    const losses = path.map((stop, step) => [step, Math.log10(stop.loss)]);
    history.setAxes(...historyAxes(steps, Math.max(...losses.map(([, power]) => power))));
    history.draw(history.lines("fig-blue", [losses]), history.dots("fig-blue", losses.slice(-1)));
    table.replaceChildren(...updateRule(path.at(-1), rate));
    for (const each of [forward, play.element]) enable(each, !finished);
    enable(back, steps > 0);
    const text = sentences(
      news,
      `Step ${steps}: the loss is ${shown(path.at(-1).loss)}.`,
      next ? verdict(path) : "It has diverged, so the figure stops here. Lower the learning rate.",
      fit.signExits("The curve", curves.at(-1)),
      steps === MOST_STEPS && `The figure stops at ${MOST_STEPS} steps. Reset starts again.`,
    );
    status.say(text, { problem: isRising(path) });
  }

  rateSlider.set(rate);
  update();
  const heads = ["parameter", "now", "gradient", "change", "next"];
  const head = make("tr", {}, ...heads.map((name) => make("th", { scope: "col" }, name)));
  const reset = button("reset", "Reset", () => jump(0));
  present(
    element,
    "Gradient descent, step by step",
    legend({
      measured: "fig-gray fig-dots",
      now: "fig-blue",
      "next step": "fig-orange fig-dashed",
    }),
    box("pair", fit.element, history.element),
    box("sliders", rateSlider.element),
    box("row", forward, play.element, back),
    box("foot", status.element, reset),
    make(
      "table",
      { class: "fig-table" },
      make("caption", {}, RULE),
      make("thead", {}, head),
      table,
    ),
  );
}

const isSettled = (path) => path.at(-1).gradient.every((slope) => Math.abs(slope) < 0.005);
const isRising = (path) => !isSettled(path) && path.at(-1).loss > path.at(-2)?.loss;

function verdict(path) {
  if (path.length === 1) return "Take a step.";
  if (isSettled(path)) return "It has settled: the gradient is almost zero.";
  const [before, now] = path.slice(-2).map(({ loss }) => shown(loss));
  const slowly = before === now ? ", by too little to show" : "";
  return isRising(path)
    ? `It is rising${slowly}: each step overshoots.`
    : `It is falling${slowly}.`;
}

function updateRule({ parameters, gradient }, rate) {
  return parameters.map((value, i) => {
    // Large numbers give up their decimals to fit a phone.
    const digits = Math.max(Math.abs(value), Math.abs(gradient[i])) < 100 ? 3 : 0;
    // Rounding the change apart from these two would give a row that does not add up.
    const [now, next] = [value, value - rate * gradient[i]].map((each) => rounded(each, digits));
    const numbers = [now, gradient[i], next - now, next];
    const cells = numbers.map((number) => make("td", {}, shown(number, digits)));
    return make("tr", {}, make("th", { scope: "row" }, "abc"[i]), ...cells);
  });
}

/** An axis with room for a curve that has swung far from the points. */
function speedAxisFor(curve) {
  const reach = Math.max(...curve.map(([, speed]) => Math.abs(speed)));
  const [, top] = nice(0, Math.max(50, reach), 1);
  const name = (speed) => speed.toLocaleString("en", { notation: "compact" }).replace("-", "−");
  return { range: [-1.05 * top, 1.05 * top], steps: 2, name };
}

/** Axes that widen as they are needed. The loss is drawn by its power of ten. */
function historyAxes(steps, highestPower) {
  const width = [10, 25, 50].find((count) => count >= steps) ?? MOST_STEPS;
  const top = [2, 5].find((power) => power >= highestPower) ?? 12;
  const raised = (power) => [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");
  const name = (power) => (power < 3 ? String(10 ** power) : `10${raised(power)}`);
  return [
    { label: "step", range: [-0.03 * width, 1.03 * width] },
    { label: "loss", range: [-1, top * 1.04], name },
  ];
}
