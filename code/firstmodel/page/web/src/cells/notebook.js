// Decides what runs, and in what order: a cell sees what the lessons above it would leave, if they
// ran from the top as they now stand. It fires "change" when its work or any cell's code changes.

import { Ended, Python } from "../python/client.js";
import { hasStarted } from "../python/kept.js";
import { needsOf } from "../python/needs.js";

/** The state of a Python that has run nothing. See page/states.py. */
const FRESH = 0;

/** A lesson above has failed. */
class Blocked extends Error {
  constructor(cell) {
    super(`The cell “${cell.name}” above failed. Fix it or reset it, and try again.`);
    this.cell = cell;
  }
}

/** The reader has left a cell's question without a reply. Python itself goes on. */
class Unanswered extends Error {
  reason = "stopped";
  message = "Stopped";
}

export class Notebook extends EventTarget {
  #python = new Python();
  #queue = Promise.resolve();
  #jobs = new Set();
  /** Each lesson's latest run: `source`, `replies`, the state it went `from`, and any `to`. */
  #ran = new Map();
  /** The cell that is running, or that was when Python ended. */
  #running = null;
  /** The cells that have crashed Python, and have not run well since. */
  #crashed = new Set();
  /** While `input` waits: the `cell` that asks, and how to `drop` its question. */
  #question = null;
  cells = [];

  /** `loadCells` resolves to the page's editable cells, in order. */
  constructor(loadCells) {
    super();
    this.ready = loadCells().then((cells) => {
      this.cells = cells;
      this.#python.needs = needsOf(cells);
      this.announce();
      if (cells.length) this.#standBy();
    });
  }

  /** Have Python ready for a reader who has run code before, once this tab is in front. */
  async #standBy() {
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => this.#standBy(), { once: true });
    } else if (await hasStarted()) {
      this.#python.standBy();
      if (this.#python.needs.includes("numpy")) import("../charts/figure.js").catch(() => {});
    }
  }

  get state() {
    if (this.#question) return "asking";
    if (this.#jobs.size) return "busy";
    return this.#python.started ? "ready" : "off";
  }

  /** Run a cell, after those of the lessons above it that need to. */
  async run(cell) {
    if (cell.isPending) return;
    this.dropQuestion();
    cell.wait();
    const onStatus = (status) => cell.showStatus(status);
    try {
      await this.#enqueue(async () => {
        const { source } = cell;
        const above = this.#codeAbove(cell.element);
        const from = await this.#reach(above, onStatus);
        await this.#execute({ cell, source }, above, { from, asked: true, onStatus });
      });
    } catch (error) {
      if (![Ended, Blocked, Unanswered].some((kind) => error instanceof kind)) throw error;
      cell.showObstacle(error);
      if (error.isFirstCrash) await this.run(cell); // With care, it may give a proper error.
    }
  }

  /**
   * Bring Python to the state above an element, and send it a request in that element's place.
   * Unless it is to be `exactly` that state, what figures' calls have changed may remain.
   */
  requestAt(element, request, onEvent, { exactly = true } = {}) {
    return this.#enqueue(async () => {
      const onStatus = (status) => onEvent({ kind: "status", ...status });
      await this.#reach(this.#codeAbove(element), onStatus, exactly);
      return this.#python.request(request, onEvent);
    });
  }

  /** End Python and drop whatever is waiting. Stop and Restart both come to this. */
  restart() {
    const ended = new Ended("stopped", "Stopped. Python will start afresh on the next run.");
    this.#python.end(ended);
    this.#question?.drop(ended);
    this.#forget(ended);
    this.announce();
    this.#standBy();
  }

  /** Stop what is running. A cell that only waits for a reply can end without Python's ending. */
  stop() {
    if (this.#question) this.dropQuestion();
    else this.restart();
  }

  /** Give up waiting for a reply: in any cell, or only in this one. */
  dropQuestion(cell = this.#question?.cell) {
    if (cell && cell === this.#question?.cell) {
      this.#question.drop(Object.assign(new Unanswered(), { cell }));
    }
  }

  /** Whether a lesson, and all those above it, have run as they now stand. */
  isCurrent(cell) {
    const code = [...this.#codeAbove(cell.element), { cell, source: cell.source }];
    return this.#trail(code).states.length > code.length;
  }

  /** A text that changes when a cell's code does, or anything that it builds on. */
  basisOf(cell) {
    const above = this.#codeAbove(cell.element).map((each) => [each.source, each.cell.replies]);
    return JSON.stringify([cell.source, above]);
  }

  /** What a figure at this element may ask of Python. See docs/figures.md. */
  pythonAt(element) {
    const progress = () => {
      const above = this.#codeAbove(element);
      const { states, failed } = this.#trail(above);
      const problem = failed ? new Blocked(failed).message : "";
      return { done: states.length - 1, total: above.length, problem };
    };
    return {
      progress,
      hasRun: () => this.#python.started && progress().done === progress().total,
      runAbove: async (onStatus = () => {}) => {
        await this.#enqueue(() => this.#reach(this.#codeAbove(element), onStatus, false));
      },
      call: async (name, values, onStatus = () => {}) => {
        const request = { method: "call", values: [name, JSON.stringify(values)] };
        const hear = (event) => event.kind === "status" && onStatus(event);
        const answer = await this.requestAt(element, request, hear, { exactly: false });
        const { value, error } = JSON.parse(answer);
        if (error) throw new Error(error);
        return value;
      },
      stop: () => this.restart(),
      onChange: (listener) => this.addEventListener("change", listener),
    };
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  #enqueue(work) {
    const job = { ended: null };
    this.#jobs.add(job);
    this.announce();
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
        this.announce();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  #forget(ended) {
    ended.cell = this.#running;
    ended.isFirstCrash = ended.reason === "crash" && ended.cell && !this.#crashed.has(ended.cell);
    if (ended.isFirstCrash) this.#crashed.add(ended.cell);
    this.#running = null;
    for (const cell of this.cells) cell.forget();
    this.#ran.clear();
    for (const job of this.#jobs) job.ended ??= ended;
  }

  /** Each {cell, source} that an element builds on. An exercise runs alone, so it has none. */
  #codeAbove(element) {
    if (element.dataset.role === "exercise") return [];
    const isAbove = (cell) =>
      cell.element.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
    const lessons = this.cells.filter((cell) => cell.role === "lesson" && isAbove(cell));
    return lessons.map((cell) => ({ cell, source: cell.source }));
  }

  /** Follow lessons from the top while each has run as it stands, on what the last one left. */
  #trail(lessons) {
    const states = [FRESH];
    for (const { cell, source } of lessons) {
      const ran = this.#ran.get(cell);
      if (ran?.source !== source || ran.from !== states.at(-1)) break;
      if (ran.replies !== cell.replies) break;
      if (ran.to === undefined) return { states, failed: cell };
      states.push(ran.to);
    }
    return { states };
  }

  /** Bring Python to the state that these lessons leave, and return its number. */
  async #reach(lessons, onStatus, exactly = true) {
    for (;;) {
      const { states, failed } = this.#trail(lessons);
      if (failed) throw new Blocked(failed);
      // A lesson builds on nothing that a figure's call has changed.
      const values = [JSON.stringify(states), exactly || states.length <= lessons.length];
      const hear = (event) => event.text !== "Running" && onStatus(event);
      const done = await this.#python.request({ method: "rewind", values }, hear);
      if (done === lessons.length) return states[done];
      const detail = [`${done + 1} of ${lessons.length}: `, lessons[done].cell.link()];
      const relay = (status) =>
        onStatus(status.text === "Running" ? { text: "Running earlier cells", detail } : status);
      const how = { from: states[done], asked: false, onStatus: relay };
      await this.#execute(lessons[done], lessons.slice(0, done), how);
    }
  }

  async #execute({ cell, source }, above, { from, asked, onStatus }) {
    const basis = above.map(({ cell, source }) => ({ source, replies: cell.replies }));
    const run = cell.begin({ asked, source, above: basis });
    const isLesson = cell.role === "lesson";
    const values = [source, isLesson ? cell.id : "", this.#crashed.has(cell)];
    const talk = { id: cell.id, replies: asked ? [] : cell.replies, resumes: false };
    const send = async () => {
      this.#running = cell;
      const request = { method: "run", values: [...values, JSON.stringify(talk)] };
      const answer = await this.#python.request(request, (event) => {
        if (event.kind === "status") onStatus(event);
        run.hear(event);
      });
      this.#running = null;
      return JSON.parse(answer);
    };
    try {
      let result = await send();
      // See page/asking.py: each reply means another run, from the same state.
      while ("prompt" in result) {
        this.#ran.delete(cell);
        const detail = asked ? "" : [" in ", cell.link()];
        onStatus({ text: "Waiting for your reply", detail });
        talk.replies = [...talk.replies, await this.#replyTo(cell, result.prompt)];
        talk.resumes = true;
        from = await this.#reach(above, onStatus);
        result = await send();
      }
      if (talk.resumes) cell.replies = talk.replies;
      if (!result.traceback) this.#crashed.delete(cell);
      if (isLesson) this.#ran.set(cell, { source, replies: cell.replies, from, to: result.state });
      run.finish(result);
    } catch (error) {
      run.abandon();
      throw error;
    } finally {
      this.announce();
    }
  }

  async #replyTo(cell, prompt) {
    try {
      return await new Promise((resolve, drop) => {
        this.#question = { cell, drop };
        cell.ask(prompt, resolve);
        this.announce();
      });
    } finally {
      this.#question = null;
      this.announce();
    }
  }
}
