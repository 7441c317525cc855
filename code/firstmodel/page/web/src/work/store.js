// The reader's work, in localStorage. Each item has its own key, so a tab writes only what was
// changed in it, and nothing here ever drops an item because the book no longer knows it.
// Where storage is blocked, templates/before-theme.js has put a forgetful one in its place.

import { outline, siteUrl } from "../outline.js";

// Courses on one host share the book's exercises, but each has its own assignments.
const COURSE = `firstmodel:course:${encodeURIComponent(new URL(siteUrl("./")).pathname)}:`;

function isCourses(name) {
  const [page, id = page] = name.split("/");
  return name.match(/^assignment-.*\//) || outline.own?.includes(id);
}

/** Changes that the browser refused to store, which last as long as this page. Null is deleted. */
const unsaved = new Map();
const changes = new EventTarget();
let isBatching = false;
/** Every cell lists its versions after every keystroke, so the keys are read once a change. */
let storedKeys = null;

class Shelf {
  #prefixes;

  constructor(name) {
    this.#prefixes = [`firstmodel:${name}:`, `${COURSE}${name}:`];
  }

  #key(name) {
    return this.#prefixes[isCourses(name) ? 1 : 0] + name;
  }

  get(name) {
    const key = this.#key(name);
    return unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(key);
  }

  has(name) {
    return this.get(name) !== null;
  }

  set(name, text) {
    unsaved.set(this.#key(name), text);
    if (!isBatching) save();
  }

  delete(name) {
    this.set(name, null);
  }

  /** Every item's name, sorted. */
  names() {
    storedKeys ??= Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i));
    const keys = [...new Set([...storedKeys, ...unsaved.keys()])];
    const names = this.#prefixes.flatMap((prefix) =>
      keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    );
    return [...new Set(names)].filter((name) => this.has(name)).sort();
  }
}

/** The ids of solved exercises. */
export const solved = new Shelf("solved");
/** For edits.js: the code that last passed each exercise, by its id. */
export const storedPasses = new Shelf("passed");
/** For edits.js: edited sources by "chapter/cell", and other versions by "chapter/cell/number". */
export const storedEdits = new Shelf("edit");
export const storedSpares = new Shelf("spare");
/** For practice/answers.js: what the reader answered, as JSON, by the question's id. */
export const storedAnswers = new Shelf("answer");

export function hasUnsaved() {
  return [...unsaved.values()].some((value) => value !== null);
}

/** Call `listener` after any change, in this tab or another. */
export function onChange(listener) {
  changes.addEventListener("change", listener);
}

/** The same, and call it now too. */
export function follow(listener) {
  onChange(listener);
  listener();
}

/** Make several changes as one: storage takes all or none, and listeners hear once. */
export function together(change) {
  if (isBatching) return change();
  isBatching = true;
  try {
    return change();
  } finally {
    isBatching = false;
    save();
  }
}

/** All or nothing, so that code which moves to another key is never left under neither. */
function save() {
  const before = [...unsaved.keys()].map((key) => [key, localStorage.getItem(key)]);
  if (writeAll([...unsaved])) unsaved.clear();
  else writeAll(before);
  announce();
}

function writeAll(items) {
  const growth = ([key, value]) =>
    (value?.length ?? -1) - (localStorage.getItem(key)?.length ?? -1);
  // What shrinks goes first, since it makes room.
  return items.sort((a, b) => growth(a) - growth(b)).every(([key, value]) => write(key, value));
}

function announce() {
  storedKeys = null;
  changes.dispatchEvent(new Event("change"));
}

addEventListener("storage", announce);
// A page that the Back button revives has missed those events.
addEventListener("pageshow", (event) => event.persisted && announce());

function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return localStorage.getItem(key) === value;
  } catch {
    return false;
  }
}
