// The row under a cell's code: Run, Stop, Reset, Step through, and what the cell is doing.

import { button, make, setText } from "../dom.js";
import { runStatus } from "../run-status.js";

const ENDINGS = { done: "Done", stopped: "Stopped" };

export class Controls {
  #cell;
  #run;
  #stop;
  #reset;
  #trace;
  status = runStatus();
  #solved = make("span", { class: "fm-solved", hidden: "" }, "Solved");
  #solvedBefore = make("span", { class: "fm-passed-before", hidden: "" }, "Passed earlier");

  constructor(cell, { onRun, onStop, onReset, onTrace }) {
    this.#cell = cell;
    this.#run = button("run", "Run", onRun);
    this.#stop = button("stop", "Stop", onStop);
    this.#reset = button("reset", "Reset", onReset);
    this.#trace = button("trace", "Step through", onTrace);
    const marks = [this.#solved, this.#solvedBefore];
    const parts = [this.#run, this.#stop, this.status.element, ...marks, this.#reset, this.#trace];
    this.#solvedBefore.title = "An answer of yours has passed. Run this code to check it.";
    cell.querySelector(".cell_input").append(make("div", { class: "fm-controls" }, ...parts));
    this.setState("idle");
  }

  get isOnScreen() {
    const { top, bottom } = this.#run.closest(".cell_input").getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  focus() {
    this.#run.focus({ preventScroll: true });
  }

  focusStepThrough() {
    this.#trace.focus();
  }

  setState(state, ...message) {
    const busy = state === "waiting" || state === "running";
    if (!busy && document.activeElement === this.#stop) this.focus();
    this.#cell.dataset.state = state;
    this.#stop.hidden = !busy;
    this.#run.textContent = state === "unavailable" ? "Try again" : "Run";
    this.#run.setAttribute("aria-disabled", busy);
    if (busy) return;
    this.status.show({ text: message.length ? "" : (ENDINGS[state] ?? "") });
    this.status.words.append(...message);
  }

  /** Screen readers hear about the cell that the reader ran, and not those that catch up. */
  set announced(isAnnounced) {
    this.status.words.setAttribute("aria-live", isAnnounced ? "polite" : "off");
  }

  showWork({ edited, undoable, solved, solvedBefore }) {
    setText(this.#reset, edited ? "Reset" : "Undo reset");
    this.#reset.toggleAttribute("hidden", !edited && !undoable);
    this.#solved.toggleAttribute("hidden", !solved);
    this.#solvedBefore.toggleAttribute("hidden", !solvedBefore);
  }
}
