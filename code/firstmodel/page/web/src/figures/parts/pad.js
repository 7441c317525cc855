// A square to draw on, with a pointer or with the keyboard.

import { button, make } from "../../dom.js";
import { box } from "./controls.js";
import { clamp, sum } from "./numbers.js";
import { ARROWS, isShortcut, onArrows, onDrag } from "./pointing.js";

const KEYS =
  "Arrow keys move the pen; hold two for a diagonal. Space lowers and lifts it. Delete clears.";
const STEP = 0.05;
const PEN_START = [0.3, 0.2];

export class Pad {
  /** Lists of [x, y], from 0 to 1. */
  strokes = [];
  buttons = [
    button("erase", "Clear", () => this.clear()),
    button("undo", "Undo", () => this.#keep(this.strokes.slice(0, -1))),
  ];
  #ink = make("path");
  #pen = box("pen");
  #penNews = make("span", { class: "visually-hidden", role: "status" });
  #cover = box("cover");
  #place = PEN_START;
  #isDown = false;
  #held = new Set();
  #onChange;

  /** `onChange` hears of every change to the ink. */
  constructor(onChange, invitation = "Draw a digit here") {
    this.#onChange = () => {
      this.cover();
      onChange();
    };
    const picture = make("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, this.#ink);
    const attributes = { role: "application", tabindex: 0, "aria-label": `Drawing pad. ${KEYS}` };
    const prompt = box("prompt", invitation);
    this.element = make("div", { class: "fig-pad", ...attributes }, prompt, picture);
    this.element.append(this.#cover, this.#pen, this.#penNews);
    this.help = make("div", { class: "fig-keys", "aria-hidden": "true" }, KEYS);

    // A finger on a photo is scrolling the page, and a click on a boxed one picks a digit.
    this.element.addEventListener("pointerdown", (event) => {
      const kept = event.pointerType === "mouse" ? ".fig-found" : ".fig-photo";
      if (this.#cover.querySelector(kept)) event.stopImmediatePropagation();
    });
    onDrag(this.element, this.element, {
      start: (place) => {
        this.#isDown = false;
        this.strokes.push([]);
        this.#extend(place);
      },
      move: (place) => this.#extend(place),
    });
    onArrows(this.element, (_, event) => this.#step(event));
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("keyup", ({ key }) => this.#held.delete(key));
    this.element.addEventListener("blur", () => this.#held.clear());
    this.#show();
  }

  clear() {
    this.#place = PEN_START;
    this.#keep([]);
  }

  /** Show these on the pad, until the ink next changes. */
  cover(...elements) {
    this.#cover.replaceChildren(...elements);
  }

  #keep(strokes) {
    [this.strokes, this.#isDown] = [strokes, false];
    this.#show();
    this.#onChange();
  }

  #extend(place) {
    this.strokes.at(-1)?.push(place);
    this.#show();
    this.#onChange();
  }

  #step({ key, shiftKey }) {
    this.#held.add(key);
    const moves = [...this.#held].map((held) => ARROWS[held]);
    const along = (axis) => Math.sign(sum(moves.map((move) => move[axis])));
    const length = shiftKey ? STEP / 2 : STEP;
    this.#place = this.#place.map((value, axis) => clamp(value + along(axis) * length, 0, 1));
    if (this.#isDown) this.#extend(this.#place);
    else this.#tell();
  }

  #press(event) {
    if (isShortcut(event) || ![" ", "Enter", "Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.key === "Delete" || event.key === "Backspace") {
      this.clear();
    } else {
      this.#isDown = !this.#isDown;
      if (this.#isDown) this.strokes.push([this.#place]);
      this.#tell();
      if (this.#isDown) this.#onChange();
    }
  }

  #tell() {
    const [across, down] = this.#place.map((value) => Math.round(100 * value));
    const state = this.#isDown ? "down" : "lifted";
    this.#penNews.textContent = `Pen ${state}, ${across}% across and ${down}% down.`;
    this.#show();
  }

  #show() {
    const line = (stroke) =>
      `M${stroke.map((point) => point.map((v) => v.toFixed(3))).join("L")}h0`;
    this.#ink.setAttribute("d", this.strokes.map(line).join(""));
    this.element.classList.toggle("fig-blank", this.strokes.length === 0);
    this.#pen.classList.toggle("fig-down", this.#isDown);
    this.#pen.style.left = `${100 * this.#place[0]}%`;
    this.#pen.style.top = `${100 * this.#place[1]}%`;
  }
}
