// One cell: its editor, its buttons and its output, kept in step with the reader's saved work.

import { make } from "../dom.js";
import { outline } from "../outline.js";
import { edits } from "../work/edits.js";
import * as store from "../work/store.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { Output } from "./output.js";

export class Cell {
  #key;
  #editor;
  #controls;
  #output;
  #beforeReset = null;
  /** Whether the reader has pressed Run, and that run has not ended. */
  isPending = false;

  constructor(element, notebook) {
    const code = element.querySelector(".cell_input pre");
    const home = code.parentElement;
    this.element = element;
    this.id = element.dataset.cell;
    this.role = element.dataset.role;
    this.original = code.textContent.replace(/\n$/, "");
    this.#key = `${outline.page}/${this.id}`;
    code.remove();

    const onRun = () => notebook.run(this);
    this.#editor = new Editor(home, {
      source: edits.get(this.#key) ?? this.original,
      label: this.role === "exercise" ? "Your answer, in Python" : "Python code",
      onRun,
      onChange: () => {
        this.#save();
        notebook.edited(this);
      },
    });
    this.#controls = new Controls(element, {
      onRun,
      onStop: () => notebook.restart(),
      onReset: () => this.#toggleReset(),
    });
    this.#output = new Output(element);
    store.onChange(() => this.#follow());
    this.#follow();
  }

  get source() {
    return this.#editor.source;
  }

  get isEdited() {
    return this.source !== this.original;
  }

  wait() {
    this.isPending = true;
    this.#controls.announced = true;
    this.#controls.setState("waiting");
    this.showStatus({ text: "Waiting" });
  }

  showStatus(status) {
    this.#controls.status.show(status);
  }

  /** Start a run, and return what takes its events. `asked` is false when it only catches up. */
  begin({ asked, ...origin }) {
    let passed = null;
    const end = (state) => {
      if (asked) this.isPending = false;
      this.#controls.setState(this.isPending ? "waiting" : state);
    };
    this.#controls.announced = this.isPending;
    this.#controls.setState("running");
    this.#output.expect(origin, asked);
    return {
      hear: (event) => {
        if (event.kind === "status" && !asked) this.showStatus(event);
        if (event.kind === "text") this.#output.write(event.text);
        if (event.kind === "figure") this.#output.draw(event.figure);
        if (event.kind === "explanation") this.#output.explain(event);
        if (event.kind !== "verdict") return;
        this.#output.followVerdict(event);
        if (event.passed) store.solved.set(event.exercise, "yes");
        if (event.exercise === this.id) passed = event.passed;
      },
      finish: (traceback) => {
        this.#output.finish(traceback, passed);
        end(traceback ? "failed" : "done");
      },
      abandon: () => {
        this.#output.release();
        end("stopped");
      },
    };
  }

  showEnded({ reason, message }) {
    this.#giveUp(reason === "stopped" ? "stopped" : "unavailable", message);
  }

  showBlocked(failed) {
    const link = make("a", { href: `#${failed.element.id}` }, "An earlier cell");
    const advice = " failed, so this one did not run. Fix that one, or run this again to go on.";
    this.#giveUp("blocked", link, advice);
  }

  /** Python has forgotten that this cell ran. */
  forget() {
    if (this.element.dataset.state === "done") this.#controls.setState("idle");
  }

  /** Label an output that did not come from the code now on the page. */
  compareOutput(lessonsAbove) {
    this.#output.compare(this, lessonsAbove);
  }

  #giveUp(state, ...message) {
    this.isPending = false;
    this.#controls.setState(state, ...message);
  }

  #save() {
    this.#beforeReset = null;
    if (this.source === (edits.get(this.#key) ?? this.original)) return;
    if (this.isEdited) edits.set(this.#key, this.source);
    else edits.delete(this.#key);
  }

  /** Take up what is stored, which another tab may have changed. */
  #follow() {
    const stored = edits.get(this.#key) ?? this.original;
    if (stored !== this.source) this.#editor.source = stored;
    this.#controls.showWork({
      edited: this.isEdited,
      undoable: this.#beforeReset !== null,
      solved: this.role === "exercise" && store.solved.has(this.id),
    });
  }

  #toggleReset() {
    const edit = this.isEdited ? this.source : null;
    if (edit !== null && !this.isPending) {
      this.#output.restore();
      this.#controls.setState("idle");
    }
    this.#editor.source = this.#beforeReset ?? this.original;
    this.#beforeReset = edit;
    this.#follow();
  }
}
