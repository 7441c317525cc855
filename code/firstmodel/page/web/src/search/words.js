// Searches for words with Pagefind, and finds the passage of each section that holds them best.

import { siteUrl } from "../outline.js";

export const FOLDER = siteUrl("_static/search/");

/** A section must have every word, and each word is another part of the index to fetch. */
const MOST_WORDS = 8;
const COMMON = new Set(
  `a an and are as at be between but by can do does for from go how i in is it my of on or should so
  that the them this to too up was what when where which why with you your`.split(/\s+/),
);

let attempts = 0;

/** The words of a query that tell sections apart. A phrase in quotation marks stays whole. */
export function keyWords(query) {
  if (/^".+"$/.test(query)) return query;
  const words = query.split(/\s+/);
  const telling = words.filter((word) => !COMMON.has(word.toLowerCase().replace(/[?.,]$/, "")));
  return [...new Set(telling.length ? telling : words)].slice(0, MOST_WORDS).join(" ");
}

async function currentVersion() {
  return (await fetch(`${FOLDER}pagefind-entry.json`, { cache: "no-store" })).text();
}

/** Return a function from a query to its results, each of which is fetched by calling it. */
export async function openIndex() {
  // A new address, since a browser remembers a failed import, and Pagefind a failed download.
  const pagefind = await import(`${FOLDER}pagefind.js?attempt=${attempts++}`);
  await pagefind.options({ basePath: FOLDER, noWorker: true });
  const [version] = await Promise.all([currentVersion(), pagefind.init()]);
  return async (query) => {
    if (!/[\p{L}\p{N}]/u.test(query)) return [];
    const { results } = await pagefind.search(keyWords(query));
    // Pagefind takes a part of its index that did not arrive for one with nothing in it.
    if (!results.length && version !== (await currentVersion())) throw new Error("A new index");
    return results.map((result) => async () => bestPassage(await result.data(), query));
  };
}

const stemOf = (word) =>
  word
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .slice(0, 5);

function bestPassage({ content, anchors, locations, meta }, query) {
  const words = content.split(" ");
  const passages = anchors.map(({ id, location: start }, index) => {
    const end = anchors[index + 1]?.location ?? words.length;
    const hits = locations.filter((at) => at >= start && at < end);
    const text = words.slice(start, end).join(" ");
    const isQuoted = text.toLowerCase().includes(query.toLowerCase().replaceAll('"', ""));
    const score = new Set(hits.map((at) => stemOf(words[at]))).size + (isQuoted ? 100 : 0);
    return { id, text, score };
  });
  const best = passages.reduce((a, b) => (b.score > a.score ? b : a));
  // A heading is shown as the title already.
  const { text } = best === passages[0] ? (passages[1] ?? best) : best;
  return { address: `${meta.file}#${best.id}`, page: meta.page, title: meta.title, text };
}
