// Arithmetic that JavaScript lacks, and numbers written for people.

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function softmax(scores) {
  const largest = scores.reduce((a, b) => Math.max(a, b));
  const powers = Array.from(scores, (score) => Math.exp(score - largest));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const evenly = (low, high, count) =>
  Array.from({ length: count }, (_, i) => low + ((high - low) * i) / (count - 1));

export const pairs = (xs, ys) => xs.map((x, i) => [x, ys[i]]);

/** The value that `shown` writes. Compare and add these, so that words agree with what is on screen. */
export const rounded = (value, digits = 2) => Number(value.toFixed(digits));

/** The item with the highest score. */
export const highest = (items, score) =>
  items.reduce((best, item) => (score(item) > score(best) ? item : best));

/** With a real minus sign, and never "−0". */
export function shown(value, digits = 2) {
  const size = Math.abs(value);
  const text = size < 1e7 ? size.toFixed(digits) : size.toExponential(1);
  return value < 0 && Number(text) ? `−${text}` : text;
}

/** The same, as the next term of a sum. */
export const term = (value, digits) => `${value < 0 ? "−" : "+"} ${shown(Math.abs(value), digits)}`;
