// The forward pass of the transformer in the chapter on attention. A test holds it equal to PyTorch's.
// `weights` is that model's state_dict, as nested lists.

import { softmax, sum } from "./numbers.js";

const EPSILON = 1e-5; // nn.LayerNorm's default.

const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
const add = (a, b) => a.map((value, i) => value + b[i]);
const relu = (row) => row.map((value) => Math.max(value, 0));

/** One head. A token's row of weights ends at itself, which is the causal mask. */
function attend(queries, keys, values) {
  const shares = queries.map((query, place) =>
    softmax(keys.slice(0, place + 1).map((key) => dot(query, key) / Math.sqrt(key.length))),
  );
  const mix = (row) => row.map((share, i) => values[i].map((value) => share * value)).reduce(add);
  return { shares, mixed: shares.map(mix) };
}

/** Return `attention[block][head][looking][lookedAt]`, and the `chances` after the last token. */
export function readTokens({ weights, heads }, tokens) {
  function linear(name, row) {
    const products = weights[`${name}.weight`].map((neuron) => dot(neuron, row));
    return add(products, weights[`${name}.bias`]);
  }

  function normalize(name, row) {
    const mean = sum(row) / row.length;
    const centered = row.map((value) => value - mean);
    const spread = Math.sqrt(dot(centered, centered) / row.length + EPSILON);
    const scaled = centered.map((value, i) => (value / spread) * weights[`${name}.weight`][i]);
    return add(scaled, weights[`${name}.bias`]);
  }

  function gather(name, rows) {
    const normalized = rows.map((row) => normalize(`${name}.0`, row));
    const lists = ["query", "key", "value"].map((role) =>
      normalized.map((row) => linear(`${name}.1.${role}`, row)),
    );
    const size = rows[0].length / heads;
    const results = Array.from({ length: heads }, (_, head) =>
      attend(...lists.map((list) => list.map((row) => row.slice(head * size, (head + 1) * size)))),
    );
    const joined = rows.map((_, place) => results.flatMap(({ mixed }) => mixed[place]));
    return {
      shares: results.map(({ shares }) => shares),
      news: joined.map((row) => linear(`${name}.1.combine`, row)),
    };
  }

  const think = (name, row) =>
    linear(`${name}.3`, relu(linear(`${name}.1`, normalize(`${name}.0`, row))));

  let rows = tokens.map((token, place) =>
    add(weights["tokens.weight"][token], weights["places.weight"][place]),
  );
  const attention = [];
  for (let block = 0; `blocks.${block}.gather.0.weight` in weights; block++) {
    const { shares, news } = gather(`blocks.${block}.gather`, rows);
    attention.push(shares);
    rows = rows.map((row, place) => add(row, news[place]));
    rows = rows.map((row) => add(row, think(`blocks.${block}.think`, row)));
  }
  return { attention, chances: softmax(linear("score.1", normalize("score.0", rows.at(-1)))) };
}
