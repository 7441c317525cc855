// K-Means a step at a time, with centers to drag.

import { button, counted, listed, sentences } from "../dom.js";
import { Chart } from "./parts/chart.js";
import { assign, fillEmptyClusters, inertia, moveCenters } from "./parts/clusters.js";
import { box, enable, player, present, readout, statusLine, undoButton } from "./parts/controls.js";
import { shown } from "./parts/numbers.js";

const MARGIN = 1;
const INVITATION = "Drag the numbered centers, or leave them.";

const named = (labels) => `${labels.length > 1 ? "Centers" : "Center"} ${listed(labels)}`;

export function mount(element, { points, centers: start, lowest }) {
  const everything = [...points, ...start];
  const [east, north] = ["east (km)", "north (km)"].map((label, i) => axis(label, everything, i));
  const span = ({ range: [low, high] }) => high - low;
  const description = "Houses, each joined by a line to the center that it was assigned to";
  const chart = new Chart(description, east, north, span(east) / span(north));
  const status = statusLine();
  const [rounds, loss] = ["round", "inertia"].map(readout);
  /** `trails` has, for each center, the places where it has been. The last is where it is. */
  let state;

  const centers = () => state.trails.map((trail) => trail.at(-1));
  const emptyIn = (labels) => [...start.keys()].filter((label) => !labels.includes(label));
  const where = (point) => `${shown(point[0], 1)} east, ${shown(point[1], 1)} north`;
  const play = player("Play", 650, step);
  const forward = button("step", "Assign", () => {
    play.pause();
    step();
  });
  const undo = undoButton(
    () => state,
    (earlier) => {
      play.pause();
      update(earlier);
    },
  );
  const handles = start.map((_, i) => {
    const onMove = (point) =>
      restart(centers().with(i, point), `Center ${i} is at ${where(point)}.`, `drag ${i}`);
    return chart.handle(i + 1, { label: i, step: () => 0.25, onMove, onTouch: play.pause });
  });

  function restart(places, news, gesture) {
    play.pause();
    undo.track(() => update(beginning(places, news, state.hasRun)), gesture);
  }

  function step() {
    if (state.next) {
      const changes = state.next === "Assign" ? assigned() : moved();
      undo.track(() => update({ ...state, ...changes, hasRun: true }));
    }
    return state.next !== null;
  }

  function assigned() {
    const labels = assign(points, centers());
    const changed = labels.filter((label, i) => label !== state.labels?.[i]).length;
    if (!changed) {
      const again = "Drag a center to try again.";
      return {
        next: null,
        news: `No house changed center, so it has finished. ${verdict()} ${again}`,
      };
    }
    const empty = emptyIn(labels);
    const news = sentences(
      state.labels
        ? `${counted(changed, "house")} changed center.`
        : "Each house has gone to its nearest center.",
      empty.length && `${named(empty)} got none.`,
      "Next, move the centers.",
    );
    return { labels, next: "Move", news };
  }

  function moved() {
    const empty = emptyIn(state.labels);
    const labels = fillEmptyClusters(points, centers(), state.labels);
    const means = moveCenters(points, labels, start.length);
    const taken = empty.length > 1 ? "they took the houses" : "it took the house";
    const news = sentences(
      empty.length && `${named(empty)} had no houses, so ${taken} farthest from any center.`,
      "Each center is now at the mean of its houses. Next, assign them again.",
    );
    const trails = state.trails.map((trail, i) => [...trail, means[i]]);
    return { trails, labels, next: "Assign", news };
  }

  function verdict() {
    const stuck = inertia(points, centers(), state.labels) > 1.01 * lowest;
    return stuck
      ? `It is stuck: a better start reaches an inertia of ${shown(lowest, 0)}.`
      : "It found every village.";
  }

  function update(newState) {
    state = newState;
    const { trails, labels, next, news } = state;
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
      const count = labels ? `, with ${counted(groups[i].length, "house")}` : "";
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
    restart(start.map(pick), "The centers are on houses drawn by chance.");
  }

  const reset = () => restart(start, INVITATION);
  update(beginning(start, INVITATION, false));
  chart.element.classList.add("fig-map");
  present(
    element,
    "K-Means, step by step",
    box("readouts", rounds.element, loss.element),
    chart.element,
    box("row", forward, play.element, undo.element, button("shuffle", "Random start", scatter)),
    box("foot", status.element, button("reset", "Reset", reset)),
  );
}

function beginning(places, news, hasRun) {
  const afresh = hasRun && "This starts a new run, and Undo leads back to the last.";
  return {
    trails: places.map((place) => [place]),
    labels: null,
    next: "Assign",
    news: sentences(news, afresh, "Next, assign the houses."),
    hasRun,
  };
}

function axis(label, points, column) {
  const values = points.map((point) => point[column]);
  return { label, range: [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN], steps: 4 };
}
