// What stands under a cell: the book's own output, until a run in this tab replaces it.

import { make } from "../dom.js";
import { explanation, reportButton } from "./help.js";

const NOTES = {
  book: {
    own: "This is the book’s output, from before your edit.",
    above: "The book’s output, without your edits above.",
  },
  live: {
    own: "This output is from before your last edit.",
    above: "A cell above has changed since this ran.",
  },
};

export class Output {
  #cell;
  #built;
  #fold;
  #note = make("p", { class: "fm-note", hidden: "" });
  #live = make("div", { class: "fm-output", hidden: "" });
  /** The code that the live output came from, or null while the book's is shown. */
  #origin = null;
  #next = null;
  #unwritten = "";
  /** This run's error and its last verdict, whose help goes below everything else. */
  #explained = null;
  #verdict = null;

  constructor(cell) {
    this.#cell = cell;
    this.#built = cell.querySelector(".cell_output");
    this.#fold = cell.querySelector(".fm-predict");
    const home = this.#fold ?? cell.querySelector(".cell");
    home.insertBefore(this.#note, this.#built);
    home.append(this.#live);
  }

  /** Prepare for a run. The old output stays until the run has something to put in its place. */
  expect(origin, asked) {
    this.#flush();
    this.#next = { origin, asked };
    this.#explained = this.#verdict = null;
  }

  write(text) {
    this.#takeOver();
    if (!this.#unwritten) requestAnimationFrame(() => this.#flush());
    this.#unwritten += text;
  }

  draw(figure) {
    this.#takeOver();
    this.#flush();
    const card = make("div", { class: "fm-chart", role: "img", "aria-label": "A figure" });
    const frame = make("figure", {}, card);
    // The book's caption and alt text describe the book's picture, and no other.
    const picture = this.#origin.asInBook && this.#built?.querySelector("figure");
    if (picture) frame.append(picture.querySelector("figcaption").cloneNode(true));
    this.#live.append(frame);
    const alt = picture ? picture.querySelector("img").alt : "";
    import("../charts/figure.js")
      .then(({ drawFigure }) => drawFigure(card, figure, this.#cell.clientWidth, alt))
      .catch(() => {
        const problem = "The figure could not be drawn. Check your connection, and reload.";
        frame.replaceWith(make("p", { class: "fm-problem" }, problem));
      });
  }

  explain(event) {
    this.#explained = event;
  }

  followVerdict(event) {
    this.#verdict = event;
  }

  finish(traceback, passed) {
    this.#takeOver();
    this.#flush();
    if (passed !== null) this.#live.dataset.verdict = passed ? "passed" : "failed";
    if (this.#verdict?.entry) this.#live.append(explanation(this.#verdict));
    if (this.#verdict) this.#live.append(reportButton(this.#verdict));
    if (traceback) {
      this.#live.append(make("pre", { class: "fm-traceback", tabindex: "0" }, traceback));
      if (this.#explained) this.#live.append(explanation(this.#explained));
      if (this.#fold) this.#fold.open = true;
    }
    this.release();
  }

  /** Let the output take its own height, now that the run is over. */
  release() {
    this.#flush();
    this.#live.style.minHeight = "";
  }

  /** Show the book's output again. */
  restore() {
    this.#origin = null;
    this.#live.replaceChildren();
    this.#live.hidden = true;
    if (this.#built) this.#built.hidden = false;
  }

  compare(cell, lessonsAbove) {
    const { source, above } = this.#origin ?? {
      source: cell.original,
      above: lessonsAbove.map((lesson) => lesson.original),
    };
    const isEmpty = this.#origin ? !this.#live.hasChildNodes() : !this.#built;
    const changedAbove = lessonsAbove.some((lesson, index) => lesson.source !== above[index]);
    const change = isEmpty ? "" : source !== cell.source ? "own" : changedAbove ? "above" : "";
    this.#cell.dataset.changed = change;
    this.#note.hidden = !change;
    this.#note.textContent = NOTES[this.#origin ? "live" : "book"][change] ?? "";
  }

  #takeOver() {
    if (!this.#next) return;
    const { origin, asked } = this.#next;
    const height = (this.#origin ? this.#live : this.#built)?.offsetHeight ?? 0;
    this.#next = null;
    this.#origin = origin;
    this.#note.hidden = true;
    this.#cell.dataset.changed = "";
    if (this.#built) this.#built.hidden = true;
    if (this.#fold && asked) this.#fold.open = true;
    delete this.#live.dataset.verdict;
    this.#live.replaceChildren();
    this.#live.setAttribute("aria-live", asked ? "polite" : "off");
    this.#live.style.minHeight = `${height}px`; // The page below stays still during the run.
    this.#live.hidden = false;
  }

  #flush() {
    if (!this.#unwritten) return;
    if (!this.#live.lastElementChild?.matches(".fm-text")) {
      this.#live.append(make("pre", { class: "fm-text", tabindex: "0" }));
    }
    const block = this.#live.lastElementChild;
    const atEnd = block.scrollTop + block.clientHeight >= block.scrollHeight - 4;
    // As on a terminal, a carriage return starts its line again.
    block.textContent = (block.textContent + this.#unwritten)
      .split(/\r?\n/)
      .map((line) => line.slice(line.lastIndexOf("\r", line.length - 2) + 1))
      .join("\n");
    this.#unwritten = "";
    if (atEnd) block.scrollTop = block.scrollHeight;
  }
}
