// Python and data that were fetched, in IndexedDB, which needs no HTTPS as Cache Storage does.
// Storage may be blocked or full. Then nothing is kept, and everything else goes on.

import { within } from "../loading.js";
import { siteUrl } from "../outline.js";

const MAX_SITES = 3; // On one host. The one that was used longest ago makes room.
const STORAGE_SECONDS = 5;

const site = siteUrl("./");
const mark = document.querySelector("meta[name=fm-python]").content;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Run `work` on the two stores, in one transaction. Resolves to undefined if that fails. */
function transact(work) {
  const attempt = async () => {
    const opening = indexedDB.open("firstmodel-python", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("sites", { keyPath: "site" });
      opening.result.createObjectStore("pieces"); // By [site, piece].
    };
    const database = await done(opening);
    const transaction = database.transaction(["sites", "pieces"], "readwrite");
    database.close(); // It waits for the transaction.
    return work(transaction.objectStore("sites"), transaction.objectStore("pieces"));
  };
  return within(STORAGE_SECONDS, attempt()).catch(() => undefined);
}

const piecesOf = (address) => IDBKeyRange.bound([address], [address, []]);

/** The last manifest, unless this page was built with another Python than the one that saved it. */
export async function manifest() {
  const saved = await transact((sites) => done(sites.get(site)));
  return saved?.mark === mark ? saved.manifest : null;
}

/** Whether Python has been started on this site before. */
export async function hasStarted() {
  return Boolean(await transact((sites) => done(sites.getKey(site))));
}

/** Save a manifest, and delete the pieces that it no longer `lists`. */
export function saveManifest(manifest, lists) {
  return transact(async (sites, store) => {
    const others = (await done(sites.getAll())).filter((each) => each.site !== site);
    others.sort((a, b) => b.used - a.used);
    for (const old of others.splice(MAX_SITES - 1)) sites.delete(old.site);
    for (const [owner, piece] of await done(store.getAllKeys())) {
      const isWanted = owner === site ? lists.has(piece) : others.some((o) => o.site === owner);
      if (!isWanted) store.delete([owner, piece]);
    }
    await done(sites.put({ site, mark, manifest, used: Date.now() }));
  });
}

/** This site's pieces as [name, blob], apart from those that the page `holds`. */
export async function pieces(holds) {
  const found = await transact(async (_, store) => {
    const keys = (await done(store.getAllKeys(piecesOf(site)))).filter(([, p]) => !holds.has(p));
    return Promise.all(keys.map(async (key) => [key[1], new Blob([await done(store.get(key))])]));
  });
  return found ?? [];
}

export async function savePiece(piece, blob) {
  const bytes = await blob.arrayBuffer(); // WebKit stores no blobs in a private window.
  await transact((_, store) => done(store.put(bytes, [site, piece])));
}

export function clear() {
  return transact((_, store) => done(store.delete(piecesOf(site))));
}
