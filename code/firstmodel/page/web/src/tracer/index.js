// Step through: asks Python to record a cell's run, and lets the reader walk along the recording.

import { ReplyBox } from "../cells/reply.js";
import { button, make } from "../dom.js";
import { runStatus } from "../run-status.js";
import { Listing } from "./listing.js";
import { sentenceFor } from "./sentences.js";
import { showCalls } from "./variables.js";

export class Tracer {
  #cell;
  #notebook;
  #snippet;
  #onClose;
  #basis;
  #talk;
  #trace = null;
  #place = 0;
  #status = runStatus();
  #listing = new Listing();
  #back = button("back", "Back", () => this.#show(this.#place - 1));
  #next = button("step", "Next", () => this.#show(this.#place + 1));
  #stop = button("stop", "Stop", () => this.#notebook.restart());
  #slider = make("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
  #count = make("span", { class: "fm-trace-count" });
  #sentence = make("p", { class: "fm-trace-says", role: "status" });
  #question = make("div");
  #replyBox = new ReplyBox(() => this.#next.focus({ preventScroll: true }));
  #calls = make("div", { class: "fm-trace-calls" });
  #output = make("pre", { tabindex: "0", role: "group", "aria-label": "Output so far" });
  #printed = make(
    "div",
    { class: "fm-trace-output" },
    make("b", {}, "Output so far"),
    this.#output,
  );
  #panel = make("div", { class: "fm-tracer", role: "group", tabindex: "-1" });

  /** With a `snippet`, step through only that case of the cell's check. */
  constructor(cell, notebook, snippet, onClose) {
    [this.#cell, this.#notebook, this.#snippet, this.#onClose] = [cell, notebook, snippet, onClose];
    this.#talk = { id: `${cell.id} traced`, replies: snippet ? cell.output.run.replies : [] };
    this.#basis = notebook.basisOf(cell);
    notebook.addEventListener("change", this.#closeIfOutdated);
    this.#layOut();
    this.#record();
  }

  close() {
    this.#notebook.removeEventListener("change", this.#closeIfOutdated);
    const hadFocus = this.#panel.contains(document.activeElement);
    this.#panel.remove();
    delete this.#cell.element.dataset.tracing;
    this.#onClose(hadFocus);
  }

  #closeIfOutdated = () => {
    if (this.#notebook.basisOf(this.#cell) !== this.#basis) this.close();
  };

  #layOut() {
    const close = button("close", "Close", () => this.close());
    const title = make("strong", {}, this.#snippet ? "Step through this case" : "Step through");
    const moves = [this.#back, this.#next, this.#slider, this.#count];
    const body = make("div", { class: "fm-trace-body" });
    body.append(make("div", { class: "fm-trace-moves" }, ...moves, this.#sentence));
    body.append(this.#listing.element, this.#question, this.#calls, this.#printed);
    const top = [title, this.#status.element, this.#stop, close];
    this.#panel.append(make("div", { class: "fm-trace-top" }, ...top), body);
    this.#panel.ariaLabel = title.textContent;
    this.#slider.addEventListener("input", () => this.#show(this.#slider.valueAsNumber));
    this.#panel.addEventListener("keydown", (event) => this.#onKey(event));
    this.#cell.element.querySelector(".cell_input").after(this.#panel);
    this.#panel.focus({ preventScroll: true });
  }

  #onKey(event) {
    if (event.key === "Escape") return this.close();
    const places = { ArrowLeft: this.#place - 1, ArrowRight: this.#place + 1, Home: 0, End: 1e9 };
    const isOurs = event.target.matches("button, .fm-tracer") && !event.altKey && !event.metaKey;
    if (!(isOurs && this.#trace && event.key in places)) return;
    event.preventDefault();
    this.#show(places[event.key]);
  }

  async #record() {
    const values = [this.#cell.source, this.#snippet, JSON.stringify(this.#talk)];
    const hear = (event) => event.kind === "status" && this.#status.show(event);
    this.#status.show({ text: "Waiting" });
    this.#stop.hidden = false;
    this.#notebook.dropQuestion();
    try {
      const request = { method: "trace", values };
      this.#trace = JSON.parse(await this.#notebook.requestAt(this.#cell.element, request, hear));
    } catch (error) {
      if (!this.#panel.isConnected) return;
      this.close();
      return this.#cell.showObstacle(error);
    }
    if (!this.#panel.isConnected) return;
    const hasFocus = this.#panel.contains(document.activeElement);
    this.#status.show({});
    this.#stop.hidden = true;
    this.#cell.element.dataset.tracing = this.#snippet ? "case" : "cell";
    this.#slider.max = this.#trace.steps.length - 1;
    this.#printed.hidden = !(this.#trace.traceback || this.#trace.steps.at(-1).output);
    this.#listing.reserve(this.#trace.sources);
    this.#show(this.#place);
    if (!hasFocus) return;
    this.#next.focus({ preventScroll: true });
    this.#panel.scrollIntoView({ block: "nearest" });
  }

  #show(place) {
    const { steps, sources } = this.#trace;
    this.#place = Math.max(0, Math.min(place, steps.length - 1));
    const [before, step] = [steps[this.#place - 1], steps[this.#place]];
    const isLast = this.#place === steps.length - 1;
    this.#slider.value = this.#place;
    this.#slider.style.setProperty("--filled", this.#place / (steps.length - 1 || 1));
    this.#count.textContent = `${this.#place + 1} of ${steps.length}`;
    this.#slider.ariaValueText = this.#count.textContent;
    this.#back.ariaDisabled = this.#place === 0;
    this.#next.ariaDisabled = isLast;
    this.#panel.dataset.event = isLast && this.#trace.traceback ? "error" : step.event;
    this.#sentence.textContent = sentenceFor(step, before, this.#trace, this.#snippet);
    this.#listing.show(sources, step, before);
    showCalls(this.#calls, step, before);
    this.#output.textContent = step.output + ((isLast && this.#trace.traceback) || "");
    this.#output.scrollTop = this.#output.scrollHeight;
    if (isLast && "prompt" in this.#trace) this.#ask();
    else this.#replyBox.close();
  }

  /** The recording ends at a question. With the reply, the next one gets further. */
  #ask() {
    const onReply = (reply) => {
      this.#talk = { ...this.#talk, replies: [...this.#talk.replies, reply], resumes: true };
      this.#record();
    };
    const quiet = document.activeElement === this.#slider;
    this.#replyBox.ask(this.#question, this.#trace.prompt, onReply, { quiet });
  }
}
