// The range of an axis, its ticks and their labels.

/** The range that was asked for. An end that the axis cannot have comes from the values instead. */
export function domainOf(layers, axis, asked, options) {
  const fitted = fittedDomain(layers, axis, options);
  const ends = fitted.map((end, i) => (canShow(asked?.[i] ?? null, options.log) ? asked[i] : end));
  return ends[0] === ends[1] ? fitted : ends;
}

export const canShow = (value, log) => value !== null && (!log || value > 0);

/** The range that holds the layers' values, with a twentieth to spare as in matplotlib. */
function fittedDomain(layers, axis, { tight, log }) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of layers.flatMap((layer) => layer[axis])) {
    if (!canShow(value, log)) continue;
    low = Math.min(low, log ? Math.log10(value) : value);
    high = Math.max(high, log ? Math.log10(value) : value);
  }
  if (low > high) [low, high] = [0, 1];
  const spare = high > low ? (tight ? 0 : high / 20 - low / 20) : Math.abs(low) / 20 || 0.5;
  const standsOnZero = axis === "y" && !log && low === 0 && layers.some(({ isBars }) => isBars);
  const ends = [standsOnZero ? 0 : low - spare, high + spare];
  // A run that diverges reaches the largest floats, where a range's length would overflow.
  return ends.map((end) => Math.max(-8e307, Math.min(8e307, log ? 10 ** end : end)));
}

export function ticksOf({ type, domain }, count, whole) {
  const [low, high] = [Math.min(...domain), Math.max(...domain)];
  if (type === "log" && high / low >= 10) {
    const powers = roundNumbers([Math.log10(low), Math.log10(high)], count).filter(
      Number.isInteger,
    );
    const multiples = high / low < 100 ? [0.2, 0.5, 1, 2, 5] : [1];
    const ticks = powers.flatMap((power) => multiples.map((times) => times * 10 ** power));
    return [...new Set(ticks.map(rounded))].filter((tick) => low <= tick && tick <= high);
  }
  const ticks = roundNumbers([low, high], count);
  return whole ? ticks.filter(Number.isInteger) : ticks;
}

function roundNumbers([low, high], count) {
  const rough = (high - low) / Math.max(3, count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power * 1.4 >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step + 1e-9) - first + 1 || 0;
  return Array.from({ length }, (_, index) => rounded((first + index) * step));
}

function rounded(value) {
  return Number(value.toPrecision(12));
}

export function tickLabel(value) {
  const size = Math.abs(value);
  const text = size >= 1e7 || (size && size < 1e-4) ? value.toExponential() : String(value);
  return text.replace("e+", "e").replaceAll("-", "−");
}
