// A pad, the image that is made from it, and a network's ten probabilities for that image.

import { make } from "../../dom.js";
import { box, statusLine, titled } from "./controls.js";
import { prepare } from "./ink.js";
import { Pad } from "./pad.js";
import { gray, pixelCanvas } from "./pixels.js";

const INVITATION = "Draw one digit, from 0 to 9, of any size.";

export function percent(probability) {
  if (probability > 0.995) return "over 99%";
  return probability < 0.005 ? "under 1%" : `${Math.round(100 * probability)}%`;
}

export class Board {
  status = statusLine();
  /** More about a photo. It is emptied when the ink changes. */
  details = box("details");
  #read;
  #onBlank;
  #input = pixelCanvas(28, "The 28 by 28 image that the network is given");
  #answer = make("b", { class: "fig-answer" });
  #bars = Array.from({ length: 10 }, (_, digit) =>
    make("li", {}, make("b", {}, digit), box("bar"), make("span")),
  );
  /** Returns the image to read. It is a function, so that only the newest one is ever made. */
  #source = () => null;
  /** The {answer, status} of a whole number, when the image is one of its digits. */
  #whole = null;
  #version = 0;
  #working = null;

  /**
   * `read` resolves to an image's probabilities, or to null if it has said why there are none.
   * `onBlank` may say something else in place of the invitation to draw.
   */
  constructor(read, onBlank = () => {}) {
    this.#read = read;
    this.#onBlank = onBlank;
    this.pad = new Pad(() => {
      this.details.replaceChildren();
      this.show(() => prepare(this.pad.strokes));
    });
    this.buttons = box("row", ...this.pad.buttons);
    const seen = box(
      "seen",
      titled("It sees", this.#input.element),
      titled("It reads", this.#answer),
    );
    const bars = make("ol", { class: "fig-bars", "aria-label": "Probabilities" }, ...this.#bars);
    this.element = box("board", this.pad.element, box("results", seen, bars), this.buttons);
    this.element.append(this.status.element, this.details, this.pad.help);
    this.#display(null);
    this.status.say(INVITATION);
  }

  /** Read the image that `source` returns, or else the present one again. */
  show(source = this.#source, whole = null) {
    [this.#source, this.#whole] = [source, whole];
    this.#version++;
    this.#working ??= this.#catchUp();
  }

  /** Clear the board for an image from elsewhere. The result says if nothing has happened since. */
  async handOver() {
    this.pad.clear();
    const version = this.#version;
    await this.#working;
    return () => version === this.#version;
  }

  async #catchUp() {
    this.element.dataset.working = "";
    for (let done; done !== this.#version; ) {
      await new Promise(requestAnimationFrame);
      done = this.#version;
      await this.#update(this.#source());
    }
    this.#working = null;
    delete this.element.dataset.working;
  }

  async #update(image) {
    this.#input.paint(image?.flat().map((pixel) => gray(pixel / 255)) ?? []);
    if (!image) {
      this.#display(null);
      this.status.say(this.pad.strokes.length ? "That is only a dot. Keep going." : INVITATION);
      this.#onBlank();
      return;
    }
    try {
      const probabilities = await this.#read(image);
      this.#display(probabilities);
      if (probabilities) this.status.say(this.#whole?.status ?? describe(probabilities));
    } catch (error) {
      this.#display(null);
      this.status.say(error.message, { problem: true });
    }
  }

  #display(probabilities) {
    const best = probabilities?.indexOf(Math.max(...probabilities));
    this.#answer.textContent = this.#whole?.answer ?? best ?? "?";
    this.#answer.classList.toggle("fig-several", Boolean(this.#whole));
    this.#answer.classList.toggle("fig-blank", !probabilities);
    for (const [digit, bar] of this.#bars.entries()) {
      const probability = probabilities?.[digit] ?? 0;
      const brief = probability > 0.995 ? ">99%" : `${Math.round(100 * probability)}%`;
      bar.style.setProperty("--share", probability);
      bar.classList.toggle("fig-best", digit === best);
      bar.lastChild.textContent = probabilities ? brief : "";
    }
  }
}

function describe(probabilities) {
  const [first, second] = [...probabilities.keys()].sort(
    (a, b) => probabilities[b] - probabilities[a],
  );
  const text = `It reads ${first}, with a probability of ${percent(probabilities[first])}.`;
  const rival = probabilities[second];
  return rival < 0.05 ? text : `${text} Its second choice is ${second}, at ${percent(rival)}.`;
}
