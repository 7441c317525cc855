// The reader's code for each cell, and its other versions. A cell is named "chapter/id".
//
// An exercise is known by its id alone, so its code may be stored under any chapter. It is read
// and written where it lies: another edition on this host may look for it there.

import { cellOfExercise } from "../outline.js";
import { storedEdits, storedSpares } from "./store.js";

export const idOf = (cell) => cell.split("/")[1];

/** What this edition calls a cell. */
export const nameHere = (cell) => cellOfExercise(idOf(cell)) ?? cell;

/** The names under which a cell's code is stored. The reader sees the first. */
function placesOf(cell) {
  const own = cellOfExercise(idOf(cell));
  if (!own) return storedEdits.has(cell) ? [cell] : [];
  const places = storedEdits.names().filter((name) => nameHere(name) === own);
  return places.sort((a, b) => (b === own) - (a === own));
}

export const edits = {
  get(cell) {
    const [place] = placesOf(cell);
    return place ? storedEdits.get(place) : null;
  },

  has: (cell) => placesOf(cell).length > 0,

  set(cell, source) {
    storedEdits.set(placesOf(cell)[0] ?? nameHere(cell), source);
  },

  delete(cell) {
    gather(cell); // Or the code under another chapter would take this one's place.
    for (const place of placesOf(cell)) storedEdits.delete(place);
  },

  /** One {cell, source} for each edited cell. */
  all: () => editedCells().map((cell) => ({ cell, source: edits.get(cell) })),
};

/** Every {cell, source} that is kept and is in no cell, once each. */
export function otherVersions() {
  return [...new Set([...editedCells(), ...storedSpares.names().map(cellOfSpare)])].flatMap(
    (cell) => othersOf(cell).map((source) => ({ cell, source })),
  );
}

/** Keep `source` as another version of a cell. Return whether it is new. */
export function keepVersion(cell, source) {
  const isNew = !othersOf(cell).includes(source);
  addSpare(cell, source);
  return isNew;
}

/** Put another version in its cell, and keep what was there. */
export function useVersion({ cell, source }) {
  gather(cell);
  if (edits.has(cell)) addSpare(cell, edits.get(cell));
  edits.set(cell, source);
  for (const name of sparesOf(cell)) {
    if (storedSpares.get(name) === source) storedSpares.delete(name);
  }
}

function editedCells() {
  return [...new Set(storedEdits.names().map(nameHere))];
}

function cellOfSpare(name) {
  return nameHere(name.slice(0, name.lastIndexOf("/")));
}

function sparesOf(cell) {
  return storedSpares.names().filter((name) => cellOfSpare(name) === nameHere(cell));
}

function othersOf(cell) {
  const [seen, ...unseen] = placesOf(cell).map((place) => storedEdits.get(place));
  const spares = sparesOf(cell).map((name) => storedSpares.get(name));
  return [...new Set([...spares, ...unseen.filter((source) => source !== seen)])];
}

function addSpare(cell, source) {
  if (sparesOf(cell).some((name) => storedSpares.get(name) === source)) return;
  let number = 1;
  while (storedSpares.has(`${nameHere(cell)}/${number}`)) number += 1;
  storedSpares.set(`${nameHere(cell)}/${number}`, source);
}

/** Leave a cell's code in one place, and make spares of what differs in the others. */
function gather(cell) {
  const seen = edits.get(cell);
  for (const place of placesOf(cell).slice(1)) {
    if (storedEdits.get(place) !== seen) addSpare(cell, storedEdits.get(place));
    storedEdits.delete(place);
  }
}
