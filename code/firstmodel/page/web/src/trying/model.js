// Opens a picture model in ONNX's format, and runs it. book/appendices/try-a-model.md says what it must carry.

import runtimeFile from "onnxruntime-web/ort-wasm-simd-threaded.wasm";
import * as ort from "onnxruntime-web/wasm";
import { softmax, sum } from "../figures/parts/numbers.js";
import { metadataOf } from "./metadata.js";

const MAX_MEGABYTES = 300;
const MAX_SIDE = 1024;
const AGAIN = "Export it again, as this page describes below.";

async function loadRuntime() {
  if (ort.env.wasm.wasmBinary) return;
  // Fetched here, since the runtime never tries again after a failure of its own.
  try {
    const signal = AbortSignal.timeout(300_000);
    const response = await fetch(new URL(runtimeFile, import.meta.url), { signal });
    if (!response.ok) throw new Error(response.statusText);
    Object.assign(ort.env.wasm, { numThreads: 1, wasmBinary: await response.arrayBuffer() });
  } catch {
    throw new Error("could not be opened: its runtime did not load. Check your connection.");
  }
}

/** Return a model, or throw an error whose message follows the file's name. */
export async function openModel(file) {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`is over ${MAX_MEGABYTES} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const metadata = metadataOf(bytes);
  if (!metadata) throw new Error("is not an ONNX model, or it was cut short.");
  const about = readAbout(metadata);
  await loadRuntime();
  const session = await ort.InferenceSession.create(bytes, { logSeverityLevel: 4 }).catch(() => {
    const cause = "Its weights may be in a second file, or it may use an unusual layer.";
    throw new Error(`cannot be run here. ${cause} ${AGAIN}`);
  });
  try {
    const model = new Model(session, about);
    await model.probabilities(new Uint8Array(model.channels * model.height * model.width));
    return model;
  } catch (error) {
    session.release();
    throw error;
  }
}

function readAbout(metadata) {
  const read = (key, isSound) => {
    if (!metadata.has(key)) throw new Error(`does not carry its “${key}”. ${AGAIN}`);
    try {
      const values = [JSON.parse(metadata.get(key))].flat();
      if (values.length && values.every(isSound)) return values;
    } catch {
      // Reported below.
    }
    throw new Error(`has a “${key}” that this page cannot read. ${AGAIN}`);
  };
  return {
    classes: read("classes", (name) => ["string", "number"].includes(typeof name)).map(String),
    mean: read("mean", Number.isFinite),
    std: read("std", (value) => Number.isFinite(value) && value > 0),
    inverts: metadata.get("invert")?.toLowerCase() === "true",
  };
}

class Model {
  #session;

  constructor(session, about) {
    const [{ shape = [], type } = {}, ...others] = session.inputMetadata;
    const [batch, channels, height, width] = shape;
    const isPicture =
      shape.length === 4 &&
      (batch === 1 || typeof batch === "string") &&
      [1, 3].includes(channels) &&
      [height, width].every((side) => side > 0 && side <= MAX_SIDE);
    if (!isPicture || others.length || type !== "float32") {
      const wanted = `float32 of shape (1, 1 or 3, height, width), up to ${MAX_SIDE} pixels a side`;
      throw new Error(`takes ${type} of shape (${shape.join(", ")}). A picture is ${wanted}.`);
    }
    if (![about.mean, about.std].every(({ length }) => length === 1 || length === channels)) {
      throw new Error(`needs one mean and one std, or one for each of its ${channels} channels.`);
    }
    Object.assign(this, about, { channels, height, width });
    this.#session = session;
  }

  /** `pixels` runs from 0 to 255, one channel after another. */
  async probabilities(pixels) {
    const { channels, height, width, mean, std, classes } = this;
    const inputs = Float32Array.from(pixels, (pixel, index) => {
      const channel = Math.floor(index / (height * width));
      return (pixel / 255 - (mean[channel] ?? mean[0])) / (std[channel] ?? std[0]);
    });
    const { inputNames, outputNames } = this.#session;
    const tensor = new ort.Tensor(inputs, [1, channels, height, width]);
    const scores = [...(await this.#session.run({ [inputNames[0]]: tensor }))[outputNames[0]].data];
    if (scores.length !== classes.length || scores.length < 2) {
      const counts = `${classes.length} class names for ${scores.length} scores`;
      throw new Error(`has ${counts}. It needs two scores or more, and a name for each.`);
    }
    if (!scores.every(Number.isFinite)) throw new Error("gives scores that are not numbers.");
    return asProbabilities(scores);
  }

  release() {
    this.#session.release();
  }
}

/** Softmax, unless the model has already ended with one. */
function asProbabilities(scores) {
  const areShares = scores.every((score) => score >= 0) && Math.abs(sum(scores) - 1) < 1e-5;
  return areShares ? scores : softmax(scores);
}
