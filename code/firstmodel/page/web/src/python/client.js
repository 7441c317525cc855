// The page's side of the worker that holds Python.

import { PATIENCE_SECONDS } from "../loading.js";
import { fetchAhead, forget, gatherSupplies, keep } from "./downloads.js";

// The worker's code is part of this script, so that starting it asks nothing of the host.
const WORKER = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Python has gone, with all its variables. The reason is "stopped", "load", "browser" or "crash". */
export class Ended extends Error {
  constructor(reason, message) {
    super(message);
    this.reason = reason;
  }
}

export class Python {
  /** Aborted when this Python ends. */
  #life = null;
  #worker = null;
  #pending = null;
  #watchdog = null;
  #patience = PATIENCE_SECONDS;

  /** Those of the page's needs that this Python has yet to be given. */
  #due = [];
  /** Aborted to pause the downloads for them. */
  #ahead = null;
  /** What the page's cells will need, in order: see needs.js. */
  needs = [];
  /** Whether this Python has had a request. One that is only standing by has not. */
  started = false;

  /** Start Python before it is asked for. If that fails, the first request tries again. */
  standBy() {
    if (!this.#life) this.#start();
  }

  /** Send one request, starting Python if need be. `onEvent` hears all that precedes its result. */
  request(request, onEvent) {
    return new Promise((resolve, reject) => {
      this.started = true;
      this.#pending = { request, resolve, reject, onEvent };
      this.#worker?.postMessage(request);
      this.standBy();
    });
  }

  /** Static hosts send no headers for shared memory, so the only interrupt is to end the worker. */
  end(ended) {
    clearTimeout(this.#watchdog);
    this.#life?.abort();
    this.#worker?.terminate();
    this.#ahead?.abort();
    this.#life = this.#worker = this.#ahead = null;
    this.started = false;
    this.#pending?.reject(ended);
    this.#pending = null;
  }

  async #start() {
    this.#life = new AbortController();
    const { signal } = this.#life;
    const hear = (event) => signal.aborted || this.#receive(event);
    try {
      const supplies = await gatherSupplies(signal, hear);
      signal.throwIfAborted();
      this.#worker = new Worker(WORKER, { type: "module" });
      this.#worker.onmessage = ({ data }) => hear(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        hear({ kind: "ended", reason: "start" });
      };
      this.#worker.postMessage(supplies);
      if (this.#pending) this.#worker.postMessage(this.#pending.request);
      this.#due = [...this.needs];
      this.#supplyAhead();
    } catch {
      hear({ kind: "ended", reason: "load", what: "Python" });
    }
  }

  async #supplyAhead() {
    if (this.#ahead?.signal.aborted === false) return;
    this.#ahead = new AbortController();
    const { signal } = this.#ahead;
    const hand = (piece, blob) => this.#worker?.postMessage({ piece, blob });
    while (this.#due.length) {
      const isWhole = await fetchAhead(this.#due[0], signal, hand);
      if (signal.aborted || !isWhole) return;
      this.#worker.postMessage({ need: this.#due.shift() });
    }
  }

  #receive(event) {
    this.#watch(event.kind === "status" && event.what);
    // While a cell waits for a download, that gets the whole connection.
    if (event.what) this.#ahead?.abort();
    else if (this.#worker && event.kind === "status") this.#supplyAhead();
    if (event.kind === "fetched") {
      keep(event.piece, event.blob);
    } else if (event.kind === "ended") {
      if (event.reason === "start") forget();
      this.end(explain(event));
    } else if (event.kind === "result") {
      this.#pending?.resolve(event.result);
      this.#pending = null;
    } else {
      this.#pending?.onEvent(event);
    }
  }

  /** While `what` is downloading, silence is a failure. The worker is blocked and cannot tell. */
  #watch(what) {
    clearTimeout(this.#watchdog);
    if (!what) return;
    this.#watchdog = setTimeout(() => {
      this.#patience *= 2; // So that a connection that is only very slow gets there in the end.
      this.end(explain({ reason: "stall", what }));
    }, this.#patience * 1000);
  }
}

function explain({ reason, what = "Python" }) {
  const failed = `${what[0].toUpperCase()}${what.slice(1)} could not be loaded`;
  const message = {
    load: `${failed}. Check your connection and try again, or reload the page.`,
    stall: `${failed}: the download stalled. Check your connection and try again.`,
    start: `${failed}: it did not start. Try again, or close other tabs to free some memory.`,
    browser: "This browser is too old to run Python. Update it, or download the notebook.",
    crash: "Python crashed, perhaps for lack of memory. It will start afresh on the next run.",
  }[reason];
  return new Ended(["stall", "start"].includes(reason) ? "load" : reason, message);
}
