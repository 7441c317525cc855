// ReLUs to add, bend and drag, and their sum.

import { button, sentences } from "../dom.js";
import { Chart, legend } from "./parts/chart.js";
import { box, choices, enable, present, slider, statusLine, undoButton } from "./parts/controls.js";
import { reluSum } from "./parts/curves.js";
import { clamp, evenly, highest, pairs, rounded, shown, term } from "./parts/numbers.js";
import { TIME } from "./parts/speeds.js";

const MOST = 8;
const OUTPUT = { label: "output", range: [-2.2, 2.7] };
const DRAG_REACH = 2;
const SPOKEN_TIMES = [-2, -1, 0, 1, 2];
const TIMES = evenly(...TIME.range, 441);
const LIMITS = { weight: 2, offset: 4, "output weight": 4 };
const FREE_PLACES = [0.5, -0.5, 1.5, -1.5, 0, 1, -1, 2, -2];

const bendOf = ([weight, offset]) => -offset / weight;
const isInView = (row) => Math.abs(bendOf(row)) <= TIME.range[1];
const formula = ([weight, offset, output]) =>
  `${shown(output, 1)} × relu(${shown(weight, 1)} t ${term(offset, 1)})`;

export function mount(element, { start, shapes }) {
  let table = structuredClone(start);
  let chosen;
  let shape = "none";

  const chart = new Chart("Each ReLU as a thin line, and their sum", TIME, OUTPUT, 1.9);
  const status = statusLine();
  const undo = undoButton(
    () => table,
    (earlier) => {
      // Show the first ReLU that this changes.
      const changed = earlier.findIndex((row, i) => String(row) !== String(table[i]));
      table = earlier;
      choose(changed < 0 ? table.length - 1 : changed);
    },
  );
  const numbers = Array.from({ length: MOST }, (_, i) => String(i + 1));
  const picker = choices("ReLU", numbers, (number) => choose(number - 1));
  const chips = [...picker.element.querySelectorAll("button")];
  const targets = choices("Shape to copy", ["none", ...Object.keys(shapes)], (name) => {
    shape = name;
    update();
  });
  const sliders = Object.entries(LIMITS).map(([name, max], column) =>
    slider(name, { min: -max, max, step: 0.1, digits: 1 }, (value) => {
      undo.track(() => (table[chosen][column] = value), `${name} ${chosen}`);
      update();
    }),
  );
  const panel = box("sliders", ...sliders.map((each) => each.element));
  const handles = numbers.map((number, i) => {
    const onMove = ([time]) => {
      // The sliders can put a bend farther out, and a push outward must not pull it in.
      const now = bendOf(table[i]);
      const reached = clamp(time, Math.min(now, -DRAG_REACH), Math.max(now, DRAG_REACH));
      undo.track(() => (table[i][1] = rounded(-table[i][0] * reached, 1)), `bend ${i}`);
      choose(i, Math.abs(time - reached) > 0.01 && "The bend cannot be dragged any farther.");
    };
    // One notch of the offset. A shorter step would be rounded away.
    const step = () => 0.1 / Math.abs(table[i][0]);
    return chart.handle(number, { step, onMove, onTouch: () => choose(i) });
  });
  const add = button("add", "Add", () => {
    if (table.length === MOST) return;
    const place = FREE_PLACES.find((time) => table.every((row) => bendOf(row) !== time));
    undo.track(() => table.push([1, -place, 1]));
    choose(table.length - 1);
  });
  const remove = button("remove", "Remove", () => {
    if (table.length === 1) return;
    undo.track(() => table.splice(chosen, 1));
    const renumbered = chosen < table.length ? ", and the later ones have new numbers" : "";
    const news = `ReLU ${chosen + 1} was removed${renumbered}. Undo brings it back.`;
    choose(Math.min(chosen, table.length - 1), news);
  });

  function choose(index, news) {
    chosen = index;
    update(news);
  }

  function update(news) {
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
    const text = sentences(
      news,
      `ReLU ${chosen + 1} is ${formula(table[chosen])}, and ${bendInWords(table[chosen])}.`,
      shapes[shape] && progress(table, shapes[shape]),
      chart.signExits("The sum", pairs(TIMES, reluSum(TIMES, table))),
      table.length === MOST && `The figure has room for no more than ${MOST} ReLUs.`,
      table.length === 1 && "The last ReLU cannot be removed.",
    );
    status.say(text, {
      aside: `At times ${SPOKEN_TIMES.join(", ")} the sum is ${sampled(table)}.`,
    });
  }

  function reset() {
    undo.track(() => (table = structuredClone(start)));
    choose(0);
  }

  for (const [i, chip] of chips.entries()) chip.classList.add("fig-chip", `fig-tone-${i + 1}`);
  choose(0);
  present(
    element,
    "ReLUs and their sum",
    legend({ sum: "fig-ink", "one ReLU; drag its bend": "fig-gray fig-dashed" }),
    chart.element,
    box("foot", picker.element, box("row", add, remove, undo.element)),
    panel,
    targets.element,
    box("foot", status.element, button("reset", "Reset", reset)),
  );
}

function bendInWords(row) {
  const [weight, , output] = row;
  if (!weight || !output) return "has no bend";
  return `bends at ${shown(bendOf(row))}${isInView(row) ? "" : ", which is off the chart"}`;
}

/** Judged by the widest gap, since an average hides a short stretch that is far off. */
function progress(table, shape) {
  const [ours, theirs] = [table, shape].map((rows) => reluSum(TIMES, rows));
  const gaps = ours.map((value, i) => rounded(Math.abs(value - theirs[i])));
  const [time, gap] = highest(pairs(TIMES, gaps), ([, each]) => each);
  return gap
    ? `The sum is off by as much as ${shown(gap)}, at time ${shown(time)}.`
    : "The sum matches the shape.";
}

function sampled(table) {
  return reluSum(SPOKEN_TIMES, table)
    .map((value) => shown(value, 1))
    .join(", ");
}
