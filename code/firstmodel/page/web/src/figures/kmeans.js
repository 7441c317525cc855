// K-Means a step at a time, with centers to drag.

import { button } from "../dom.js";
import { Chart } from "./parts/chart.js";
import { assign, inertia, moveCenters } from "./parts/clusters.js";
import { box, enable, player, present, readout, statusLine } from "./parts/controls.js";
import { shown } from "./parts/numbers.js";

const MARGIN = 1;

export function mount(element, { points, centers: start, lowest }) {
  const everything = [...points, ...start];
  const [east, north] = ["east (km)", "north (km)"].map((label, i) => axis(label, everything, i));
  const span = ({ range: [low, high] }) => high - low;
  const description = "Houses, each joined by a line to the center that it was assigned to";
  const chart = new Chart(description, east, north, span(east) / span(north));
  const status = statusLine();
  const [rounds, loss] = ["round", "inertia"].map(readout);
  /** For each center, the places where it has been. The last is where it is. */
  let trails;
  let labels;
  let next;

  const centers = () => trails.map((trail) => trail.at(-1));
  const where = (point) => `${shown(point[0], 1)} east, ${shown(point[1], 1)} north`;
  const play = player("Play", 650, step);
  const forward = button("step", "Assign", () => {
    play.pause();
    step();
  });
  const handles = start.map((_, i) => {
    const onMove = (point) => begin(centers().with(i, point), `Center ${i} is at ${where(point)}.`);
    return chart.handle(i + 1, { label: i, step: () => 0.25, onMove, onTouch: play.pause });
  });

  function begin(places, news) {
    play.pause();
    [trails, labels, next] = [places.map((place) => [place]), null, "Assign"];
    update(`${news} Next, assign the houses.`);
  }

  function step() {
    if (next === "Assign") {
      const before = labels;
      labels = assign(points, centers());
      const changed = labels.filter((label, i) => label !== before?.[i]).length;
      next = changed ? "Move" : null;
      if (!before) update("Each house has gone to its nearest center. Next, move the centers.");
      else if (changed) update(`${changed} of the houses changed center. Next, move the centers.`);
      else update(`No house changed center, so it has finished. ${verdict()}`);
    } else if (next === "Move") {
      for (const [i, mean] of moveCenters(points, labels, start.length).entries()) {
        trails[i].push(mean);
      }
      next = "Assign";
      update("Each center has moved to the mean of its houses. Next, assign them again.");
    }
    return next !== null;
  }

  function verdict() {
    const stuck = inertia(points, centers(), labels) > 1.01 * lowest;
    return stuck
      ? `It is stuck: a better start reaches ${shown(lowest, 0)}.`
      : "It found every village.";
  }

  function update(news) {
    const places = centers();
    const groups = places.map((_, label) => points.filter((_, i) => labels?.[i] === label));
    const spokes = (group, i) => group.map((point) => [point, places[i]]);
    const tone = (i) => `fig-tone-${i + 1}`;
    chart.draw(
      ...groups.map((group, i) => chart.lines(`fig-faint fig-thin ${tone(i)}`, spokes(group, i))),
      ...groups.map((group, i) => chart.dots(`fig-small ${tone(i)}`, group)),
      chart.dots("fig-small fig-gray", labels ? [] : points),
      chart.lines("fig-ink fig-dashed", trails),
      chart.dots(
        "fig-small fig-ink",
        trails.flatMap((trail) => trail.slice(0, -1)),
      ),
    );
    for (const [i, handle] of handles.entries()) {
      const count = labels ? `, with ${groups[i].length} houses` : "";
      handle.place(places[i], `Center ${i}, at ${where(places[i])}${count}`);
    }
    const total = labels && shown(inertia(points, places, labels), 0);
    rounds.set(trails[0].length - (next === "Assign" ? 1 : 0));
    loss.set(total ?? "–");
    forward.textContent = next ?? "Assign";
    for (const each of [forward, play.element]) enable(each, next !== null);
    status.say(news, { aside: labels ? `The inertia is ${total}.` : "" });
  }

  function scatter() {
    const left = [...points];
    const pick = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
    begin(start.map(pick), "The centers are on houses drawn by chance.");
  }

  const reset = () => begin(start, "Drag the numbered centers, or leave them.");
  reset();
  chart.element.classList.add("fig-map");
  present(
    element,
    "K-Means, step by step",
    box("readouts", rounds.element, loss.element),
    chart.element,
    box("row", forward, play.element, button("shuffle", "Random start", scatter)),
    box("foot", status.element, button("reset", "Reset", reset)),
  );
}

function axis(label, points, column) {
  const values = points.map((point) => point[column]);
  return { label, range: [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN], steps: 4 };
}
