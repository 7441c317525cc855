// Saves all of the reader's work as one file, and loads such files and notebooks.
// docs/page.md describes the format.

import { offerFile } from "../dom.js";
import { siteUrl } from "../outline.js";
import { edits, idOf, keepVersion, nameHere, otherVersions } from "./edits.js";
import { isNotebook, workIn } from "./notebooks.js";
import { solved } from "./store.js";

const FORMAT = "firstmodel-work";
const VERSION = 1;
const MAX_MEGABYTES = 100; // A notebook holds its pictures.
const CELL = /^[^/]+\/[^/]+$/;

class BadFile extends Error {}

export function saveWork() {
  const work = {
    format: FORMAT,
    version: VERSION,
    solved: solved.names(),
    edits: edits.all(),
    spares: otherVersions(),
  };
  const day = new Date().toISOString().slice(0, 10);
  offerFile(`first-model-${day}.json`, JSON.stringify(work, null, 1), "application/json");
}

/**
 * Add the files' work to this browser's. Count what they hold and what was new, and say what is
 * wrong with each bad one, which changes nothing.
 */
export async function loadWork(files) {
  const result = { found: 0, solved: 0, edits: 0, spares: 0, problems: [] };
  // Of two files that disagree about a cell, the first to be loaded keeps it.
  for (const file of [...files].sort((a, b) => b.lastModified - a.lastModified)) {
    try {
      add(await parse(file), result);
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      result.problems.push(`“${file.name}” ${error.message}`);
    }
  }
  return result;
}

function add(work, counts) {
  counts.found += work.solved.length + work.edits.length + work.spares.length;
  // An older file may hold one exercise under two chapters. As in storage, this edition's leads.
  const isMoved = ({ cell }) => cell !== nameHere(cell);
  for (const { cell, source, passed } of [...work.edits].sort((a, b) => isMoved(a) - isMoved(b))) {
    const here = edits.get(cell);
    const solvesIt = passed && !solved.has(idOf(cell));
    if (here === source || (here !== null && !solvesIt)) continue;
    if (here !== null && keepVersion(cell, here)) counts.spares += 1;
    edits.set(cell, source);
    counts.edits += 1;
  }
  for (const { cell, source } of [...work.edits, ...work.spares]) {
    if (edits.get(cell) !== source && keepVersion(cell, source)) counts.spares += 1;
  }
  for (const id of work.solved) {
    if (!solved.has(id)) counts.solved += 1;
    solved.set(id, "yes");
  }
}

async function parse(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new BadFile(`is over ${MAX_MEGABYTES} MB.`);
  const text = await file.text().catch(() => "");
  let work = null;
  try {
    work = JSON.parse(text);
  } catch {
    // Reported below, like any other file that is not ours.
  }
  if (isNotebook(work)) return workIn(work, await fetchStarters());
  const damaged = new BadFile("is damaged.");
  if (work === null && (text.includes(FORMAT) || file.name.endsWith(".ipynb"))) throw damaged;
  if (work?.format !== FORMAT) {
    throw new BadFile("is not a notebook, and not a file that this page saved.");
  }
  if (work.version > VERSION) {
    throw new BadFile("is from a newer version of the book. Load it there.");
  }
  const isEdit = (edit) =>
    typeof edit?.cell === "string" && CELL.test(edit.cell) && typeof edit.source === "string";
  const listOf = (list, test) => Array.isArray(list) && list.every(test);
  const isWhole =
    work.version === VERSION &&
    listOf(work.solved, (id) => typeof id === "string") &&
    listOf(work.edits, isEdit) &&
    listOf(work.spares, isEdit);
  if (!isWhole) throw damaged;
  // An editor has only one kind of line ending.
  for (const edit of [...work.edits, ...work.spares]) {
    edit.source = edit.source.replace(/\r\n?/g, "\n");
  }
  return work;
}

async function fetchStarters() {
  try {
    return await (await fetch(siteUrl("notebooks/starters.json"))).json();
  } catch {
    throw new BadFile("could not be compared with the book. Check your connection.");
  }
}
