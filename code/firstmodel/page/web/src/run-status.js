// A line that says what Python is doing, with a bar while something downloads.

import { make, setText } from "./dom.js";

export function runStatus() {
  // Only the words are announced, so that a screen reader does not recite every megabyte.
  const words = make("span", { role: "status" });
  const meter = make("progress", { "aria-label": "Download", hidden: "" });
  const amount = make("span");
  function show({ text = "", detail = "", fraction }) {
    setText(words, text);
    // A link that was put back in its place would lose the keyboard's focus.
    const parts = [detail].flat();
    if (amount.lastChild !== parts.at(-1)) amount.replaceChildren(...parts);
    meter.hidden = fraction === undefined;
    meter.value = fraction ?? 0;
  }
  return { element: make("span", { class: "fm-status" }, words, meter, amount), words, show };
}
