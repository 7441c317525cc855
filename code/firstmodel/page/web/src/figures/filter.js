// A filter with weights to edit, which slides over a digit and fills in its feature map.

import { make } from "../dom.js";
import { box, choices, player, present, statusLine, titled } from "./parts/controls.js";
import { convolve } from "./parts/network.js";
import { clamp, shown } from "./parts/numbers.js";
import { gray, pixelCanvas, signed } from "./parts/pixels.js";
import { onArrows, onDrag } from "./parts/pointing.js";

const SIZE = 3;
const LIMIT = 9;
const NINE = [...Array(SIZE ** 2).keys()];

/** `image` has rows of pixels from 0 to 1, and `filters` has the weights for each name. */
export function mount(element, { image, filters, start }) {
  const side = image.length;
  const out = side - SIZE + 1;
  const values = image.flat();
  let weights;
  let place = start[0] * out + start[1];
  /** Whether the map is filled in only as far as the window. */
  let sliding = false;
  let hint = " Drag it, or press Slide.";

  const status = statusLine();
  const digit = pixelCanvas(side, "The digit");
  const map = pixelCanvas(out, "The feature map");
  const [frame, spot] = [box("window"), box("window")];
  const patch = NINE.map(() => make("span"));
  const total = make("b");
  const inputs = NINE.map((i) => {
    const label = `Weight in row ${Math.floor(i / SIZE)}, column ${i % SIZE}`;
    const limits = { min: -LIMIT, max: LIMIT, step: "any" };
    const input = make("input", { type: "number", ...limits, "aria-label": label });
    input.addEventListener("input", () => {
      weights[i] = clamp(input.valueAsNumber || 0, -LIMIT, LIMIT);
      presets.set(null);
      showWholeMap();
    });
    // While the reader types, the box may hold a bare minus sign, or a number that is too large.
    input.addEventListener("change", () => (input.value = weights[i]));
    input.addEventListener("focus", () => input.select());
    return input;
  });
  const presets = choices("Filter", Object.keys(filters), choose);
  const play = player("Slide", 30, (first) => {
    place = first && !sliding ? 0 : place + 1;
    sliding = place < out ** 2 - 1;
    hint = "";
    update();
    return sliding;
  });

  function choose(name) {
    weights = filters[name].flat();
    for (const i of NINE) inputs[i].value = Number(weights[i].toFixed(2));
    presets.set(name);
    showWholeMap();
  }

  function moveTo(row, column) {
    place = clamp(row, 0, out - 1) * out + clamp(column, 0, out - 1);
    hint = "";
    showWholeMap();
  }

  function showWholeMap() {
    play.pause();
    sliding = false;
    update();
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

  function update() {
    const [row, column] = [Math.floor(place / out), place % out];
    const results = [...convolve({ values, side }, { weights, biases: [0], size: SIZE }).values];
    const largest = Math.max(...results.map(Math.abs)) || 1;
    map.paint(results.slice(0, sliding ? place + 1 : undefined).map((v) => signed(v / largest)));
    const heaviest = Math.max(...weights.map(Math.abs)) || 1;
    for (const i of NINE) {
      const pixel = image[row + Math.floor(i / SIZE)][column + (i % SIZE)];
      patch[i].textContent = shown(pixel, 1);
      patch[i].style.background = `rgb(${gray(pixel)})`;
      patch[i].style.color = pixel > 0.54 ? "white" : "black";
      inputs[i].style.background = `rgb(${signed((0.6 * weights[i]) / heaviest)})`;
    }
    for (const marker of [frame, spot]) {
      marker.style.setProperty("--row", row);
      marker.style.setProperty("--column", column);
    }
    total.textContent = shown(results[place], 1);
    const where = `With its corner at row ${row}, column ${column}`;
    const [low, high] = [Math.min, Math.max].map((extreme) => shown(extreme(...results), 1));
    const aside = `The map runs from ${low} to ${high}.`;
    status.say(`${where}, the window gives ${total.textContent}.${hint}`, { aside });
  }

  digit.paint(values.map(gray));
  choose(Object.keys(filters)[0]);
  present(
    element,
    "A filter sliding over a digit",
    box("stages", stage("The digit", digit, frame, 1), stage("The feature map", map, spot, 0)),
    box(
      "product",
      titled("Pixels", box("nine", ...patch)),
      box("sign", "×"),
      titled("Weights to edit", box("nine", ...inputs)),
      box("sign", "≈"),
      titled("Sum", total),
    ),
    presets.element,
    box("foot", status.element, play.element),
  );
}
