// Loads the scripts that a page puts off. A failure is shown in their place, and can be retried.

import { button, make } from "./dom.js";
import { siteUrl } from "./outline.js";

/** A download that is silent for this long has failed. */
export const PATIENCE_SECONDS = 30;

const SCRIPTS = siteUrl("_static/book/scripts/");
const IMPORT = /(from|import|import\()"(?:[^"\s]*\/scripts|\.)\/([\w.-]+\.js)"/g;

/** Settle as `promise` does, or fail after some seconds. */
export function within(seconds, promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("It took too long.")), seconds * 1000);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * A figure's weights, which are most of its page's size and so wait until they are wanted.
 * `load` resolves to whether `value` has arrived. After a failure, the next call tries again.
 */
export function onDemand(shared, prepare = (value) => value) {
  let loading = null;
  async function download() {
    weights.value = prepare(
      shared.file ? await (await fetch(siteUrl(shared.file))).json() : shared,
    );
    return true;
  }
  const load = () =>
    (loading ??= within(PATIENCE_SECONDS, download()).catch(() => (loading = null)));
  const weights = { value: null, load };
  return weights;
}

/** Return a line that says what failed, with a button that calls `retry`. */
export function failureNotice(what, retry) {
  const words = make(
    "span",
    { role: "alert" },
    `${what} could not be loaded. Check your connection.`,
  );
  const again = button("restart", "Try again", retry);
  return make("p", { class: "fm-problem fm-failure" }, words, again);
}

/**
 * Resolve to the module that `importer` imports, however many tries that takes.
 * Until then, each of `places` ends with a notice that `what` could not be loaded.
 */
export function loadScript(importer, what, places) {
  let notices = [];
  let hasArrived = false;
  const removeNotices = () => {
    for (const notice of notices) notice.remove();
    removeEventListener("online", retry);
  };
  function showNotices() {
    if (hasArrived) return;
    if (!notices.length) notices = places.map(() => failureNotice(what, retry));
    for (const [index, notice] of notices.entries()) {
      if (index) notice.firstChild.removeAttribute("role"); // One announcement is enough.
      notice.lastChild.textContent = "Try again";
      if (!notice.isConnected) places[index].append(notice);
    }
    addEventListener("online", retry);
  }
  function retry() {
    for (const notice of notices) notice.lastChild.textContent = "Trying…";
    // The bundler has written the file's name into the function.
    const [[, , name]] = String(importer).matchAll(IMPORT);
    attempt(workingAddress(name).then((address) => import(address)));
  }
  let arrive;
  function attempt(loading) {
    // One that is late may still arrive.
    const shown = loading.then((module) => {
      hasArrived = true;
      removeNotices();
      arrive(module);
    });
    within(PATIENCE_SECONDS, shown).catch(showNotices);
  }
  return new Promise((resolve) => {
    arrive = resolve;
    attempt(importer());
  });
}

const copies = new Map();

/**
 * A browser may remember a failed or stalled import until the page is reloaded, which would end
 * Python. So such a script is fetched again as a copy, whose own imports are treated alike.
 */
async function workingAddress(name) {
  if (copies.has(name)) return copies.get(name);
  const address = SCRIPTS + name;
  if (await within(1, import(address)).catch(() => null)) return address;
  const response = await fetch(address, { cache: "no-store" });
  if (!response.ok) throw new Error(`${name} has status ${response.status}`);
  let code = (await response.text()).replaceAll("import.meta.url", () => JSON.stringify(address));
  for (const [text, how, other] of [...code.matchAll(IMPORT)]) {
    const target = how === "import(" ? SCRIPTS + other : await workingAddress(other);
    code = code.replace(text, () => `${how}"${target}"`);
  }
  const copy = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  await import(copy); // A login page may have come in its place.
  copies.set(name, copy);
  return copy;
}
