// Reads from a page's code what Python will be asked for. A wrong guess only costs time.

const NUMPY = /\bnumpy\b|\bfrom firstmodel import .*\b(data|plots)\b/;
const DATA = /\bdata\.(load|text)\("(\w+)"\)/g;
const SPLIT = /\.(train|validation|test)\b/g;

/** Return names from the manifest, and others that `Session.prepare` knows, soonest first. */
export function needsOf(cells) {
  const code = cells.map((cell) => cell.original).join("\n");
  const splits = [...code.matchAll(SPLIT)].map(([, split]) => split);
  const data = [...code.matchAll(DATA)].flatMap(([, how, name]) =>
    how === "text" ? [name] : splits.map((split) => `${name}/${split}`),
  );
  const exercise = cells.find((cell) => cell.role === "exercise");
  const checks = exercise ? [`check:${exercise.id}`] : [];
  return [...new Set([...(NUMPY.test(code) ? ["numpy"] : []), ...data, ...checks])];
}
