// Draw a digit, or choose a photo of one, for a network that the build trained.

import { filePicker } from "../dom.js";
import { siteUrl } from "../outline.js";
import { runStatus } from "../run-status.js";
import { Board } from "./parts/board.js";
import { present } from "./parts/controls.js";
import { makeReader } from "./parts/network.js";
import { cleanPhoto, openPhoto } from "./parts/photo.js";

const NO_NETWORK = "The network could not be loaded. Check your connection, and draw again.";

export function mount(element, { network, photos }, python) {
  let loading = null;
  let reader = null;

  async function download() {
    try {
      const data = network.file ? await (await fetch(siteUrl(network.file))).json() : network;
      reader = makeReader(data);
    } catch {
      loading = null; // The next stroke tries again.
    }
  }
  const load = () => (loading ??= download());

  const board = new Board(async (image) => {
    if (!reader) {
      board.status.say("Loading the network.");
      await load();
    }
    if (!reader) throw new Error(NO_NETWORK);
    return reader(image);
  });
  // The weights are most of the page's size, so they wait for a sign that they will be used.
  for (const sign of ["pointerenter", "focusin"]) {
    board.element.addEventListener(sign, load, { once: true });
  }
  if (photos) {
    const onFile = (file) => readPhoto(file, photos, board, python);
    board.buttons.append(...filePicker("camera", "Photo", { accept: "image/*" }, onFile));
  }
  present(element, "Draw a digit for a network to read", board.element);
}

async function readPhoto(file, limits, board, python) {
  // Another photo, a stroke or Clear may come first, and then this one's result is dropped.
  const isCurrent = await board.handOver();
  const progress = runStatus();
  progress.show({ text: "Opening the photo" });
  board.pad.cover(progress.element);
  board.status.say("The photo stays on this device.");
  try {
    const photo = await openPhoto(file, limits);
    if (!isCurrent()) return;
    board.pad.cover(photo, progress.element);
    const image = await cleanPhoto(photo, python, (status) =>
      progress.show(status.text === "Running" ? { text: "Looking for the digit" } : status),
    );
    if (isCurrent()) board.show(() => image);
  } catch (error) {
    if (isCurrent()) board.status.say(error.message, { problem: true });
  } finally {
    progress.element.remove();
  }
}
