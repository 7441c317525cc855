// The frame, sliders and buttons that the figures have in common.

import { button, make } from "../../dom.js";
import { shown } from "./numbers.js";

const PAUSE_BEFORE_SPEAKING_MS = 350;

export const box = (kind, ...children) => make("div", { class: `fig-${kind}` }, ...children);

export const titled = (title, part) => box("titled", make("span", {}, title), part);

/** Add the live figure. Do this last: only then does the style sheet hide the static picture. */
export function present(element, label, ...parts) {
  element.append(make("div", { class: "fig", role: "group", "aria-label": label }, ...parts));
}

/** A line that says how things stand. A screen reader hears it once the changes pause. */
export function statusLine() {
  const seen = make("span", { "aria-hidden": "true" });
  const heard = make("span", { class: "visually-hidden", role: "status" });
  const element = box("status", seen, heard);
  let timer;
  function say(text, { problem = false, aside = "" } = {}) {
    seen.textContent = text;
    element.classList.toggle("fm-problem", problem);
    clearTimeout(timer);
    const speak = () => heard.replaceChildren(`${aside} ${text}`.trim());
    if (element.isConnected) timer = setTimeout(speak, PAUSE_BEFORE_SPEAKING_MS);
    else speak();
  }
  return { element, say };
}

export function slider(label, { min, max, step, digits = 2 }, onInput) {
  const input = make("input", { type: "range", min, max, step, "aria-label": label });
  const number = make("span", { class: "fig-number", "aria-hidden": "true" });
  let current;
  const set = (value) => {
    current = value;
    input.value = value;
    input.style.setProperty("--filled", (value - min) / (max - min));
    number.textContent = shown(value, digits);
  };
  // A touch moves the thumb at once, even if it turns out to scroll the page. So wait and see.
  let touch = null;
  function accept() {
    touch = null;
    if (input.valueAsNumber === current) return;
    set(input.valueAsNumber);
    onInput(current);
  }
  input.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") touch = event;
  });
  input.addEventListener("input", () => touch || accept());
  input.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.clientX) > 4 + Math.abs(clientY - touch.clientY))
      accept();
  });
  input.addEventListener("pointerup", accept);
  input.addEventListener("pointercancel", () => {
    touch = null;
    set(current);
  });
  return {
    element: make("label", { class: "fig-slider" }, make("span", {}, label), input, number),
    set,
  };
}

/** A button that takes a step every so often, until it is pressed again or `step` returns false. */
export function player(label, milliseconds, step) {
  let timer = null;
  const element = button("run", label, () => (timer ? pause() : play()));
  function show(next) {
    timer = next;
    element.textContent = timer ? "Pause" : label;
    element.classList.toggle("fig-playing", Boolean(timer));
  }
  function pause() {
    clearInterval(timer);
    if (timer) show(null);
  }
  function play() {
    if (step(true)) show(setInterval(() => step(false) || pause(), milliseconds));
  }
  return { element, pause };
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. Its action must check too. */
export function enable(element, enabled) {
  element.setAttribute("aria-disabled", !enabled);
}

/** An Undo button. `save` returns the figure's state as JSON values, and `restore` takes it back. */
export function undoButton(save, restore) {
  const earlier = [];
  let lastGesture;
  const element = button("undo", "Undo", () => {
    if (!earlier.length) return;
    lastGesture = undefined;
    restore(JSON.parse(earlier.pop()));
    enable(element, earlier.length > 0);
  });
  /** Make a change. Changes in a row that name the same `gesture` are undone as one. */
  function track(change, gesture) {
    const before = JSON.stringify(save());
    change();
    if (JSON.stringify(save()) === before) return;
    if (!gesture || gesture !== lastGesture) earlier.push(before);
    lastGesture = gesture;
    enable(element, true);
  }
  enable(element, false);
  return { element, track };
}

/** A large number under a small name. */
export function readout(name) {
  const value = make("b");
  const element = box("readout", make("span", {}, name), value);
  return { element, set: (text) => value.replaceChildren(text) };
}

/** A row of buttons, of which one may be pressed. */
export function choices(label, names, onChoose) {
  const buttons = names.map((name) => button("plain", name, () => onChoose(name)));
  const title = make("span", { "aria-hidden": "true" }, label);
  const attributes = { class: "fig-row fig-choices", role: "group", "aria-label": label };
  function set(chosen) {
    for (const [i, name] of names.entries())
      buttons[i].setAttribute("aria-pressed", name === chosen);
  }
  return { element: make("div", attributes, title, ...buttons), set };
}
