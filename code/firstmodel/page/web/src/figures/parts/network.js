// The forward pass of a network from publishing/render/network.py. A test holds it equal to PyTorch's.
// Between layers go {values, side}: square channels of that side, one after another, row by row.

import { softmax } from "./numbers.js";

export function convolve({ values, side }, { weights, biases, size, stride = 1, padding = 0 }) {
  const channels = values.length / side ** 2;
  const out = Math.floor((side + 2 * padding - size) / stride) + 1;
  const results = new Float32Array(biases.length * out ** 2).map((_, place) => {
    const filter = Math.floor(place / out ** 2);
    const top = (Math.floor(place / out) % out) * stride - padding;
    const left = (place % out) * stride - padding;
    let total = biases[filter];
    let next = filter * channels * size ** 2;
    for (let channel = 0; channel < channels; channel++) {
      for (let row = top; row < top + size; row++) {
        for (let column = left; column < left + size; column++, next++) {
          if (row < 0 || row >= side || column < 0 || column >= side) continue;
          total += weights[next] * values[(channel * side + row) * side + column];
        }
      }
    }
    return total;
  });
  return { values: results, side: out };
}

function pool({ values, side }, { size }) {
  const out = Math.floor(side / size);
  const results = new Float32Array((values.length / side ** 2) * out ** 2).map((_, place) => {
    const top = Math.floor(place / out ** 2) * side + (Math.floor(place / out) % out) * size;
    let largest = -Infinity;
    for (let row = top; row < top + size; row++) {
      const first = row * side + (place % out) * size;
      largest = Math.max(largest, ...values.subarray(first, first + size));
    }
    return largest;
  });
  return { values: results, side: out };
}

const LAYERS = {
  convolution: convolve,
  pool,
  relu: ({ values, side }) => ({ values: values.map((value) => Math.max(value, 0)), side }),
  // A fully connected layer is a convolution whose window covers everything.
  linear: (input, layer) => convolve(input, { ...layer, size: input.side }),
};

function unpack({ bytes, scales, ...layer }) {
  if (!bytes) return layer;
  const steps = Int8Array.from(atob(bytes), (character) => character.charCodeAt(0));
  const row = steps.length / scales.length;
  const weights = Float32Array.from(steps, (step, i) => step * scales[Math.floor(i / row)]);
  return { ...layer, weights };
}

/** Return a function from an image, as rows of numbers from 0 to 255, to its probabilities. */
export function makeReader({ mean, std, layers }) {
  const unpacked = layers.map(unpack);
  return (image) => {
    const values = Float32Array.from(image.flat(), (pixel) => (pixel / 255 - mean) / std);
    let signal = { values, side: image.length };
    for (const layer of unpacked) signal = LAYERS[layer.kind](signal, layer);
    return softmax(signal.values);
  };
}
