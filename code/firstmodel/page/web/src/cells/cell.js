// One cell: its editor, its buttons and its output, kept in step with the reader's saved work.

import { button, make } from "../dom.js";
import { loadScript } from "../loading.js";
import { outline } from "../outline.js";
import { edits, hasPassed, recordVerdict, resetCell, useVersion } from "../work/edits.js";
import * as store from "../work/store.js";
import { versionsFold } from "../work/versions.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { Output } from "./output.js";
import { ReplyBox } from "./reply.js";

const LONGEST_NAME = 32;

export class Cell {
  #key;
  #notebook;
  #editor;
  #controls;
  #versions;
  #beforeReset = null;
  #tracer = null;
  #tracerScript = null;
  #replyBox = new ReplyBox(() => this.#controls.focus());
  /** Whether the reader has pressed Run, and that run has not ended. */
  isPending = false;

  constructor(element, notebook) {
    const code = element.querySelector(".cell_input pre");
    const home = code.parentElement;
    this.element = element;
    this.id = element.dataset.cell;
    this.role = element.dataset.role;
    this.original = code.textContent.replace(/\n$/, "");
    this.booksReplies = JSON.parse(element.dataset.replies ?? "[]");
    /** What `input` gets when this cell runs only to catch up: the reader's last, or the book's. */
    this.replies = this.booksReplies;
    this.#key = `${outline.page}/${this.id}`;
    this.#notebook = notebook;
    code.remove();

    const onRun = () => notebook.run(this);
    this.#editor = new Editor(home, {
      source: edits.get(this.#key) ?? this.original,
      label: this.role === "exercise" ? "Your answer, in Python" : "Python code",
      onRun,
      onChange: () => {
        this.#save();
        notebook.dropQuestion(this);
        notebook.announce();
      },
    });
    this.#controls = new Controls(element, {
      onRun,
      onStop: () => notebook.stop(),
      onReset: () => (this.isEdited ? this.reset() : this.#undoReset()),
      onTrace: () => this.#stepThrough(""),
    });
    this.#versions = versionsFold(this.#key, () => this.#controls.focus());
    element.querySelector(".cell_input").append(this.#versions.element);
    this.output = new Output(element, this.original, (snippet) => this.#stepThrough(snippet));
    store.follow(() => this.#follow());
  }

  get source() {
    return this.#editor.source;
  }

  get isEdited() {
    return this.source !== this.original;
  }

  /** The start of its code, by which a message elsewhere can refer to it. */
  get name() {
    const lines = this.source.split("\n").map((line) => line.trim());
    const line = lines.find((each) => /^(?!#|import |from )./.test(each)) ?? lines[0];
    return line.length > LONGEST_NAME ? `${line.slice(0, LONGEST_NAME - 1)}…` : line;
  }

  link() {
    return make("a", { href: `#${this.element.id}`, class: "fm-cell-link" }, this.name);
  }

  wait() {
    this.#tracer?.close();
    this.isPending = true;
    this.#controls.announced = true;
    this.#controls.setState("waiting");
    this.showStatus({ text: "Waiting" });
  }

  showStatus(status) {
    this.#controls.status.show(status);
  }

  /** Start a run, and return what takes its events. `asked` is false when it only catches up. */
  begin({ asked, source, above }) {
    let passed = null;
    const end = (state) => {
      this.#replyBox.close();
      if (asked) this.isPending = false;
      this.#controls.setState(this.isPending ? "waiting" : state);
    };
    this.#controls.announced = this.isPending;
    this.#controls.setState("running");
    this.output.expect({ source, above, asked });
    return {
      hear: (event) => {
        if (event.kind === "status" && !asked) this.showStatus(event);
        if (event.kind === "text") this.output.write(event.text);
        if (event.kind === "figure") this.output.draw(event);
        if (event.kind === "explanation") this.output.explain(event);
        if (event.kind !== "verdict") return;
        this.output.followVerdict(event);
        if (event.passed) store.solved.set(event.exercise, "yes");
        if (event.exercise !== this.id) return;
        passed = event.passed;
        recordVerdict(this.#key, source, passed);
      },
      finish: (result) => {
        this.output.finish(result, passed);
        end(result.traceback ? "failed" : "done");
        if (asked && this.#controls.isOnScreen) this.output.reveal();
      },
      abandon: () => {
        this.output.release();
        end("stopped");
      },
    };
  }

  /** Put a question from `input` at the end of the output. */
  ask(prompt, onReply) {
    this.output.pause();
    this.#replyBox.ask(this.element.querySelector(".cell"), prompt, onReply);
  }

  /** Say why a run did not happen or did not end, and which other `cell` was in the way. */
  showObstacle({ reason = "blocked", message, cell }) {
    const state = ["blocked", "stopped"].includes(reason) ? reason : "unavailable";
    const story = {
      blocked: " failed, so this one did not run.",
      stopped: " was still running when you stopped it.",
      crash: ` was running. ${message}`,
    }[reason];
    this.isPending = false;
    if (!story || !cell || cell === this) return this.#controls.setState(state, message);
    const goOn = () => {
      this.#controls.focus();
      cell.reset();
      this.#notebook.run(this);
    };
    const offer = cell.isEdited ? [" ", button("reset", "Reset it and run", goOn)] : [];
    this.#controls.setState(state, "The earlier cell ", cell.link(), story, ...offer);
  }

  /** Python has forgotten that this cell ran. */
  forget() {
    if (this.element.dataset.state === "done") this.#controls.setState("idle");
  }

  /** Put the book's code back. The reader's is kept as another version. */
  reset() {
    if (!this.isEdited) return;
    const edit = this.source;
    if (!this.isPending && this.element.dataset.state !== "running") {
      this.output.restore();
      this.replies = this.booksReplies;
      this.#controls.setState("idle");
    }
    resetCell(this.#key);
    this.#beforeReset = edit;
    this.#follow();
  }

  async #stepThrough(snippet) {
    if (this.output.holdsBack(this.source)) {
      return this.element.querySelector(".fm-reminder").scrollIntoView({ block: "nearest" });
    }
    const places = [this.element];
    this.#tracerScript ??= loadScript(() => import("../tracer/index.js"), "Step through", places);
    const { Tracer } = await this.#tracerScript;
    this.#tracer?.close();
    this.#tracer = new Tracer(this, this.#notebook, snippet, (hadFocus) => {
      this.#tracer = null;
      if (hadFocus) this.#controls.focusStepThrough();
    });
  }

  #undoReset() {
    useVersion({ cell: this.#key, source: this.#beforeReset });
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
    const isSolved = this.role === "exercise" && store.solved.has(this.id);
    const passes = isSolved && hasPassed(this.#key, this.source);
    this.#controls.showWork({
      edited: this.isEdited,
      undoable: this.#beforeReset !== null,
      solved: passes,
      solvedBefore: isSolved && !passes,
    });
    this.#versions.update(this.source);
  }
}
