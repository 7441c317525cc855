// What stands under a cell: the book's own output, until a run in this tab replaces it.

import { button, make } from "../dom.js";
import { loadScript } from "../loading.js";
import { showTraceback } from "./carets.js";
import { explanation, reportButton } from "./help.js";
import { isSameOutput, isSameSketch } from "./likeness.js";
import { isSameCode } from "./statements.js";

export class Output {
  #cell;
  #original;
  #built;
  #fold;
  #note = make("p", { class: "fm-note", hidden: "" });
  #live = make("div", { class: "fm-output", hidden: "" });
  /** What the book shows here, and its values of the names that this cell sets. */
  #book;
  /** The run that is shown, with its `source` and the lessons `above`. Null for the book's. */
  run = null;
  /** Whether that run has ended, and showed something other than what the book shows. */
  differs = false;
  #next = null;
  #unwritten = "";
  /** This run's error and its last verdict, whose help goes below everything else. */
  #explained = null;
  #verdict = null;
  #onTrace;

  /** `onTrace` steps through the case of a check that it is given. */
  constructor(cell, original, onTrace) {
    this.#onTrace = onTrace;
    this.#cell = cell;
    this.#original = original;
    this.#built = cell.querySelector(".cell_output");
    this.#fold = cell.querySelector(".fm-predict");
    this.#book = {
      text: textIn(this.#built, ".output:not(.traceback) pre"),
      traceback: textIn(this.#built, ".traceback pre"),
      sketches: JSON.parse(cell.dataset.sketches ?? "[]"),
      values: JSON.parse(cell.dataset.values ?? "{}"),
    };
    if (this.#built) this.#built.after(this.#live);
    else (this.#fold ?? cell.querySelector(".cell")).append(this.#live);
  }

  /** Prepare for a run. The old output stays until the run has something to put in its place. */
  expect(run) {
    this.#flush();
    this.#next = { ...run, sketches: [], values: {} };
    this.#explained = this.#verdict = null;
  }

  write(text) {
    this.#takeOver();
    if (!this.#unwritten) requestAnimationFrame(() => this.#flush());
    this.#unwritten += text;
  }

  draw({ figure, sketch }) {
    this.#takeOver();
    this.#flush();
    const card = make("div", { class: "fm-chart", role: "img", "aria-label": "A figure" });
    const frame = make("figure", {}, card);
    // The book's caption and alt text describe the book's picture, and no other.
    const isBooks = this.#book.sketches.some((each) => isSameSketch(each, sketch));
    const picture = isBooks && this.#built?.querySelector("figure");
    this.run.sketches.push(sketch);
    if (picture) frame.append(picture.querySelector("figcaption").cloneNode(true));
    this.#live.append(frame);
    const alt = picture ? picture.querySelector("img").alt : "";
    loadScript(() => import("../charts/figure.js"), "The figure", [frame])
      .then(({ drawFigure }) => drawFigure(card, figure, this.#cell.clientWidth, alt))
      .catch(() => {
        const problem = "The figure could not be drawn.";
        frame.replaceWith(make("p", { class: "fm-problem" }, problem));
      });
  }

  explain(event) {
    this.#explained = event;
  }

  followVerdict(event) {
    this.#verdict = event;
  }

  /** Show all that the run has given so far, since it is about to ask a question. */
  pause() {
    this.#takeOver();
    this.release();
  }

  finish({ traceback, replies, values = {} }, passed) {
    this.#takeOver();
    this.#flush();
    const text = textIn(this.#live, ".fm-text");
    Object.assign(this.run, { traceback, replies, values, text });
    const isBooksCode = isSameCode(this.run.source, this.#original);
    const hasModel = this.#cell.dataset.role !== "exercise";
    this.differs = hasModel && !isSameOutput(this.run, this.#book, isBooksCode);
    if (passed !== null) this.#live.dataset.verdict = passed ? "passed" : "failed";
    if (this.#verdict?.entry) this.#live.append(explanation(this.#verdict));
    const snippet = this.#verdict?.case;
    const onTrace = () => this.#onTrace(snippet);
    if (snippet) this.#live.append(button("trace", "Step through this case", onTrace));
    if (this.#verdict) this.#live.append(reportButton(this.#verdict));
    if (traceback) {
      const block = make("pre", { class: "fm-traceback", tabindex: "0" });
      this.#live.append(block);
      if (this.#explained) this.#live.append(explanation(this.#explained));
      if (this.#fold && this.differs) this.#fold.open = true;
      showTraceback(block, traceback);
    }
    this.release();
  }

  /** Scroll no further than it takes to see a verdict or an error. */
  reveal() {
    const news = this.#live.querySelector(".fm-traceback") ?? (this.#verdict && this.#live);
    news?.scrollIntoView({ block: "nearest" });
  }

  /** Whether this run left a name with another value than the book's, if that is known. */
  valueDiffers(name) {
    const [mine, books] = [this.run?.values[name], this.#book.values[name]];
    return mine && books && !isSameSketch(mine, books);
  }

  /** Let the output take its own height, now that the run is over. */
  release() {
    this.#flush();
    this.#live.style.minHeight = "";
  }

  /** Show the book's output again. */
  restore() {
    [this.run, this.differs] = [null, false];
    this.#live.replaceChildren();
    this.#live.hidden = true;
    if (this.#built) this.#built.hidden = false;
  }

  /** Say how what is shown stands to the code on the page. A `kind` of "" says nothing. */
  note(kind, text) {
    const isEmpty = this.run ? !this.#live.hasChildNodes() : !this.#built;
    const isSaid = Boolean(kind) && (kind === "differs" || !isEmpty);
    // Every cell hears of every keystroke, and touching them all would restyle the whole page.
    if (this.#cell.dataset.changed === kind && this.#note.hidden !== isSaid) return;
    this.#cell.dataset.changed = kind;
    this.#note.hidden = !isSaid;
    this.#note.textContent = isSaid ? text : "";
    // One that speaks of the text below stands next to that text.
    if (kind === "differs") this.#live.after(this.#note);
    else (this.#built ?? this.#live).before(this.#note);
  }

  /** A prediction that is still to be made keeps the book's own result out of sight. */
  holdsBack(source) {
    const isHeld = this.#fold?.hasAttribute("data-waiting") && isSameCode(source, this.#original);
    if (isHeld) this.#fold.dispatchEvent(new Event("fm-held", { bubbles: true }));
    return isHeld;
  }

  #takeOver() {
    if (!this.#next) return;
    const { asked } = this.#next;
    const height = (this.run ? this.#live : this.#built)?.offsetHeight ?? 0;
    [this.run, this.differs, this.#next] = [this.#next, false, null];
    this.note("");
    if (this.#built) this.#built.hidden = true;
    if (this.#fold && asked && !this.holdsBack(this.run.source)) this.#fold.open = true;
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

function textIn(element, selector) {
  return [...(element?.querySelectorAll(selector) ?? [])].map((each) => each.textContent).join("");
}
