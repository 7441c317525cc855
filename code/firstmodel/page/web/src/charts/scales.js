// The range of an axis, its ticks and their labels.

import { scaleLinear, scaleLog } from "d3-scale";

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

/** The ticks that Plot would choose. It does not tell them, and the margin has to fit them. */
export function ticksOf({ type, domain }, wanted, whole) {
  const count = Math.max(3, wanted);
  // Within one power of ten, a log scale may label nothing.
  if (type === "log" && Math.max(...domain) / Math.min(...domain) >= 10) {
    const scale = scaleLog(domain, [0, 1]);
    return scale.ticks(count).filter(scale.tickFormat(count, tickLabel));
  }
  const ticks = scaleLinear(domain, [0, 1]).ticks(count);
  return whole ? ticks.filter(Number.isInteger) : ticks;
}

export function tickLabel(tick) {
  const value = Number(tick.toPrecision(12));
  const size = Math.abs(value);
  const text = size >= 1e7 || (size && size < 1e-4) ? value.toExponential() : String(value);
  return text.replace("e+", "e").replaceAll("-", "−");
}
