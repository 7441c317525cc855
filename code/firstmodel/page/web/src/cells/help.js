// What follows an error or a verdict: its explanation, its place in the clinic, a way to report it.

import { button, make } from "../dom.js";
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
  const status = make("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(report);
      status.replaceChildren("Copied, with your code. ", ...whereToSend());
    } catch {
      // A site with no HTTPS has no clipboard, and a browser may refuse it.
      const text = make("textarea", { readonly: "", rows: "8", "aria-label": "Report" }, report);
      status.replaceChildren("Copy the text below. ", ...whereToSend(), text);
      text.focus();
      text.select();
    }
  };
  return make("div", { class: "fm-report" }, button("copy", "Report this verdict", copy), status);
}

function whereToSend() {
  if (!outline.issueTracker) return ["Send it to whoever gave you this book."];
  const attributes = { href: outline.issueTracker, target: "_blank", rel: "noreferrer" };
  return ["Paste it into ", make("a", attributes, "the book’s issue tracker"), "."];
}
