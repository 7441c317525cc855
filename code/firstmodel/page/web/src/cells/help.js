// What follows an error or a verdict: its explanation, its place in the clinic, a way to report it.

import { copyButton, make } from "../dom.js";
import { outline, siteUrl } from "../outline.js";

/** A sentence, whose `names` are set as code, and the way to the clinic's entry. */
export function explanation({ sentence = "", entry, address }) {
  const words = sentence.split("`").map((text, n) => (n % 2 ? make("code", {}, text) : text));
  const home = outline.hasClinic ? siteUrl("./") : outline.bookUrl;
  // A new tab, since leaving this one would end its Python.
  const title = home ? make("a", { href: home + address, target: "_blank" }, entry) : `“${entry}”`;
  const pointer = make("span", { class: "fm-clinic" }, "More in the error clinic: ", title);
  return make("p", { class: "fm-explanation" }, ...words, pointer);
}

/** A button that copies all that someone needs to look into a verdict. Nothing is sent. */
export function reportButton({ report }) {
  return copyButton("Report this verdict", report, "It holds your code. ", ...whereToSend());
}

function whereToSend() {
  if (!outline.issueTracker) return ["Send it to whoever gave you this book."];
  const attributes = { href: outline.issueTracker, target: "_blank", rel: "noreferrer" };
  return ["Paste it into ", make("a", attributes, "the book’s issue tracker"), "."];
}
