// Decides what runs, and in what order. It fires "change" when it starts or stops working.

import { Ended, Python } from "../python/client.js";

export class Notebook extends EventTarget {
  #python = new Python();
  #queue = Promise.resolve();
  #jobs = new Set();
  /** For each lesson that this Python has run: its source then, and whether it failed. */
  #ran = new Map();
  cells = [];

  /** `loadCells` resolves to the page's editable cells, in order. */
  constructor(loadCells) {
    super();
    this.ready = loadCells().then((cells) => {
      this.cells = cells;
      this.#markOldOutputs();
    });
  }

  get state() {
    if (this.#jobs.size) return "busy";
    return this.#python.started ? "ready" : "off";
  }

  /** Run a cell, after the lessons above it that have not run. */
  async run(cell) {
    if (cell.isPending) return;
    cell.wait();
    try {
      await this.#enqueue(async () => {
        const onStatus = (status) => cell.showStatus(status);
        const failed = await this.#catchUp(cell.element, onStatus);
        if (failed) cell.showBlocked(failed);
        else await this.#execute(cell, { asked: true, onStatus });
      });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      cell.showEnded(error);
    }
  }

  /** End Python and drop whatever is waiting. Stop and Restart both come to this. */
  restart() {
    const ended = new Ended("stopped", "Stopped. Python will start afresh on the next run.");
    this.#python.end(ended);
    this.#forget(ended);
    this.#announce();
  }

  /** Hear that a cell's source has changed. */
  edited(cell) {
    const ran = this.#ran.get(cell);
    // A lesson that was mended, or put back as the book has it, is due to run again.
    if (ran && (ran.failed || (!cell.isEdited && ran.source !== cell.source))) ran.due = true;
    this.#markOldOutputs();
  }

  /** What a figure at this element may ask of Python. See docs/figures.md. */
  pythonAt(element) {
    return {
      hasRun: () => this.#due(element).length === 0 && this.#python.started,
      runAbove: (onStatus = () => {}) =>
        this.#enqueue(async () => {
          if (await this.#catchUp(element, onStatus)) {
            throw new Error("A cell above failed. Fix it or reset it, and try again.");
          }
        }),
      call: (name, values, onStatus = () => {}) =>
        this.#enqueue(async () => {
          const request = { method: "call", values: [name, JSON.stringify(values)] };
          const hear = (event) => event.kind === "status" && onStatus(event);
          const { value, error } = JSON.parse(await this.#python.request(request, hear));
          if (error) throw new Error(error);
          return value;
        }),
      stop: () => this.restart(),
      onChange: (listener) => this.addEventListener("change", listener),
    };
  }

  #enqueue(work) {
    const job = { ended: null };
    this.#jobs.add(job);
    this.#announce();
    const done = this.#queue.then(async () => {
      try {
        await this.ready;
        if (job.ended) throw job.ended;
        return await work();
      } catch (error) {
        if (error instanceof Ended && !job.ended) this.#forget(error);
        throw error;
      } finally {
        this.#jobs.delete(job);
        this.#announce();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #forget(ended) {
    for (const cell of this.#ran.keys()) cell.forget();
    this.#ran.clear();
    for (const job of this.#jobs) job.ended ??= ended;
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** The lessons that an element builds on. An exercise runs alone, so it has none. */
  #lessonsAbove(element) {
    if (element.dataset.role === "exercise") return [];
    const isAbove = (cell) =>
      cell.element.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    return this.cells.filter((cell) => cell.role === "lesson" && isAbove(cell));
  }

  #due(element) {
    return this.#lessonsAbove(element).filter((cell) => this.#ran.get(cell)?.due ?? true);
  }

  /** Run the lessons that are due above an element. Return the first that fails, if one does. */
  async #catchUp(element, onStatus) {
    const due = this.#due(element);
    for (const [index, cell] of due.entries()) {
      const earlier = { text: "Running earlier cells", detail: `${index + 1} of ${due.length}` };
      const relay = (status) => onStatus(status.text === "Running" ? earlier : status);
      if (await this.#execute(cell, { asked: false, onStatus: relay })) return cell;
    }
    return null;
  }

  /** Run one cell, and return its traceback or "". */
  async #execute(cell, { asked, onStatus }) {
    const { source } = cell;
    const above = this.#lessonsAbove(cell.element);
    const run = cell.begin({
      asked,
      source,
      above: above.map((lesson) => this.#ran.get(lesson).source),
      asInBook: !cell.isEdited && above.every((c) => this.#ran.get(c).source === c.original),
    });
    const request = { method: "run", values: [source, cell.role === "exercise"] };
    try {
      const traceback = await this.#python.request(request, (event) => {
        if (event.kind === "status") onStatus(event);
        run.hear(event);
      });
      this.#ran.set(cell, { source, failed: Boolean(traceback), due: false });
      run.finish(traceback);
      return traceback;
    } catch (error) {
      run.abandon();
      throw error;
    } finally {
      this.#markOldOutputs();
    }
  }

  #markOldOutputs() {
    for (const cell of this.cells) cell.compareOutput(this.#lessonsAbove(cell.element));
    for (const figure of document.querySelectorAll(".fm-cell[data-role=figure]")) {
      const edited = this.#lessonsAbove(figure).some((cell) => cell.isEdited);
      figure.toggleAttribute("data-after-edit", edited);
    }
  }
}
