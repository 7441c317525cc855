// ReLUs to add, bend and drag, and their sum.

import { button } from "../dom.js";
import { Chart, legend } from "./parts/chart.js";
import { box, choices, enable, present, slider, statusLine } from "./parts/controls.js";
import { meanAbsoluteError, reluSum } from "./parts/curves.js";
import { clamp, evenly, pairs, shown, term } from "./parts/numbers.js";
import { TIME } from "./parts/speeds.js";

const MOST = 8;
const OUTPUT = { label: "output", range: [-2.2, 2.7] };
const SPOKEN_TIMES = [-2, -1, 0, 1, 2];
const TIMES = evenly(...TIME.range, 441);
const LIMITS = { weight: 2, offset: 4, "output weight": 4 };
const FREE_PLACES = [0.5, -0.5, 1.5, -1.5, 0, 1, -1, 2, -2];

const bendOf = ([weight, offset]) => -offset / weight;
const isInView = (row) => Math.abs(bendOf(row)) <= TIME.range[1];
const formula = ([weight, offset, output]) =>
  `${shown(output, 1)} × relu(${shown(weight, 1)} t ${term(offset, 1)})`;

export function mount(element, { start, shapes }) {
  let table;
  let chosen;
  let shape = "none";

  const chart = new Chart("Each ReLU as a thin line, and their sum", TIME, OUTPUT, 1.9);
  const status = statusLine();
  const numbers = Array.from({ length: MOST }, (_, i) => String(i + 1));
  const picker = choices("ReLU", numbers, (number) => choose(number - 1));
  const chips = [...picker.element.querySelectorAll("button")];
  const targets = choices("Shape to copy", ["none", ...Object.keys(shapes)], (name) => {
    shape = name;
    update();
  });
  const sliders = Object.entries(LIMITS).map(([name, max], column) =>
    slider(name, { min: -max, max, step: 0.1, digits: 1 }, (value) => {
      table[chosen][column] = value;
      update();
    }),
  );
  const panel = box("sliders", ...sliders.map((each) => each.element));
  const handles = numbers.map((number, i) => {
    const onMove = ([time]) => {
      const offset = Math.round(-10 * table[i][0] * clamp(time, -2, 2)) / 10;
      const row = table[i].with(1, offset);
      if (isInView(row)) table[i] = row;
      choose(i);
    };
    // One notch of the offset. A shorter step would be rounded away.
    const step = () => 0.1 / Math.abs(table[i][0]);
    return chart.handle(number, { step, onMove, onTouch: () => choose(i) });
  });
  const add = button("add", "Add", () => {
    if (table.length === MOST) return;
    const place = FREE_PLACES.find((time) => table.every((row) => bendOf(row) !== time));
    choose(table.push([1, -place, 1]) - 1);
  });
  const remove = button("remove", "Remove", () => {
    if (table.length === 1) return;
    table.splice(chosen, 1);
    choose(Math.min(chosen, table.length - 1));
  });

  function choose(index) {
    chosen = index;
    update();
  }

  function update() {
    const curve = (kind, rows) => chart.lines(kind, [pairs(TIMES, reluSum(TIMES, rows))]);
    const tone = (i) => `fig-tone-${i + 1} ${i === chosen ? "" : "fig-pale"}`;
    chart.draw(
      ...(shapes[shape] ? [curve("fig-gray fig-band", shapes[shape])] : []),
      curve("fig-ink fig-thick", table),
      ...table.map((row, i) => curve(`fig-dashed ${tone(i)}`, [row])),
    );
    for (const [i, handle] of handles.entries()) {
      const row = table[i];
      chips[i].hidden = !row;
      handle.element.hidden = !row || !isInView(row);
      handle.element.classList.toggle("fig-chosen", i === chosen);
      if (row) handle.place([bendOf(row), 0], `Bend ${i + 1}, at time ${shown(bendOf(row))}`);
    }
    for (const [column, each] of sliders.entries()) each.set(table[chosen][column]);
    panel.className = `fig-sliders fig-tone-${chosen + 1}`;
    picker.set(numbers[chosen]);
    targets.set(shape);
    enable(add, table.length < MOST);
    enable(remove, table.length > 1);
    const row = table[chosen];
    const bend = row[0] ? `bends at ${shown(bendOf(row))}` : "has no bend";
    status.say(`ReLU ${chosen + 1} is ${formula(row)}, and ${bend}. ${progress()}`, {
      aside: `At times ${SPOKEN_TIMES.join(", ")} the sum is ${sampled(table)}.`,
    });
  }

  function progress() {
    if (!shapes[shape]) return "";
    const gap = meanAbsoluteError(reluSum(TIMES, table), reluSum(TIMES, shapes[shape]));
    return gap < 0.005
      ? "The sum matches the shape."
      : `The sum is off by ${shown(gap)} on average.`;
  }

  function reset() {
    table = structuredClone(start);
    choose(0);
  }

  for (const [i, chip] of chips.entries()) chip.classList.add("fig-chip", `fig-tone-${i + 1}`);
  reset();
  present(
    element,
    "ReLUs and their sum",
    legend({ sum: "fig-ink", "one ReLU; drag its bend": "fig-gray fig-dashed" }),
    chart.element,
    box("foot", picker.element, box("row", add, remove)),
    panel,
    targets.element,
    box("foot", status.element, button("reset", "Reset", reset)),
  );
}

function sampled(table) {
  return reluSum(SPOKEN_TIMES, table)
    .map((value) => shown(value, 1))
    .join(", ");
}
