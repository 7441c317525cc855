// Open a model that a reader exported, and try it on a photo or a drawing.

import { filePicker, make, sentences } from "../dom.js";
import { loadScript } from "../loading.js";
import { openPicture, pixelsOf, pixelsOfStrokes } from "../trying/pictures.js";
import { box, present, statusLine } from "./parts/controls.js";
import { Pad } from "./parts/pad.js";

const MOST_SHOWN = 6;

export function mount(element) {
  const status = statusLine();
  const about = make("p", { class: "fig-about" }, "No model is open yet.");
  const ranking = make("ol", { class: "fig-ranking", "aria-label": "Probabilities" });
  let model = null;
  let photo = null;
  let isWaiting = false;
  // The runtime does one thing at a time.
  let queue = Promise.resolve();

  /** An error's message follows the `subject`, if there is one. */
  function attempt(subject, work) {
    queue = queue.then(work).catch((error) => {
      status.say(sentences(subject, error.message ?? "failed."), { problem: true });
    });
  }

  async function classify() {
    isWaiting = false;
    ranking.replaceChildren();
    if (!model) return status.say("Open a model, and it will be tried on this picture.");
    const pixels = photo ? pixelsOf(photo, model) : pixelsOfStrokes(pad.strokes, model);
    if (!pixels) return status.say("Choose a photo, or draw.");
    const probabilities = await model.probabilities(pixels);
    const ranked = model.classes.map((name, n) => [name, probabilities[n]]);
    ranked.sort(([, a], [, b]) => b - a);
    ranking.append(...ranked.slice(0, MOST_SHOWN).map(row));
    status.say(`Its best guess is “${ranked[0][0]}”. It must pick one of its own classes.`);
  }

  function onInk() {
    photo = null;
    if (!isWaiting) attempt("The model", classify);
    isWaiting = true;
  }
  const pad = new Pad(onInk, "Draw here, or choose a photo");

  const chooseModel = (file) =>
    attempt(`“${file.name}”`, async () => {
      status.say(`Opening “${file.name}”.`);
      const { openModel } = await loadScript(() => import("../trying/model.js"), "The runtime", [
        element,
      ]);
      const opened = await openModel(file);
      model?.release();
      model = opened;
      const classes = `${model.classes.length} classes`;
      const size = `${model.width}×${model.height} ${model.channels === 1 ? "gray" : "color"}`;
      about.textContent = `${file.name}: ${classes}, from ${size} pictures.`;
      await classify();
    });
  const choosePhoto = (file) =>
    attempt("", async () => {
      const opened = await openPicture(file);
      pad.clear();
      photo = opened;
      pad.cover(photo);
    });

  const buttons = box(
    "row",
    ...filePicker("load", "Open a model", {}, chooseModel),
    ...filePicker("camera", "Choose a photo", { accept: "image/*" }, choosePhoto),
    ...pad.buttons,
  );
  const board = box("trial", buttons, pad.element, make("div", {}, about, ranking));
  board.append(status.element, pad.help);
  present(element, "Try a model on a photo or a drawing", board);
  status.say("Open a file that ends in .onnx. Nothing leaves this device.");
}

function row([name, probability]) {
  const share = make("span", {}, `${(100 * probability).toFixed(1)}%`);
  const bar = make("progress", { value: probability, "aria-hidden": "true" });
  return make("li", {}, make("b", {}, name), share, bar);
}
