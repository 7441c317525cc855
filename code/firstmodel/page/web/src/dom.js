// Making elements. Strings become text nodes, so nothing is ever parsed as markup.

/** Attributes that keep a phone from correcting what is typed in a field. */
export const AS_TYPED = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: false,
};

export function make(tag, attributes = {}, ...children) {
  const element = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Writing the same text again would have it styled and laid out again, and perhaps read aloud. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A button with the class `fm-KIND`, which also chooses its icon. */
export function button(kind, label, onClick) {
  const element = make("button", { type: "button", class: `fm-button fm-${kind}` }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** A button that copies some text, and a line that says so and ends with the `advice`. */
export function copyButton(label, text, ...advice) {
  const status = make("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      status.replaceChildren("Copied. ", ...advice);
    } catch {
      // A site with no HTTPS has no clipboard, and a browser may refuse it.
      const box = make("textarea", { readonly: "", rows: 8, "aria-label": "Text to copy" }, text);
      status.replaceChildren("Copy the text below. ", ...advice, box);
      box.focus();
      box.select();
    }
  };
  return make("span", { class: "fm-copying" }, button("copy", label, copy), status);
}

/** Hand the reader a file. */
export function offerFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button that asks the reader for files, and the hidden input that goes beside it. */
export function filePicker(kind, label, attributes, onFiles) {
  const picker = make("input", { type: "file", hidden: "", ...attributes });
  picker.addEventListener("change", () => {
    const files = [...picker.files];
    picker.value = ""; // So that choosing the same file again counts as a change.
    if (files.length) onFiles(...files);
  });
  return [button(kind, label, () => picker.click()), picker];
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export const listed = (items) => new Intl.ListFormat("en").format(items.map(String));

/** Join the sentences that apply. */
export const sentences = (...all) => all.filter(Boolean).join(" ");
