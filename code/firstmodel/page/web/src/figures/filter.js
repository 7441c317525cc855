// A filter with weights to edit, which slides over a digit and fills in its feature map.

import { AS_TYPED, make, sentences } from "../dom.js";
import {
  box,
  choices,
  enable,
  player,
  present,
  statusLine,
  titled,
  undoButton,
} from "./parts/controls.js";
import { convolve } from "./parts/network.js";
import { clamp, rounded, shown, sum } from "./parts/numbers.js";
import { gray, pixelCanvas, signed } from "./parts/pixels.js";
import { onArrows, onDrag } from "./parts/pointing.js";
import { asTyped, readNumber } from "./parts/typed.js";

const SIZE = 3;
const LIMIT = 100;
const NINE = [...Array(SIZE ** 2).keys()];

const cellName = (i) => `row ${Math.floor(i / SIZE)}, column ${i % SIZE}`;

/** `image` has rows of pixels from 0 to 1, and `filters` has the weights for each name. */
export function mount(element, { image, filters, start }) {
  const side = image.length;
  const out = side - SIZE + 1;
  // The sum is made from the pixels as they are shown, so that a reader can check it by hand.
  const values = image.flat().map((pixel) => rounded(pixel));
  const preset = (name) => ({ name, texts: filters[name].flat().map(asTyped) });
  /** The weights as they were typed, and the filter's name unless they are the reader's own. */
  let filter;
  let place = start[0] * out + start[1];
  /** Whether the map is filled in only as far as the window. */
  let sliding = false;
  let hint = "Drag it, or press Slide.";

  const status = statusLine();
  const digit = pixelCanvas(side, "The digit");
  const map = pixelCanvas(out, "The feature map");
  const [frame, spot] = [box("window"), box("window")];
  const patch = NINE.map(() => make("span"));
  const total = make("b");
  const equals = box("sign");
  const undo = undoButton(() => filter, use);
  const inputs = NINE.map((i) => {
    // A number box would drop the slash of 1/9, and change under the scroll wheel.
    const input = make("input", {
      type: "text",
      ...AS_TYPED,
      "aria-label": `Weight in ${cellName(i)}`,
    });
    input.addEventListener("input", () => {
      hint = "";
      undo.track(() => use({ texts: filter.texts.with(i, input.value) }), `weight ${i}`);
    });
    input.addEventListener("focus", () => input.select());
    return input;
  });
  const presets = choices("Filter", Object.keys(filters), (name) => {
    undo.track(() => use(preset(name), !filter.name && "Undo brings back your own weights."));
  });
  const play = player("Slide", 30, (first) => {
    if (play.element.getAttribute("aria-disabled") === "true") return false;
    place = first && !sliding ? 0 : place + 1;
    sliding = place < out ** 2 - 1;
    hint = "";
    update();
    return sliding;
  });

  function use(chosen, news) {
    filter = chosen;
    for (const [i, text] of filter.texts.entries()) {
      if (inputs[i].value !== text) inputs[i].value = text;
      inputs[i].style.setProperty("--length", text.length || 1);
    }
    presets.set(filter.name);
    showWholeMap(news);
  }

  function moveTo(row, column) {
    place = clamp(row, 0, out - 1) * out + clamp(column, 0, out - 1);
    hint = "";
    showWholeMap();
  }

  function showWholeMap(news) {
    play.pause();
    sliding = false;
    update(news);
  }

  /** A picture on which a drag or the arrow keys move the window. */
  function stage(title, canvas, marker, margin) {
    const label = { "aria-label": `${title}. The arrow keys move the window.` };
    const attributes = { class: "fig-stage", role: "application", tabindex: 0, ...label };
    const area = make("div", attributes, canvas.element, marker);
    const cell = (fraction) => Math.floor(fraction * canvas.element.width) - margin;
    const point = ([x, y]) => moveTo(cell(y), cell(x));
    onDrag(area, area, { start: point, move: point });
    onArrows(area, ([right, down]) =>
      moveTo(Math.floor(place / out) + down, (place % out) + right),
    );
    area.style.setProperty("--side", canvas.element.width);
    area.style.setProperty("--size", 2 * margin + 1);
    return titled(title, area);
  }

  function update(news) {
    const [row, column] = [Math.floor(place / out), place % out];
    const pixels = NINE.map(
      (i) => values[(row + Math.floor(i / SIZE)) * side + column + (i % SIZE)],
    );
    const entries = filter.texts.map((text) => readNumber(text, LIMIT));
    const weights = entries.map(({ value }) => value ?? 0);
    const heaviest = Math.max(...weights.map(Math.abs)) || 1;
    for (const [i, pixel] of pixels.entries()) {
      patch[i].textContent = shown(pixel);
      patch[i].style.background = `rgb(${gray(pixel)})`;
      patch[i].style.color = pixel > 0.54 ? "white" : "black";
      inputs[i].style.background = `rgb(${signed((0.6 * weights[i]) / heaviest)})`;
      inputs[i].setAttribute("aria-invalid", "problem" in entries[i]);
    }
    for (const marker of [frame, spot]) {
      marker.style.setProperty("--row", row);
      marker.style.setProperty("--column", column);
    }
    const unread = entries.findIndex(({ problem }) => problem);
    enable(play.element, unread < 0);
    if (unread >= 0) return showProblem(unread, entries[unread]);

    const results = [...convolve({ values, side }, { weights, biases: [0], size: SIZE }).values];
    const largest = Math.max(...results.map(Math.abs)) || 1;
    map.paint(results.slice(0, sliding ? place + 1 : undefined).map((v) => signed(v / largest)));
    const result = sum(pixels.map((pixel, i) => pixel * weights[i]));
    equals.textContent = Math.abs(result - rounded(result)) < 1e-9 ? "=" : "≈";
    total.textContent = shown(result);
    const where = `With its corner at row ${row}, column ${column}`;
    const [low, high] = [Math.min, Math.max].map((extreme) => shown(extreme(...results)));
    const scale = `The map runs from ${low} to ${high}.`;
    status.say(sentences(news, `${where}, the window gives ${shown(result)}.`, scale, hint));
  }

  /** No weight is guessed at, so there is no sum or map until all nine can be read. */
  function showProblem(i, { problem, unfinished }) {
    map.paint([]);
    [equals.textContent, total.textContent] = ["=", "?"];
    status.say(`The weight in ${cellName(i)} ${problem}.`, { problem: !unfinished });
  }

  digit.paint(values.map(gray));
  use(preset(Object.keys(filters)[0]));
  present(
    element,
    "A filter sliding over a digit",
    box("stages", stage("The digit", digit, frame, 1), stage("The feature map", map, spot, 0)),
    presets.element,
    box(
      "product",
      titled("Pixels, rounded", box("nine", ...patch)),
      box("sign", "×"),
      titled("Weights to edit", box("nine", ...inputs)),
      equals,
      titled("Sum", total),
    ),
    box("foot", status.element, box("row", play.element, undo.element)),
  );
}
