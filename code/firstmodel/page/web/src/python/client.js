// The page's side of the worker that holds Python.

import { siteUrl } from "../outline.js";

/** Python has gone, with all its variables. The reason is "stopped", "load" or "crash". */
export class Ended extends Error {
  constructor(reason, message) {
    super(message);
    this.reason = reason;
  }
}

export class Python {
  #worker = null;
  #pending = null;

  get started() {
    return this.#worker !== null;
  }

  /** Send one request, starting Python if need be. `onEvent` hears all that precedes its result. */
  request(request, onEvent) {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject, onEvent };
      this.#worker ??= this.#start();
      this.#worker.postMessage({ ...request, folder: siteUrl("_static/python/") });
    });
  }

  /** Static hosts send no headers for shared memory, so the only interrupt is to end the worker. */
  end(ended) {
    this.#worker?.terminate();
    this.#worker = null;
    this.#pending?.reject(ended);
    this.#pending = null;
  }

  #start() {
    const worker = new Worker(siteUrl(`_static/book/${WORKER_FILE}`), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#receive({ kind: "ended", reason: "load", what: "Python" });
    };
    return worker;
  }

  #receive(event) {
    if (event.kind === "ended") {
      this.end(new Ended(event.reason, explain(event)));
    } else if (event.kind === "result") {
      this.#pending?.resolve(event.result);
      this.#pending = null;
    } else {
      this.#pending?.onEvent(event);
    }
  }
}

function explain({ reason, what }) {
  return {
    load: `${what} could not be loaded. Check your connection and try again, or reload the page.`,
    browser: "This browser is too old to run Python. Update it, or download the notebook.",
    crash: "Python crashed, perhaps for lack of memory. It will start afresh on the next run.",
  }[reason];
}
