// The worker: starts Pyodide, and passes each request to page/session.py.

import { Downloads } from "./downloads.js";

const START = `
from firstmodel.page.session import Session
session = Session(send, lambda name: download(name).to_bytes())
session.install()
session`;

class OldBrowser extends Error {}

let session = null;

self.onmessage = async ({ data: { folder, method, values } }) => {
  try {
    session ??= await start(folder);
  } catch (error) {
    const reason = error instanceof OldBrowser ? "browser" : "load";
    postMessage({ kind: "ended", reason, what: "Python" });
    return;
  }
  try {
    postMessage({ kind: "status", text: "Running" });
    postMessage({ kind: "result", result: session[method](...values) });
  } catch {
    postMessage({ kind: "ended", reason: "crash" });
  }
};

function showProgress(what, loaded, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const detail = `${megabytes(loaded)} of ${megabytes(total)} MB`;
  postMessage({ kind: "status", text: `Loading ${what}`, detail, fraction: loaded / total });
}

async function start(folder) {
  postMessage({ kind: "status", text: "Loading Python" });
  const downloads = await Downloads.open(folder, showProgress);
  const [{ loadPyodide }, runtime, [interpreter, library, lock, book]] = await Promise.all([
    import(downloads.url("loader")),
    import(downloads.url("runtime")),
    downloads.all(["interpreter", "library", "lock", "package"], "Python"),
  ]);
  postMessage({ kind: "status", text: "Starting Python" });
  if (!WebAssembly.validate(interpreter)) throw new OldBrowser();

  // Pyodide would fetch these two itself, with no progress, and hang if that failed.
  const realFetch = fetch;
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(interpreter, { headers: { "Content-Type": "application/wasm" } })
      : new Response(library);
  const pyodide = await loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: new TextDecoder().decode(lock),
    createPyodideModule: runtime.default,
    env: { PYTHONHASHSEED: "0" },
  });
  self.fetch = realFetch;

  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(book, "zip", { extractDir });
  const send = (event) => postMessage(JSON.parse(event));
  const download = (name) => downloadForCell(downloads, name);
  return pyodide.runPython(START, { globals: pyodide.toPy({ send, download }) });
}

function downloadForCell(downloads, name) {
  const what = name === "numpy" ? "NumPy" : "the data";
  try {
    const bytes = downloads.now(name, what);
    postMessage({ kind: "status", text: "Running" });
    return bytes;
  } catch (error) {
    // The page ends this worker. As an ordinary exception, the failure would strike an answer
    // and its solution alike, and the judge would take that for agreement.
    postMessage({ kind: "ended", reason: "load", what: what[0].toUpperCase() + what.slice(1) });
    throw error;
  }
}
