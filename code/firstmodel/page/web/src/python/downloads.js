// Gets what Python needs to start: the entries of the manifest that export/shipping.py writes.

import { within } from "../loading.js";
import { siteUrl } from "../outline.js";
import * as kept from "./kept.js";
import { checked, progress } from "./pieces.js";

const CORE = ["loader", "runtime", "interpreter", "library", "lock", "package"];
const MANIFEST_SECONDS = 4; // After this long, the manifest that was kept will do.

const folder = siteUrl("_static/python/");
/** By piece. With these, Restart needs no connection even in a browser that stores nothing. */
const blobs = new Map();
let manifest = null;

export function keep(piece, blob) {
  blobs.set(piece, blob);
  return kept.savePiece(piece, blob);
}

/** Drop everything, in case it is the reason that Python does not start. */
export function forget() {
  blobs.clear();
  kept.clear();
}

/** Return what the worker starts from. It fetches NumPy and data itself, if they are not here. */
export async function gatherSupplies(signal, onStatus) {
  onStatus({ kind: "status", text: "Loading Python", what: "Python" });
  manifest = await currentManifest(signal);
  const sizeOf = new Map(
    Object.values(manifest).flatMap(({ pieces, sizes }) => pieces.map((p, n) => [p, sizes[n]])),
  );
  await kept.saveManifest(manifest, sizeOf);
  for (const [piece, blob] of await kept.pieces(blobs)) blobs.set(piece, blob);
  for (const [piece, blob] of blobs) if (blob.size !== sizeOf.get(piece)) blobs.delete(piece);

  const missing = CORE.flatMap((name) => manifest[name].pieces).filter((p) => !blobs.has(p));
  const total = missing.reduce((sum, piece) => sum + sizeOf.get(piece), 0);
  let loaded = 0;
  const fetchPiece = async (piece) => {
    const reader = (await fetch(folder + piece, { signal })).body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      loaded += read.value.length;
      onStatus(progress("Python", loaded, total));
    }
    keep(piece, checked(new Blob(chunks), sizeOf.get(piece)));
  };
  await Promise.all(missing.map(fetchPiece));
  return { folder, manifest, blobs, core: CORE };
}

/**
 * Fetch what is missing of an entry, a piece at a time, and hand each piece to `onPiece`.
 * Resolves to whether the entry is whole. A failure is left for a cell to meet.
 */
export async function fetchAhead(name, signal, onPiece) {
  const { pieces = [], sizes } = manifest[name] ?? {};
  try {
    for (const [index, piece] of pieces.entries()) {
      if (blobs.has(piece)) continue;
      if (navigator.connection?.saveData) return false;
      const blob = await (await fetch(folder + piece, { signal })).blob();
      keep(piece, checked(blob, sizes[index]));
      onPiece(piece, blob);
    }
    return true;
  } catch {
    return false;
  }
}

/** The host's comes first, so that a site that was published again is never run as it was. */
async function currentManifest(signal) {
  const known = manifest ?? (await kept.manifest());
  const asked = fetch(`${folder}manifest.json`, { cache: "no-cache", signal }).then((response) => {
    if (!response.ok) throw new Error(`The manifest has status ${response.status}`);
    return response.json();
  });
  return known ? within(MANIFEST_SECONDS, asked).catch(() => known) : asked;
}
