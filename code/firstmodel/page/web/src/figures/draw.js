// Draw a digit, or choose a photo of a number, for a network that the build trained.

import { counted, filePicker } from "../dom.js";
import { onDemand } from "../loading.js";
import { runStatus } from "../run-status.js";
import { Board, percent } from "./parts/board.js";
import { present } from "./parts/controls.js";
import { frame, showDigits } from "./parts/found.js";
import { makeReader } from "./parts/network.js";
import { openPhoto, readPhoto } from "./parts/photo.js";

// Twice the size at which `find_writing` searches, so that its second, closer look has more to see.
const LONGEST_SIDE = 1280;
const NO_NETWORK = "The network could not be loaded. Check your connection, and try again.";

export function mount(element, { network, photos }, python) {
  const weights = onDemand(network, (data) => ({ data, read: makeReader(data) }));
  async function need() {
    if (await weights.load()) return weights.value;
    throw new Error(NO_NETWORK);
  }

  const board = new Board(async (image) => {
    if (!weights.value) board.status.say("Loading the network.");
    return (await need()).read(image);
  });
  for (const sign of ["pointerenter", "focusin"]) {
    board.element.addEventListener(sign, weights.load, { once: true });
  }

  async function takePhoto(file) {
    // Another photo, a stroke or Clear may come first, and then this one's result is dropped.
    const isCurrent = await board.handOver();
    const progress = runStatus();
    progress.show({ text: "Opening the photo" });
    board.pad.cover(progress.element);
    board.status.say("The photo stays on this device.");
    try {
      const photo = await openPhoto(file, { ...photos, longestSide: LONGEST_SIDE });
      if (!isCurrent()) return;
      const framed = frame(photo);
      board.pad.cover(framed, progress.element);
      const found = await readPhoto(photo, (await need()).data, python, (status) =>
        progress.show(status.text === "Running" ? { text: "Looking for the digits" } : status),
      );
      if (!isCurrent()) return;
      const show = (chosen) => board.show(() => found.digits[chosen].image, whole(found, chosen));
      board.details.append(...showDigits(framed, found.digits, show));
    } catch (error) {
      if (isCurrent()) board.status.say(error.message, { problem: true });
    } finally {
      progress.element.remove();
    }
  }
  if (photos) {
    board.buttons.append(
      ...filePicker("camera", "Choose a photo", { accept: "image/*" }, takePhoto),
    );
  }
  present(element, "Draw a digit for a network to read", board.element);
}

/** What to say of a number, while one of its digits is shown. */
function whole({ text, digits }, chosen) {
  if (digits.length === 1) return null;
  const unsure = digits.filter((digit) => digit.unsure).length;
  const doubt = unsure ? ` It is unsure of ${counted(unsure, "digit")}, marked with "?".` : "";
  const { digit, confidence } = digits[chosen];
  const shown = `The bars are for digit ${chosen + 1}: ${digit}, at ${percent(confidence)}.`;
  return { answer: text, status: `It reads ${text.replaceAll("\n", ", then ")}.${doubt} ${shown}` };
}
