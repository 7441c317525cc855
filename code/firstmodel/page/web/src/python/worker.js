// The worker: starts Pyodide, and passes each request to the method of page/session.py it names.

import { checked, progress } from "./pieces.js";

const START = `
from firstmodel.page.session import Session
session = Session(send, lambda name: download(name).to_bytes())
session.install()
session`;

class OldBrowser extends Error {}

/** The first message brings these: see downloads.js. */
let supplies = null;
let starting = null;
/** What to prepare while nothing is asked. A Run is several requests, with short gaps. */
const needs = [];
let idle = null;
const IDLE_MS = 50;

/** A message may bring a downloaded `piece`, a `need` whose pieces have all come, or a request. */
self.onmessage = async ({ data: { piece, blob, need, method, values, ...first } }) => {
  supplies ??= first;
  if (piece) return supplies.blobs.set(piece, blob);
  if (need) needs.push(need);
  starting ??= start().catch((error) => {
    postMessage({ kind: "ended", reason: error instanceof OldBrowser ? "browser" : "start" });
  });
  const session = await starting;
  if (!session) return;
  try {
    if (method) {
      postMessage({ kind: "status", text: "Running" });
      postMessage({ kind: "result", result: session[method](...values) });
    }
    prepareWhenIdle(session);
  } catch {
    postMessage({ kind: "ended", reason: "crash" });
  }
};

function prepareWhenIdle(session) {
  clearTimeout(idle);
  if (!needs.length) return;
  idle = setTimeout(() => {
    try {
      session.prepare(needs.shift());
    } catch {
      // The cell that needs it will meet the same trouble, and say so.
    }
    prepareWhenIdle(session);
  }, IDLE_MS);
}

async function start() {
  postMessage({ kind: "status", text: "Starting Python" });
  if (!self.DecompressionStream) throw new OldBrowser();
  const [loader, runtime, interpreter, library, lock, book] = await Promise.all(
    supplies.core.map((name) => gunzip(read(name))),
  );
  if (!WebAssembly.validate(interpreter)) throw new OldBrowser();

  // Pyodide would fetch these two itself, with no progress, and hang if that failed.
  const realFetch = fetch;
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(interpreter, { headers: { "Content-Type": "application/wasm" } })
      : new Response(library);
  const { loadPyodide } = await importBytes(loader);
  const pyodide = await loadPyodide({
    indexURL: supplies.folder,
    packageBaseUrl: supplies.folder,
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule: (await importBytes(runtime)).default,
    env: { PYTHONHASHSEED: "0" },
  });
  self.fetch = realFetch;

  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(book, "zip", { extractDir });
  const send = (event) => postMessage(JSON.parse(event));
  return pyodide.runPython(START, { globals: pyodide.toPy({ send, download }) });
}

function gunzip(bytes) {
  const unpacked = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

function importBytes(bytes) {
  return import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
}

function download(name) {
  const what = name === "numpy" ? "NumPy" : "the data";
  try {
    return read(name, what);
  } catch (error) {
    // The page ends this worker. As an ordinary exception, the failure would strike an answer
    // and its solution alike, and the judge would take that for agreement.
    postMessage({ kind: "ended", reason: "load", what });
    throw error;
  }
}

/** Return an entry's bytes without returning to the event loop, as a running cell has to. */
function read(name, what) {
  const { folder, manifest, blobs } = supplies;
  const { pieces, sizes, size } = manifest[name];
  const mustFetch = pieces.some((piece) => !blobs.has(piece));
  const whole = new Uint8Array(size);
  let filled = 0;
  for (const [index, piece] of pieces.entries()) {
    if (!blobs.has(piece)) {
      postMessage(progress(what, filled, size));
      blobs.set(piece, checked(fetchNow(folder + piece), sizes[index]));
      // The page keeps it, since this worker may be ended before it could.
      postMessage({ kind: "fetched", piece, blob: blobs.get(piece) });
    }
    whole.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(blobs.get(piece))), filled);
    filled += sizes[index];
  }
  if (mustFetch) postMessage({ kind: "status", text: "Running" });
  return whole;
}

function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url}: status ${request.status}`);
  return new Blob([request.response]);
}
